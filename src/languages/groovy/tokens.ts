// Splits Groovy into tokens, nests them by their brackets, and finds where statements end.

import type { TextRange } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { type Token as FlatToken, LEAVE, Lexer, type Modes, type Rule } from "../tokenizing/lexer.ts";

export interface GroovyToken {
  readonly kind: "name" | "string" | "group" | "other";
  /** A group's is its opening bracket, and a string has none. */
  readonly text: string;
  readonly start: number;
  end: number;
  readonly startsLine: boolean;
  /** What is inside a group, or the `${…}` groups of a string. */
  readonly children: GroovyToken[];
}

/** Brackets and strings that are nested deeper are read as plain signs, which bounds the readers' stack. */
const MAX_DEPTH = 100;
const INTERPOLATION: Rule = ["mark", /\$\{/, "code"];

/** A string gives a token at each end, and the tokens of its `${…}` between them. */
const MODES: Modes = {
  code: [
    ["space", /[^\S\n]+/],
    ["break", /\n\s*/],
    ["string", /\$\//, "dollarSlashy"],
    ["word", /[\p{L}_$][\p{L}\p{N}_$]*/u],
    ["mark", /[()[\],;]|\d\w*(?:\.\d\w*)?/],
    ["mark", /\{/, "code"],
    ["mark", /\}/, LEAVE],
    ["mark", /[?*]\.|\.[&@]|::|->|\.\.[.<]?|[=!]=[=~]?|=~|[-+*%|&^?]=|\?:|&&|\|\||\+\+|--|[.=]/],
    ["comment", /(?:\/\/|#!)[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/],
    ["string", /"""/, "tripleDouble"],
    ["string", /'{3}/, "tripleSingle"],
    ["string", /"/, "double"],
    ["string", /'/, "single"],
    // A slash divides after a value, as in `total / 2`, and opens a string elsewhere, as in `name ==~ /a+/`.
    ["string", /\/(?<!(?:[\p{L}\p{N}_$)\]}"']|\*\/)(?<!\b(?:return|assert|case|in))\s*\/)/u, "slashy"],
  ],
  tripleDouble: [["string", /"""/, LEAVE], INTERPOLATION, ["space", /[^"\\$]+|\\?[\s\S]/]],
  tripleSingle: [
    ["string", /'{3}/, LEAVE],
    ["space", /[^'\\]+|\\?[\s\S]/],
  ],
  double: [["string", /["\n]/, LEAVE], INTERPOLATION, ["space", /[^"\n\\$]+|\\?[\s\S]/]],
  single: [
    ["string", /['\n]/, LEAVE],
    ["space", /[^'\n\\]+|\\?[\s\S]/],
  ],
  slashy: [["string", /\//, LEAVE], INTERPOLATION, ["space", /[^/\\$]+|\\\/|[\s\S]/]],
  dollarSlashy: [["string", /\/\$/, LEAVE], INTERPOLATION, ["space", /[^/$]+|[\s\S]/]],
};

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);
const BEFORE_VALUE = wordSet("return assert case in");
const ENDS_VALUE = wordSet("++ -- > *");
const CONTINUES = wordSet(". ?. *. && || ? ?: : = { extends implements throws");

export function tokensOf(source: string, comments: TextRange[]): GroovyToken[] {
  const lexer = new Lexer(source, MODES, "code", { keepsCase: true });
  const outermost: GroovyToken[] = [];
  const open: GroovyToken[] = [];
  let startsLine = false;
  for (let flat = lexer.next(); flat; flat = lexer.next()) {
    if (flat.kind === "comment") comments.push(flat);
    if (flat.kind === "break") startsLine = true;
    if (flat.kind === "comment" || flat.kind === "break") continue;
    const depth = closedBy(flat, open);
    if (depth >= 0) for (const token of open.splice(depth)) token.end = flat.end;
    else {
      const text = flat.text === "${" ? "{" : flat.text;
      const kind = kindOf(flat, text, open.length);
      const opens = kind === "group" || kind === "string";
      const token = { kind, text, start: flat.start, end: opens ? source.length : flat.end, startsLine, children: [] };
      (open.at(-1)?.children ?? outermost).push(token);
      if (opens) open.push(token);
    }
    startsLine = false;
  }
  return outermost;
}

export function statementsIn(tokens: readonly GroovyToken[]): GroovyToken[][] {
  const statements: GroovyToken[][] = [[]];
  for (const token of tokens) {
    const previous = statements.at(-1)?.at(-1);
    const isOpen =
      previous?.kind === "other" && !endsValue(previous) && !ENDS_VALUE.has(previous.text) && previous.text !== ":";
    if (token.text === ";" || (token.startsLine && !isOpen && !CONTINUES.has(token.text))) statements.push([]);
    if (token.text !== ";") statements.at(-1)?.push(token);
  }
  return statements.filter((statement) => statement.length > 0);
}

/** Splits at commas, except those between type arguments. */
export function itemsIn(tokens: readonly GroovyToken[]): GroovyToken[][] {
  const items: GroovyToken[][] = [[]];
  for (let at = 0; at < tokens.length; ) {
    const end = /^[A-Z]/.test(tokens[at - 1]?.text ?? "") ? Math.max(at + 1, afterTypeArguments(tokens, at)) : at + 1;
    if (tokens[at]?.text === ",") items.push([]);
    else items.at(-1)?.push(...tokens.slice(at, end));
    at = end;
  }
  return items.filter((item) => item.length > 0);
}

/** The position after the `<…>` that starts at `at`, or `at` itself. */
export function afterTypeArguments(tokens: readonly GroovyToken[], at: number): number {
  let depth = 0;
  for (let end = at; end < at + 60 && (depth > 0 || tokens[end]?.text === "<"); end++) {
    const { kind, text } = tokens[end] ?? { kind: "other", text: ";" };
    if (text === "<") depth++;
    else if (text === ">" && --depth === 0) return end + 1;
    else if (kind !== "name" && !/^[>.,?&[]$/.test(text)) break;
  }
  return at;
}

export function extentOfTokens(tokens: readonly GroovyToken[]): TextRange | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

function endsValue({ kind, text }: GroovyToken): boolean {
  return kind === "other" ? /^\d/.test(text) : !BEFORE_VALUE.has(text);
}

/** How many of the open tokens stay open after this one; -1 if it closes none. */
function closedBy({ kind, text }: FlatToken, open: readonly GroovyToken[]): number {
  // A brace also closes the brackets that were left open inside it.
  if (text === "}") return open.findLastIndex((token) => token.text === "{");
  const last = open.at(-1);
  const closes = last?.kind === "string" ? kind === "string" : CLOSERS.get(last?.text ?? "") === text;
  return closes ? open.length - 1 : -1;
}

function kindOf({ kind }: FlatToken, text: string, depth: number): GroovyToken["kind"] {
  if (kind === "word") return "name";
  if (depth >= MAX_DEPTH) return "other";
  return kind === "string" ? "string" : CLOSERS.has(text) ? "group" : "other";
}
