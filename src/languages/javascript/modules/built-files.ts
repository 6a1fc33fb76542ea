// Finds the source of a built file, which is usually not in the repository itself.

import type { SourceTree } from "../../../model/language.ts";
import { isInFolder, joinPath } from "../../shared/paths.ts";
import { type CompilerOptions, compilerOptionsOf } from "./tsconfig.ts";

const BUILD_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out|esm|cjs)\/(?:(?:esm|cjs|es|types|src)\/)?/;
const BUILT_ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;

/** Where a path in a package may lead, its source first: by `outDir` and `declarationDir`, else by the usual names. */
export function* sourcesFirst(folder: string, target: string, tree: SourceTree): Generator<string> {
  const path = joinPath(folder, target);
  yield* compiledFrom(path, folder, tree);
  if (BUILD_FOLDER.test(target)) {
    const stem = target.replace(BUILD_FOLDER, "").replace(BUILT_ENDING, "");
    yield* [joinPath(folder, "src", stem), path, joinPath(folder, stem)];
  } else yield path;
}

/** The sources from which a tsconfig of the package in `folder` would make this file. */
export function* compiledFrom(path: string, folder: string, tree: SourceTree): Generator<string> {
  for (const config of tree.filesWithPart(folder, "tsconfig")) {
    if (!config.endsWith(".json")) continue;
    const options = tree.remember(compilerOptionsOf, config);
    for (const output of [options.outDir, options.declarationDir]) {
      if (output === undefined || output === folder || !isInFolder(`${path}/`, output)) continue;
      const stem = path.slice(output.length).replace(BUILT_ENDING, "");
      for (const root of sourceRootsOf(options)) yield joinPath(root, stem);
    }
  }
}

/** Without `rootDir` it is the folder that all inputs share, or the config's own. */
function sourceRootsOf({ rootDir, include, configDir }: CompilerOptions): string[] {
  if (rootDir !== undefined) return [rootDir];
  const folders = new Set(include?.map((pattern) => pattern.replace(/(?:^|\/)[^/]*[*?].*/, "")));
  return [...(folders.size === 1 ? folders : []), configDir];
}
