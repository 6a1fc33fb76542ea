// Where a notebook's code and outputs stand in its JSON, and the code as its kernel would read it.

import { createScanner } from "jsonc-parser";
import type { TextRange } from "../../model/language.ts";

export interface NotebookOutline {
  /** Of each code cell, from inside its first string to inside its last. */
  readonly code: readonly TextRange[];
  /** The insides of outputs, attachments and saved widgets. */
  readonly outputs: readonly TextRange[];
  readonly language: string | undefined;
}

interface Level {
  readonly start: number;
  /** The key that is being read in an object. */
  key?: string;
  isCode?: boolean;
  source?: TextRange;
}

const OUTPUT = /^(?:outputs|attachments|widgets)$/;
/** `input` is the name in format 3. */
const SOURCE = /^(?:source|input)$/;
const BEFORE_COLON = /\s*:/y;

/** A notebook that is cut short or has the marks of a merge still gives what it has. */
export function outlineOfNotebook(text: string): NotebookOutline {
  const scanner = createScanner(text, true);
  const [code, outputs]: [TextRange[], TextRange[]] = [[], []];
  const levels: Level[] = [];
  let language: string | undefined;
  let output: Level | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const level = levels.at(-1);
    BEFORE_COLON.lastIndex = end;
    if (text[start] === "{" || text[start] === "[") {
      levels.push({ start: end });
      if (OUTPUT.test(level?.key ?? "")) output ??= levels.at(-1);
    } else if (text[start] === "}" || text[start] === "]") {
      if (level?.isCode && level.source) code.push(level.source);
      if (levels.pop() !== output || !output) continue;
      outputs.push({ start: output.start, end: start });
      output = undefined;
    } else if (text[start] !== '"' || !level || output) continue;
    else if (BEFORE_COLON.test(text)) level.key = scanner.getTokenValue();
    else if (level.key === "cell_type") level.isCode = scanner.getTokenValue() === "code";
    else if (level.key === "language" && levels.at(-2)?.key === "kernelspec")
      language = scanner.getTokenValue().toLowerCase().replace(/\d+$/, "");
    else {
      const cell = level.key === undefined ? levels.at(-2) : level;
      if (cell && SOURCE.test(cell.key ?? "")) cell.source = { start: cell.source?.start ?? start + 1, end: end - 1 };
    }
  }
  if (output) outputs.push({ start: output.start, end: text.length });
  return { code, outputs: outputs.filter(({ start, end }) => start < end), language };
}

/** In order: a continued line, a line's end, the gap between two strings, quotes, and any other escape. */
const ESCAPE =
  /(\\\\(?:\\r)?\\n(?:"\s*,\s*")?)|((?:\\r)?\\n(?:"\s*,\s*")?)|("\s*,\s*"|\\t)|((?:\\")+)|\\\\\\"|\\u\w{4}|\\./g;
const MAGIC = /^([ \t]*)[%!](?=[\w%])/gm;

/** Of equal length. A line's end comes last in its place, so that the next line has its own indentation. */
export function unescaped(cell: string): string {
  const code = cell.replace(ESCAPE, ({ length }: string, continued, lineEnd, gap, quotes) => {
    if (continued || gap) return " ".repeat(length);
    if (lineEnd) return "\n".padStart(length);
    return quotes ? '"'.repeat(length / 2).padEnd(length) : "_".repeat(length);
  });
  return code.replace(MAGIC, "$1#");
}
