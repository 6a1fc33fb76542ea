// Finds files for languages that name them loosely: in any case, or from a folder known only at run time.

import type { SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { foldersAbove, joinPath } from "../support.ts";

/** The files whose path ends in `tail`, whatever the case. */
export function filesEndingIn(tail: string, tree: SourceTree): string[] {
  const ending = `/${tail.toLowerCase()}`;
  return tree.named(fileNameOf(tail)).filter((path) => `/${path.toLowerCase()}`.endsWith(ending));
}

/** The file at `path`, whatever the case. */
export function fileAt(path: string, tree: SourceTree): string | undefined {
  return tree.has(path) ? path : filesEndingIn(path, tree).find((each) => each.length === path.length);
}

/** The first file that `path` names from the folder of `from` or from one around it. */
export function fileAbove(path: string, from: string, tree: SourceTree): string | undefined {
  for (const folder of foldersAbove(from)) {
    const found = fileAt(joinPath(folder, path), tree);
    if (found) return found;
  }
  return undefined;
}

/** The path that shares the most folders with `from`; nothing when two tie. */
export function nearestTo(from: string, paths: readonly string[]): string | undefined {
  const beside = paths.filter((path) => folderOf(path) === folderOf(from));
  if (beside.length === 1) return beside[0];
  for (const folder of foldersAbove(from)) {
    const inside = paths.filter((path) => folder === "" || path.startsWith(`${folder}/`));
    if (inside.length > 0) return inside.length === 1 ? inside[0] : undefined;
  }
  return undefined;
}
