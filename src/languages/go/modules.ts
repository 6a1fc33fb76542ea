// Finds the folder behind an import path, through go.mod, go.work and `vendor`.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { foldersAbove, joinPath } from "../support.ts";

interface Manifest {
  readonly folder: string;
  /** The module's own path, and those that `replace` points into the repository, each with its folder. */
  readonly modules: readonly (readonly [path: string, folder: string])[];
}

export const goModules: ModuleRules = {
  locate(specifier, from, tree) {
    const manifests = [...tree.summarise("go.work", manifestsOf), ...tree.summarise("go.mod", manifestsOf)];
    const above = foldersAbove(from.path);
    const distance = ({ folder }: Manifest): number => (above.includes(folder) ? above.indexOf(folder) : above.length);
    // The longest module path wins, and of equal ones that of the nearest manifest.
    const folders = manifests
      .flatMap((manifest) => manifest.modules.map(([path, folder]) => ({ path, folder, distance: distance(manifest) })))
      .filter(({ path }) => specifier === path || specifier.startsWith(`${path}/`))
      .sort((a, b) => b.path.length - a.path.length || a.distance - b.distance)
      .map(({ path, folder }) => joinPath(folder, specifier.slice(path.length)));
    const others = specifier.startsWith(".")
      ? [joinPath(folderOf(from.path), specifier)]
      : above.map((each) => joinPath(each, "vendor", specifier));
    const folder = [...folders, ...others].find((each) => tree.hasFolder(each));
    return folder === undefined ? undefined : { namespace: packageIn(folder) };
  },
};

/** Dots would nest one namespace in another. */
export function packageIn(folder: string): string {
  return `/${folder.replaceAll(".", "\\")}`;
}

function manifestsOf(files: readonly { path: string; text: string }[]): Manifest[] {
  return files.map(({ path, text }) => {
    const folder = folderOf(path);
    const own = /^module[ \t]+"?([^\s"]+)/m.exec(text)?.[1];
    const replaced = text.matchAll(/^[ \t]*(?:replace[ \t]+)?([\w.~/-]+)(?:[ \t]+v\S+)?[ \t]+=>[ \t]+(\.\S*)/gm);
    const modules = Array.from(replaced, ([, module = "", target = ""]) => [module, joinPath(folder, target)] as const);
    return { folder, modules: own ? [[own, folder], ...modules] : modules };
  });
}
