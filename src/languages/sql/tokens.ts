// Splits SQL of the common dialects into words, signs and the breaks between batches.

import type { TextRange } from "../../model/language.ts";
import { after, endOf } from "../shared/text.ts";

export interface Token extends TextRange {
  /** A `name` is a quoted identifier, whose range leaves the quotes out. A `body` is a dollar quote around code. */
  readonly kind: "word" | "name" | "sign" | "string" | "body" | "comment" | "break";
  /** In lower case; empty unless the token is a word or a sign. */
  readonly word: string;
  /** Whether a semicolon here cannot end a statement: in a body, or under another delimiter. */
  readonly isEnclosed: boolean;
}

const PASSED_OVER = /[\s\d]*/y;
const WORD = /[\p{L}_#@](?:[\p{L}\p{N}_#@]|\$(?=\w))*/uy;
const QUOTED_NAME = /"[^"\n]{1,200}"|`[^`\n]{1,200}`|(?<![\w)\]])\[[\p{L}_][^\]\n]{0,200}\]/uy;
const DOLLAR_QUOTE = /\$(?:[A-Za-z_]\w{0,60})?\$/y;
const LINE_COMMENT = /--|#\s/y;
const BATCH_END = /(?<=^[ \t]{0,20})(?:go|\/)[ \t]*$/imy;
const DELIMITER = /(?<=^[ \t]{0,20})(?:delimiter|set term)[ \t]+([^\s\w;]{1,8}|;).*/imy;
const ESCAPED_STRING_END = /\\[\s\S]|'/g;

export function* lex(text: string, offset = 0, isBody = false): Generator<Token> {
  // Backticks mark MySQL, where a backslash escapes in every string.
  const alwaysEscapes = /`\w+`/.test(text);
  let delimiter = ";";
  let previous = "";
  const token = (kind: Token["kind"], start: number, end: number, word = ""): Token => {
    if (kind !== "comment") previous = word;
    return { kind, word, start: start + offset, end: end + offset, isEnclosed: isBody || delimiter !== ";" };
  };
  for (let at = endOf(PASSED_OVER, text, 0), end = 0; at < text.length; at = endOf(PASSED_OVER, text, end)) {
    const sees = (pattern: RegExp): boolean => {
      end = endOf(pattern, text, at);
      return end > at;
    };
    const char = text[at];
    if (delimiter !== ";" && text.startsWith(delimiter, at)) {
      end = at + delimiter.length;
      yield token("break", at, end);
    } else if (sees(LINE_COMMENT) || text.startsWith("/*", at)) {
      end = after(text, char === "/" ? "*/" : "\n", at + 1);
      yield token("comment", at, end);
    } else if (char === "'") {
      end = alwaysEscapes || previous === "e" ? escapedStringEnd(text, at) : after(text, "'", at + 1);
      yield token("string", at, end);
    } else if (!isBody && (sees(BATCH_END) || sees(DELIMITER))) {
      delimiter = /\s([^\s\w;]+|;)/.exec(text.slice(at, end))?.[1] ?? delimiter;
      yield token("break", at, end);
    } else if (sees(WORD)) yield token("word", at, end, text.slice(at, end).toLowerCase());
    else if (sees(QUOTED_NAME)) yield token("name", at + 1, end - 1);
    else if (sees(DOLLAR_QUOTE)) {
      const [start, mark] = [end, text.slice(at, end)];
      end = after(text, mark, start);
      const isCode = !isBody && (previous === "as" || previous === "do");
      if (isCode) yield token("body", at, start);
      if (isCode) yield* lex(text.slice(start, end - mark.length), offset + start, true);
      yield token(isCode ? "body" : "string", end - 1, end);
    } else {
      // The rows after `COPY … FROM stdin;` are data.
      end = char === ";" && previous === "stdin" ? after(text, "\n\\.", at) : at + 1;
      yield token("sign", at, at + 1, char);
    }
  }
}

function escapedStringEnd(text: string, start: number): number {
  ESCAPED_STRING_END.lastIndex = start + 1;
  for (let match = ESCAPED_STRING_END.exec(text); match; match = ESCAPED_STRING_END.exec(text)) {
    if (match[0] === "'") return match.index + 1;
  }
  return text.length;
}
