// Splits Groovy into tokens, nests them by their brackets, and finds where statements end.

import type { TextRange } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";

export interface Token {
  readonly kind: "name" | "string" | "group" | "other";
  /** A group's is its opening bracket, and a string has none. */
  readonly text: string;
  readonly start: number;
  end: number;
  readonly startsLine: boolean;
  /** What is inside a group, or the `${…}` groups of a string. */
  readonly children: Token[];
}

/** Brackets and strings that are nested deeper are read as plain signs, which bounds the stack. */
const MAX_DEPTH = 100;
const TOKEN =
  /\s*(?:([\p{L}_$][\p{L}\p{N}_$]*)|\d\w*(?:\.\d\w*)?|\/[/*]|#!|"""|'''|[?*]\.|\.[&@]|::|->|\.\.[.<]?|[=!]=[=~]?|=~|[-+*%|&^?]=|\?:|&&|\|\||\+\+|--|\S)/uy;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const QUOTES = wordSet(`" ' """ '''`);
const BEFORE_VALUE = wordSet("return assert case in");
const ENDS_VALUE = wordSet("++ -- > *");
const CONTINUES = wordSet(". ?. *. && || ? ?: : = { extends implements throws");

export function tokensOf(text: string, comments: TextRange[]): Token[] {
  const tokens: Token[] = [];
  new Lexer(text, comments).read(tokens, "", 0);
  return tokens;
}

export function statementsIn(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [[]];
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
export function itemsIn(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  for (let at = 0; at < tokens.length; ) {
    const end = /^[A-Z]/.test(tokens[at - 1]?.text ?? "") ? Math.max(at + 1, afterTypeArguments(tokens, at)) : at + 1;
    if (tokens[at]?.text === ",") items.push([]);
    else items.at(-1)?.push(...tokens.slice(at, end));
    at = end;
  }
  return items.filter((item) => item.length > 0);
}

/** The position after the `<…>` that starts at `at`, or `at` itself. */
export function afterTypeArguments(tokens: readonly Token[], at: number): number {
  let depth = 0;
  for (let end = at; end < at + 60 && (depth > 0 || tokens[end]?.text === "<"); end++) {
    const { kind, text } = tokens[end] ?? { kind: "other", text: ";" };
    if (text === "<") depth++;
    else if (text === ">" && --depth === 0) return end + 1;
    else if (kind !== "name" && !/^[>.,?&[]$/.test(text)) break;
  }
  return at;
}

export function spanOf(tokens: readonly Token[]): TextRange | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

function endsValue({ kind, text }: Token): boolean {
  return kind === "other" ? /^\d/.test(text) : !BEFORE_VALUE.has(text);
}

class Lexer {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly comments: TextRange[],
  ) {}

  read(tokens: Token[], closer: string, depth: number): void {
    let startsLine = false;
    for (;;) {
      TOKEN.lastIndex = this.at;
      const match = TOKEN.exec(this.text);
      this.at = match ? TOKEN.lastIndex : this.text.length;
      const text = match?.[0].trimStart();
      if (!match || !text || text === closer) return;
      const start = this.at - text.length;
      startsLine ||= match[0].includes("\n");
      if (text === "//" || text === "/*" || text === "#!") {
        this.skipComment(start, text === "/*" ? "*/" : "\n");
        continue;
      }
      const previous = tokens.at(-1);
      const isSlashy = text === "/" && (!previous || !endsValue(previous));
      const isDollarSlashy = text === "$" && this.text[this.at] === "/";
      const isString = isSlashy || isDollarSlashy || QUOTES.has(text);
      const inner = depth < MAX_DEPTH && !match[1] ? CLOSERS[text] : undefined;
      const kind = isString ? "string" : inner ? "group" : match[1] ? "name" : "other";
      const token: Token = { kind, text: isString ? "" : text, start, end: 0, startsLine, children: [] };
      if (isString) this.skipString(token.children, isDollarSlashy ? "/$" : text, depth);
      else if (inner) this.read(token.children, inner, depth + 1);
      token.end = this.at;
      tokens.push(token);
      startsLine = false;
    }
  }

  private skipComment(start: number, closer: string): void {
    const end = this.text.indexOf(closer, this.at);
    this.at = end < 0 ? this.text.length : end + (closer === "\n" ? 0 : closer.length);
    this.comments.push({ start, end: this.at });
  }

  private skipString(groups: Token[], quote: string, depth: number): void {
    const { text } = this;
    const isOneLine = quote === '"' || quote === "'";
    while (this.at < text.length && !text.startsWith(quote, this.at)) {
      const start = this.at++;
      if (text[start] === "\n" && isOneLine) return;
      if (text[start] === "\\" && (quote[0] !== "/" || text[this.at] === quote)) this.at++;
      else if (text.startsWith("${", start) && quote[0] !== "'" && depth < MAX_DEPTH) {
        const children: Token[] = [];
        this.at++;
        this.read(children, "}", depth + 1);
        groups.push({ kind: "group", text: "{", start, end: this.at, startsLine: false, children });
      }
    }
    this.at = Math.min(text.length, this.at + quote.length);
  }
}
