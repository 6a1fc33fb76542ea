// Where Dart's URIs lead: beside the file, or into the `lib` of the package whose pubspec.yaml has that name.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { fileTarget } from "../shared/files.ts";
import { type Manifest, pathsByName } from "../shared/manifests.ts";
import { foldersAbove, isInFolder, joinPath } from "../shared/paths.ts";

const PART_OF = /^part of (?:['"]([^'"\n]+)['"]|([\w.]+));/m;
const IMPORT = /^import ['"]([^'"\n]+)['"](\s+(?:deferred\s+)?as\s)?/gm;

export const dartModules: ModuleRules = {
  locate(specifier, from, tree) {
    return fileTarget(pathOf(specifier, from.path, tree));
  },

  /** A part sees all that its library declares and imports. */
  implicitWildcards(from, tree) {
    const library = libraryOf(from.path, tree);
    if (library === undefined) return [];
    const imported = (tree.read(library, unprefixedImports) ?? []).flatMap((uri) => pathOf(uri, library, tree) ?? []);
    return [library, ...imported].map((path) => ({ path }));
  },
};

function pathOf(uri: string, from: string, tree: SourceTree): string | undefined {
  const [, name, inside = ""] = /^package:([^/]+)\/(.+)/.exec(uri) ?? [];
  const root = name === undefined ? undefined : rootOf(name, from, tree);
  if (uri.includes(":") && root === undefined) return undefined;
  const path = root === undefined ? joinPath(folderOf(from), uri) : joinPath(root, "lib", inside);
  return tree.has(path) ? path : undefined;
}

/** Of several packages with one name, only the one around the file is sure to be meant. */
function rootOf(name: string, from: string, tree: SourceTree): string | undefined {
  const roots = (tree.summarise("pubspec.yaml", pubspecsByName).get(name) ?? []).map(folderOf);
  return roots.length === 1 ? roots[0] : foldersAbove(from).find((folder) => roots.includes(folder));
}

function pubspecsByName(pubspecs: readonly Manifest[]): Map<string | undefined, string[]> {
  return pathsByName(pubspecs, /^name:[ \t]*['"]?(\w+)/m);
}

function libraryOf(path: string, tree: SourceTree): string | undefined {
  const [, uri, name] = tree.read(path, partOf) ?? [];
  if (uri) return pathOf(uri, path, tree);
  // A library that is given by its name is looked for in a file of that name, in a folder around the part.
  const files = name ? tree.named(`${name.slice(name.lastIndexOf(".") + 1)}.dart`) : [];
  return files.findLast((file) => file !== path && isInFolder(path, folderOf(file)));
}

function partOf(text: string): (string | undefined)[] {
  return [...(PART_OF.exec(text) ?? [])];
}

function unprefixedImports(text: string): string[] {
  return Array.from(text.matchAll(IMPORT)).flatMap(([, uri = "", prefix]) => (prefix ? [] : uri));
}
