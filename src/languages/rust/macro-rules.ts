// What a `macro_rules` macro yields, so that a method can be called on its result.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";
import { groupRange, trimmed } from "../shared/text.ts";

/** `($e:expr) => { match $e { Ok(value) => value, …`, a project's own `?`. */
const UNWRAPS =
  /^[({]\s*(\$\w+):(expr)\b[^=]{0,99}=>[\s{(]*(match) (\1) \{\s*(?:[\w:]*::)?(?:Ok|Some)\((\w+)\) => \5,/d;

export function macroRule(rule: Node): TokenMatch[] {
  const [body, { text, startIndex }] = [rule.childForFieldName("right"), rule];
  if (!body) return [];
  const embed: TokenMatch = { captures: { embed: rangeOf(body) } };
  const unwraps = UNWRAPS.exec(text);
  if (unwraps) return [embed, ...unwrapping((group) => groupRange(unwraps, group, startIndex) as TextRange)];
  const inner = text.slice(body.startIndex - startIndex + 1, -1);
  // An arm that ends in a statement yields nothing.
  if (/(?:^|;)\s*$/.test(inner.slice(-80))) return [embed];
  return [embed, { captures: { return: trimmed(inner, body.startIndex + 1) } }];
}

/** The signature `<T>(Option<T>) -> T`, whose parts stand at words of the rule that mean nothing else. */
function unwrapping(rangeAt: (group: number) => TextRange): TokenMatch[] {
  const [variable, fragment, keyword] = [rangeAt(1), rangeAt(2), rangeAt(3)];
  return [
    { captures: { typeParameter: fragment, name: fragment } },
    { captures: { parameter: variable, type: variable } },
    { captures: { "expr.generic": variable, item: fragment }, settings: { type: "Option" } },
    { captures: { return: keyword, type: fragment, value: fragment } },
  ];
}
