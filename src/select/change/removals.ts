// What a diff took away, and the sites that still name it.

import type { FileChange } from "../../model/changes.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { listing } from "../../model/listing.ts";
import type { NameReader } from "../../model/name-reader.ts";
import { type FilesWithUnlinked, findUnlinked, type Unresolved } from "../lookup/unlinked.ts";
import type { Sources } from "../sources.ts";
import { isCallable } from "../symbols/kinds.ts";

export interface EarlierFile {
  readonly change: FileChange;
  readonly language: string;
  /** Those that other files could name. */
  readonly symbols: readonly { readonly name: string; readonly qualifiedName: string }[];
}

export interface Removed {
  readonly name: string;
  readonly path: string;
}

/** What is gone, and the sites that still name it or what a renamed file holds. */
export function traceRemovals(
  reader: IndexReader,
  nameReader: NameReader,
  earlier: readonly EarlierFile[],
  filesWith: FilesWithUnlinked,
): { readonly removed: Removed[]; readonly dangling: Unresolved } {
  const gone = earlier.flatMap(({ change, symbols }) => {
    const file = reader.fileAt(change.path);
    const kept = new Set(file && reader.symbolsInFile(file.id).map(({ qualifiedName }) => qualifiedName));
    return symbols.filter((each) => !kept.has(each.qualifiedName)).map((each) => ({ ...each, path: change.path }));
  });
  const moved = earlier
    .filter(({ change }) => change.status === "renamed")
    .flatMap(({ symbols }) => symbols.filter(({ name, qualifiedName }) => name === qualifiedName));
  const names = [...new Set([...gone, ...moved].map(({ name }) => name))];
  // A member of unknown type is seldom the removed one when other types have members of that name.
  const ambiguous = new Set(reader.named(names).map(({ name }) => name));
  const { sites, isComplete } = findUnlinked(reader, nameReader, names.slice(0, MAX_REMOVED_NAMES), {
    filesWith,
    atSite: ({ form, name, kind }) => form !== "member" || kind === "imports" || !ambiguous.has(name),
  });
  return {
    removed: gone.map(({ qualifiedName, path }) => ({ name: qualifiedName, path })),
    dangling: { ...listing(sites, MAX_DANGLING), isComplete: isComplete && names.length <= MAX_REMOVED_NAMES },
  };
}

/** Starting a parser costs more than the rest of the answer, and most edits only add lines or stay inside bodies. */
export function mayHaveLostSymbols(
  { reader, source }: Sources,
  { status, path, ranges }: FileChange,
  earlier: string,
): boolean {
  const file = reader.fileAt(path);
  if (file === undefined || ranges === undefined || status !== "modified") return true;
  const functions = reader.symbolsInFile(file.id).filter(isCallable);
  const lines = source.textToMatch(file, 1, reader.fileSymbol(file.id).end).split(/\r?\n/);
  const indentOf = (line = ""): number => line.search(/\S/);
  const margin = ranges.reduce((deepest, { start, end }) => {
    const around = functions.find((each) => each.nameLine < start && end <= each.end);
    return Math.max(deepest, around ? indentOf(lines[around.nameLine - 1]) : Infinity);
  }, 0);
  const kept = Map.groupBy(lines, (line) => line);
  return earlier
    .split(/\r?\n/)
    .some((line) => !kept.get(line)?.pop() && line.trim() !== "" && indentOf(line) <= margin);
}

const MAX_DANGLING = 50;
const MAX_REMOVED_NAMES = 200;
