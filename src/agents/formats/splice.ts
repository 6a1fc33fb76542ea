// Additions to a text in its own style, each with a removal that undoes it: blocks of lines, and members of brackets.

export type Range = readonly [start: number, end: number];

/** A list or table between brackets, whose members are separated by commas. */
export interface Brackets {
  readonly range: Range;
  readonly members: readonly Range[];
}

/** Outside strings, the three formats' comments cannot be taken for anything else. */
const SPACE_AND_COMMENTS = /(?:\s+|(?:\/\/|#).*|\/\*[\s\S]*?\*\/)*/y;

export function splice(text: string, [start, end]: Range, replacement = ""): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset of the line's break, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

/** Adds lines after an empty one. The text ends in a line break if it did before. */
export function appendLines(text: string, lines: string): string {
  const eol = lineEnding(text);
  const block = lines.replaceAll("\n", eol);
  if (text === "") return block + eol;
  return text.endsWith("\n") ? text + eol + block + eol : text + eol + eol + block;
}

/** Removes the lines that `range` touches, and an empty line above them. */
export function removeLines(text: string, [start, end]: Range): string {
  const [before, after] = [text.slice(0, lineStart(text, start)), text.slice(lineEnd(text, end))];
  if (after === "") return before.replace(/(\r?\n){1,2}$/, "");
  return before.replace(/(?<=\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

/** Adds a last member, on the same line unless `indent` is given. */
export function addMember(text: string, { range, members }: Brackets, member: string, indent?: string): string {
  const eol = lineEnding(text);
  const close = range[1] - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const closesOnOwnLine = text.slice(contentEnd, close).includes("\n");
  const at = closesOnOwnLine ? lineEnd(text, contentEnd) : contentEnd;
  const lastEnd = members.at(-1)?.[1];
  const hasTrailingComma = lastEnd !== undefined && commaAfter(text, lastEnd) !== undefined;
  const written = member + (hasTrailingComma ? "," : "");
  let addition = (lastEnd === undefined ? "" : " ") + written;
  if (indent !== undefined || closesOnOwnLine) {
    addition = `\n${written}`.replaceAll("\n", eol + (indent ?? indentAt(text, members.at(-1)?.[0] ?? close)));
    if (lastEnd === undefined && !closesOnOwnLine) addition += eol + indentAt(text, range[0]);
  }
  const added = splice(text, [at, at], addition);
  return lastEnd === undefined || hasTrailingComma ? added : splice(added, [lastEnd, lastEnd], ",");
}

export function removeMember(text: string, { range, members }: Brackets, index: number): string {
  const [start, end] = members[index] as Range;
  const ownComma = commaAfter(text, end);
  const previous = members[index - 1];
  let result = ownComma === undefined ? text : splice(text, [ownComma, ownComma + 1]);
  const gapStart = text.slice(0, start).trimEnd().length;
  const lineBreak = lineEnd(text, gapStart);
  // What follows on the member's line must not end up in a comment on the line above.
  const keepsBreak =
    /\/\/|#/.test(text.slice(previous?.[1] ?? range[0], gapStart).replace(/[\s\S]*\n/, "")) &&
    result.slice(end, lineEnd(result, end)).trim() !== "";
  result = splice(result, [lineBreak >= start ? gapStart : keepsBreak ? start : lineBreak, end]);
  const comma = ownComma === undefined && previous ? commaAfter(text, previous[1]) : undefined;
  return comma === undefined ? result : splice(result, [comma, comma + 1]);
}

/** Whether the brackets hold one member, and no comment beside it. */
export function holdsOnlyOne(text: string, { range, members: [only, second] }: Brackets): boolean {
  if (only === undefined || second !== undefined) return false;
  return /^[\s,]*$/.test(text.slice(range[0] + 1, only[0]) + text.slice(only[1], range[1] - 1));
}

function commaAfter(text: string, offset: number): number | undefined {
  SPACE_AND_COMMENTS.lastIndex = offset;
  const at = offset + (SPACE_AND_COMMENTS.exec(text)?.[0].length ?? 0);
  return text[at] === "," ? at : undefined;
}
