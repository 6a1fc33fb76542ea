// Finds the file behind an ArkTS import, which may name a module of the project through oh-package.json5.

import type { ModulePlace, ModuleTarget, SourceTree } from "../../model/language.ts";
import { locateModule } from "../javascript/modules/locate.ts";
import { parsedOrEmpty, stringsOf, tableOf } from "../shared/manifests.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const MANIFEST = "oh-package.json5";
const LOCAL_PATH = /^(?:file:|(?=\.))(.+)/;

export function locateArkModule(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined {
  if (specifier.startsWith(".")) return locateModule(specifier, from, tree);
  const [, name = "", inside] = /^((?:@[^/]+\/)?[^/]+)(?:\/(.+))?/.exec(specifier) ?? [];
  for (const folder of foldersAbove(from.path)) {
    const dependencies = tableOf(tree.read(joinPath(folder, MANIFEST), parseManifest)?.dependencies);
    const [version] = stringsOf(dependencies[name]);
    if (version === undefined) continue;
    const local = LOCAL_PATH.exec(version)?.[1];
    if (local === undefined) return undefined;
    const path = joinPath(folder, local, MANIFEST);
    const entry = inside ?? (stringsOf(tree.read(path, parseManifest)?.main)[0] || "Index");
    return locateModule(`./${entry}`, { path, inline: [] }, tree);
  }
  return undefined;
}

function parseManifest(text: string): Record<string, unknown> {
  return parsedOrEmpty(Bun.JSON5.parse, text);
}
