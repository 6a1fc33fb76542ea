// Cuts text into tokens by tables of patterns, for languages that ignore case.

import type { TextRange } from "../../model/language.ts";

/** A `break` ends a statement by ending its line; a `space` is dropped. */
export type TokenKind = "word" | "string" | "number" | "mark" | "break" | "comment" | "space";

export interface Token extends TextRange {
  readonly kind: TokenKind;
  /** In lower case, and empty for literals and comments, so that it can be compared without a look at the kind. */
  readonly text: string;
}

/** A pattern has no capturing group and never matches nothing. `next` is a mode to enter, or `LEAVE`. */
export type Rule = readonly [kind: TokenKind, pattern: RegExp, next?: string];
export type Modes = Readonly<Record<string, readonly Rule[]>>;

export const LEAVE = "";
export const WORD = /[a-z_$\u00c0-\u2fff\u3001-\ufefe][\w$\u00c0-\u2fff\u3001-\ufefe]*/;
export const NUMBER = /\d\w*(?:\.\d\w*)?/;

const scanners = new WeakMap<readonly Rule[], RegExp>();

/** The first rule that matches wins, and a character that none matches is a mark. */
export function lex(text: string, modes: Modes, firstMode: string): Token[] {
  const tokens: Token[] = [];
  const outer: (readonly Rule[])[] = [];
  let rules = modes[firstMode] as readonly Rule[];
  let scanner = scannerOf(rules);
  for (let start = 0; start < text.length; ) {
    scanner.lastIndex = start;
    const match = scanner.exec(text);
    let group = 1;
    while (match && match[group] === undefined) group++;
    const rule = match ? rules[group - 1] : undefined;
    const kind = rule?.[0] ?? "mark";
    const written = match?.[0] ?? text.charAt(start);
    const end = start + written.length;
    const isSpelled = kind === "word" || kind === "mark";
    if (kind !== "space")
      tokens.push({ kind, start, end, text: isSpelled ? written.toLowerCase() : kind === "break" ? "\n" : "" });
    start = end;
    const next = rule?.[2];
    if (next === undefined) continue;
    if (next !== LEAVE) outer.push(rules);
    rules = (next === LEAVE ? outer.pop() : modes[next]) ?? rules;
    scanner = scannerOf(rules);
  }
  return tokens;
}

function scannerOf(rules: readonly Rule[]): RegExp {
  let scanner = scanners.get(rules);
  if (!scanner) {
    scanner = new RegExp(`${rules.map(([, pattern]) => `(${pattern.source})`).join("|")}|([^])`, "iy");
    scanners.set(rules, scanner);
  }
  return scanner;
}
