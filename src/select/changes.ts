// From changed lines to changed symbols, to what depends on them, to the tests worth running.

import type { FileChange, LineRange } from "../model/changes.ts";
import { type GraphSymbol, KIND_CATEGORIES } from "../model/graph.ts";
import { byPosition } from "../model/order.ts";
import { termsOfWord, wordsOf } from "../text/terms.ts";
import { costOf, GraphWalker, type Hop } from "./paths.ts";
import type { IndexReader } from "./reader.ts";

export interface Dependent {
  readonly symbol: GraphSymbol;
  /** From this symbol towards the change. */
  readonly via: Hop;
  /** 1 for a direct dependent. */
  readonly depth: number;
  /** Whether every hop to the change is proven. */
  readonly certain: boolean;
  /** Falls with distance, with doubt and with each hub on the way. */
  readonly strength: number;
}

export interface Impact {
  /** Nearest first, tests included. */
  readonly dependents: readonly Dependent[];
  /** False when the walk met its bound. */
  readonly isComplete: boolean;
}

export interface TestFile {
  readonly file: GraphSymbol;
  /** Its tests that reach the change, nearest first. None when only its name or its imports connect it. */
  readonly tests: readonly GraphSymbol[];
  readonly score: number;
}

/** The innermost symbols that hold the changed lines of one file, in source order. None if it is not indexed. */
export function changedSymbols(reader: IndexReader, change: FileChange): GraphSymbol[] {
  const file = reader.fileAt(change.path);
  const [whole, ...symbols] = file === undefined ? [] : reader.symbolsInFile(file.id);
  if (whole === undefined) return [];
  const definitions = symbols.filter((symbol) => symbol.kind !== "extension");
  const changed = change.ranges ? touched(reader, definitions, change.ranges) : outermost(reader, definitions);
  return changed.length > 0 ? changed : [whole];
}

/** What depends on `changed`, up to `maxDepth` hops away. A type or a file stands for its members too. */
export function impactOf(reader: IndexReader, changed: readonly GraphSymbol[], maxDepth: number): Impact {
  const walker = new GraphWalker(reader, "dependency");
  const roots = withMembers(reader, changed);
  const reached = new Map<number, Dependent | undefined>(roots.map((symbol) => [symbol.id, undefined]));
  let frontier = roots.map((symbol) => symbol.id);
  let isComplete = true;
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const level = new Map<number, Dependent>();
    const overridden = reader.edgesFrom(frontier, ["implements", "overrides"]);
    const dispatches = overridden
      .filter((edge) => KIND_CATEGORIES[reader.symbol(edge.source).kind] === "callable")
      .map((edge): Hop => ({ ...edge, source: edge.target, target: edge.source, kind: "dispatch", certain: false }));
    const hops = [...walker.to(frontier), ...dispatches];
    const fanIn = Map.groupBy(hops, (hop) => hop.target);
    for (const via of hops) {
      if (reached.has(via.source)) continue;
      const from = reached.get(via.target);
      // Another implementation of the same method does not depend on this one.
      if (from?.via.kind === "dispatch" && (via.kind === "implements" || via.kind === "overrides")) continue;
      const strength = (from?.strength ?? 1) / costOf(via) / Math.sqrt(1 + (fanIn.get(via.target)?.length ?? 0));
      const earlier = level.get(via.source);
      const certain = via.certain && (from?.certain ?? true);
      const best = earlier && (earlier.certain || !certain) ? earlier : { via, certain };
      const total = strength + (earlier?.strength ?? 0);
      level.set(via.source, { ...best, symbol: reader.symbol(via.source), depth, strength: total });
    }
    const found = [...level.values()].sort(
      (a, b) => Number(b.certain) - Number(a.certain) || b.strength - a.strength || byPosition(a.symbol, b.symbol),
    );
    for (const dependent of found) reached.set(dependent.symbol.id, dependent);
    // Whoever imports an importer does not thereby use the change.
    const onward = found.filter(({ symbol }) => symbol.parent !== null);
    isComplete &&= onward.length <= MAX_FRONTIER || depth === maxDepth;
    frontier = onward.slice(0, MAX_FRONTIER).map(({ symbol }) => symbol.id);
  }
  return { dependents: [...reached.values()].filter((dependent) => dependent !== undefined), isComplete };
}

/** Test files, likeliest to notice the change first: by what reaches it, and by being named after its file. */
export function testsFor(reader: IndexReader, changed: readonly GraphSymbol[], impact: Impact): TestFile[] {
  const reaching = [...changed.map((symbol) => ({ symbol, strength: 1 })), ...impact.dependents].filter(
    ({ symbol }) => symbol.role === "test",
  );
  const byPath = Map.groupBy(reaching, ({ symbol }) => symbol.path);
  const subjects = [...new Set(changed.map((symbol) => symbol.path))].slice(0, MAX_SUBJECTS).map(describePath);
  const found: TestFile[] = [];
  for (const file of reader.files()) {
    const reach = byPath.get(file.path) ?? [];
    if (reach.length === 0 && (file.role !== "test" || file.symbolCount < 2)) continue;
    const own = describePath(file.path);
    const likeness = Math.max(0, ...subjects.map((subject) => likenessOf(own, subject)));
    if (reach.length === 0 && likeness < 1) continue;
    const score = Math.log1p(4 * reach.reduce((sum, { strength }) => sum + strength, 0)) + 2 * likeness;
    const tests = reach.map(({ symbol }) => symbol).filter(({ kind }) => KIND_CATEGORIES[kind] === "callable");
    found.push({ file: reader.fileSymbol(file.id), tests, score });
  }
  return found.sort((a, b) => b.score - a.score || byPosition(a.file, b.file));
}

const MAX_FRONTIER = 200;
const MAX_SUBJECTS = 50;

function touched(reader: IndexReader, symbols: readonly GraphSymbol[], ranges: readonly LineRange[]): GraphSymbol[] {
  const changed = new Set<GraphSymbol>();
  for (const { start, end } of ranges) {
    const overlapping = symbols.filter((symbol) => symbol.start <= end && start <= symbol.end);
    const parents = new Set(overlapping.map((symbol) => symbol.parent));
    for (const symbol of overlapping) {
      const isNew = start <= symbol.start && symbol.end <= end;
      const isLocal = KIND_CATEGORIES[reader.symbol(symbol.parent as number).kind] === "callable";
      const isCallable = KIND_CATEGORIES[symbol.kind] === "callable";
      const holdsIt = overlapping.some((inner) => inner.parent === symbol.id && inner.start < start && end < inner.end);
      if (!(isNew && isLocal) && (isCallable ? !holdsIt : !parents.has(symbol.id))) changed.add(symbol);
    }
  }
  return [...changed].sort(byPosition);
}

function outermost(reader: IndexReader, symbols: readonly GraphSymbol[]): GraphSymbol[] {
  return symbols.filter((symbol) => ["file", "extension"].includes(reader.symbol(symbol.parent as number).kind));
}

/** A type or a file with what it holds. */
export function withMembers(reader: IndexReader, symbols: readonly GraphSymbol[]): GraphSymbol[] {
  const containers = symbols.filter(({ kind }) => ["type", "module"].includes(KIND_CATEGORIES[kind]));
  const members = [...Map.groupBy(containers, ({ id }) => reader.fileIdOf(id))].flatMap(([file, inFile]) => {
    const ids = new Set(inFile.map(({ id }) => id));
    const owners = new Set(inFile.map(({ qualifiedName }) => qualifiedName));
    return reader.symbolsInFile(file).filter(({ id, parent, qualifiedName, name, role }) => {
      const isMember = ids.has(parent ?? -1) || owners.has(qualifiedName.slice(0, -name.length - 1));
      if (isMember) ids.add(id);
      return isMember && role === inFile[0]?.role;
    });
  });
  return [...new Set([...symbols, ...members])];
}

interface PathWords {
  readonly name: readonly string[];
  readonly folders: ReadonlySet<string>;
}

function describePath(path: string): PathWords {
  const folders = path.split("/");
  const words = wordsOf((folders.pop() as string).replace(/\.\w+$/, "").replace(/tests?|spec/gi, "-"));
  // Such a file goes by the name of its folder.
  const named = /^_*(?:index|mod|init|lib)?_*$/.test(words.join(""))
    ? folders.filter((name) => !/test/.test(name)).slice(-1)
    : words;
  return { name: named.flatMap(termsOfWord), folders: new Set(folders) };
}

/** 1 or more when a test is named after its subject, and more as they share folders. */
function likenessOf(test: PathWords, subject: PathWords): number {
  const shared = subject.name.filter((term) => test.name.includes(term)).length;
  const names = shared / Math.max(1, subject.name.length, test.name.length);
  const folders = subject.folders.intersection(test.folders).size / Math.max(1, subject.folders.size);
  return names + folders / 2;
}
