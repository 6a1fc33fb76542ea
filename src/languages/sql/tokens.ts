// Splits SQL of the common dialects into words, signs and the breaks between batches.

import type { TextRange } from "../../model/language.ts";
import { after, textOf } from "../shared/text.ts";
import { Lexer, type Modes, type Rule } from "../tokenizing/lexer.ts";

export interface SqlToken extends TextRange {
  /** A `name` is a quoted identifier, whose range leaves the quotes out. A `body` is a dollar quote around code. */
  readonly kind: "word" | "name" | "sign" | "string" | "body" | "comment" | "break";
  /** In lower case; empty unless the token is a word or a sign. */
  readonly word: string;
  /** Whether a semicolon here cannot end a statement: in a body, or under another delimiter. */
  readonly isEnclosed: boolean;
}

const ESCAPED_STRING = /'[^'\\]*(?:\\[\s\S][^'\\]*)*'?/;
const RULES: readonly Rule[] = [
  ["space", /[\s\d]+/],
  ["mark", /[(),.;]/],
  ["string", new RegExp(`(?<=\\be)${ESCAPED_STRING.source}|'[^']*'?`)],
  ["comment", /(?:--|#(?=\s))[^\n]*\n?|\/\*[\s\S]*?(?:\*\/|$)/],
  // `GO` or `/` alone on a line, `DELIMITER //` and `SET TERM ^ ;`
  ["break", /(?=[g/ds])(?<=^[ \t]{0,20})(?:(?:go|\/)[ \t]*$|(?:delimiter|set term)[ \t]+(?:[^\s\w;]{1,8}|;).*)/m],
  ["word", /[\p{L}_#@](?:[\p{L}\p{N}_#@]|\$(?=\w))*/u],
  // A quoted name, and one end of a dollar quote.
  ["mark", /"[^"\n]{1,200}"|`[^`\n]{1,200}`|(?<![\w)\]])\[[\p{L}_][^\]\n]{0,200}\]|\$(?:[a-z_]\w{0,60})?\$/u],
];
const MODES: Modes = {
  standard: RULES,
  mysql: [["string", ESCAPED_STRING], ...RULES],
  body: RULES.filter(([kind]) => kind !== "break"),
};

export function* tokensOf(text: string, offset = 0, isBody = false): Generator<SqlToken> {
  // Backticks mark MySQL, where a backslash escapes in every string.
  const lexer = new Lexer(text, MODES, isBody ? "body" : /`\w+`/.test(text) ? "mysql" : "standard");
  let delimiter = ";";
  let previous = "";
  const token = (kind: SqlToken["kind"], start: number, end: number, word = ""): SqlToken => {
    if (kind !== "comment") previous = word;
    return { kind, word, start: start + offset, end: end + offset, isEnclosed: isBody || delimiter !== ";" };
  };
  for (let next = lexer.next(); next; next = lexer.next()) {
    const { kind, start, end, text: word } = next;
    if (delimiter !== ";" && text.startsWith(delimiter, start)) {
      lexer.at = start + delimiter.length;
      yield token("break", start, lexer.at);
    } else if (kind === "break") {
      delimiter = /\s([^\s\w;]+|;)/.exec(textOf(text, next))?.[1] ?? delimiter;
      yield token(kind, start, end);
    } else if (kind === "word" || kind === "string" || kind === "comment") yield token(kind, start, end, word);
    else if (end - start === 1) {
      // The rows after `COPY … FROM stdin;` are data.
      if (word === ";" && previous === "stdin") lexer.at = after(text, "\n\\.", start);
      yield token("sign", start, end, word);
    } else if (word[0] !== "$") yield token("name", start + 1, end - 1);
    else {
      lexer.at = after(text, textOf(text, next), end);
      const isCode = !isBody && (previous === "as" || previous === "do");
      if (isCode) yield token("body", start, end);
      if (isCode) yield* tokensOf(text.slice(end, lexer.at - word.length), offset + end, true);
      yield token(isCode ? "body" : "string", lexer.at - 1, lexer.at);
    }
  }
}
