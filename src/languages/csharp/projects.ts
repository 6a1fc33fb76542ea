// C# projects. Each is an assembly, and two of them may each declare a type of the same qualified name.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { groupsIn } from "../shared/manifests.ts";
import { foldersAbove, isInFolder, joinPath } from "../shared/paths.ts";

export const csharpModules: ModuleRules = {
  locate: (specifier) => (specifier === "" ? { namespace: "" } : undefined),
  implicitWildcards: (from, tree) => projectUsings(from.path, tree).map((namespace) => ({ namespace })),
  sharingImports: inSameProject,
  distance,
  seesAll: true,
};

/** The namespaces that a project imports through `<Using>` in its build files. */
export function projectUsings(path: string, tree: SourceTree): string[] {
  const shared = foldersAbove(path).map((folder) => joinPath(folder, "Directory.Build.props"));
  const files = [projectOf(path, tree) ?? [], shared.filter((file) => tree.has(file))].flat();
  return [...new Set(files.flatMap((file) => tree.read(file, usingsIn) ?? []))];
}

export function inSameProject(from: string, paths: readonly string[], tree: SourceTree): string[] {
  const project = projectOf(from, tree);
  const folder = folderOf(project ?? "");
  return paths.filter((path) => isInFolder(path, folder) && projectOf(path, tree) === project);
}

/** The project file that compiles a source file. One that is named after its folder is found without listing any. */
function projectOf(path: string, tree: SourceTree): string | undefined {
  const folders = foldersAbove(path);
  for (const folder of folders) {
    const project = joinPath(folder, `${fileNameOf(folder)}.csproj`);
    if (tree.has(project)) return project;
  }
  for (const folder of folders) {
    const project = tree.filesIn(folder).find((file) => file.endsWith(".csproj"));
    if (project) return project;
  }
  return undefined;
}

/**
 * A project's own declarations come before those of the projects that it references, and those before all others.
 * The others stay visible, because a project may also link single files, or use its neighbour as a package.
 */
function distance(from: string, of: string, tree: SourceTree): number {
  if (folderOf(from) === folderOf(of)) return 0;
  const [ours, theirs] = [projectOf(from, tree), projectOf(of, tree)];
  if (ours === theirs || ours === undefined || theirs === undefined) return 0;
  const reached = new Set([ours]);
  for (const project of reached) {
    for (const path of tree.read(project, referencesIn) ?? []) reached.add(joinPath(folderOf(project), path));
    if (reached.has(theirs)) return 1;
  }
  return 2;
}

function usingsIn(text: string): string[] {
  return groupsIn(text, /<Using\s+Include="([\w.]+)"\s*\/>/g);
}

function referencesIn(text: string): string[] {
  return groupsIn(text, /<ProjectReference\s+Include="([^"<]+)"/g).map((path) => path.replaceAll("\\", "/"));
}
