// Reads strings, lists, records and keyword arguments, in any language and through the file's own constants.

import { type ExpressionId, UNKNOWN } from "../../model/facts.ts";
import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { COMPUTED, constantPlaceholder } from "../../model/marks.ts";
import { childRanges, innermost, unwrapped } from "./nodes.ts";

export interface Entry {
  readonly key: string;
  readonly value: TextRange;
}

export interface ArgumentList {
  readonly positional: readonly TextRange[];
  /** In source order; a key may repeat. */
  readonly entries: readonly Entry[];
  /** The value of the first of these keys that is there. */
  get(...keys: string[]): TextRange | undefined;
}

/** Bounds constants that stand for constants, and the parts of one string. */
const MAX_HOPS = 8;
const MAX_PARTS = 64;
const QUOTED = /^([A-Za-z@$]{0,2}#*)("""|'''|["'`])(.*)\2#*$/s;
const SYMBOL = /^:(\w+[?!]?)$/;
const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*$/u;

/** A string with `COMPUTED`, or what `unknown` gives, for each part that the file does not spell out. */
export function stringOf(file: FileView, range: TextRange, unknown: Spelling["unknown"] = () => COMPUTED): string {
  return spell(file, range, { parts: 0, unknown });
}

/** The same for a mark's path or prefix, which may also name a constant of another file. Empty without a range. */
export function pathOf(file: FileView, range: TextRange | undefined): string {
  const unknown = (part: TextRange): string => {
    const id = NAME.test(file.text(part)) ? file.expressionAt(part) : UNKNOWN;
    return constantNamed(id);
  };
  return range ? spell(file, range, { parts: 0, unknown }) : "";
}

/** Stands in a path for what an expression names in another file. */
export function constantNamed(id: ExpressionId): string {
  return id === UNKNOWN ? COMPUTED : constantPlaceholder(id);
}

/** A string that is known in full. */
export function literalOf(file: FileView, range: TextRange | undefined): string | undefined {
  const text = range && stringOf(file, range);
  return text?.includes(COMPUTED) ? undefined : text;
}

/** Whether any part of the value is a written string. */
export function isString(file: FileView, range: TextRange): boolean {
  return stringOf(file, range).replaceAll(COMPUTED, "") !== "" || literalOf(file, range) === "";
}

/** The literals of a list or of one value; for a name, as in `Method.GET`, its last word. */
export function namesIn(file: FileView, range: TextRange | undefined): string[] {
  return itemsOf(file, range).flatMap((item) => literalOf(file, item) ?? /\w+$/.exec(file.text(item))?.[0] ?? []);
}

/** The items of a list, or the value alone if it is no list. */
export function itemsOf(file: FileView, range: TextRange | undefined): readonly TextRange[] {
  if (!range) return [];
  const value = givenValue(file, range);
  return file.is(value, "list") ? childRanges(bodyOf(file, value)).map(innermost) : [range];
}

/** The entries of an object, dictionary or hash; none for any other value. */
export function recordOf(file: FileView, range: TextRange | undefined): ArgumentList {
  const value = range && givenValue(file, range);
  const items = value && file.is(value, "record") ? childRanges(bodyOf(file, value)) : [];
  const shorthands = items.filter((item) => file.is(item, "shorthandEntry"));
  const { positional, entries } = argumentsOf(file, items);
  return argumentsFrom(positional, [...entries, ...shorthands.map((value) => ({ key: file.text(value), value }))]);
}

export function isRecord(file: FileView, range: TextRange): boolean {
  return file.is(givenValue(file, range), "record");
}

/** Parts a call's or decorator's arguments into positional ones and those with a keyword. */
export function argumentsOf(file: FileView, args: readonly TextRange[]): ArgumentList {
  const entries = args.map((each) => entryOf(file, each));
  return argumentsFrom(
    args.filter((_, at) => !entries[at]).map(innermost),
    entries.filter((entry) => entry !== undefined),
  );
}

export function argumentsFrom(positional: readonly TextRange[], entries: readonly Entry[]): ArgumentList {
  const get = (...keys: string[]): TextRange | undefined =>
    keys.map((key) => entries.find((entry) => entry.key === key)?.value).find(Boolean);
  return { positional, entries, get };
}

/** What a name was given in this file, without wrappers; any other expression is itself. */
export function givenValue(file: FileView, range: TextRange, depth = 0): TextRange {
  let value = unwrapped(file, range);
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const origin = file.originOf(value);
    const given = origin?.kind === "local" ? origin.value : origin?.kind === "symbol" ? origin.symbol.value : undefined;
    const next = given ?? (depth < MAX_HOPS ? entryNamedBy(file, value, depth + 1) : undefined);
    if (!next) break;
    value = unwrapped(file, next);
  }
  return value;
}

/** The value in a literal record that an expression such as `PATHS.users` names. */
function entryNamedBy(file: FileView, range: TextRange, depth: number): TextRange | undefined {
  const member = file.memberAt(range);
  const record = member?.object && givenValue(file, member.object, depth);
  if (!record || !file.is(record, "object")) return undefined;
  return childRanges(record)
    .map((item) => entryOf(file, item))
    .find((entry) => entry?.key === member.name)?.value;
}

function entryOf(file: FileView, range: TextRange): Entry | undefined {
  const whole = innermost(range);
  const parts = file.is(whole, "entry") ? childRanges(whole) : [];
  const [key, value] = [parts[0], parts.at(-1)];
  if (!key || !value || key === value) return undefined;
  const written = /^(.+?)\s*(?:=>|=|:)\s*$/s.exec(file.text({ start: key.start, end: value.start }))?.[1];
  if (written === undefined) return undefined;
  return { key: QUOTED.exec(written)?.[3] ?? SYMBOL.exec(written)?.[1] ?? written, value: innermost(value) };
}

/** The braces of a literal that names its type first. */
function bodyOf(file: FileView, value: TextRange): TextRange {
  const last = childRanges(value).at(-1);
  return last && file.is(last, "literalBody") ? last : value;
}

interface Spelling {
  parts: number;
  unknown(part: TextRange): string;
}

function spell(file: FileView, range: TextRange, spelling: Spelling): string {
  if (++spelling.parts > MAX_PARTS) return COMPUTED;
  const value = givenValue(file, range);
  const name = unwrapped(file, range);
  if (value.start !== name.start && file.isReassigned(name)) return COMPUTED;
  if (file.is(value, "adjacentStrings"))
    return childRanges(value)
      .map((part) => spell(file, part, spelling))
      .join("");
  if (file.is(value, "binary")) {
    const parts = childRanges(value);
    const [first, last] = [parts[0], parts.at(-1)];
    const joins = first && last && /^\s*[+.]\s*$/.test(file.text({ start: first.end, end: last.start }));
    return joins ? spell(file, first, spelling) + spell(file, last, spelling) : COMPUTED;
  }
  const text = file.text(value);
  if (file.is(value, "bareString")) return text;
  const mayBeQuoted = !value.node || file.is(value, "string") || file.is(value, "rawString");
  const [, prefix = "", quote = "", body] = (mayBeQuoted ? QUOTED.exec(text) : null) ?? [];
  if (body === undefined) return SYMBOL.exec(text)?.[1] ?? spelling.unknown(value);
  if (!value.node) return body.includes(quote) || /[$#]\{|\$\w|\\\(/.test(body) ? COMPUTED : body;
  const start = value.start + prefix.length + quote.length;
  const isRaw = /[r@]/i.test(prefix) || file.is(value, "rawString");
  return interpolate(file, { start, end: start + body.length }, childRanges(value), isRaw, spelling);
}

function interpolate(file: FileView, body: TextRange, parts: TextRange[], isRaw: boolean, spelling: Spelling): string {
  const plain = (text: string): string => (isRaw ? text : text.replace(/\\([\\/"'$])/g, "$1"));
  let result = "";
  let at = body.start;
  for (const hole of parts.filter((part) => file.is(part, "interpolation"))) {
    const before = file.text({ start: at, end: hole.start });
    // Some grammars leave a hole's brackets outside its node.
    const hasBrackets = /^[$#]?\{/.test(file.text(hole));
    const opener = hasBrackets ? "" : (/(?:\$?\{|\\\(|\$)$/.exec(before)?.[0] ?? "");
    const inner = hasBrackets ? (childRanges(hole).find((part) => !file.is(part, "interpolationBrace")) ?? hole) : hole;
    result += plain(before.slice(0, before.length - opener.length)) + spell(file, inner, spelling);
    at = hole.end + (opener && opener !== "$" ? 1 : 0);
  }
  return result + plain(file.text({ start: at, end: body.end }));
}
