// What a Razor file sees without saying so: its code-behind, its folder's imports, and the views that it names.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { inSameProject, projectUsings } from "../csharp/projects.ts";
import { fileTarget } from "../shared/files.ts";
import { groupsIn } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

export const CODE_BEHIND = ":behind";
export const VIEW = "view:";

const USING = /^[ \t]*@(?:using|namespace)[ \t]+([\w.]+)[ \t;]*\r?$/gm;
const CONVENTIONAL_FOLDER = /^(?:Areas|Components|Features|Layouts?|Pages|Shared|Views)$/;
const VIEW_FOLDERS = ["", "Shared", "Pages/Shared", "Views/Shared"];

export const razorModules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier === "") return { namespace: "" };
    const paths = specifier === CODE_BEHIND ? [`${from.path}.cs`] : viewsNamed(specifier.slice(VIEW.length), from.path);
    return fileTarget(paths.find((each) => each !== from.path && tree.has(each)));
  },

  sharingImports: inSameProject,

  implicitWildcards(from, tree) {
    const imports = from.path.endsWith(".razor") ? "_Imports.razor" : "_ViewImports.cshtml";
    const files = [from.path, ...foldersAbove(from.path).map((folder) => joinPath(folder, imports))];
    const usings = [...files.flatMap((file) => tree.read(file, usingsIn) ?? []), ...projectUsings(from.path, tree)];
    const namespaces = new Set([...usings, ...inProject(from.path, usings, tree)]);
    return Array.from(namespaces, (namespace) => ({ namespace }));
  },
};

/** A component's namespace is its project's name and its folders. The path alone only suggests where the project starts. */
export function namespaceByPath(path: string): string {
  const folders = folderOf(path).split("/").filter(Boolean);
  const conventional = folders.findIndex((folder) => CONVENTIONAL_FOLDER.test(folder));
  return folders.slice(Math.max(0, (conventional < 0 ? folders.length : conventional) - 1)).join(".");
}

/** The file's true namespaces, and the names that `namespaceByPath` gives to the folders that it imports. */
function inProject(path: string, usings: readonly string[], tree: SourceTree): string[] {
  const heads = usings.flatMap((using) =>
    using
      .split(".")
      .slice(0, 3)
      .map((_, at, names) => names.slice(0, at + 1).join(".")),
  );
  for (const folder of foldersAbove(path)) {
    const names = folder === "" ? heads : [fileNameOf(folder)];
    const name = names.find((each) => tree.has(joinPath(folder, `${each}.csproj`)));
    if (!name) continue;
    const root = tree.read(joinPath(folder, `${name}.csproj`), rootNamespaceIn) ?? name;
    const own = foldersAbove(path.slice(folder ? folder.length + 1 : 0)).map((inner) =>
      inner ? `${root}.${inner.replaceAll("/", ".")}` : root,
    );
    const folders = [...usings, ...own]
      .filter((using) => `${using}.`.startsWith(`${root}.`))
      .map((using) => joinPath(folder, using.slice(root.length).replaceAll(".", "/")));
    return [...own, ...folders.map((each) => namespaceByPath(`${each}/`))];
  }
  return [];
}

function viewsNamed(name: string, from: string): string[] {
  const file = `${name.replace(/^~?\/|\.cshtml$/g, "")}.cshtml`;
  return foldersAbove(from).flatMap((folder) => VIEW_FOLDERS.map((shared) => joinPath(folder, shared, file)));
}

function usingsIn(text: string): string[] {
  return groupsIn(text, USING);
}

function rootNamespaceIn(text: string): string | undefined {
  return /<RootNamespace>([\w.]+)</.exec(text)?.[1];
}
