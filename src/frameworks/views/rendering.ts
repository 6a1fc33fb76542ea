// What every template engine shares: a template is found by a name, and is given values under names.

import { posix } from "node:path";
import { ALL_NAMES, type ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { SupplyMark } from "../../model/marks.ts";
import { folderOf } from "../../text/paths.ts";
import { type ArgumentList, recordOf } from "../shared/literals.ts";

/** A value that a template is given. Under `ALL_NAMES` it is given the value's members. */
export type Passed = Pick<SupplyMark, "name" | "prefix" | "value">;

export interface Rendering {
  /** Names are compared only within an engine. */
  readonly engine: string;
  /** The first that a template has counts. */
  readonly names: readonly string[];
  readonly passed?: readonly Passed[];
  /** The name whose template is given them, if not the first. */
  readonly passedTo?: string;
  /** Whether all templates of the name are meant, as are the HTML and the text of a mail. */
  readonly isForAll?: boolean;
  readonly isGuess?: boolean;
}

/** Starts a name that is only the end of a template's. */
export const LOOSE = "…/";

/** The channel of what a template is given. */
export function contextOf(engine: string, name: string): string {
  return `${engine} context ${name}`;
}

/** The channel of what every template of an engine sees. */
export function globalsOf(engine: string): string {
  return `${engine} globals`;
}

export function templateOf(file: FileView): SymbolView | undefined {
  return file.symbols.find(({ kind }) => kind === "template");
}

export function render(file: FileView, rendering: Rendering, position: number, from?: number): void {
  const { engine, names, passed = [], passedTo = names[0], isForAll, isGuess } = rendering;
  if (passedTo === undefined) return;
  const keys = names.map((text) => ({ text }));
  file.send({ kind: "view", channel: engine, keys, isForOne: !isForAll, isGuess }, position, from);
  if (!isGuess) supply(file, contextOf(engine, passedTo), passed);
}

export function supply(file: FileView, channel: string, passed: readonly Passed[]): void {
  for (const each of passed) file.mark({ type: "supply", channel, ...each });
}

/** Makes a symbol what these names render. */
export function answerTo(file: FileView, engine: string, names: readonly string[], symbol: number): void {
  for (const text of new Set(names)) {
    const isGuess = text.startsWith(LOOSE) || undefined;
    file.mark({ type: "receive", kind: "view", channel: engine, key: { text }, handler: { symbol }, isGuess });
  }
}

export function everyMemberOf(of: ExpressionId, prefix?: string): Passed {
  return { name: ALL_NAMES, prefix, value: { of } };
}

export function passedEntries(file: FileView, { entries }: Pick<ArgumentList, "entries">, sigil = ""): Passed[] {
  return entries.map(({ key, value }) => ({ name: sigil + key, value: { of: file.expressionAt(value) } }));
}

export function passedRecord(file: FileView, record: TextRange | undefined, sigil = ""): Passed[] {
  return passedEntries(file, recordOf(file, record), sigil);
}

/** An instance of a class of this file. */
export function instanceOfSymbol(file: FileView, { index }: SymbolView): ExpressionId {
  return file.instance(file.symbol(index));
}

export function isInside(inner: TextRange, outer: TextRange): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

const ROOTS = /(?<=(?:^|\/)(?:templates?|views?|jinja2|WEB-INF\/jsp)\/)/gi;
const ENDING = /\.(?:blade\.php|html\.\w+|\w+)$/;
const MAX_LOOSE_STEPS = 3;
const LOOK_BACK = 2000;

/**
 * Names start at a folder that is set in code: the usual one, if the path has it. Any other end of the path is loose.
 * Each comes with and without the file's ending.
 */
export function namesByPath(path: string): string[] {
  const rooted = Array.from(path.matchAll(ROOTS), ({ index }) => path.slice(index)).reverse();
  const steps = path.split("/");
  const tails = steps.slice(-MAX_LOOSE_STEPS).map((_, at) => LOOSE + steps.slice(-1 - at).join("/"));
  return [...rooted, path, ...tails].flatMap((name) => [name, name.replace(ENDING, "")]);
}

/** The channels of what is passed under any of these names. */
export function contextsOf(engine: string, names: readonly string[]): string[] {
  return names.filter((name) => !name.startsWith(LOOSE)).map((name) => contextOf(engine, name));
}

/** A name as a sender writes it, and then loosely. */
export function namesToTry(written: string): string[] {
  const name = written.replace(/^\.?\//, "");
  return [name, LOOSE + name];
}

/** The path that a relative name leads to. */
export function besideFile({ path }: FileView, name: string): string {
  return posix.join(folderOf(path), name);
}

/** The arguments written `name=value` in a template's own syntax. */
export function labelledIn(file: FileView, call: CallView): Passed[] {
  const entries = call.args.flatMap((value) => {
    const key = /(\w+)=$/.exec(file.text({ start: call.start, end: value.start }))?.[1];
    return key ? [{ key, value }] : [];
  });
  return passedEntries(file, { entries });
}

/** An included template also sees the variables around the call. `declaration` captures the name of one. */
export function variablesAt(file: FileView, { start }: TextRange, declaration: RegExp): Passed[] {
  const before = file.text({ start: Math.max(0, start - LOOK_BACK), end: start });
  const names = new Set(Array.from(before.matchAll(declaration), (match) => match[1] as string));
  return [...names].map((name) => ({ name, value: { of: file.named(name, start) } }));
}
