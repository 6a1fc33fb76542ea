// Tells the data in a text from its code. Only data is ever blanked.

import { lastWhere } from "../../model/bisect.ts";
import type { TextRange } from "../../model/language.ts";

export interface Literal extends TextRange {
  /** A `word` is a string without quotes, as in a shell. Text is `unparsed` where no grammar has read it. */
  readonly kind: "string" | "word" | "comment" | "unparsed";
  /** Its interpolations, in order. */
  readonly code: readonly TextRange[];
}

/** The innermost literal or comment around a position, with its delimiters; nothing for a position in code. */
export type LiteralFinder = (position: number) => Literal | undefined;

/** Without a grammar: quotes that pair up on a line make a string, and the rest of the line may be anything. */
export function literalsByQuotes(text: string): LiteralFinder {
  let line: Literal[] = [];
  return (position) => {
    if (position < (line[0]?.start ?? Infinity) || position >= (line.at(-1)?.end ?? 0))
      line = splitLine(text, position);
    return rangeAt(line, position);
  };
}

/** Of ranges in order that do not overlap. */
export function rangeAt<Range extends TextRange>(ranges: readonly Range[], position: number): Range | undefined {
  const range = ranges[firstEndingAfter(ranges, position)];
  return range && range.start <= position ? range : undefined;
}

/** The parts of a range of the literal that are not interpolations. */
export function dataIn({ code }: Literal, { start, end }: TextRange): TextRange[] {
  const parts: TextRange[] = [];
  let from = start;
  for (let at = firstEndingAfter(code, start); (code[at]?.start ?? end) < end; at++) {
    const hole = code[at] as TextRange;
    if (hole.start > from) parts.push({ start: from, end: hole.start });
    from = hole.end;
  }
  return from < end ? [...parts, { start: from, end }] : parts;
}

/** A sticky pattern's match at a position. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** An apostrophe after a word opens nothing, unless the word is a prefix such as `b` or `N`. */
const QUOTED = /"(?:[^"\\]|\\.){0,4096}"|(?<![A-Za-z]{2})'(?:[^'\\]|\\.){0,4096}'/g;
const INTERPOLATION = /[$#]\{(?![\w.]+:)[^{}]{0,200}\}|\{\{[^{}]{0,200}\}\}|<%[^%]{0,200}%>/g;

function splitLine(text: string, position: number): Literal[] {
  const first = position === 0 ? 0 : text.lastIndexOf("\n", position - 1) + 1;
  const last = text.indexOf("\n", position) + 1 || text.length;
  const literals: Literal[] = [];
  let from = first;
  for (const { 0: quoted, index } of text.slice(first, last).matchAll(QUOTED)) {
    const start = first + index;
    const code = Array.from(quoted.matchAll(INTERPOLATION), (hole) => ({
      start: start + hole.index,
      end: start + hole.index + hole[0].length,
    }));
    literals.push({ kind: "unparsed", start: from, end: start, code: [] });
    from = start + quoted.length;
    literals.push({ kind: "string", start, end: from, code });
  }
  literals.push({ kind: "unparsed", start: from, end: last, code: [] });
  return literals;
}

function firstEndingAfter(ranges: readonly TextRange[], position: number): number {
  return lastWhere(ranges.length, (at) => (ranges[at] as TextRange).end <= position) + 1;
}
