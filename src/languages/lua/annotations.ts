// The `---@param`, `---@return`, `---@type`, `---@class`, `---@field` and `---@alias` comments of Lua's language servers.

import type { TextRange } from "../../model/language.ts";
import { type DocDialect, type DocType, readDocType } from "../shared/doc-types.ts";
import { endOf, groupRange } from "../shared/text.ts";

export interface Annotation extends TextRange {
  readonly tag: string;
  readonly name: TextRange | undefined;
  /** For a class, its first parent. */
  readonly type: DocType | undefined;
}

const UNNAMED = /---[ ]?@(return|type)[ \t]+/y;
const NAMED =
  /---[ ]?@(param|field|class|alias)[ \t]+(?:(?:private|protected|public|package|\(exact\)) )?([\w.]+)\??[ \t]*(:[ \t]*)?/dy;
const INDENT = /[ \t]*/y;
const MAX_LINES = 500;

const dialect: DocDialect = {
  name: /[A-Za-z_][\w.]{0,200}/y,
  callables: new Set(["fun"]),
  namesFirst: true,
  describe(name, _at, args) {
    if (name === "table" && args.length > 0) return { role: "tuple", parts: { item: args.at(-1) } };
    return name === "table" || name === "function" || args.length > 0 ? { role: "unknown" } : undefined;
  },
};

/** Those in the comment lines just above a statement, from the top. */
export function annotationsAbove(text: string, position: number): Annotation[] {
  const annotations: Annotation[] = [];
  let end = position;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  for (let count = 0; end > 1 && text[end - 1] === "\n" && count < MAX_LINES; count++) {
    end = text.lastIndexOf("\n", end - 2) + 1;
    const start = endOf(INDENT, text, end);
    if (!text.startsWith("--", start)) break;
    const annotation = annotationAt(text, start);
    if (annotation) annotations.push(annotation);
  }
  return annotations.reverse();
}

/** The fields below a class's annotation, and where the statement that it describes would start. */
export function fieldsBelow(text: string, position: number): { fields: Annotation[]; next: number } {
  const fields: Annotation[] = [];
  for (let at = position; ; ) {
    at = text.indexOf("\n", at) + 1;
    if (at === 0) return { fields, next: text.length };
    at = endOf(INDENT, text, at);
    const annotation = annotationAt(text, at);
    if (!text.startsWith("--", at) || annotation?.tag === "class" || annotation?.tag === "alias")
      return { fields, next: at };
    if (annotation?.tag === "field") fields.push(annotation);
  }
}

export function annotationAt(text: string, start: number): Annotation | undefined {
  UNNAMED.lastIndex = start;
  NAMED.lastIndex = start;
  const found = UNNAMED.exec(text) ?? NAMED.exec(text);
  if (!found) return undefined;
  const tag = found[1] as string;
  const at = start + found[0].length;
  const type = tag !== "class" || found[3] ? readDocType(text, at, dialect) : undefined;
  return { start, end: type?.next ?? at, tag, name: groupRange(found, 2), type };
}
