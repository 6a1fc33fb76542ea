// Decides where a project's state.db belongs: outside the work tree, where no cleaning or stashing reaches it.

import { existsSync, lstatSync, readdirSync, realpathSync, renameSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { findWorkTree, gitFoldersOf } from "../scan/git.ts";
import { textOrEmpty } from "../scan/read.ts";
import { folderNameOf, isFreeOfLinks, makeFolder, touchFile } from "./folders.ts";
import { pathFrom } from "./paths.ts";
import { whyNotAProject } from "./root.ts";
import type { Settings } from "./settings.ts";

/** The best first: Git's folder, which moves with the project and is the same in a container, then the user's. */
export function lastingFolders(root: string, settings: Settings): string[] {
  const inGit = folderInGit(root, settings);
  const own = userStateFolder(root, settings);
  return inGit === undefined ? [followMove(root, own)] : [inGit, own];
}

export function userStateFolder(root: string, { stateDir }: Settings): string {
  return join(stateDir, folderNameOf(root));
}

/** Each linked worktree has its own, and so has a project that is a subfolder of its repository. */
function folderInGit(root: string, settings: Settings): string | undefined {
  const workTree = findWorkTree(root);
  if (workTree === undefined || (workTree !== root && whyNotAProject(workTree, settings))) return undefined;
  const { own } = gitFoldersOf(workTree);
  const folder = join(own, "spectra");
  if (!belongsTo(workTree, own) || !isFreeOfLinks(folder)) return undefined;
  return workTree === root ? folder : join(folder, folderNameOf(pathFrom(workTree, root)));
}

/** A `.git` file or link can name any folder, so that folder must name the work tree in turn. */
function belongsTo(workTree: string, gitFolder: string): boolean {
  if (!existsSync(join(gitFolder, "HEAD"))) return false;
  if (lstatSync(join(workTree, ".git")).isDirectory()) return true;
  const linked = textOrEmpty(gitFolder, "gitdir").trim();
  const named = linked ? dirname(linked) : /^\s*worktree = (.+)/m.exec(textOrEmpty(gitFolder, "config"))?.[1];
  if (named === undefined) return false;
  const path = resolve(gitFolder, named);
  // A linked worktree that was moved by hand is still named by its old path.
  return existsSync(path) ? realpathSync.native(path) === workTree : linked !== "";
}

/** `folder` is named by the root's path. A mark in it names the root's inode and birth, which a move keeps. */
function followMove(root: string, folder: string): string {
  const { ino, birthtimeNs } = statSync(root, { bigint: true });
  const mark = `root-${ino}-${birthtimeNs}`;
  if (birthtimeNs === 0n || existsSync(join(folder, mark))) return folder;
  const parent = dirname(folder);
  let earlier: string | undefined;
  try {
    const others = existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : [];
    earlier = others.find((other) => existsSync(join(other, mark)));
    if (earlier !== undefined) renameSync(earlier, folder);
    makeFolder(folder, 0o700);
    touchFile(join(folder, mark));
    return folder;
  } catch {
    // Where it cannot be renamed, it serves under its old name.
    return earlier !== undefined && existsSync(earlier) ? earlier : folder;
  }
}
