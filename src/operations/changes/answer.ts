// Answers `changes`: reads the diff, follows it through the graph and fits the lists into the budget.

import type { FileChange } from "../../model/changes.ts";
import { Failure } from "../../model/errors.ts";
import { listing } from "../../model/listing.ts";
import { packLists } from "../../pack/lists.ts";
import { type ChangesReport, renderChangeReport } from "../../render/impact.ts";
import { readChanges } from "../../scan/worktree.ts";
import { changesWithin, describeChanges } from "../../select/change/diff.ts";
import { impactOf } from "../../select/change/impact.ts";
import { traceRemovals } from "../../select/change/removals.ts";
import { isAtOrBelow } from "../../select/symbols/places.ts";
import { nameReader } from "../../store/names.ts";
import { readIndex } from "../../store/reader.ts";
import type { Answer, Workspace } from "../operation.ts";
import { answerWith, commandsToVerify, filesWithUnlinked, projectPath } from "../workspace/subjects.ts";
import { readEarlier } from "./earlier-files.ts";

export interface ChangesRequest {
  readonly base?: string;
  readonly paths?: readonly string[];
  readonly depth: number;
  readonly includeTests: boolean;
  readonly tokenBudget: number;
}

export async function answerChanges(workspace: Workspace, request: ChangesRequest): Promise<Answer> {
  const report = packLists(await traceChanges(workspace, request), {
    budget: request.tokenBudget,
    turns: TURNS,
    render: renderChangeReport,
    onResize: (each, list) =>
      list === "tests" && each.tests.items.length <= TESTS_TO_RUN
        ? { ...each, verify: commandsToVerify(workspace, each.tests.items) }
        : each,
  });
  return answerWith(report, renderChangeReport);
}

/** The report before it is fitted into the budget. */
async function traceChanges(workspace: Workspace, request: ChangesRequest): Promise<ChangesReport> {
  const { root } = workspace.project;
  const places = [...new Set((request.paths ?? []).map((path) => projectPath(root, path)))];
  const base = request.base ?? (places.length > 0 ? null : "HEAD");
  const diff = base === null ? undefined : await readDiff(root, request.base, places);
  const earlier = await readEarlier(workspace, base ?? "", diff ?? []);
  const names = nameReader(workspace.index);
  const filesWith = filesWithUnlinked(
    names,
    earlier.files.map(({ language }) => language),
  );
  return readIndex(workspace.index, (reader) => {
    const changes = diff ?? changesWithin(reader, places);
    const { changed, files } = describeChanges(reader, changes);
    const { removed, dangling } = traceRemovals(reader, names, earlier.files, filesWith);
    const traced = new Set([...dangling.items, ...changed].map(({ symbol }) => symbol));
    const testLimit = request.includeTests ? MAX_LISTED : 0;
    const impact = impactOf(reader, [...traced], { depth: request.depth, limit: MAX_LISTED, testLimit });
    return {
      outcome: "changed",
      base,
      fileCount: changes.length,
      files: listing(files, MAX_LISTED),
      changed: listing(changed, MAX_LISTED),
      removed: listing(removed, MAX_LISTED),
      dangling: { ...dangling, isComplete: dangling.isComplete && earlier.isComplete },
      ...impact,
      ...(!request.includeTests && { tests: listing([], 0) }),
      includesTests: request.includeTests,
      verify: [],
    };
  });
}

const MAX_LISTED = 500;
const TESTS_TO_RUN = 5;

/** The lists take turns at the budget, each with this many entries a turn. */
const TURNS = { changed: 3, tests: 2, dangling: 2, routes: 1, dependents: 2, files: 1, removed: 1 } as const;

async function readDiff(root: string, base: string | undefined, places: readonly string[]): Promise<FileChange[]> {
  const changes = await readChanges(root, base);
  if (changes === undefined) throw new Failure("not a Git repository; name the changed files with paths and no base");
  const isAsked = ({ path, previousPath = path }: FileChange): boolean =>
    places.length === 0 || places.some((place) => isAtOrBelow(path, place) || isAtOrBelow(previousPath, place));
  return changes.filter(isAsked);
}
