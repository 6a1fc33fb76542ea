// Makes tasks from history: a commit's message, and the definitions that it changed as they stood at an earlier commit.
// Usage: bun bench/recall/mine.ts FOLDER_OF_CHECKOUTS OUTPUT_FOLDER [NAME…]

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type GraphSymbol, KIND_CATEGORIES } from "../../src/model/graph.ts";
import type { IndexReader } from "../../src/model/index-reader.ts";
import { openWorkspace } from "../../src/operations/workspace/workspace.ts";
import { readIndex } from "../../src/store/reader.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { checkoutOf } from "../checkouts.ts";
import { type Commit, commitsBetween, type Hunk, hunksBetween } from "./history.ts";
import { MINED_PROJECTS, type Task } from "./tasks.ts";

const MAX_TASKS = 200;
const MAX_FILES = 5;
const MAX_GOLD = 5;
const MAX_CHANGED_LINES = 200;
/** A longer type or file is no answer: nobody reads it whole. */
const MAX_CONTAINER_LINES = 80;

const [folder, output, ...names] = process.argv.slice(2);
if (folder === undefined || output === undefined) throw new Error("usage: FOLDER_OF_CHECKOUTS OUTPUT_FOLDER [NAME…]");
mkdirSync(output, { recursive: true });

for (const [repo, pin] of Object.entries(MINED_PROJECTS)) {
  if (names.length > 0 && !names.includes(repo)) continue;
  const root = checkoutOf(join(folder, "mined"), repo, pin);
  const workspace = await openWorkspace(root);
  await syncIndex(workspace.project, workspace.index);
  const tasks = readIndex(workspace.index, (reader) => {
    const found = new Map<string, Task>();
    // The oldest come first, since they stand nearest to the index.
    for (const commit of commitsBetween(root, pin.commit, pin.until ?? pin.commit)) {
      if (found.size === MAX_TASKS) break;
      const gold = found.has(commit.title) ? [] : goldOf(reader, root, pin.commit, commit);
      if (gold.length === 0) continue;
      const query = [commit.title, commit.body].filter(Boolean).join("\n");
      found.set(commit.title, { id: `${repo}-${commit.id.slice(0, 10)}`, repo, kind: "commit", query, gold });
    }
    return [...found.values()];
  });
  workspace.index.close();
  writeFileSync(join(output, `${repo}.jsonl`), tasks.map((task) => `${JSON.stringify(task)}\n`).join(""));
  console.log(`${repo}: ${tasks.length} tasks`);
}

/** Nothing if the commit is broad, or if much of what it changed did not yet exist at `base`. */
function goldOf(reader: IndexReader, root: string, base: string, { id, parent, paths }: Commit): Task["gold"] {
  const files = paths.flatMap((path) => reader.fileAt(path) ?? []).filter(({ role }) => role === "source");
  const code = files.filter((file) => reader.symbolsInFile(file.id).some(isCode) || isTemplate(reader, file.id));
  if (code.length === 0 || code.length > MAX_FILES || paths.length > 4 * MAX_FILES) return [];
  const changed = hunksBetween(
    root,
    parent,
    id,
    code.map(({ path }) => path),
  );
  const size = [...changed.values()].flat().reduce((sum, hunk) => sum + hunk.oldCount + hunk.newCount, 0);
  if (size > MAX_CHANGED_LINES) return [];
  const drift = hunksBetween(root, base, parent, [...changed.keys()]);
  const gold = new Set<GraphSymbol>();
  let lost = 0;
  for (const { id: fileId, path } of code) {
    const symbols = reader.symbolsInFile(fileId);
    for (const { oldStart, oldCount } of changed.get(path) ?? []) {
      // An insertion lies between two lines, and belongs to what holds both.
      const [first, last] = oldCount === 0 ? [oldStart, oldStart + 1] : [oldStart, oldStart];
      const [start, end] = [first, last].map((line) => lineBefore(drift.get(path) ?? [], line));
      const holder = start === undefined || end === undefined ? undefined : holderOf(reader, symbols, start, end);
      if (holder) gold.add(holder);
      else if (start === undefined || end === undefined) lost++;
    }
  }
  if (gold.size > MAX_GOLD || lost > gold.size / 2) return [];
  return [...gold].map(({ path, qualifiedName, start, end }) => ({ path, symbol: qualifiedName, start, end }));
}

/** Where a line stood before some hunks. Undefined for one that they added in a block of its own. */
function lineBefore(hunks: readonly Hunk[], line: number): number | undefined {
  let shift = 0;
  for (const { oldStart, oldCount, newStart, newCount } of hunks) {
    if (line < newStart + Number(newCount === 0)) break;
    if (line < newStart + newCount) return newCount <= oldCount + 5 ? oldStart : undefined;
    shift += oldCount - newCount;
  }
  return line + shift;
}

function holderOf(
  reader: IndexReader,
  symbols: readonly GraphSymbol[],
  start: number,
  end: number,
): GraphSymbol | undefined {
  const holders = symbols.filter((symbol) => symbol.start <= start && end <= symbol.end && symbol.role === "source");
  const lengthOf = (symbol: GraphSymbol): number => symbol.end - symbol.start + 1;
  return (
    holders.findLast((symbol) => KIND_CATEGORIES[symbol.kind] === "callable" && symbol.kind !== "route") ??
    holders.findLast(
      (symbol) =>
        isCode(symbol) &&
        (lengthOf(symbol) > 2 || symbol.kind === "constant" || symbol.kind === "variable") &&
        lengthOf(symbol) <= MAX_CONTAINER_LINES,
    ) ??
    holders.find(
      (symbol) =>
        symbol.parent === null &&
        lengthOf(symbol) <= MAX_CONTAINER_LINES &&
        isTemplate(reader, reader.fileIdOf(symbol.id)),
    )
  );
}

function isCode({ kind }: GraphSymbol): boolean {
  return KIND_CATEGORIES[kind] !== "module" && !["key", "heading", "route"].includes(kind);
}

/** A file with searchable text and no definitions. */
function isTemplate(reader: IndexReader, fileId: number): boolean {
  const { symbolCount, termCount } = reader.file(fileId);
  return symbolCount === 1 && termCount > 30;
}
