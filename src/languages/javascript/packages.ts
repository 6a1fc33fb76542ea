// The repository's own packages: workspaces, their `exports` and `imports`, and the sources behind built files.

import type { SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { foldersAbove, joinPath, jsonOrEmpty, parsedOrEmpty, stringsOf, tableOf } from "../support.ts";

type Manifests = readonly { path: string; text: string }[];

const BUILD_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out|esm|cjs)\/(?:(?:esm|cjs|es|types|src)\/)?/;
const BUILT_ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;
const LOCAL_VERSION = /^(?:file|link|portal):(.*)/;

/** Where a bare specifier may lead, most likely first. */
export function* packagePaths(specifier: string, from: string, tree: SourceTree): Generator<string> {
  const home = foldersAbove(from).find((folder) => tree.has(joinPath(folder, "package.json")));
  const own = home === undefined ? {} : manifestIn(home, tree);
  if (specifier.startsWith("#")) {
    yield* subpathTargets(home ?? "", tableOf(own.imports), specifier);
    return;
  }
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const version = stringsOf({ ...tableOf(own.devDependencies), ...tableOf(own.dependencies) }[name])[0];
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
  for (const key of Object.keys(entries).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [prefix = "", suffix] = key.split("*");
    if (suffix !== undefined && name.length >= key.length - 1 && name.startsWith(prefix) && name.endsWith(suffix)) {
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
  const { foldersByName, globs } = tree.summarise("package.json", summarisePackages);
  const folders = foldersByName.get(name);
  if (!folders) return undefined;
  const members = [
    ...globs,
    ...tree.summarise("pnpm-workspace.yaml", listedPackages),
    ...tree.summarise("lerna.json", listedPackages),
  ];
  const isMember = (folder: string): boolean => members.some((glob) => glob.match(folder));
  // Examples and tests import the root package by its name.
  return folders.find(isMember) ?? folders.find((folder) => folder === "");
}

function summarisePackages(files: Manifests): { foldersByName: Map<string, string[]>; globs: Bun.Glob[] } {
  const foldersByName = new Map<string, string[]>();
  const globs: Bun.Glob[] = [];
  for (const { path, text } of files) {
    const { name, workspaces } = jsonOrEmpty(text);
    if (typeof name === "string") foldersByName.set(name, [...(foldersByName.get(name) ?? []), folderOf(path)]);
    globs.push(...globsOf(path, tableOf(workspaces).packages ?? workspaces));
  }
  return { foldersByName, globs };
}

/** JSON is YAML too. */
function listedPackages(files: Manifests): Bun.Glob[] {
  return files.flatMap(({ path, text }) => globsOf(path, parsedOrEmpty(Bun.YAML.parse, text).packages));
}

function globsOf(manifest: string, patterns: unknown): Bun.Glob[] {
  const included = stringsOf(patterns).filter((pattern) => !pattern.startsWith("!"));
  return included.map((pattern) => new Bun.Glob(joinPath(folderOf(manifest), pattern)));
}

function manifestIn(folder: string, tree: SourceTree): Record<string, unknown> {
  return tree.read(joinPath(folder, "package.json"), jsonOrEmpty) ?? {};
}
