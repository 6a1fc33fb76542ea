// The types that YARD tags state in the comment above a method.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { type DocDialect, readDocType } from "../shared/doc-types.ts";
import { RELATION } from "./active-record.ts";

export interface YardType extends TextRange {
  readonly matches: readonly TokenMatch[];
}

/** The key of the result's type, beside the parameters' names. */
export const RESULT = "@return";

const TAG = /^[ \t]*# @(?:return|param(?: (\w+))?) \[/;
const NAME_AFTER = /\] (\w+)/y;
const MAX_COMMENT_LINES = 200;
const MAX_OPTIONS = 12;

const dialect: DocDialect = {
  name: /(?:::)?\w{1,100}(?:::\w{1,100}){0,10}/y,
  callables: new Set(),
  describe(name, _at, args) {
    // A tuple gives any of its items as its element.
    if (/^(?:Array|Set|Enumerable)$/.test(name) && args.length > 0) return { role: "tuple", parts: { item: args } };
    if (name === RELATION) return undefined;
    if (name === "Object" || name === "Class" || args.length > 0) return { role: "unknown" };
    return name.includes("::") ? { role: "path", settings: name.startsWith("::") ? { source: "" } : {} } : undefined;
  },
};

export function yardTypesAbove(text: string, position: number): Map<string, YardType> {
  const types = new Map<string, YardType>();
  let end = position;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  if (text[--end] !== "\n") return types;
  const repeated = new Set<string>();
  for (let count = 0; end > 0 && count < MAX_COMMENT_LINES; count++) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const line = text.slice(start, end);
    if (!line.trimStart().startsWith("#")) break;
    end = start - 1;
    const tag = TAG.exec(line);
    const type = tag && listAt(text, start + tag[0].length);
    if (!tag || !type) continue;
    NAME_AFTER.lastIndex = type.end - 1;
    const key = tag[0].includes(RESULT) ? RESULT : (tag[1] ?? NAME_AFTER.exec(text)?.[1] ?? "");
    if (types.has(key)) repeated.add(key);
    types.set(key, type);
  }
  for (const key of repeated) types.delete(key);
  return types;
}

/** `[Order, nil]`, from after its bracket. */
function listAt(text: string, start: number): YardType | undefined {
  const item: TextRange[] = [];
  const matches: TokenMatch[] = [];
  for (let at = start; item.length < MAX_OPTIONS; ) {
    const type = readDocType(text, at, dialect);
    if (!type) return undefined;
    item.push({ start: type.start, end: type.end });
    matches.push(...type.matches);
    if (text[type.next] === "]") {
      const whole = { start: start - 1, end: type.next + 1 };
      return { ...whole, matches: [...matches, { captures: { "expr.either": whole, item } }] };
    }
    if (text[type.next] !== ",") return undefined;
    at = type.next + (text[type.next + 1] === " " ? 2 : 1);
  }
  return undefined;
}
