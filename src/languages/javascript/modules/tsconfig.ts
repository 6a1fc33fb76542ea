// What tsconfig and jsconfig say of where modules are, and of where they are built to.

import type { SourceTree } from "../../../model/language.ts";
import { folderOf } from "../../../text/paths.ts";
import { jsonOrEmpty, stringsOf, tableOf } from "../../shared/manifests.ts";
import { foldersAbove, isInFolder, joinPath } from "../../shared/paths.ts";
import { matchPattern, packageTarget } from "./packages.ts";

/** Paths are the repository's. */
export interface CompilerOptions {
  /** The folder of the config that is used, as opposed to one that it extends. */
  readonly configDir: string;
  readonly baseUrl?: string;
  /** With the folder of the file that declares them. */
  readonly paths?: { readonly folder: string; readonly patterns: Record<string, unknown> };
  readonly rootDirs?: readonly string[];
  readonly moduleSuffixes?: readonly string[];
  readonly rootDir?: string;
  readonly outDir?: string;
  readonly declarationDir?: string;
  readonly include?: readonly string[];
}

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const CONFIG_DIR = /^\$\{configDir\}/;
const MAX_EXTENDS = 8;

/** The options of the configs that may govern the files of a folder. */
export function compilerOptionsFor(folder: string, tree: SourceTree): CompilerOptions[] {
  const nearest = foldersAbove(joinPath(folder, "_"))
    .values()
    .flatMap((above) => CONFIG_NAMES.map((each) => joinPath(above, each)))
    .find((path) => tree.has(path));
  if (nearest === undefined) return [];
  // A root config often only lists the configs that hold the options.
  const referenced = [tree.read(nearest, jsonOrEmpty)?.references]
    .flat()
    .flatMap((each) => stringsOf(tableOf(each).path));
  const siblings = referenced
    .map((path) => joinPath(folderOf(nearest), path))
    .filter((path) => folderOf(path) === folderOf(nearest));
  return [nearest, ...siblings].map((path) => tree.remember(compilerOptionsOf, path));
}

export function compilerOptionsOf(path: string, tree: SourceTree): CompilerOptions {
  return { ...declaredOptions(path, folderOf(path), tree, 0), configDir: folderOf(path) };
}

/** Where `paths` and `baseUrl` lead a bare specifier. */
export function* mappedPaths(name: string, configs: readonly CompilerOptions[]): Generator<string> {
  for (const { baseUrl, paths, configDir } of configs) {
    const match = paths && matchPattern(paths.patterns, name);
    for (const target of match ? stringsOf(match.target) : []) {
      const path = target.replaceAll("*", () => match?.rest ?? "");
      yield placed(path, baseUrl ?? paths?.folder ?? "", configDir);
    }
    if (baseUrl !== undefined) yield joinPath(baseUrl, name);
  }
}

/** The same place in the other `rootDirs`, which are merged when the program runs. */
export function* mergedPaths(path: string, configs: readonly CompilerOptions[]): Generator<string> {
  for (const { rootDirs = [] } of configs) {
    const [own] = rootDirs.filter((root) => isInFolder(path, root)).sort((a, b) => b.length - a.length);
    if (own === undefined) continue;
    for (const root of rootDirs) if (root !== own) yield joinPath(root, path.slice(own.length));
  }
}

function declaredOptions(path: string, configDir: string, tree: SourceTree, depth: number): Partial<CompilerOptions> {
  const config = depth < MAX_EXTENDS ? tree.read(path, jsonOrEmpty) : undefined;
  if (!config) return {};
  const folder = folderOf(path);
  const inherited = stringsOf(config.extends)
    .slice(0, 3)
    .flatMap((base) => extendedFile(base, path, tree) ?? [])
    .map((file) => declaredOptions(file, configDir, tree, depth + 1));
  const given = tableOf(config.compilerOptions);
  const places = (value: unknown): string[] | undefined =>
    value ? stringsOf(value).map((each) => placed(each, folder, configDir)) : undefined;
  const own: Partial<CompilerOptions> = {
    baseUrl: given.baseUrl === "" ? folder : places(given.baseUrl)?.[0],
    paths: given.paths ? { folder, patterns: tableOf(given.paths) } : undefined,
    rootDirs: places(given.rootDirs),
    moduleSuffixes: given.moduleSuffixes ? stringsOf(given.moduleSuffixes) : undefined,
    rootDir: places(given.rootDir)?.[0],
    outDir: places(given.outDir)?.[0],
    declarationDir: places(given.declarationDir)?.[0],
    include: places(config.include),
  };
  const entries = [...inherited, own].flatMap((options) => Object.entries(options));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function extendedFile(base: string, from: string, tree: SourceTree): string | undefined {
  const target = base.startsWith(".")
    ? { folder: folderOf(from), entries: [], subpath: base }
    : packageTarget(base, from, tree);
  if (!target) return undefined;
  return [...target.entries, target.subpath ?? "."]
    .map((each) => joinPath(target.folder, each))
    .flatMap((each) => [each, `${each}.json`, joinPath(each, "tsconfig.json")])
    .find((each) => tree.has(each));
}

function placed(path: string, folder: string, configDir: string): string {
  return CONFIG_DIR.test(path) ? joinPath(configDir, path.replace(CONFIG_DIR, ".")) : joinPath(folder, path);
}
