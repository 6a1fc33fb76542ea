// The files in a package's `R/` share their names, as do a test folder's helpers. A script sees what it sources.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { type Manifest, pathsByName } from "../shared/manifests.ts";
import { folderNamespace, foldersAbove, joinPath, nearestPath } from "../shared/paths.ts";

const DESCRIPTION = "DESCRIPTION";
const SHARED_FILE = /(?:^|\/)(?:R\/|testthat\/(?:helper|setup))[^/]*$/;

export function namespaceOf(path: string): string | undefined {
  return SHARED_FILE.test(path) ? folderNamespace(folderOf(path)) : undefined;
}

export const rModules: ModuleRules = {
  locate(specifier, from, tree) {
    if (/\.r$/i.test(specifier)) {
      // The path starts at the working folder, which is the script's own or one above it.
      const paths = foldersAbove(from.path).map((folder) => joinPath(folder, specifier));
      return firstFile(paths, tree);
    }
    const description = nearestPath(tree.summarise(DESCRIPTION, packagesByName).get(specifier) ?? [], from.path);
    return description === undefined ? undefined : namespaceAt(joinPath(folderOf(description), "R"));
  },

  implicitWildcards: (from, tree) => surroundings(from.path, tree),
};

/** Tests run inside their package, and a Shiny application loads the `R/` beside it. */
function surroundings(path: string, tree: SourceTree): ModuleTarget[] {
  const root = /^(.*\/|)(?:(?:tests|inst\/unitTests|inst\/tinytest)\/.*|(?:app|server|ui|global)\.R)$/.exec(path)?.[1];
  const folders = root === undefined ? [] : [joinPath(root, "R"), joinPath(root, "tests/testthat")];
  return folders.filter((folder) => tree.hasFolder(folder)).map(namespaceAt);
}

function namespaceAt(folder: string): ModuleTarget {
  return { namespace: folderNamespace(folder) };
}

function packagesByName(descriptions: readonly Manifest[]): Map<string | undefined, string[]> {
  return pathsByName(descriptions, /^Package:[ \t]*(\S+)/m);
}
