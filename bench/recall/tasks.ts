// The tasks of the recall benchmarks, their checkouts, and what counts as finding a definition.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Workspace } from "../../src/operations/operation.ts";
import { openWorkspace } from "../../src/operations/workspace/workspace.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { checkout, checkoutOf, movedTo, type Pin } from "../checkouts.ts";
import minedProjects from "./mined-projects.json";
import minedTerms from "./mined-terms.json";
import questionProjects from "./question-projects.json";

export interface Span {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface Task {
  readonly id: string;
  readonly repo: string;
  readonly set?: string;
  readonly kind: string;
  readonly query: string;
  /** What a model guessed that the code says, without seeing it. */
  readonly terms?: string;
  /** Its further guesses, which hold the name of a gold symbol or file. They are fitted on, and never measured with. */
  readonly namingTerms?: string;
  readonly gold: readonly (Span & { readonly symbol: string })[];
  /** An issue has a commit of its own. */
  readonly github?: string;
  readonly commit?: string;
}

/** Each is indexed at `commit`, and gives tasks from there to `until`. */
export const MINED_PROJECTS: Readonly<Record<string, Pin>> = minedProjects;

/** A set is a folder of questions beside this file. `kept-out` is for measuring only: nothing is fitted or chosen on it. */
export const TASK_OPTIONS = {
  sets: { type: "string", default: "questions,applications,more-applications" },
  repos: { type: "string" },
  issues: { type: "string" },
} as const;

/** Reads `FOLDER [--sets a,b] [--repos a,b] [--issues FILE]`. */
export function readArguments(): { readonly folder: string; readonly tasks: Task[] } {
  const { values, positionals } = parseArgs({ options: TASK_OPTIONS, allowPositionals: true });
  if (positionals[0] === undefined)
    throw new Error("usage: FOLDER_OF_CHECKOUTS [--sets a,b] [--repos a,b] [--issues FILE.jsonl]");
  return { folder: positionals[0], tasks: chosenTasks(values) };
}

export function chosenTasks({ sets, repos, issues }: { sets: string; repos?: string; issues?: string }): Task[] {
  const questions = sets
    .split(",")
    .filter(Boolean)
    .flatMap((set) => tasksIn(join(import.meta.dir, set), set));
  const chosen = questions.filter(({ repo }) => repos?.split(",").includes(repo) ?? true);
  return [...chosen, ...(issues ? readTasks(issues).map((task) => ({ ...task, set: "issues" })) : [])];
}

/** What `mine.ts` wrote, with the terms that a model guessed for some of them. */
export function minedTasks(folder: string): Task[] {
  return tasksIn(folder, "mined").map((task) => ({ ...task, terms: (minedTerms as Record<string, string>)[task.id] }));
}

export function tasksIn(folder: string, set: string): Task[] {
  const files = readdirSync(folder).sort();
  return files.flatMap((name) => readTasks(join(folder, name))).map((task) => ({ ...task, set }));
}

export function readTasks(file: string): Task[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Calls `visit` for each task, with its checkout indexed. */
export async function forEachTask(
  folder: string,
  tasks: readonly Task[],
  visit: (task: Task, workspace: Workspace) => Promise<void> | void,
): Promise<void> {
  for (const group of Map.groupBy(tasks, (task) => (task.commit ? task.id : task.repo)).values()) {
    const workspace = await openWorkspace(checkoutFor(folder, group[0] as Task));
    await syncIndex(workspace.project, workspace.index);
    for (const task of group) await visit(task, workspace);
    workspace.index.close();
  }
}

/** A whole class or file does not count for a method. */
export function finds(anchor: Span, gold: Span): boolean {
  const isTight = anchor.end - anchor.start + 1 <= 2 * (gold.end - gold.start + 1) + 20;
  return anchor.path === gold.path && anchor.start <= gold.end && gold.start <= anchor.end && isTight;
}

export function recallOf(anchors: readonly Span[], { gold }: Task): number {
  return gold.filter((definition) => anchors.some((anchor) => finds(anchor, definition))).length / gold.length;
}

/** The anchors of a packet's text, by label. */
export function anchorsIn(text: string): Map<string, Span> {
  const lines = text.matchAll(/^(A\d+) .* @ (.+):(\d+)-(\d+)$/gm);
  return new Map(
    [...lines].map(([, label = "", path = "", start, end]) => [
      label,
      { path, start: Number(start), end: Number(end) },
    ]),
  );
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function checkoutFor(folder: string, { repo, set, github, commit }: Task): string {
  const mined = set === "mined" || set === "mined-applications" ? MINED_PROJECTS[repo] : undefined;
  const asked = (questionProjects as Record<string, Pin>)[repo];
  if (asked) return checkoutOf(folder, repo, asked);
  if (mined) return checkoutOf(join(folder, "mined"), repo, mined);
  return github && commit ? movedTo(join(folder, "issues"), repo, { github, commit }) : checkout(folder, repo);
}
