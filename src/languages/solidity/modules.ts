// Where an import leads: beside the importer, through a remapping, or from the root of a project around it.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const REMAPPING = /(?:^|["'])(?:[\w./-]{0,99}:)?([\w@./-]{1,200})=([\w@./-]{1,200})/gm;

export const solidityModules: ModuleRules = {
  locate(specifier, { path: from }, tree) {
    if (specifier.startsWith(".")) return firstFile([joinPath(folderOf(from), specifier)], tree);
    const [library = "", ...rest] = specifier.split("/");
    for (const folder of foldersAbove(from)) {
      const [prefix, target] =
        ["remappings.txt", "foundry.toml"]
          .flatMap((name) => tree.read(joinPath(folder, name), remappingsIn) ?? [])
          .filter(([each]) => specifier.startsWith(each))
          .sort(([a], [b]) => b.length - a.length)[0] ?? [];
      if (prefix) return firstFile([joinPath(folder, target + specifier.slice(prefix.length))], tree);
      // Foundry finds an installed library without a remapping.
      const found = firstFile([joinPath(folder, specifier), joinPath(folder, "lib", library, "src", ...rest)], tree);
      if (found) return found;
    }
    return undefined;
  },
};

function remappingsIn(text: string): (readonly [prefix: string, target: string])[] {
  return Array.from(text.matchAll(REMAPPING), ([, prefix = "", target = ""]) => [prefix, target]);
}
