// The namespaces that a whole project imports: `global using`, and `<Using>` in its build files.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { fileNameOf } from "../../text/paths.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const USING_FILES = [
  "GlobalUsings.cs",
  "GlobalUsing.cs",
  "Usings.cs",
  "Imports.cs",
  "Globals.cs",
  "Properties/GlobalUsings.cs",
];
const GLOBAL_USING =
  /^[ \t]*global[ \t]+using[ \t]+(?:global::)?([\w.]+)[ \t]*;|<Using[ \t]+Include="([\w.]+)"[ \t]*\/>/gm;

export const csharpModules: ModuleRules = {
  locate: (specifier) => (specifier === "" ? { namespace: "" } : undefined),
  implicitWildcards: (from, tree) => projectUsings(from.path, tree).map((namespace) => ({ namespace })),
};

export function projectUsings(path: string, tree: SourceTree): string[] {
  const paths: string[] = [];
  let isInProject = true;
  for (const folder of foldersAbove(path)) {
    const project = `${fileNameOf(folder)}.csproj`;
    const names = isInProject ? [project, ...USING_FILES, "Directory.Build.props"] : ["Directory.Build.props"];
    paths.push(...names.map((name) => joinPath(folder, name)));
    isInProject &&= !tree.has(joinPath(folder, project));
  }
  return [...new Set(paths.flatMap((each) => (tree.has(each) && tree.read(each, globalUsingsIn)) || []))];
}

function globalUsingsIn(text: string): string[] {
  return Array.from(text.matchAll(GLOBAL_USING), (found) => (found[1] ?? found[2]) as string);
}
