// Finds the file behind a `require`: a dotted name, a relative path, or a place in Roblox's tree of instances.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { folderOf, foldersAbove, joinPath, parsedOrEmpty, tableOf } from "../support.ts";

const ENDINGS = [".lua", ".luau", "/init.lua", "/init.luau"];
const SOURCE_FOLDERS = ["lua", "", "src", "lib"];
const INITIALISER = /(?:^|\/)init(?:\.\w+)?\.luau?$/;

export const luaModules: ModuleRules = {
  locate(specifier, from, tree) {
    const paths = candidates(specifier, from.path, tree).flatMap((stem) => [...ENDINGS, ""].map((end) => stem + end));
    const path = paths.find((each) => each !== from.path && /\.luau?$/.test(each) && tree.has(each));
    return path === undefined ? undefined : { path };
  },
};

/** The paths, without their endings, that a specifier may mean. */
function candidates(specifier: string, from: string, tree: SourceTree): string[] {
  const [head = "", ...steps] = specifier.split("/");
  // An `init` file stands for its folder.
  const own = INITIALISER.test(from) ? folderOf(from) : from.replace(/\.[^/]*$/, "");
  if (head === ":script" || head === "@self")
    return [joinPath(own, ...steps.map((step) => (step === "Parent" ? ".." : step)))];
  if (head === ":game") return inGame(steps, tree);
  if (head.startsWith("@")) return aliased(head.slice(1), steps, from, tree);
  if (head.startsWith(".")) return [joinPath(own, "..", specifier), joinPath(folderOf(from), specifier)];
  const path = specifier.replaceAll(".", "/");
  const roots = foldersAbove(from).flatMap((folder) => SOURCE_FOLDERS.map((source) => joinPath(folder, source)));
  // Below `lua/`, as in an editor's plug-in, a folder is part of the module's name and not a place to search.
  const base = /^(?:.*\/)?lua\//.exec(from)?.[0];
  return roots.filter((root) => !base || !root.startsWith(base)).map((root) => joinPath(root, path));
}

/** Follows the tree of a Rojo project as far as it goes. */
function inGame(steps: readonly string[], tree: SourceTree): string[] {
  let node = tableOf(tree.read("default.project.json", parseJson)?.tree);
  let found: string[] = [];
  for (const [at, step] of steps.entries()) {
    node = tableOf(node[step]);
    if (typeof node.$path === "string") found = [joinPath(node.$path, ...steps.slice(at + 1))];
  }
  return found;
}

function aliased(alias: string, steps: readonly string[], from: string, tree: SourceTree): string[] {
  return foldersAbove(from).flatMap((folder) => {
    const target = tableOf(tree.read(joinPath(folder, ".luaurc"), parseJson)?.aliases)[alias];
    return typeof target === "string" ? [joinPath(folder, target, ...steps)] : [];
  });
}

function parseJson(text: string): Record<string, unknown> {
  return parsedOrEmpty(Bun.JSONC.parse, text);
}
