// Visual Basic's namespaces. A project puts its own name before those that its files declare, and here it is taken off.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { groupsIn } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

export const modules: ModuleRules = {
  locate: (specifier, _from, tree) => namespaceNamed(specifier, tree),
  ambient: (name, _from, tree) => (name === "global" || isProject(name, tree) ? { namespace: "" } : undefined),
  implicitWildcards(from, tree) {
    const folder = projectOf(from.path, tree);
    const imports = folder === undefined ? [] : (tree.read(projectFile(folder), importsIn) ?? []);
    return imports.map((name) => namespaceNamed(name, tree));
  },
  distance(from, of, tree) {
    const [own, other] = [projectOf(from, tree), projectOf(of, tree)];
    if (own === other) return 0;
    return own === undefined || other === undefined || mayReference(own, other, tree) ? 1 : Number.POSITIVE_INFINITY;
  },
};

function namespaceNamed(specifier: string, tree: SourceTree): ModuleTarget {
  const names = specifier
    .toLowerCase()
    .replace(/^global\./, "")
    .split(".");
  const root = names.findLastIndex((_, at) => isProject(names.slice(0, at + 1).join("."), tree));
  return { namespace: names.slice(root + 1).join(".") };
}

function isProject(name: string, tree: SourceTree): boolean {
  return tree.named(`${name}.vbproj`).length > 0;
}

function projectOf(path: string, tree: SourceTree): string | undefined {
  return foldersAbove(path).find(
    (folder) => tree.has(projectFile(folder)) || tree.hasFolder(joinPath(folder, "My Project")),
  );
}

/** Whether one project leads to another by its references, or to a project whose references are unknown. */
function mayReference(from: string, target: string, tree: SourceTree): boolean {
  const reached = new Set([from]);
  for (const folder of reached) {
    const references = tree.read(projectFile(folder), referencesIn);
    if (folder === target || !references) return true;
    for (const path of references) reached.add(folderOf(joinPath(folder, path)));
  }
  return false;
}

function referencesIn(text: string): string[] {
  return groupsIn(text, /<ProjectReference Include="([^"<]+\.vbproj)"/g).map((path) => path.replaceAll("\\", "/"));
}

function projectFile(folder: string): string {
  return joinPath(folder, `${fileNameOf(folder)}.vbproj`);
}

function importsIn(text: string): string[] {
  return groupsIn(text, /<Import Include="([\w.]+)"/g);
}
