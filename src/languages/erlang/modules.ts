// Finds a module by its file's name, and a header where the compiler would look for it.

import type { ModuleRules, ModuleTarget, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { filesEndingIn, fileTarget } from "../shared/files.ts";
import { foldersAbove, joinPath, nearestPath } from "../shared/paths.ts";

const HEADER_FOLDERS = ["", "include", "src"];

export const erlangModules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier === "?MODULE") return from;
    if (!specifier.includes(".")) return erlangModule(specifier, from.path, tree);
    return fileTarget(headerNear(specifier, from.path, tree) ?? headerOfApplication(specifier, from.path, tree));
  },
};

export function erlangModule(name: string, from: string, tree: SourceTree): ModuleTarget | undefined {
  const path = nearestPath(tree.named(`${name}.erl`), from);
  return path === undefined ? undefined : { path, inline: [name] };
}

function headerNear(specifier: string, from: string, tree: SourceTree): string | undefined {
  return foldersAbove(from)
    .flatMap((folder) => HEADER_FOLDERS.map((inner) => joinPath(folder, inner, specifier)))
    .find((path) => tree.has(path));
}

/** `shop/include/shop.hrl` starts with an application's name, which its folder need not have. */
function headerOfApplication(specifier: string, from: string, tree: SourceTree): string | undefined {
  const [application, ...rest] = specifier.split("/");
  const roots = [`${application}.app.src`, `${application}.app`].flatMap((name) => tree.named(name));
  const declared = roots.map((path) => joinPath(folderOf(folderOf(path)), ...rest)).filter((path) => tree.has(path));
  const byFolder = filesEndingIn(specifier, tree);
  return nearestPath([...new Set([...declared, ...byFolder])], from);
}
