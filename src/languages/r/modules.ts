// The files in a package's `R/` share their names, as do a test folder's helpers. A script sees what it sources.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { nearestPath } from "../shared/nearest.ts";
import { foldersAbove, joinPath } from "../support.ts";

const DESCRIPTION = "DESCRIPTION";
const SHARED_FILE = /(?:^|\/)(?:R\/|testthat\/(?:helper|setup))[^/]*$/;

export function namespaceOf(path: string): string | undefined {
  return SHARED_FILE.test(path) ? namespaceAt(folderOf(path)).namespace : undefined;
}

export const rModules: ModuleRules = {
  locate(specifier, from, tree) {
    if (/\.r$/i.test(specifier)) {
      // The path starts at the working folder, which is the script's own or one above it.
      const paths = foldersAbove(from.path).map((folder) => joinPath(folder, specifier));
      const path = paths.find((each) => tree.has(each));
      return path === undefined ? undefined : { path };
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

/** Without dots, which would nest one folder's namespace in another's. */
function namespaceAt(folder: string): { readonly namespace: string } {
  return { namespace: `/${folder.replaceAll(".", "\0")}` };
}

function packagesByName(files: readonly { path: string; text: string }[]): Map<string, string[]> {
  const packages = new Map<string, string[]>();
  for (const { path, text } of files) {
    const name = /^Package:[ \t]*(\S+)/m.exec(text)?.[1];
    if (name) packages.set(name, [...(packages.get(name) ?? []), path]);
  }
  return packages;
}
