// What the value of a macro without parameters names and calls, as in `#define NOW clock_now()`.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange } from "../shared/text.ts";

/** One name, or one call of names and numbers. Headers hold thousands of these, which are not worth a parse each. */
const SIMPLE = /^[(\s]*([A-Za-z_]\w*)(?:\s*\(([\w\s,]*)\))?[)\s]*$/d;
const MAX_SIMPLE_LENGTH = 200;

export function namedInMacroValue(range: TextRange, value: string): TokenMatch[] {
  const simple = value.length <= MAX_SIMPLE_LENGTH ? SIMPLE.exec(value) : null;
  if (!simple) return value.includes("(") ? [{ captures: { embed: range } }] : [];
  const name = groupRange(simple, 1, range.start) as TextRange;
  const list = groupRange(simple, 2, range.start);
  if (!list) return [{ captures: { reference: name } }];
  const item = Array.from(
    (simple[2] as string).matchAll(/\w+/dg),
    (word) => groupRange(word, 0, list.start) as TextRange,
  );
  return [{ captures: { "expr.call": { start: name.start, end: list.end + 1 }, value: name, item } }];
}
