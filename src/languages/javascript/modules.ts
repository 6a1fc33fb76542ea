// Finds the file behind an import as Node.js, TypeScript and bundlers do.

import type { ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile, folderWith } from "../shared/files.ts";
import { joinPath } from "../shared/paths.ts";
import { entryPointsOf, packagePaths } from "./packages.ts";
import { mappedPaths } from "./tsconfig.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".vue", ".svelte", ".ets"];
const NUXT_CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"];
const AUTO_IMPORTED = ["composables", "utils", "app/composables", "app/utils", "shared/utils"];
/** An import names the compiled file, where the repository holds its source. */
const SOURCES_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};

export function locateModule(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  // Bundlers take options after a question mark.
  const name = specifier.replace(/\?.*/, "");
  for (const candidate of candidatesFor(name, from.path, tree)) {
    const path = (name.endsWith("/") ? undefined : asFile(candidate, tree)) ?? asFolder(candidate, tree);
    if (path !== undefined) return { path };
  }
  return undefined;
}

/** The modules whose exports Nuxt imports into every file of an application. */
export function autoImports(from: ModulePlace, tree: SourceTree): ModuleTarget[] {
  const home = packageAround(from.path, tree);
  if (!nuxtConfigIn(home, tree) || from.path.startsWith(`${joinPath(home, "server")}/`)) return [];
  return AUTO_IMPORTED.flatMap((folder) => tree.filesIn(joinPath(home, folder)))
    .filter((path) => /\.m?[jt]s$/.test(path) && path !== from.path)
    .map((path) => ({ path }));
}

function* candidatesFor(name: string, from: string, tree: SourceTree): Generator<string> {
  if (/^\.\.?(\/|$)/.test(name)) yield joinPath(folderOf(from), name);
  else if (!name.startsWith("node:")) {
    yield* mappedPaths(name, from, tree);
    yield* packagePaths(name, from, tree);
    yield* conventionalPaths(name, from, tree);
  }
}

/** Frameworks and bundlers define these aliases in code, or in a generated tsconfig that is not committed. */
function conventionalPaths(name: string, from: string, tree: SourceTree): string[] {
  const [, alias, rest = ""] = /^(\$lib|@@?|~~?)(?:\/(.*))?$/.exec(name) ?? [];
  if (!alias) return [];
  const home = packageAround(from, tree);
  if (alias === "$lib") return [joinPath(home, "src/lib", rest)];
  if (alias.length === 2) return [joinPath(home, rest)];
  return (nuxtConfigIn(home, tree) ? ["src", "app", ""] : ["src"]).map((folder) => joinPath(home, folder, rest));
}

export function packageAround(path: string, tree: SourceTree): string {
  return folderWith("package.json", path, tree) ?? "";
}

export function nuxtConfigIn(folder: string, tree: SourceTree): string | undefined {
  return NUXT_CONFIGS.map((name) => joinPath(folder, name)).find((path) => tree.has(path));
}

function asFile(path: string, tree: SourceTree): string | undefined {
  const extension = /\.[cm]?jsx?$/.exec(path)?.[0] ?? "";
  const stem = path.slice(0, path.length - extension.length);
  const sources = (SOURCES_OF[extension] ?? []).map((each) => stem + each);
  const written = /\.[^./]+$/.test(path) ? [path] : [];
  return firstFile([...sources, ...written, ...EXTENSIONS.map((each) => path + each), `${stem}.d.ts`], tree)?.path;
}

function asFolder(folder: string, tree: SourceTree): string | undefined {
  if (!tree.hasFolder(folder)) return undefined;
  for (const entry of [...entryPointsOf(folder, tree), joinPath(folder, "index")]) {
    const path = asFile(entry, tree) ?? asFile(joinPath(entry, "index"), tree);
    if (path !== undefined) return path;
  }
  return undefined;
}
