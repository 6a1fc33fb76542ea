// A file is part of the module that includes it, which is found by following `include` from a package's entry files.

import type { ModulePlace, ModuleRules, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { foldersAbove, joinPath, nearestPath } from "../shared/paths.ts";

const PROJECT = "Project.toml";
const STRUCTURE = /^([ \t]*)(?:(?:bare)?module[ \t]+(\w+)|end[ \t]*#[ \t]*module\b|include\("([^"$\n]+)"\))/gm;
const MAX_INCLUDE_DEPTH = 20;

export const juliaModules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier.startsWith("/")) {
      return firstFile([joinPath(folderOf(from.path), specifier)], tree);
    }
    if (specifier.startsWith(".")) {
      let place = moduleAround(from, tree);
      for (let up = 1; up < specifier.length; up++) {
        place = moduleAround({ path: place.path, inline: place.inline.slice(0, -1) }, tree);
      }
      return place;
    }
    const entries = tree.named(`${specifier}.jl`).filter((path) => isEntry(path, specifier, tree));
    const path = nearestPath(entries, from.path);
    return path === undefined ? undefined : { path, inline: [specifier] };
  },

  submodule: ownModule,
  ambient: ownModule,

  pastedInto: (from, tree) => includerOf(from.path, tree),
};

/** A module knows itself by its name. */
function ownModule(name: string, place: ModulePlace): ModulePlace | undefined {
  return place.inline.at(-1) === name ? place : undefined;
}

function isEntry(path: string, name: string, tree: SourceTree): boolean {
  const folder = folderOf(path);
  if (fileNameOf(folder) !== "src" || fileNameOf(path) !== `${name}.jl`) return false;
  return (tree.read(joinPath(folderOf(folder), PROJECT), packageName) ?? name) === name;
}

/** The nearest declared module, else the outermost file. */
function moduleAround(start: ModulePlace, tree: SourceTree): ModulePlace {
  let place = start;
  for (let depth = 0; place.inline.length === 0 && depth < MAX_INCLUDE_DEPTH; depth++) {
    const includer = includerOf(place.path, tree);
    if (!includer) break;
    place = includer;
  }
  return place;
}

function includerOf(path: string, tree: SourceTree): ModulePlace | undefined {
  const root = foldersAbove(path).find((folder) => tree.read(joinPath(folder, PROJECT), packageName));
  if (root === undefined) return undefined;
  const name = tree.read(joinPath(root, PROJECT), packageName);
  const files = new Set([joinPath(root, "src", `${name}.jl`), joinPath(root, "test/runtests.jl")]);
  if (files.has(path)) return undefined;
  for (const file of files) {
    for (const { specifier, inline } of tree.read(file, includesIn) ?? []) {
      const included = joinPath(folderOf(file), specifier);
      if (included === path) return { path: file, inline };
      files.add(included);
    }
  }
  return undefined;
}

function packageName(text: string): string | undefined {
  return /^name[ \t]*=[ \t]*"(\w+)"/m.exec(text)?.[1];
}

/** A file's first module lasts to its end; a later one holds what is indented under it. */
function includesIn(text: string): { specifier: string; inline: string[] }[] {
  const includes: { specifier: string; inline: string[] }[] = [];
  const open: { name: string; indent: number }[] = [];
  for (const [, space = "", name, specifier] of text.matchAll(STRUCTURE)) {
    if (!name && !specifier) {
      open.pop();
      continue;
    }
    while (open.length > 1 && (open.at(-1)?.indent ?? 0) >= space.length) open.pop();
    if (name && open.length < MAX_INCLUDE_DEPTH) open.push({ name, indent: space.length });
    else if (specifier) includes.push({ specifier, inline: open.map((each) => each.name) });
  }
  return includes;
}
