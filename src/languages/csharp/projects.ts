// C# projects. Each is an assembly, and two of them may each declare a type of the same qualified name.

import type { SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { groupsIn } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

/** The project file that compiles a source file. One that is named after its folder is found without listing any. */
export function projectOf(path: string, tree: SourceTree): string | undefined {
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
export function distance(from: string, of: string, tree: SourceTree): number {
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

function referencesIn(text: string): string[] {
  return groupsIn(text, /<ProjectReference\s+Include="([^"<]+)"/g).map((path) => path.replaceAll("\\", "/"));
}
