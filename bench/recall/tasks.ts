// The tasks of the recall benchmarks, their checkouts, and what counts as finding a definition.

import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Workspace } from "../../src/operations/operation.ts";
import { openWorkspace } from "../../src/operations/workspace/workspace.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { checkout, git, type Pin } from "../checkouts.ts";
import minedProjects from "./mined-projects.json";

export interface Span {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface Task {
  readonly id: string;
  readonly repo: string;
  readonly kind: string;
  readonly query: string;
  readonly gold: readonly (Span & { readonly symbol: string })[];
  /** An issue has a commit of its own. */
  readonly github?: string;
  readonly commit?: string;
}

/** Each is indexed at `commit`, and gives tasks from there to `until`. */
export const MINED_PROJECTS: Readonly<Record<string, Pin>> = minedProjects;

/** The repositories whose questions the weights are fitted on. */
export const DEVELOPMENT = "flask,gin,gson,ripgrep,rust-analyzer,tokio,vue";
/** Their questions are for measuring only: nothing is fitted or chosen on them. */
export const HELD_OUT = "okhttp,laravel,leveldb";

/** Reads `FOLDER [--repos a,b] [--issues FILE]`. */
export function readArguments(repos = `${DEVELOPMENT},${HELD_OUT}`): {
  readonly folder: string;
  readonly tasks: Task[];
} {
  const options = { repos: { type: "string", default: repos }, issues: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals[0] === undefined) throw new Error("usage: FOLDER_OF_CHECKOUTS [--repos a,b] [--issues FILE.jsonl]");
  const questions = values.repos
    .split(",")
    .filter(Boolean)
    .map((name) => join(import.meta.dir, "questions", `${name}.jsonl`));
  return {
    folder: positionals[0],
    tasks: [...questions, ...(values.issues ? [values.issues] : [])].flatMap(readTasks),
  };
}

export function readTasks(file: string): Task[] {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Calls `visit` for each task, with its checkout indexed. */
export async function forEachTask(
  folder: string,
  tasks: readonly Task[],
  visit: (task: Task, workspace: Workspace) => Promise<void> | void,
): Promise<void> {
  for (const group of Map.groupBy(tasks, (task) => (task.commit ? task.id : task.repo)).values()) {
    const workspace = await openWorkspace(checkoutOf(folder, group[0] as Task));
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

function checkoutOf(folder: string, { id, repo, github, commit }: Task): string {
  if (github === undefined || commit === undefined) return checkout(folder, repo);
  const path = resolve(folder, id);
  if (existsSync(path)) return path;
  const partial = `${path}.partial`;
  mkdirSync(partial, { recursive: true });
  git(partial, "init", "--quiet");
  git(partial, "fetch", "--quiet", "--depth=1", `https://github.com/${github}.git`, commit);
  git(partial, "checkout", "--quiet", "--detach", commit);
  renameSync(partial, path);
  return path;
}
