// COBOL's tokens, in fixed or free format.

import { lex, type Modes, type Token } from "../tokenizing/lexer.ts";

const MODES: Modes = {
  code: [
    ["space", /[\s,;]+|>>[^\n]*/],
    ["comment", /\*>[^\r\n]*/],
    ["string", /(?:"[^"\n]*"?)+|(?:'[^'\n]*'?)+/],
    ["break", /\.(?=\s|$)/],
    ["word", /[\w\u00c0-\uffff][\w\u00c0-\uffff-]*/],
  ],
};

const FORMAT_DIRECTIVE = /(?:>>|\$SET) {0,8}SOURCE[ (]{0,8}(?:FORMAT)?[ ("']{0,8}(?:IS )?(FREE|FIXED|VARIABLE)/i;
const INDICATOR = 6;
const CODE_END = 72;
const CARD_WIDTH = 80;
/** The share of lines that may break the fixed format's rule for column 7 in a file that has that format. */
const STRAY_LINES = 0.02;

/** The period that ends a sentence is a `break`. */
export function tokensOf(text: string): Token[] {
  const lines = text.split("\n");
  const format = FORMAT_DIRECTIVE.exec(text)?.[1]?.toUpperCase() ?? (looksFixed(lines) ? "FIXED" : "FREE");
  const code = format === "FREE" ? text : lines.map((line) => withoutMargins(line, format === "FIXED")).join("\n");
  return lex(code, MODES, "code").map((token) =>
    // A comment has its whole line, so that a sequence number does not part it from what it describes.
    token.kind === "comment" &&
    code.slice(token.start - INDICATOR + 1, token.start) === "     " &&
    code[token.start - INDICATOR] === "\n"
      ? { ...token, start: token.start - INDICATOR + 1 }
      : token,
  );
}

function looksFixed(lines: readonly string[]): boolean {
  const stray = lines.filter((line) => /^[^\t]{6}[^\s*/$dD-]/.test(line) || /^ {0,5}\*>/.test(line));
  return stray.length <= lines.length * STRAY_LINES;
}

/** A line at equal length without its sequence number and its tag. */
function withoutMargins(line: string, hasTag: boolean): string {
  if (line.slice(0, INDICATOR + 1).includes("\t")) return line;
  const indicator = line[INDICATOR];
  if (indicator === "*" || indicator === "/" || indicator === "$") return `     *>${line.slice(INDICATOR + 1)}`;
  const end = hasTag && line.trimEnd().length <= CARD_WIDTH ? CODE_END : line.length;
  return line
    .slice(INDICATOR + 1, end)
    .padStart(Math.min(end, line.length))
    .padEnd(line.length);
}
