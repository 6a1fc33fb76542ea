// Positions and ranges in a file's text, for what is read without a grammar.

import type { TextRange } from "../../model/language.ts";

export function textOf(text: string, range: TextRange | undefined): string {
  return range ? text.slice(range.start, range.end) : "";
}

/** The position after the next `mark`, or the end of the text. */
export function after(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at + mark.length;
}

/** Where a sticky pattern's match ends; `at` itself when there is none. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Where a group of a match with the `d` flag stands in the file, when the text that was matched starts at `offset`. */
export function groupRange(
  match: RegExpMatchArray | null | undefined,
  group: number,
  offset = 0,
): TextRange | undefined {
  const pair = match?.indices?.[group];
  return pair && { start: offset + pair[0], end: offset + pair[1] };
}

/** The range of a text that starts at `offset`, without the white space around it. */
export function trimmed(text: string, offset: number): TextRange {
  const start = offset + text.length - text.trimStart().length;
  return { start, end: start + text.trim().length };
}

/** As many spaces, for a mask. */
export function blanked(text = ""): string {
  return " ".repeat(text.length);
}
