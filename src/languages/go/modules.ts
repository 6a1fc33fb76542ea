// Finds the folder behind an import path, through go.mod, go.work and `vendor`.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import type { Manifest } from "../shared/manifests.ts";
import { folderNamespace, foldersAbove, joinPath } from "../shared/paths.ts";

/** A module's own folder, or one that `replace` points it to. */
interface Home {
  readonly module: string;
  readonly folder: string;
  /** The folder of the manifest that says so. */
  readonly declaredIn: string;
}

const MODULE = /^module[ \t]+"?([^\s"]+)/m;
const REPLACED = /^[ \t]*(?:replace[ \t]+)?"?([\w.~/-]+)"?(?:[ \t]+v\S+)?[ \t]+=>[ \t]+"?(\.[^\s"]*)/gm;

export const goModules: ModuleRules = {
  locate(specifier, from, tree) {
    const folder = candidatesFor(specifier, from.path, tree).find((each) => tree.hasFolder(each));
    return folder === undefined ? undefined : { namespace: folderNamespace(folder) };
  },
};

/** The longest module path wins, and of equal ones that of the nearest manifest. */
function* candidatesFor(specifier: string, from: string, tree: SourceTree): Generator<string> {
  const indexes = ["go.work", "go.mod"].map((name) => tree.summarise(name, homesByModule));
  const above = foldersAbove(from);
  const distance = ({ declaredIn }: Home): number =>
    above.includes(declaredIn) ? above.indexOf(declaredIn) : above.length;
  for (let module = specifier; module !== ""; module = folderOf(module)) {
    const homes = indexes.flatMap((index) => index.get(module) ?? []).sort((a, b) => distance(a) - distance(b));
    for (const { folder } of homes) yield joinPath(folder, specifier.slice(module.length + 1));
  }
  if (specifier.startsWith(".")) yield joinPath(folderOf(from), specifier);
  else for (const folder of above) yield joinPath(folder, "vendor", specifier);
}

function homesByModule(manifests: readonly Manifest[]): Map<string, Home[]> {
  const homes = manifests.flatMap(({ path, text }) => {
    const declaredIn = folderOf(path);
    const own = MODULE.exec(text)?.[1];
    const replaced = Array.from(text.matchAll(REPLACED), ([, module = "", target = ""]) => ({
      module,
      folder: joinPath(declaredIn, target),
      declaredIn,
    }));
    return own ? [{ module: own, folder: declaredIn, declaredIn }, ...replaced] : replaced;
  });
  return Map.groupBy(homes, ({ module }) => module);
}
