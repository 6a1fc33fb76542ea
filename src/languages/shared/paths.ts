// Paths as module rules put them together and compare them.

import { posix } from "node:path";
import { folderOf } from "../../text/paths.ts";

/** An empty, `.` or `..` step. */
const UNTIDY = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Repository paths have no `./`, and the root is the empty path. */
export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join("/");
  if (!UNTIDY.test(joined)) return joined;
  const path = posix.join(".", joined).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** The folders around a file, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folders[0] as string; folder !== ""; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

/** At any depth. */
export function isInFolder(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && path[folder.length] === "/");
}

/** The path that shares the most folders with `from`; nothing when several do. */
export function nearestPath(paths: readonly string[], from: string): string | undefined {
  if (paths.length <= 1) return paths[0];
  const beside = paths.filter((path) => folderOf(path) === folderOf(from));
  if (beside.length === 1) return beside[0];
  const [, [only, other]] = nearestGroup(paths, from);
  return other === undefined ? only : undefined;
}

/** The nearest folder around `from` that holds any of the paths, and those that it holds. */
export function nearestGroup(paths: readonly string[], from: string): [folder: string, paths: string[]] {
  const folder = foldersAbove(from).find((each) => paths.some((path) => isInFolder(path, each))) ?? "";
  return [folder, paths.filter((path) => isInFolder(path, folder))];
}

/** For a language whose packages are folders. It has no dots, which would nest one namespace in another. */
export function folderNamespace(folder: string): string {
  return `/${folder.replaceAll(".", "\\")}`;
}
