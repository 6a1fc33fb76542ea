// Decides which folder is the project. A path that the user gave is taken as it is; only a guess walks up.

import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { Failure } from "../model/errors.ts";
import { findWorkTree } from "../scan/git.ts";
import { readSettings, type Settings } from "./settings.ts";

/** The root for an optional `--path`: that folder itself, or else the repository around the working folder. */
export function findRoot(path: string | undefined, settings: Settings = readSettings()): string {
  return path === undefined ? enclosingRoot(process.cwd(), settings) : canonicalFolder(path);
}

/** The repository or worktree that holds `folder`; the folder itself when there is none, or only the home's. */
export function enclosingRoot(folder: string, settings: Settings): string {
  const start = canonicalFolder(folder);
  const top = findWorkTree(start);
  return top === undefined || whyNotAProject(top, settings) ? start : top;
}

/** What `root` is, if it is a place where programs happen to start and that nobody means to index. */
export function whyNotAProject(root: string, settings: Settings): string | undefined {
  if (dirname(root) === root) return "the root of the file system";
  const home = existsSync(settings.home) ? realpathSync.native(settings.home) : settings.home;
  if (home === root) return "your home folder";
  if (home.startsWith(root + sep)) return "a parent of your home folder";
  if (/\.app\/Contents(\/|$)/.test(root) || existsSync(join(root, "resources", "app", "product.json"))) {
    return "an application's install folder";
  }
  return undefined;
}

export function canonicalFolder(path: string): string {
  if (!existsSync(path)) throw new Failure(`no such folder: ${JSON.stringify(path)}`);
  if (!statSync(path).isDirectory()) throw new Failure(`not a folder: ${JSON.stringify(path)}`);
  return realpathSync.native(path);
}
