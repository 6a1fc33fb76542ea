// Finds code between delimiters, and turns the code of a host language into one program.

import { after, textOf } from "../shared/text.ts";
import type { Region, ScannedTemplate } from "./template.ts";

/** An opening delimiter, the one that closes it, and what stands between them. */
export type Delimiters = readonly [open: string, close: string, kind: Region["kind"]];

/** Of openers that start alike, the longer comes first. A dash or tilde inside a delimiter trims white space. */
export function delimited(...delimiters: Delimiters[]): (text: string) => Region[] {
  const openers = new RegExp(delimiters.map(([open]) => RegExp.escape(open)).join("|"), "g");
  return (text) => {
    const regions: Region[] = [];
    openers.lastIndex = 0;
    for (let match = openers.exec(text); match; match = openers.exec(text)) {
      const { 0: opener, index: start } = match;
      const [, close, kind] = delimiters.find(([open]) => open === opener) as Delimiters;
      const from = start + opener.length;
      const end = after(text, close, from);
      const to = Math.max(from, text.endsWith(close, end) ? end - close.length : end);
      const code = { start: from + trimMarks(text[from], from < to), end: to - trimMarks(text[to - 1], from + 1 < to) };
      regions.push({ start, end, kind, code });
      openers.lastIndex = end;
    }
    return regions;
  };
}

function trimMarks(character: string | undefined, isInside: boolean): number {
  return isInside && (character === "-" || character === "~") ? 1 : 0;
}

const BRACKET_OR_STRING = /[()[\]{}]|"(?:[^"\\]|\\.){0,2000}"|'(?:[^'\\]|\\.){0,2000}'/gs;

/** The position after the partner of the bracket at `open`, or the end of the text. */
export function afterBrackets(text: string, open: number): number {
  let depth = 0;
  BRACKET_OR_STRING.lastIndex = open;
  for (let match = BRACKET_OR_STRING.exec(text); match; match = BRACKET_OR_STRING.exec(text)) {
    if (match[0].length === 1) depth += "([{".includes(match[0]) ? 1 : -1;
    if (depth === 0) return BRACKET_OR_STRING.lastIndex;
  }
  return text.length;
}

/** Builds a text of blanks in which pieces stand at given positions. */
export class Program {
  private text = "";

  constructor(private readonly size: number) {}

  get code(): string {
    return this.text.padEnd(this.size).slice(0, this.size);
  }

  /** How far it is written. */
  get length(): number {
    return this.text.length;
  }

  /** Pieces come in order. One that has no room starts as soon as there is. */
  put(position: number, piece: string): void {
    this.text += " ".repeat(Math.max(0, position - this.text.length)) + piece;
  }
}

/** Each region's code on a line of its own, which also ends a comment in it. `terminator` follows an output. */
export function codeByLines({ text, regions }: ScannedTemplate, terminator = ""): { code: string } {
  const program = new Program(text.length);
  for (const { kind, code } of regions)
    if (kind !== "comment")
      program.put(
        code.start,
        `${textOf(text, code)}
${kind === "output" ? terminator : ""}`,
      );
  return { code: program.code };
}
