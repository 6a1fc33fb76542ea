// The `paths` and `baseUrl` of the tsconfig or jsconfig that governs a file.

import type { SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { jsonOrEmpty, stringsOf, tableOf } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";
import { matchPattern, packagePaths } from "./packages.ts";

interface Options {
  readonly baseUrl?: string;
  /** With the folder of the file that declares them. */
  readonly paths?: { readonly folder: string; readonly patterns: Record<string, unknown> };
}

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const MAX_EXTENDS = 8;

export function* mappedPaths(name: string, from: string, tree: SourceTree): Generator<string> {
  const nearest = foldersAbove(from)
    .values()
    .flatMap((folder) => CONFIG_NAMES.map((each) => joinPath(folder, each)))
    .find((path) => tree.has(path));
  if (nearest === undefined) return;
  // A root config often only lists the configs that hold the options.
  const referenced = [tree.read(nearest, jsonOrEmpty)?.references]
    .flat()
    .flatMap((each) => stringsOf(tableOf(each).path));
  const siblings = referenced
    .map((path) => joinPath(folderOf(nearest), path))
    .filter((path) => folderOf(path) === folderOf(nearest));
  for (const config of [nearest, ...siblings]) {
    const { baseUrl, paths } = optionsOf(config, tree, 0);
    const match = paths && matchPattern(paths.patterns, name);
    for (const target of match ? stringsOf(match.target) : []) {
      yield joinPath(
        baseUrl ?? paths?.folder ?? "",
        target.replaceAll("*", () => match?.rest ?? ""),
      );
    }
    if (baseUrl !== undefined) yield joinPath(baseUrl, name);
  }
}

function optionsOf(path: string, tree: SourceTree, depth: number): Options {
  const config = depth < MAX_EXTENDS ? tree.read(path, jsonOrEmpty) : undefined;
  if (!config) return {};
  const folder = folderOf(path);
  let options: Options = {};
  for (const base of stringsOf(config.extends).slice(0, 3)) {
    const places = base.startsWith(".") ? [joinPath(folder, base)] : [...packagePaths(base, path, tree)];
    const file = places
      .flatMap((each) => [each, `${each}.json`, joinPath(each, "tsconfig.json")])
      .find((each) => tree.has(each));
    if (file !== undefined) options = { ...options, ...optionsOf(file, tree, depth + 1) };
  }
  const { baseUrl, paths } = tableOf(config.compilerOptions);
  if (typeof baseUrl === "string") options = { ...options, baseUrl: joinPath(folder, baseUrl) };
  return paths ? { ...options, paths: { folder, patterns: tableOf(paths) } } : options;
}
