// What a query points at outright: the symbols that it names, and the files and lines that it cites.

import type { GraphSymbol } from "../../model/graph.ts";
import type { IndexedFile, IndexReader } from "../../model/index-reader.ts";
import { splitIdentifier } from "../../text/terms.ts";
import type { CitedLocation, ParsedQuery, QueryName } from "../query/query.ts";
import { isCallable, isDefinition } from "../symbols/kinds.ts";
import { innermostAt, withoutReopened } from "../symbols/places.ts";

/** Each map holds strengths from 0 to 1. */
export interface Clues {
  /** Symbols that are named, and files that are cited without a line. */
  readonly named: Map<number, number>;
  /** The named symbols again, by qualified name. */
  readonly namedOwners: Map<string, number>;
  /** Symbols that a term names, and the same by qualified name. */
  readonly guessed: Map<number, number>;
  readonly guessedOwners: Map<string, number>;
  /** Symbols that hold a cited line or a stack frame. */
  readonly cited: Map<number, number>;
  /** By file id. */
  readonly citedFiles: Map<number, number>;
  /** The cited line within each cited symbol. */
  readonly lines: Map<number, number>;
  /** Of a bare stack trace, the innermost frame that is in the repository. */
  fault?: number;
}

export function findClues(reader: IndexReader, query: ParsedQuery): Clues {
  const clues: Clues = {
    namedOwners: new Map(),
    named: new Map(),
    guessed: new Map(),
    guessedOwners: new Map(),
    cited: new Map(),
    citedFiles: new Map(),
    lines: new Map(),
  };
  const guesses = query.guesses.map(({ name, qualifier }) => ({ name, qualifier, strength: 1, inTitle: true }));
  const names = [...query.names, ...guesses];
  const all = names.map(spellingsOf);
  const common = reader.commonNames(all.flat(), MAX_NAMESAKES);
  // Without a qualifier such a name points at nothing, so its symbols are not even read.
  const spellings = all.map((spelt, at) =>
    names[at]?.qualifier === "" && spelt.some((name) => common.has(name)) ? [] : spelt,
  );
  const byName = Map.groupBy(reader.named([...new Set(spellings.flat())]), (symbol) => symbol.name.toLowerCase());
  names.forEach((written, at) => {
    const symbols = (spellings[at] as string[]).flatMap((spelling) => byName.get(spelling.toLowerCase()) ?? []);
    if (at >= query.names.length) {
      // A plain word such as `search` is a guess at the vocabulary more than at a name.
      const strength = splitIdentifier(written.name).length > 1 || written.qualifier !== "" ? 1 : 0.3;
      recordName({ named: clues.guessed, namedOwners: clues.guessedOwners }, { ...written, strength }, symbols);
      return;
    }
    const qualified = recordName(clues, written, symbols);
    const isFrame = query.isTrace && !written.inTitle && query.names[at + 1]?.qualifier !== written.name;
    if (isFrame) clues.fault ??= qualified.find(isCallable)?.id;
  });
  for (const location of query.locations) recordLocation(reader, clues, location);
  // Frames with a place are surer than those with only a name.
  if (query.isTrace) clues.fault = clues.cited.keys().next().value ?? clues.fault;
  return clues;
}

const DEPENDENCY = /site-packages|node_modules|\/registry\/|\/pkg\/mod\/|\/lib\//;
const MAX_NAMESAKES = 60;
const MAX_FILES = 4;

/** Names are compared without regard to case, so two spellings cover every case style. */
function spellingsOf({ name, strength }: QueryName): string[] {
  const parts = strength === 1 ? splitIdentifier(name) : [];
  return parts.length > 1 ? [...new Set([name.toLowerCase(), parts.join(""), parts.join("_")])] : [name.toLowerCase()];
}

/** A name's strength is shared among the symbols that it could mean. Returns those that its qualifier singles out. */
function recordName(
  clues: Pick<Clues, "named" | "namedOwners">,
  written: QueryName,
  symbols: readonly GraphSymbol[],
): GraphSymbol[] {
  const qualifier = written.qualifier.toLowerCase();
  const isQualified = (symbol: GraphSymbol): boolean =>
    `${symbol.path}.${symbol.qualifiedName}`.toLowerCase().split(/[./]/).slice(0, -1).includes(qualifier);
  const definitions = withoutReopened(symbols.filter(isDefinition));
  const placed = qualifier === "" ? [] : definitions.filter(isQualified);
  const owned = placed.filter(({ qualifiedName }) =>
    `.${qualifiedName}`.endsWith(`.${written.qualifier}.${written.name}`),
  );
  const qualified = owned.length > 0 ? owned : placed;
  const meant = qualified.length > 0 ? qualified : definitions;
  if (meant.length > MAX_NAMESAKES) return [];
  // Where case tells a type from its instances, a capital is meant.
  const isExact =
    written.strength === 1 && /^[A-Z]/.test(written.name) && meant.some(({ name }) => name === written.name);
  const otherCase = isExact ? 0.1 : 0.5;
  const fitOf = (symbol: GraphSymbol): number =>
    (symbol.name === written.name ? 1 : otherCase) * (symbol.role === "source" ? 1 : 0.5);
  const total = meant.reduce((sum, symbol) => sum + fitOf(symbol), 0);
  for (const symbol of meant) {
    const strength = (written.strength * fitOf(symbol)) / Math.sqrt(total);
    raise(clues.named, symbol.id, strength);
    raise(clues.namedOwners, symbol.qualifiedName, written.inTitle ? strength : strength / 2);
  }
  return qualified;
}

/** The files that a path may mean, which can have more leading folders than the repository's, or fewer. */
function filesMeantBy(reader: IndexReader, path: string): IndexedFile[] {
  const parts = path.split("/").filter((part) => part !== "" && part !== "." && part !== "..");
  for (let at = 0; at < parts.length; at++) {
    const file = reader.fileAt(parts.slice(at).join("/"));
    if (file !== undefined && (at === 0 || at < parts.length - 1 || !DEPENDENCY.test(path))) return [file];
  }
  return parts.length > 0 && !DEPENDENCY.test(path) ? reader.filesEndingWith(parts.slice(-2).join("/")) : [];
}

function recordLocation(reader: IndexReader, clues: Clues, { path, line, name, depth }: CitedLocation): void {
  const files = filesMeantBy(reader, path);
  if (files.length > MAX_FILES) return;
  for (const file of files) {
    const strength = 1 / (1 + depth / 3) / files.length;
    raise(clues.citedFiles, file.id, strength);
    if (line === undefined && name === undefined) {
      raise(clues.named, reader.fileSymbol(file.id).id, strength);
      continue;
    }
    // A trace may come from another version, in which case its name is right and its line is not.
    const symbols = reader.symbolsInFile(file.id);
    const distance = (symbol: GraphSymbol): number => Math.max(0, symbol.start - (line ?? 0), (line ?? 0) - symbol.end);
    const named = symbols.filter((symbol) => symbol.name === name).sort((a, b) => distance(a) - distance(b));
    const symbol = named[0] ?? (line === undefined ? undefined : innermostAt(symbols, line));
    if (symbol === undefined) continue;
    raise(clues.cited, symbol.id, strength);
    // `store.ts:2` spells the file's name, but means what stands on that line.
    if (symbol.parent !== null) clues.named.delete(reader.fileSymbol(file.id).id);
    if (line !== undefined && distance(symbol) === 0 && !clues.lines.has(symbol.id)) clues.lines.set(symbol.id, line);
  }
}

function raise<Key>(strengths: Map<Key, number>, id: Key, strength: number): void {
  strengths.set(id, Math.max(strength, strengths.get(id) ?? 0));
}
