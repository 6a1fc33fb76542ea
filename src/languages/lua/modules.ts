// Finds the file behind a `require`: a dotted name, a relative path, or a place in Roblox's tree of instances.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { fileTarget } from "../shared/files.ts";
import { jsonOrEmpty, tableOf } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const ENDINGS = [".lua", ".luau", "/init.lua", "/init.luau"];
const SOURCE_FOLDERS = ["lua", "", "src", "lib"];
const INITIALISER = /(?:^|\/)init(?:\.\w+)?\.luau?$/;

export const luaModules: ModuleRules = {
  locate(specifier, from, tree) {
    const paths = candidates(specifier, from.path, tree).flatMap((stem) => [...ENDINGS, ""].map((end) => stem + end));
    return fileTarget(paths.find((each) => each !== from.path && /\.luau?$/.test(each) && tree.has(each)));
  },
};

/** The paths, without their endings, that a specifier may mean. */
function candidates(specifier: string, from: string, tree: SourceTree): string[] {
  const [head = "", ...steps] = specifier.split("/");
  // An `init` file stands for its folder.
  const own = INITIALISER.test(from) ? folderOf(from) : from.replace(/\.[^/]*$/, "");
  if (head === ":script" || head === "@self")
    return [joinPath(own, ...steps.map((step) => (step === "Parent" ? ".." : step)))];
  if (head === ":game") return foldersAbove(from).flatMap((folder) => inProject(folder, steps, tree));
  if (head.startsWith("@")) return aliased(head.slice(1), steps, from, tree);
  if (head.startsWith(".")) return [joinPath(own, "..", specifier), joinPath(folderOf(from), specifier)];
  const path = specifier.replaceAll(".", "/");
  const roots = foldersAbove(from).flatMap((folder) => SOURCE_FOLDERS.map((source) => joinPath(folder, source)));
  // Below `lua/`, as in an editor's plug-in, a folder is part of the module's name and not a place to search.
  const base = /^(?:.*\/)?lua\//.exec(from)?.[0];
  return roots.filter((root) => !base || !root.startsWith(base)).map((root) => joinPath(root, path));
}

/** Follows the tree of a folder's Rojo project as far as it goes. A library's tree starts at the step of its name. */
function inProject(folder: string, steps: readonly string[], tree: SourceTree): string[] {
  const project = tree.read(joinPath(folder, "default.project.json"), jsonOrEmpty);
  let node = tableOf(project?.tree);
  const rest = steps.slice(node.$path ? steps.indexOf(String(project?.name)) + 1 : 0);
  if (node.$path && rest.length === steps.length) return [];
  let found: string[] = [];
  for (let at = 0; at <= rest.length; node = tableOf(node[rest[at++] ?? ""])) {
    if (typeof node.$path === "string") found = [joinPath(folder, node.$path, ...rest.slice(at))];
  }
  return found;
}

function aliased(alias: string, steps: readonly string[], from: string, tree: SourceTree): string[] {
  return foldersAbove(from).flatMap((folder) => {
    const target = tableOf(tree.read(joinPath(folder, ".luaurc"), jsonOrEmpty)?.aliases)[alias];
    return typeof target === "string" ? [joinPath(folder, target, ...steps)] : [];
  });
}
