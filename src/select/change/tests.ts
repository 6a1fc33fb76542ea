// The test files worth running after a change.

import type { GraphSymbol } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { byPosition } from "../../model/order.ts";
import { fileNameOf } from "../../text/paths.ts";
import { termsOfWord, wordsOf } from "../../text/terms.ts";
import { isCallable } from "../symbols/kinds.ts";
import type { DependentsTrace } from "./dependents.ts";

export interface TestFile {
  readonly file: GraphSymbol;
  /** Its tests that reach the change, nearest first. None when only its name or its imports connect it. */
  readonly tests: readonly GraphSymbol[];
  readonly score: number;
}

/** Test files, likeliest to notice the change first: by what reaches it, and by being named after its file. */
export function testsFor(reader: IndexReader, changed: readonly GraphSymbol[], trace: DependentsTrace): TestFile[] {
  const reaching = [...changed.map((symbol) => ({ symbol, strength: 1 })), ...trace.dependents].filter(
    ({ symbol }) => symbol.role === "test",
  );
  const byPath = Map.groupBy(reaching, ({ symbol }) => symbol.path);
  const subjects = [...new Set(changed.map((symbol) => symbol.path))]
    .slice(0, MAX_SUBJECTS)
    .map((path) => ({ name: nameOf(path), folders: foldersOf(path) }));
  const terms = new Set(subjects.flatMap(({ name }) => name));
  const found: TestFile[] = [];
  for (const file of reader.files()) {
    const reach = byPath.get(file.path) ?? [];
    if (reach.length === 0 && (file.role !== "test" || file.symbolCount < 2)) continue;
    const name = nameOf(file.path);
    // Folders alone make no likeness of 1, and a large tree has thousands of tests.
    if (reach.length === 0 && !name.some((term) => terms.has(term))) continue;
    const own = { name, folders: foldersOf(file.path) };
    const likeness = Math.max(0, ...subjects.map((subject) => likenessOf(own, subject)));
    if (reach.length === 0 && likeness < 1) continue;
    const score = Math.log1p(4 * reach.reduce((sum, { strength }) => sum + strength, 0)) + 2 * likeness;
    const tests = reach.map(({ symbol }) => symbol).filter(isCallable);
    found.push({ file: reader.fileSymbol(file.id), tests, score });
  }
  return found.sort((a, b) => b.score - a.score || byPosition(a.file, b.file));
}

const MAX_SUBJECTS = 50;

interface PathWords {
  readonly name: readonly string[];
  readonly folders: ReadonlySet<string>;
}

function nameOf(path: string): string[] {
  const words = wordsOf(
    fileNameOf(path)
      .replace(/\.\w+$/, "")
      .replace(/tests?|spec/gi, "-"),
  );
  // Such a file goes by the name of its folder.
  const named = /^_*(?:index|mod|init|lib)?_*$/.test(words.join(""))
    ? path
        .split("/")
        .slice(0, -1)
        .filter((name) => !/test/.test(name))
        .slice(-1)
    : words;
  return named.flatMap(termsOfWord);
}

function foldersOf(path: string): Set<string> {
  return new Set(path.split("/").slice(0, -1));
}

/** 1 or more when a test is named after its subject, and more as they share folders. */
function likenessOf(test: PathWords, subject: PathWords): number {
  const shared = subject.name.filter((term) => test.name.includes(term)).length;
  const names = shared / Math.max(1, subject.name.length, test.name.length);
  const folders = subject.folders.intersection(test.folders).size / Math.max(1, subject.folders.size);
  return names + folders / 2;
}
