// Answers `changes`: reads the diff, follows it through the graph and fits the lists into the budget.

import type { FileChange } from "../model/changes.ts";
import { Failure } from "../model/errors.ts";
import type { GraphSymbol } from "../model/graph.ts";
import { countTokens } from "../pack/tokens.ts";
import { type ChangesReport, renderChangeReport } from "../render/consequences.ts";
import { readChanges } from "../scan/worktree.ts";
import { changedSymbols } from "../select/changes.ts";
import { consequencesOf } from "../select/consequences.ts";
import { listing, shorten } from "../select/listing.ts";
import { isWithin } from "../select/lookup.ts";
import type { IndexReader } from "../select/reader.ts";
import { byRole, findUnlinked } from "../select/unlinked.ts";
import { nameReader } from "../store/names.ts";
import { readIndex } from "../store/reader.ts";
import type { Answer, Workspace } from "./operation.ts";
import { type EarlierFile, readEarlier } from "./removals.ts";
import { answerWith, commandsToVerify, isRelatedTo, projectPath } from "./subjects.ts";

export interface ChangesRequest {
  readonly base?: string;
  readonly paths?: readonly string[];
  readonly depth: number;
  readonly includeTests: boolean;
  readonly tokenBudget: number;
}

export async function answerChanges(workspace: Workspace, request: ChangesRequest): Promise<Answer> {
  return answerWith(fit(workspace, await traceChanges(workspace, request), request.tokenBudget), renderChangeReport);
}

/** The report before it is fitted into the budget. */
export async function traceChanges(workspace: Workspace, request: ChangesRequest): Promise<ChangesReport> {
  const { root } = workspace.project;
  const places = [...new Set((request.paths ?? []).map((path) => projectPath(root, path)))];
  const base = request.base ?? (places.length > 0 ? null : "HEAD");
  const diff = base === null ? undefined : await readDiff(root, request.base, places);
  const earlier = await readEarlier(workspace, base ?? "", diff ?? []);
  return readIndex(workspace.index, (reader) => {
    const changes = diff ?? filesIn(reader, places);
    const byFile = changes.map((change) => ({ change, symbols: symbolsChangedBy(reader, change) }));
    // One symbol of each file comes before a second of any, and code before its tests.
    const changed = byFile
      .flatMap(({ change, symbols }) => symbols.map((symbol, turn) => ({ symbol, turn, change })))
      .sort((a, b) => lateness(a.symbol) - lateness(b.symbol) || a.turn - b.turn)
      .map(({ symbol, change }) => ({ symbol, status: change.status === "added" ? "added" : "modified" }) as const);
    const files = byFile.flatMap(
      ({ change: { path, status, previousPath }, symbols }): ChangesReport["files"]["items"] => {
        if (status === "deleted" || status === "renamed") return [{ path, status, previousPath }];
        return symbols.length > 0 ? [] : [{ path, status: "not indexed" }];
      },
    );
    const { removed, dangling } = traceRemovals(workspace, reader, earlier.files);
    const traced = new Set([...dangling.items, ...changed].map(({ symbol }) => symbol));
    const testLimit = request.includeTests ? MAX_LISTED : 0;
    const consequences = consequencesOf(reader, [...traced], { depth: request.depth, limit: MAX_LISTED, testLimit });
    return {
      outcome: "changed",
      base,
      fileCount: changes.length,
      files: listing(files, MAX_LISTED),
      changed: listing(changed, MAX_LISTED),
      removed,
      dangling: { ...dangling, isComplete: dangling.isComplete && earlier.isComplete },
      ...consequences,
      ...(!request.includeTests && { tests: listing([], 0) }),
      includesTests: request.includeTests,
      verify: [],
    };
  });
}

const MAX_LISTED = 500;
const MAX_DANGLING = 50;
const MAX_REMOVED_NAMES = 200;
const TESTS_TO_RUN = 5;

/** The lists take turns at the budget, each with this many entries a turn. */
const TURNS = { changed: 3, tests: 2, dangling: 2, routes: 1, dependents: 2, files: 1, removed: 1 } as const;
type List = keyof typeof TURNS;

async function readDiff(root: string, base: string | undefined, places: readonly string[]): Promise<FileChange[]> {
  const changes = await readChanges(root, base);
  if (changes === undefined) throw new Failure("not a Git repository; name the changed files with paths and no base");
  const isAsked = ({ path, previousPath = path }: FileChange): boolean =>
    places.length === 0 || places.some((place) => isWithin(path, place) || isWithin(previousPath, place));
  return changes.filter(isAsked);
}

function filesIn(reader: IndexReader, places: readonly string[]): FileChange[] {
  const paths = places.flatMap((place) => {
    const inside = reader.files(place).filter(({ path }) => isWithin(path, place));
    return inside.length > 0 ? inside.map(({ path }) => path) : [place];
  });
  return [...new Set(paths)].sort().map((path) => ({ path, status: "modified" }));
}

/** A path that was only named stands for all of its file, importers included. */
function symbolsChangedBy(reader: IndexReader, change: FileChange): GraphSymbol[] {
  const file = change.status === "modified" && change.ranges === undefined ? reader.fileAt(change.path) : undefined;
  return file ? [reader.fileSymbol(file.id)] : changedSymbols(reader, change);
}

function lateness(symbol: GraphSymbol): number {
  return 2 * byRole(symbol, { role: "source" }) + Number(symbol.kind === "heading" || symbol.kind === "key");
}

/** What is gone, and the sites that still name it or what a renamed file holds. */
function traceRemovals(
  { index }: Workspace,
  reader: IndexReader,
  earlier: readonly EarlierFile[],
): Pick<ChangesReport, "removed" | "dangling"> {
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
  const { sites, isComplete } = findUnlinked(reader, nameReader(index), names.slice(0, MAX_REMOVED_NAMES), {
    inFile: isRelatedTo(earlier.map(({ language }) => language)),
    atSite: ({ form, name, kind }) => form !== "member" || kind === "imports" || !ambiguous.has(name),
  });
  return {
    removed: listing(
      gone.map(({ qualifiedName, path }) => ({ name: qualifiedName, path })),
      MAX_LISTED,
    ),
    dangling: { ...listing(sites, MAX_DANGLING), isComplete: isComplete && names.length <= MAX_REMOVED_NAMES },
  };
}

function fit(workspace: Workspace, whole: ChangesReport, budget: number): ChangesReport {
  const lists = Object.keys(TURNS) as List[];
  const costs = new Map<string, number>();
  const fits = (report: ChangesReport): boolean =>
    renderChangeReport(report)
      .split("\n")
      .reduce((sum, line) => sum + costs.getOrInsertComputed(line, () => countTokens(`${line}\n`)), 0) <= budget;
  const sized = (report: ChangesReport, list: List, size: number): ChangesReport => {
    const next: ChangesReport = { ...report, [list]: { ...whole[list], ...shorten<unknown>(whole[list], size) } };
    return list === "tests" && size <= TESTS_TO_RUN
      ? { ...next, verify: commandsToVerify(workspace, next.tests.items) }
      : next;
  };
  let report = lists.reduce((each, list) => sized(each, list, 0), whole);
  const open = new Set(lists);
  while (open.size > 0) {
    for (const list of open) {
      for (let turn = 0; turn < TURNS[list] && open.has(list); turn++) {
        const size = report[list].items.length + 1;
        const longer = sized(report, list, size);
        if (size <= whole[list].items.length && fits(longer)) report = longer;
        else open.delete(list);
      }
    }
  }
  return report;
}
