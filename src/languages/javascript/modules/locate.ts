// Finds the file behind an import as Node.js, TypeScript and bundlers do.

import type { ModulePlace, ModuleTarget, SourceTree } from "../../../model/language.ts";
import { folderOf } from "../../../text/paths.ts";
import { firstFile } from "../../shared/files.ts";
import { joinPath } from "../../shared/paths.ts";
import { compiledFrom, sourcesFirst } from "./built-files.ts";
import {
  type AliasTarget,
  bundled,
  conventionalPaths,
  isConventional,
  nuxtConfigIn,
  type Tools,
  tested,
  toolsFor,
} from "./bundler-aliases.ts";
import { importMapPath, importMapsFor } from "./import-maps.ts";
import { entryPointsOf, isDependency, packageAround, packageTarget } from "./packages.ts";
import { compilerOptionsFor, mappedPaths, mergedPaths } from "./tsconfig.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".vue", ".svelte", ".ets"];
const NO_SUFFIX = [""];
const AUTO_IMPORTED = ["composables", "utils", "app/composables", "app/utils", "shared/utils"];
/** An import names the compiled file, where the repository holds its source. */
const SOURCES_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};

export function locateModule(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  // Bundlers take options after a question mark.
  const name = specifier.replace(/\?.*/, "");
  if (name.startsWith("node:")) return undefined;
  const configs = tree.remember(compilerOptionsFor, folderOf(from.path));
  const suffixes = configs.find(({ moduleSuffixes }) => moduleSuffixes)?.moduleSuffixes ?? NO_SUFFIX;
  const candidates = /^\.\.?(\/|$)/.test(name)
    ? relativePaths(name, from.path, tree)
    : barePaths(name, from.path, tree);
  for (const candidate of candidates) {
    const path =
      (name.endsWith("/") ? undefined : asFile(candidate, suffixes, tree)) ?? asFolder(candidate, suffixes, tree);
    if (path !== undefined) return { path };
  }
  return undefined;
}

/** The modules whose exports Nuxt imports into every file of an application. */
export function autoImports(from: ModulePlace, tree: SourceTree): ModuleTarget[] {
  const home = packageAround(from.path, tree);
  if (!nuxtConfigIn(home, tree) || from.path.startsWith(`${joinPath(home, "server")}/`)) return [];
  return AUTO_IMPORTED.flatMap((folder) => tree.filesIn(joinPath(home, folder)))
    .filter((path) => /\.m?[jt]s$/.test(path) && path !== from.path)
    .map((path) => ({ path }));
}

function* relativePaths(name: string, from: string, tree: SourceTree): Generator<string> {
  const path = joinPath(folderOf(from), name);
  yield path;
  yield* mergedPaths(path, tree.remember(compilerOptionsFor, folderOf(from)));
  yield* compiledFrom(path, packageAround(path, tree), tree);
}

/** Most likely first. What an import map or a bundler's alias has taken is not looked for elsewhere. */
function* barePaths(name: string, from: string, tree: SourceTree): Generator<string> {
  const folder = folderOf(from);
  yield* mappedPaths(name, tree.remember(compilerOptionsFor, folder));
  const tools = tree.remember(toolsFor, folder);
  const aliased = bundled(name, tools.own);
  if (aliased.length > 0) return yield* replacedPaths(aliased, from, tools, tree);
  const maps = tree.remember(importMapsFor, folder);
  const mapped = maps.length > 0 ? importMapPath(name, maps) : undefined;
  if (mapped !== undefined) return yield* mapped === null ? [] : [mapped];
  yield* packagePaths(name, from, tree);
  const inTests = tested(name, tools.own, from, tree);
  yield* inTests.length > 0 ? replacedPaths(inTests, from, tools, tree) : conventionalPaths(name, tools, tree);
  for (const { roots } of tools.own) for (const root of roots) yield joinPath(root, name);
  if (tools.outer.length > 0 && !isConventional(name))
    yield* replacedPaths([...bundled(name, tools.outer), ...tested(name, tools.outer, from, tree)], from, tools, tree);
}

function* replacedPaths(
  replacements: readonly AliasTarget[],
  from: string,
  tools: Tools,
  tree: SourceTree,
): Generator<string> {
  for (const { path, specifier } of replacements) {
    if (specifier !== undefined) {
      yield* packagePaths(specifier, from, tree);
      yield* conventionalPaths(specifier, tools, tree);
    }
    if (specifier === undefined || !isDependency(specifier, from, tree)) yield path;
  }
}

function* packagePaths(name: string, from: string, tree: SourceTree): Generator<string> {
  const target = packageTarget(name, from, tree);
  if (!target) return;
  const { folder, entries, subpath } = target;
  for (const entry of entries) yield* sourcesFirst(folder, entry, tree);
  if (subpath === undefined) return;
  yield joinPath(folder, subpath);
  yield joinPath(folder, "src", subpath);
  yield* sourcesFirst(folder, subpath, tree);
}

/** `suffixes` go before the extension, as `.ios` does in `button.ios.ts`. */
function asFile(path: string, suffixes: readonly string[], tree: SourceTree): string | undefined {
  const extension = /\.[cm]?jsx?$/.exec(path)?.[0] ?? "";
  const stem = path.slice(0, path.length - extension.length);
  const named = (start: string, endings: readonly string[]): string[] =>
    endings.flatMap((ending) => suffixes.map((suffix) => start + suffix + ending));
  const sources = named(stem, SOURCES_OF[extension] ?? []);
  const written = /\.[^./]+$/.test(path) ? [path] : [];
  return firstFile([...sources, ...written, ...named(path, EXTENSIONS), ...named(stem, [".d.ts"])], tree)?.path;
}

function asFolder(folder: string, suffixes: readonly string[], tree: SourceTree): string | undefined {
  if (!tree.hasFolder(folder)) return undefined;
  const entries = entryPointsOf(folder, tree).flatMap((entry) => [...sourcesFirst(folder, entry, tree)]);
  for (const entry of [...entries, joinPath(folder, "index")]) {
    const path = asFile(entry, suffixes, tree) ?? asFile(joinPath(entry, "index"), suffixes, tree);
    if (path !== undefined) return path;
  }
  return undefined;
}
