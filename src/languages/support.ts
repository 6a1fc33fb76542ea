// Small tools that language folders share.

import { posix } from "node:path";
import { folderOf } from "../text/paths.ts";
import { isTable } from "../text/tables.ts";

/** Repository paths have no `./`, and the root is the empty path. */
export function joinPath(...parts: string[]): string {
  const path = posix.join(".", ...parts).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** The folders around a file, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folders[0] as string; folder !== ""; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The flags whose pattern is found in `text`. */
export function flagsIn(text: string, patterns: readonly (readonly [RegExp, number])[]): number {
  let flags = 0;
  for (const [pattern, flag] of patterns) if (pattern.test(text)) flags |= flag;
  return flags;
}

/** A manifest is anybody's text, so each part is checked before it is used. */
export function tableOf(value: unknown): Record<string, unknown> {
  return isTable(value) ? value : {};
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** A manifest that does not parse says nothing. */
export function parsedOrEmpty(parse: (text: string) => unknown, text: string): Record<string, unknown> {
  try {
    return tableOf(parse(text));
  } catch {
    return {};
  }
}

export function jsonOrEmpty(text: string): Record<string, unknown> {
  return parsedOrEmpty(Bun.JSONC.parse, text);
}
