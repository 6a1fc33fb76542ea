// Finds what no call describes by a pattern over the file's text.

import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";

export interface Written extends TextRange {
  readonly groups: readonly (string | undefined)[];
}

const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|#(?![[{])|<!--|\{\/\*|--)/;
const LOOK_BACK = 200;

export function textOfFile(file: FileView): string {
  return file.text({ start: 0, end: Number.POSITIVE_INFINITY });
}

/** The matches of a global pattern, but for those on a line that starts as a comment does. */
export function writtenIn(file: FileView, pattern: RegExp): Written[] {
  const text = textOfFile(file);
  return [...text.matchAll(pattern)].flatMap((match) => {
    const before = text.slice(Math.max(0, match.index - LOOK_BACK), match.index);
    if (COMMENT_LINE.test(before.slice(before.lastIndexOf("\n") + 1))) return [];
    return { start: match.index, end: match.index + match[0].length, groups: match.slice(1) };
  });
}

/** Those matches that are a member expression, which none in a comment or a string is. */
export function membersWritten(file: FileView, pattern: RegExp): Written[] {
  return writtenIn(file, pattern).filter((each) => file.memberAt(each));
}
