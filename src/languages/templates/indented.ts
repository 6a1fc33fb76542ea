// What Haml and Slim share: lines that nest by indentation, with Ruby whose blocks have no `end`.

import type { TextRange } from "../../model/language.ts";
import { COMPUTED } from "../../model/marks.ts";
import type { MarkupElement } from "../../model/templates.ts";
import { after, groupRange, textOf } from "../shared/text.ts";
import { afterBrackets, Program } from "./regions.ts";
import type { Region, ScannedTemplate } from "./template.ts";

export interface IndentedRegion extends Region {
  readonly indent: number;
}

/** What a syntax makes of the line that starts at a position. */
export interface Line {
  /** It may take several lines of the text. */
  readonly end: number;
  readonly code: readonly TextRange[];
  /** What the lines indented under it are, if not more of the template. */
  readonly holds?: "comment" | "text" | "code";
  readonly element?: { readonly name: string; readonly attributes: TextRange };
}

export type LineReader = (text: string, start: number) => Line;

const LEADING_KEYWORD = /^\s*(?:if|unless|elsif|else|case|when|in|while|until|begin|rescue|ensure|end)\b/;
const BLOCK = /\sdo(\s*\|[^|]*\|)?\s*$/;
const ATTRIBUTE = /([\w-]+)["']?(?:\s*=>|:|=)\s*(?:"([^"]*)"|'([^']*)'|:(\w+))/dg;

export function endOfLine(text: string, from: number): number {
  const at = text.indexOf("\n", from);
  return at < 0 ? text.length : at;
}

/** Code to the end of the line, and on after a comma or a backslash. */
export function codeToEnd(text: string, start: number): TextRange {
  let end = endOfLine(text, start);
  while (end < text.length && /[,\\]\s{0,20}$/.test(text.slice(Math.max(start, end - 21), end)))
    end = endOfLine(text, end + 1);
  return { start, end };
}

/** The code of each `#{…}` in a range. */
export function interpolationsIn(text: string, { start, end }: TextRange): TextRange[] {
  const part = text.slice(start, end);
  const found: TextRange[] = [];
  for (let at = part.indexOf("#{"); at >= 0; at = part.indexOf("#{", at)) {
    const close = afterBrackets(part, at + 1);
    found.push({ start: start + at + 2, end: start + Math.max(at + 2, close - 1) });
    at = close;
  }
  return found;
}

function* linesOf(
  text: string,
  read: LineReader,
): Generator<Line & { readonly start: number; readonly indent: number }> {
  let holder: { readonly indent: number; readonly holds: Line["holds"] } | undefined;
  for (let at = 0; at < text.length; ) {
    const rest = { start: at, end: endOfLine(text, at) };
    const indent = textOf(text, rest).search(/\S/);
    const start = at + indent;
    at = rest.end + 1;
    if (indent < 0) continue;
    if (holder && indent > holder.indent) {
      const code = holder.holds === "text" ? interpolationsIn(text, rest) : holder.holds === "code" ? [rest] : [];
      yield { start, indent, end: rest.end, code };
      continue;
    }
    const line = read(text, start);
    holder = line.holds && { indent, holds: line.holds };
    yield { ...line, start, indent };
    at = after(text, "\n", Math.max(line.end, rest.end));
  }
}

export function indentedRegions(text: string, read: LineReader): IndentedRegion[] {
  return [...linesOf(text, read)].flatMap(({ code, indent }) =>
    code.map((range): IndentedRegion => ({ ...range, code: range, kind: "output", indent })),
  );
}

/** With the attributes whose values are written out. */
export function indentedElements(text: string, read: LineReader): MarkupElement[] {
  return [...linesOf(text, read)].flatMap(({ element, start, end }) => {
    if (!element) return [];
    const offset = element.attributes.start;
    const attributes = Array.from(textOf(text, element.attributes).matchAll(ATTRIBUTE), (match) => {
      const value = groupRange(match, 2, offset) ?? groupRange(match, 3, offset) ?? groupRange(match, 4, offset);
      const own = textOf(text, value).replace(/#\{[^}]*\}/g, COMPUTED);
      return { name: match[1] as string, start: offset + match.index, value, text: own };
    });
    return [{ name: element.name, start, end, contentStart: end, parent: undefined, attributes }];
  });
}

/** There is no room for an `end`, so a condition loses its keyword and a block gets braces. */
export function indentedProgram({ text, regions }: ScannedTemplate<IndentedRegion>): { code: string; suffix: string } {
  const program = new Program(text.length);
  const open: number[] = [];
  for (const { code, indent } of regions) {
    const room = code.start - program.length - 2;
    let closers = "";
    while (closers.length < room && (open.at(-1) ?? -1) >= indent && open.pop() !== undefined) closers += "}";
    if (room >= -1) program.put(program.length, closers ? `\n${closers}\n` : "\n");
    const written = textOf(text, code).replace(LEADING_KEYWORD, ({ length }) => " ".repeat(length));
    const block = BLOCK.exec(written);
    const head = written.slice(0, block?.index);
    // After `form_for @user`, braces would belong to the argument.
    const opener = /\S\s+\S/.test(head.replace(/\(.*\)/s, "")) ? ";_{" : " { ";
    program.put(code.start, block ? head + opener + (block[1] ?? "") : written);
    if (block) open.push(indent);
  }
  return { code: program.code, suffix: `\n${"}".repeat(open.length)}` };
}
