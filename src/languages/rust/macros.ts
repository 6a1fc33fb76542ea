// The grammar leaves a macro's arguments as tokens. Most are ordinary items or expressions, and are parsed again.

import type { Node } from "web-tree-sitter";
import type { Embedded, TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";
import { blanked, trimmed } from "../shared/text.ts";
import { leavesItemsOut } from "./cfg.ts";
import { constantsInFormats, namesInCode } from "./names.ts";

/** These quote code or build data, so what looks like a call in them is none. */
const QUOTING = /(?:^|::)(?:quote\w*|parse_quote\w*|stringify|concat|cfg|include\w*|env|compile_error|asm)$/;
/** These yield their argument, or what it wraps. */
const PASSING = /\b(?:pin|dbg)$/;
const UNWRAPPING = /\b(?:ready|try_ready|assert_ok|assert_ready|assert_some)$/;
/** After its first argument comes a pattern. */
const MATCHING = /matches$/;
/** An unterminated literal or comment runs to the end, so that it is scanned once. */
const LITERALS = /\br(#{0,9})"[\s\S]*?(?:"\1|$)|"(?:[^"\\]|\\[\s\S]?)*"?|'(?:[^'\\]|\\.)'|\/\/.*/g;
const HOLDS_CODE = /[\w>]\s*[({]|\w!|::|\b(?:mod|use|static|const|type|struct)\s/;
const CALL_SETTINGS = { macro: null, path: null };
const STRING_SETTINGS = { type: "String" };
const DIVERGING = /^(?:panic|unreachable|unimplemented|todo)$/;
const STANDARD = /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|vec|panic|matches)$/;
/** `$(` and `),*` around what a macro repeats. */
const REPETITION = /\$\(|\(|\)(?:\s?[^\s\w()[\]{}]{0,2}\s?[*+?])?/g;
const STARTS_AN_ITEM = /^\s*(?:#\[|\/\/|(?:pub|static|fn|struct|impl|use|mod)\b)/;

export function macroDefinition(node: Node): TokenMatch[] {
  const name = node.childForFieldName("name");
  if (!name) return [];
  const settings = leavesItemsOut(node.text) ? { flags: "Deactivates" } : undefined;
  return [{ captures: { "definition.macro": rangeOf(node), name: rangeOf(name) }, settings }];
}

/** The call of the macro itself, the code in its arguments and, where that is known, its value. */
export function macroCall(node: Node): TokenMatch[] {
  const [macro, tokens] = [node.childForFieldName("macro"), node.lastNamedChild];
  if (!macro || !tokens) return [];
  const [whole, body, label] = [rangeOf(macro), rangeOf(tokens), macro.text];
  const path = label.includes(":") ? macro.childForFieldName("path") : null;
  const name = { start: whole.start + label.lastIndexOf(":") + 1, end: whole.end };
  const text = tokens.text;
  // Only a project's own macro has a signature, and that reads one argument.
  const item = STANDARD.test(label) || QUOTING.test(label) ? undefined : trimmed(text.slice(1, -1), body.start + 1);
  const matches: TokenMatch[] = [
    { captures: { "expr.call": whole, name, value: path ? rangeOf(path) : undefined, item }, settings: CALL_SETTINGS },
    { captures: { embed: body, name: whole } },
  ];
  if (!QUOTING.test(label)) {
    for (const match of constantsInFormats(text, body.start)) matches.push(match);
    const code = withoutLiterals(text);
    if (!isParsedAgain(label, code.slice(1, -1)))
      for (const match of namesInCode(code, body.start)) matches.push(match);
  }
  const settings = UNWRAPPING.test(label) ? { via: "_value" } : undefined;
  if (settings || label === "vec" || PASSING.test(label))
    matches.push({ captures: { "expr.same": rangeOf(node), value: body }, settings });
  else if (label === "format") matches.push({ captures: { "expr.literal": rangeOf(node) }, settings: STRING_SETTINGS });
  else if (DIVERGING.test(label)) matches.push({ captures: { "expr.nothing": rangeOf(node) } });
  else if (item) matches.push({ captures: { "expr.same": rangeOf(node), value: whole } });
  return matches;
}

/** The body of a `macro_rules` arm has no name. */
export function macroBody(text: string, { start, end }: TextRange, name: string): Embedded | undefined {
  const whole = { start, end, suffix: ";" };
  const body = text.slice(start + 1, end - 1);
  if (QUOTING.test(name) || !isParsedAgain(name, withoutLiterals(body))) return undefined;
  if (PASSING.test(name) || UNWRAPPING.test(name)) return whole;
  // The items in a mock describe a generated type, not the one that they name.
  if (/\bmock$/.test(name) && /\bfn\s/.test(body)) return undefined;
  const inside = { start: start + 1, end: end - 1 };
  if (MATCHING.test(name)) return asMatch(body, inside.start);
  if (/\bcfg_if$/.test(name)) return { ...inside, mask: withoutBranches };
  if (/\bselect(?:_biased)?$/.test(name)) return { ...whole, mask: (all) => `{${armsAsStatements(all.slice(1, -1))}}` };
  if (name === "") return { ...inside, mask: withoutRepetition, suffix: "\n;" };
  const macro = name.slice(name.lastIndexOf(":") + 1);
  return text[start] === "{" || STARTS_AN_ITEM.test(body) ? { ...inside, macro } : whole;
}

/** Where there are only names and fields, as in `println!("{}", cart.total)`, a scan of the text is cheaper. */
function isParsedAgain(macro: string, code: string): boolean {
  if (HOLDS_CODE.test(code) || MATCHING.test(macro) || PASSING.test(macro) || UNWRAPPING.test(macro)) return true;
  return macro === "vec" && /[a-z]/i.test(code);
}

/** `value, pattern if guard` becomes `match value { pattern if guard => {} }`. A message may follow. */
function asMatch(body: string, start: number): Embedded {
  const [value = "", pattern = ""] = outermost(body).split(",", 2);
  const end = start + Math.min(body.length, value.length + 1 + pattern.length);
  const mask = (text: string): string => `${text.slice(0, value.length)}{${text.slice(value.length + 1)}`;
  return { start, end, mask, prefix: "match ", suffix: "\n=> {} }" };
}

/** `f($($x),*)` becomes `f($x)`. */
function withoutRepetition(body: string): string {
  const repeats: boolean[] = [];
  return body.includes("$(")
    ? rewritten(body, withoutLiterals(body).matchAll(REPETITION), (word) => {
        if (word[0] === ")") return repeats.pop() ? (word.includes(";") ? ";" : "").padEnd(word.length) : word;
        repeats.push(word === "$(");
        return word === "$(" ? blanked(word) : word;
      })
    : body;
}

/** `if #[cfg(a)] { items } else { items }` leaves the items, which belong to the module. */
function withoutBranches(body: string): string {
  return rewrite(body, /\bif\b|\belse\b|#\[\.*\]|[{}]/g, blanked);
}

/** `pattern = future, if condition => result,` becomes `let pattern = future; condition; result;`. */
function armsAsStatements(body: string): string {
  const parts = /\n {4}(?= *[\w(][^\n=]{0,80} = )|=>|,|\bif\b|\belse\b/g;
  return rewrite(body, parts, (word) => (word[0] === "\n" ? "\nlet " : ";".padEnd(word.length)));
}

/** Replaces, at equal length, the matches that are outside all brackets. */
function rewrite(body: string, pattern: RegExp, replacement: (word: string) => string): string {
  return rewritten(body, outermost(body).matchAll(pattern), replacement);
}

function rewritten(body: string, matches: Iterable<RegExpExecArray>, replacement: (word: string) => string): string {
  let result = "";
  for (const { 0: word, index } of matches) {
    result += body.slice(result.length, index) + replacement(word);
  }
  return result + body.slice(result.length);
}

/** The text with dots for literals, comments and whatever is inside brackets. */
function outermost(body: string): string {
  let depth = 0;
  return withoutLiterals(body).replace(/[([{]|[)\]}]|[^()[\]{}]+/g, (piece) => {
    if (")]}".includes(piece)) depth--;
    const isInside = depth > 0;
    if ("([{".includes(piece)) depth++;
    return isInside ? ".".repeat(piece.length) : piece;
  });
}

function withoutLiterals(text: string): string {
  return text.replace(LITERALS, (literal) => ".".repeat(literal.length));
}
