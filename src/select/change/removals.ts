// What a diff took away, and the names that code may still use.

import type { FileChange } from "../../model/changes.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import type { Sources } from "../sources.ts";
import { isCallable } from "../symbols/kinds.ts";
import type { Sought } from "../uses/occurrences.ts";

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

/** What is gone, and the names that no longer lead where they did: its own, and those that a renamed file holds. */
export function findRemovals(
  reader: IndexReader,
  earlier: readonly EarlierFile[],
): { readonly removed: Removed[]; readonly lost: Sought[] } {
  const gone = earlier.flatMap(({ change, symbols, language }) => {
    const file = reader.fileAt(change.path);
    const kept = new Set(file && reader.symbolsInFile(file.id).map(({ qualifiedName }) => qualifiedName));
    return symbols
      .filter((each) => !kept.has(each.qualifiedName))
      .map((each) => ({ ...each, path: change.path, language }));
  });
  const moved = earlier
    .filter(({ change }) => change.status === "renamed")
    .flatMap(({ symbols, language }) =>
      symbols.filter((each) => each.name === each.qualifiedName).map(({ name }) => ({ name, language })),
    );
  const languages = new Map([...gone, ...moved].map(({ name, language }) => [name, language]));
  return {
    removed: gone.map(({ qualifiedName, path }) => ({ name: qualifiedName, path })),
    lost: [...languages].map(([name, language]) => ({ name, language, symbols: [], relatives: [] })),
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
