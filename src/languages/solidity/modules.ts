// Where an import leads: beside the importer, through a remapping, or from the root of a project around it.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { foldersAbove, joinPath } from "../support.ts";

const REMAPPING = /(?:^|["'])(?:[\w./-]{0,99}:)?([\w@./-]{1,200})=([\w@./-]{1,200})/gm;

export const solidityModules: ModuleRules = {
  locate(specifier, { path: from }, tree) {
    const firstOf = (paths: readonly string[]): { path: string } | undefined => {
      const path = paths.find((each) => tree.has(each));
      return path === undefined ? undefined : { path };
    };
    if (specifier.startsWith(".")) return firstOf([joinPath(folderOf(from), specifier)]);
    const [library = "", ...rest] = specifier.split("/");
    for (const folder of foldersAbove(from)) {
      const [prefix, target] =
        ["remappings.txt", "foundry.toml"]
          .flatMap((name) => tree.read(joinPath(folder, name), remappingsIn) ?? [])
          .filter(([each]) => specifier.startsWith(each))
          .sort(([a], [b]) => b.length - a.length)[0] ?? [];
      if (prefix) return firstOf([joinPath(folder, target + specifier.slice(prefix.length))]);
      // Foundry finds an installed library without a remapping.
      const found = firstOf([joinPath(folder, specifier), joinPath(folder, "lib", library, "src", ...rest)]);
      if (found) return found;
    }
    return undefined;
  },
};

function remappingsIn(text: string): (readonly [prefix: string, target: string])[] {
  return Array.from(text.matchAll(REMAPPING), ([, prefix = "", target = ""]) => [prefix, target]);
}
