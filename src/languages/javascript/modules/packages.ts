// The repository's own packages: workspaces and linked folders, with their `exports` and `imports`.

import type { SourceTree } from "../../../model/language.ts";
import { folderOf } from "../../../text/paths.ts";
import { folderWith } from "../../shared/files.ts";
import { jsonOrEmpty, type Manifest, parsedOrEmpty, stringsOf, tableOf } from "../../shared/manifests.ts";
import { foldersAbove, joinPath } from "../../shared/paths.ts";

/** The patterns of workspaces, by the folder that stands before their first wildcard. */
type Globs = ReadonlyMap<string, readonly { readonly glob: Bun.Glob }[]>;

const FROM_WILDCARD = /(?:^|\/)[^/]*[*?[{\\].*/;
const LOCAL_VERSION = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?\/))(.*)/;
const RENAMED_MEMBER = /^workspace:(@?[^@]+)@/;
const REGISTRY_ALIAS = /^npm:([a-z@][^@]*)/;
const DEPENDENCY_LISTS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

/** What a bare specifier names in a package of the repository. */
export interface PackageTarget {
  readonly folder: string;
  /** What `exports` or `imports` gives for it, most likely first. */
  readonly entries: readonly string[];
  /** What follows the package's name, as `./cart` or `.`. */
  readonly subpath?: string;
}

export function packageTarget(specifier: string, from: string, tree: SourceTree): PackageTarget | undefined {
  if (specifier.startsWith("#")) {
    const folder = packageAround(from, tree);
    const targets = subpathTargets(tableOf(manifestIn(folder, tree).imports), specifier);
    const entries = targets.filter((target) => target.startsWith("."));
    // `"#cart": "@shop/cart"` names another package.
    const other = entries.length === 0 ? targets.find((target) => !target.startsWith("#")) : undefined;
    return other === undefined ? { folder, entries } : packageTarget(other, from, tree);
  }
  const name = packageNameOf(specifier);
  const folder = packageNamed(name, from, tree);
  if (folder === undefined) return undefined;
  const subpath = `.${specifier.slice(name.length)}`;
  const { exports } = manifestIn(folder, tree);
  const isMap = Object.keys(tableOf(exports)).some((key) => key.startsWith("."));
  return { folder, subpath, entries: subpathTargets(isMap ? tableOf(exports) : { ".": exports }, subpath) };
}

export function packageAround(path: string, tree: SourceTree): string {
  return folderWith("package.json", path, tree) ?? "";
}

/** Whether a package.json around the file lists the specifier's package. */
export function isDependency(specifier: string, from: string, tree: SourceTree): boolean {
  return dependencyOn(packageNameOf(specifier), from, tree) !== undefined;
}

/** The files that a folder's package.json names as its entry. */
export function entryPointsOf(folder: string, tree: SourceTree): string[] {
  const manifest = manifestIn(folder, tree);
  return ["source", "module", "main", "types", "typings"].flatMap((key) => stringsOf(manifest[key]));
}

/** The entry whose key is the name, or whose `*` pattern fits it most closely. */
export function matchPattern(
  entries: Record<string, unknown>,
  name: string,
): { target: unknown; rest: string } | undefined {
  if (Object.hasOwn(entries, name)) return { target: entries[name], rest: "" };
  const patterns = Object.keys(entries).filter((key) => key.includes("*"));
  for (const key of patterns.sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [prefix = "", suffix = ""] = key.split("*");
    if (name.length >= key.length - 1 && name.startsWith(prefix) && name.endsWith(suffix)) {
      return { target: entries[key], rest: name.slice(prefix.length, name.length - suffix.length) };
    }
  }
  return undefined;
}

function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

function packageNamed(name: string, from: string, tree: SourceTree): string | undefined {
  const { folder = "", version = "" } = dependencyOn(name, from, tree) ?? {};
  const linked = LOCAL_VERSION.exec(version)?.[1];
  if (linked !== undefined) return joinPath(folder, linked);
  const [own] = tree.remember(packagesAround, folderOf(from));
  if (own?.manifest.name === name) return own.folder;
  // `"cart": "npm:basket@1"` is the registry's `basket`, even where the workspace has a package of either name.
  if ((REGISTRY_ALIAS.exec(version)?.[1] ?? name) !== name) return undefined;
  return workspaceNamed(RENAMED_MEMBER.exec(version)?.[1] ?? name, tree);
}

/** The nearest declaration, since a package also sees what is installed around it. */
function dependencyOn(name: string, from: string, tree: SourceTree): { folder: string; version: string } | undefined {
  for (const { folder, manifest } of tree.remember(packagesAround, folderOf(from))) {
    for (const list of DEPENDENCY_LISTS) {
      const version = tableOf(manifest[list])[name];
      if (typeof version === "string") return { folder, version };
    }
  }
  return undefined;
}

function packagesAround(folder: string, tree: SourceTree): { folder: string; manifest: Record<string, unknown> }[] {
  return foldersAbove(joinPath(folder, "_"))
    .filter((each) => tree.has(joinPath(each, "package.json")))
    .map((each) => ({ folder: each, manifest: manifestIn(each, tree) }));
}

function subpathTargets(entries: Record<string, unknown>, subpath: string): string[] {
  const match = matchPattern(entries, subpath);
  const targets = leavesOf(match?.target, 0).map((target) => target.replaceAll("*", () => match?.rest ?? ""));
  // Declarations only describe the code.
  return targets.toSorted((a, b) => Number(/\.d\.[cm]?ts$/.test(a)) - Number(/\.d\.[cm]?ts$/.test(b)));
}

function leavesOf(conditions: unknown, depth: number): string[] {
  if (typeof conditions === "string") return [conditions];
  return conditions && typeof conditions === "object" && depth < 5
    ? Object.values(conditions).flatMap((each) => leavesOf(each, depth + 1))
    : [];
}

function workspaceNamed(name: string, tree: SourceTree): string | undefined {
  const { packagesByName, globs } = tree.summarise("package.json", summarisePackages);
  const folders = packagesByName.get(name)?.map(({ folder }) => folder);
  if (!folders) return undefined;
  const lists = [globs, ...["pnpm-workspace.yaml", "lerna.json"].map((each) => tree.summarise(each, listedPackages))];
  const isMember = (folder: string): boolean =>
    [folder, ...foldersAbove(folder)].some((base) =>
      lists.some((list) => list.get(base)?.some(({ glob }) => glob.match(folder))),
    );
  // Examples and tests import the root package by its name.
  return folders.find(isMember) ?? folders.find((folder) => folder === "");
}

function summarisePackages(files: readonly Manifest[]): {
  packagesByName: Map<unknown, { folder: string }[]>;
  globs: Globs;
} {
  const packages = files.map(({ path, text }) => {
    const { name, workspaces } = jsonOrEmpty(text);
    return { folder: folderOf(path), name, patterns: tableOf(workspaces).packages ?? workspaces };
  });
  return { packagesByName: Map.groupBy(packages, ({ name }) => name), globs: globsOf(packages) };
}

/** JSON is YAML too. */
function listedPackages(files: readonly Manifest[]): Globs {
  return globsOf(
    files.map(({ path, text }) => ({ folder: folderOf(path), patterns: parsedOrEmpty(Bun.YAML.parse, text).packages })),
  );
}

function globsOf(workspaces: readonly { folder: string; patterns: unknown }[]): Globs {
  const globs = workspaces.flatMap(({ folder, patterns }) =>
    stringsOf(patterns)
      .filter((pattern) => !pattern.startsWith("!"))
      .map((pattern) => joinPath(folder, pattern))
      .map((path) => ({ base: path.replace(FROM_WILDCARD, ""), glob: new Bun.Glob(path) })),
  );
  return Map.groupBy(globs, ({ base }) => base);
}

function manifestIn(folder: string, tree: SourceTree): Record<string, unknown> {
  return tree.read(joinPath(folder, "package.json"), jsonOrEmpty) ?? {};
}
