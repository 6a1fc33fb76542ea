// The repository's own packages: workspaces, their `exports` and `imports`, and the sources behind built files.

import type { SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { folderWith } from "../shared/files.ts";
import { jsonOrEmpty, type Manifest, parsedOrEmpty, stringsOf, tableOf } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

/** The patterns of workspaces, by the folder that stands before their first wildcard. */
type Globs = ReadonlyMap<string, readonly { readonly glob: Bun.Glob }[]>;

const FROM_WILDCARD = /(?:^|\/)[^/]*[*?[{\\].*/;
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out|esm|cjs)\/(?:(?:esm|cjs|es|types|src)\/)?/;
const BUILT_ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;
const LOCAL_VERSION = /^(?:file|link|portal):(.*)/;

/** Where a bare specifier may lead, most likely first. */
export function* packagePaths(specifier: string, from: string, tree: SourceTree): Generator<string> {
  const home = folderWith("package.json", from, tree);
  const own = home === undefined ? {} : manifestIn(home, tree);
  if (specifier.startsWith("#")) {
    yield* subpathTargets(home ?? "", tableOf(own.imports), specifier);
    return;
  }
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const version = stringsOf([tableOf(own.dependencies)[name], tableOf(own.devDependencies)[name]])[0];
  const linked = LOCAL_VERSION.exec(version ?? "")?.[1];
  const folder =
    linked !== undefined ? joinPath(home ?? "", linked) : own.name === name ? home : workspaceNamed(name, tree);
  if (folder === undefined) return;
  const subpath = `.${specifier.slice(name.length)}`;
  const { exports } = manifestIn(folder, tree);
  const isMap = Object.keys(tableOf(exports)).some((key) => key.startsWith("."));
  yield* subpathTargets(folder, isMap ? tableOf(exports) : { ".": exports }, subpath);
  yield joinPath(folder, subpath);
  yield joinPath(folder, "src", subpath);
}

/** The files that a folder's package.json names as its entry. */
export function entryPointsOf(folder: string, tree: SourceTree): string[] {
  const manifest = manifestIn(folder, tree);
  return ["source", "module", "main", "types"]
    .flatMap((key) => stringsOf(manifest[key]))
    .flatMap((entry) => withSources(folder, entry));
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

function subpathTargets(folder: string, entries: Record<string, unknown>, subpath: string): string[] {
  const match = matchPattern(entries, subpath);
  const targets = leavesOf(match?.target, 0).map((target) => target.replaceAll("*", () => match?.rest ?? ""));
  // Declarations only describe the code.
  const ordered = targets.toSorted((a, b) => Number(/\.d\.[cm]?ts$/.test(a)) - Number(/\.d\.[cm]?ts$/.test(b)));
  return ordered.flatMap((target) => withSources(folder, target));
}

function leavesOf(conditions: unknown, depth: number): string[] {
  if (typeof conditions === "string") return [conditions];
  return conditions && typeof conditions === "object" && depth < 5
    ? Object.values(conditions).flatMap((each) => leavesOf(each, depth + 1))
    : [];
}

/** A built file is usually not in the repository, and its source is. */
function withSources(folder: string, target: string): string[] {
  if (!BUILD_FOLDER.test(target)) return [joinPath(folder, target)];
  const stem = target.replace(BUILD_FOLDER, "").replace(BUILT_ENDING, "");
  return [joinPath(folder, "src", stem), joinPath(folder, target), joinPath(folder, stem)];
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
