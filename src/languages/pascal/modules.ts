// Where a unit is. Search paths live in the IDE's settings, so the nearest file of the unit's name is taken.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { fileAt, filesEndingLike, fileTarget } from "../shared/files.ts";
import { joinPath, nearestPath } from "../shared/paths.ts";

/** The specifier by which a form names the unit beside it. */
export const OWN_UNIT = ".";

export const modules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier === OWN_UNIT) return fileTarget(fileAt(from.path.replace(/\.\w+$/, ".pas"), tree));
    if (/\.pas$/i.test(specifier))
      return fileTarget(fileAt(joinPath(folderOf(from.path), specifier.replaceAll("\\", "/")), tree));
    return fileTarget(nearestPath(filesEndingLike(`${specifier}.pas`, tree), from.path));
  },
};
