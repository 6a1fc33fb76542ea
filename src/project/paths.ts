// Paths as the operating system spells them.

import { isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies below it. Links are not followed. */
export function containsPath(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** `path` from `folder`, with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}
