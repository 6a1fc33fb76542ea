// Where a unit is. Search paths live in the IDE's settings, so the nearest file of the unit's name is taken.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { joinPath } from "../support.ts";
import { fileAt, filesEndingIn, nearestTo } from "../tokenizing/files.ts";

/** The specifier by which a form names the unit beside it. */
export const OWN_UNIT = ".";

export const modules: ModuleRules = {
  locate(specifier, from, tree) {
    let path: string | undefined;
    if (specifier === OWN_UNIT) path = fileAt(from.path.replace(/\.\w+$/, ".pas"), tree);
    else if (/\.pas$/i.test(specifier))
      path = fileAt(joinPath(folderOf(from.path), specifier.replaceAll("\\", "/")), tree);
    else path = nearestTo(from.path, filesEndingIn(`${specifier}.pas`, tree));
    return path ? { path } : undefined;
  },
};
