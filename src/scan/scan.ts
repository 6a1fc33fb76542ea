// Lists the regular files of a tree as Git sees it. Links are never followed. It runs before every answer, so it
// costs one `lstat` a file and a folder, made while Git is still looking for untracked files.

import { existsSync, lstatSync, readFileSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import type { Skip } from "../model/graph.ts";
import { DEPENDENCY_FOLDERS, withoutEnvironments } from "./dependencies.ts";
import { runGit } from "./git.ts";

export interface ScannedFile {
  /** Relative to the root, with `/`. */
  readonly path: string;
  readonly size: number;
  /** Differs whenever the size, either time or the inode does. */
  readonly stamp: string;
  readonly modifiedMs: number;
}

export interface Scan {
  readonly files: ScannedFile[];
  readonly skips: Skip[];
}

/** Files and skips, each sorted by path. `root` is canonical. */
export async function scanTree(root: string): Promise<Scan> {
  const tree: Tree = { root, files: [], skips: [], folders: new Map([["", true]]), entered: new Set() };
  await scanFolder(tree, "");
  return { files: sortedOnce(tree.files), skips: sortedOnce(tree.skips) };
}

interface Tree extends Scan {
  readonly root: string;
  /** Whether each folder seen so far is reached without a link. */
  readonly folders: Map<string, boolean>;
  readonly entered: Set<string>;
}

/** Git's and our own folders, and the `..` that a forged Git index could hold. */
const NEVER_LISTED = /(?:^|[/\\])(?:\.git|\.spectra|\.\.)(?:[/\\]|$)/i;
const UNTRACKED = ["-z", "--others", "--exclude-standard", ...DEPENDENCY_FOLDERS.map((name) => `--exclude=${name}/`)];

/** Scans the root or a repository inside it. `prefix` is empty or ends in `/`. */
async function scanFolder(tree: Tree, prefix: string): Promise<void> {
  const folder = resolve(tree.root, prefix);
  const isRepository = existsSync(`${folder}/.git`);
  // A submodule that is not checked out has nothing to ask Git about.
  const asksGit = isRepository || prefix === "";
  const untracked = asksGit ? listUntracked(folder, isRepository) : undefined;
  const tracked = asksGit ? await runGit(folder, "ls-files", ["-z", "--cached"]) : undefined;
  const nested = record(tree, prefix, tracked?.split("\0") ?? []);

  let others = await untracked;
  if (others === undefined) {
    const walked = (await import("./walk.ts")).walkTree(folder);
    others = walked.paths;
    for (const skip of walked.skips) tree.skips.push({ ...skip, path: prefix + skip.path });
  }
  for (const path of [...nested, ...record(tree, prefix, withoutEnvironments(others))]) {
    if (tree.entered.has(path)) continue;
    tree.entered.add(path);
    if (isLinkedWorktree(`${tree.root}/${path}`)) tree.skips.push({ path, reason: "linked worktree" });
    else await scanFolder(tree, `${path}/`);
  }
}

/** Undefined when Git cannot tell, or ignores the very folder that the user asked for. */
async function listUntracked(folder: string, isRepository: boolean): Promise<string[] | undefined> {
  const [listing, ignored] = await Promise.all([
    runGit(folder, "ls-files", UNTRACKED),
    isRepository ? undefined : runGit(folder, "check-ignore", ["--no-index"], ["."]),
  ]);
  return ignored ? undefined : listing?.split("\0");
}

/** Records the listed files, and returns the entries that are folders: submodules and nested clones. */
function record(tree: Tree, prefix: string, entries: readonly string[]): string[] {
  const nested: string[] = [];
  for (const entry of entries) {
    if (entry === "" || entry === "./" || NEVER_LISTED.test(entry)) continue;
    const path = prefix + (entry.endsWith("/") ? entry.slice(0, -1) : entry);
    const stats = isPlainFolder(tree, parentOf(path)) ? inspect(tree, path) : undefined;
    if (stats === undefined) continue;
    if (stats.isDirectory()) nested.push(path);
    else if (!stats.isFile()) tree.skips.push({ path, reason: "not a regular file" });
    // A line break in a name would forge a line of an answer.
    else if (/[\n\r]/.test(path)) tree.skips.push({ path, reason: "line break in its name" });
    else {
      const { size, mtimeMs, ctimeMs, ino } = stats;
      tree.files.push({ path, size, stamp: `${size}:${mtimeMs}:${ctimeMs}:${ino}`, modifiedMs: mtimeMs });
    }
  }
  return nested;
}

/** Git goes on listing the tracked files of a folder that has been replaced by a link. */
function isPlainFolder(tree: Tree, path: string): boolean {
  let plain = tree.folders.get(path);
  if (plain === undefined) {
    plain = isPlainFolder(tree, parentOf(path)) && inspect(tree, path)?.isDirectory() === true;
    tree.folders.set(path, plain);
  }
  return plain;
}

/** Undefined for what is gone, and for what is listed as a skip. */
function inspect(tree: Tree, path: string): Stats | undefined {
  try {
    const stats = lstatSync(`${tree.root}/${path}`, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) tree.skips.push({ path, reason: "symbolic link" });
    else if (stats) return stats;
    else if (path.includes("\uFFFD")) tree.skips.push({ path, reason: "name is not UTF-8" });
  } catch (error) {
    tree.skips.push({ path, reason: `unreadable (${(error as NodeJS.ErrnoException).code})` });
  }
  return undefined;
}

/** A submodule's `.git` file points at a whole repository, a linked worktree's at one that has a `commondir`. */
function isLinkedWorktree(folder: string): boolean {
  const pointer = `${folder}/.git`;
  if (!existsSync(pointer) || !lstatSync(pointer).isFile()) return false;
  const gitDir = /^gitdir: (.+)/.exec(readFileSync(pointer, "utf8"))?.[1];
  return gitDir !== undefined && existsSync(resolve(folder, gitDir, "commondir"));
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Git lists a file once for each side of a conflict. */
function sortedOnce<Entry extends { readonly path: string }>(entries: Entry[]): Entry[] {
  entries.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
  return entries.filter((entry, at) => entry.path !== entries[at - 1]?.path);
}
