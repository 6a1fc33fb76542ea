// Where `@import` leads: to a file beside the importer, or to a module that a build script names.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const ROOT_FILE = String.raw`\.\{[^{}]{0,400}?\.root_source_file\s*=[^"{};]{0,40}"([^"\n]{1,200})"`;
const NAMED_MODULE = new RegExp(String.raw`\baddModule\(\s*"([^"\n]{1,100})",\s*${ROOT_FILE}`, "g");
const MODULE_VARIABLE = new RegExp(
  String.raw`\bconst (\w+) = \w+\.(?:addModule\(\s*"[^"\n]{1,100}",|createModule\()\s*${ROOT_FILE}`,
  "g",
);
const MODULE_USE = /(?:\baddImport\(|\.name = )"([^"\n]{1,100})",\s*(?:\.module = )?(\w+)\s*[,)}]/g;

/** The empty specifier is the file itself. */
export const zigModules: ModuleRules = {
  locate(specifier, { path: from }, tree) {
    if (specifier === "") return { path: from };
    if (specifier.endsWith(".zig")) return firstFile([joinPath(folderOf(from), specifier)], tree);
    for (const folder of foldersAbove(from)) {
      const root = tree.read(joinPath(folder, "build.zig"), modulesIn)?.get(specifier);
      if (root !== undefined && tree.has(joinPath(folder, root))) return { path: joinPath(folder, root) };
    }
    return undefined;
  },
};

/** The root file of each module, by the name under which it is imported. */
function modulesIn(script: string): Map<string, string | undefined> {
  const pairs = (pattern: RegExp): [string, string][] =>
    Array.from(script.matchAll(pattern), ([, key = "", value = ""]) => [key, value]);
  const variables = new Map(pairs(MODULE_VARIABLE));
  const uses = pairs(MODULE_USE).filter(([, variable]) => variables.has(variable));
  return new Map([...pairs(NAMED_MODULE), ...uses.map(([name, variable]) => [name, variables.get(variable)] as const)]);
}
