// Finds the file that an import names. Some languages name it loosely: in any case, or from a folder known only at run time.

import type { SourceTree } from "../../model/language.ts";
import { fileNameOf } from "../../text/paths.ts";
import { foldersAbove, joinPath } from "./paths.ts";

export interface FileTarget {
  readonly path: string;
}

export function fileTarget(path: string | undefined): FileTarget | undefined {
  return path === undefined ? undefined : { path };
}

/** The first of these files that exists. */
export function firstFile(paths: readonly string[], tree: SourceTree): FileTarget | undefined {
  return fileTarget(paths.find((path) => tree.has(path)));
}

/** The nearest folder around a file that has a file of this name. */
export function folderWith(name: string, from: string, tree: SourceTree): string | undefined {
  return foldersAbove(from).find((folder) => tree.has(joinPath(folder, name)));
}

/** The files whose last steps are `tail`. */
export function filesEndingIn(tail: string, tree: SourceTree): string[] {
  return tree.named(fileNameOf(tail)).filter((path) => path === tail || path.endsWith(`/${tail}`));
}

/** The same, whatever the case. */
export function filesEndingLike(tail: string, tree: SourceTree): string[] {
  const ending = `/${tail.toLowerCase()}`;
  return tree.named(fileNameOf(tail)).filter((path) => `/${path.toLowerCase()}`.endsWith(ending));
}

/** The file at `path`, whatever the case. */
export function fileAt(path: string, tree: SourceTree): string | undefined {
  return tree.has(path) ? path : filesEndingLike(path, tree).find((each) => each.length === path.length);
}

/** The first file that `path` names, whatever the case, from the folder of `from` or from one around it. */
export function fileAbove(path: string, from: string, tree: SourceTree): string | undefined {
  for (const folder of foldersAbove(from)) {
    const found = fileAt(joinPath(folder, path), tree);
    if (found) return found;
  }
  return undefined;
}
