// Where a component or a template is. Mappings are set at run time, so a path is matched by its end.

import type { ModuleRules, SourceTree } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { fileAbove, fileAt, filesEndingLike, fileTarget } from "../shared/files.ts";
import { joinPath, nearestPath } from "../shared/paths.ts";

/** What stands before the path of a template, as opposed to a component's dotted name. */
export const TEMPLATE = "template:";

export const modules: ModuleRules = {
  locate(specifier, from, tree) {
    const isTemplate = specifier.startsWith(TEMPLATE);
    const written = isTemplate ? specifier.slice(TEMPLATE.length) : `${specifier.replaceAll(".", "/")}.cfc`;
    return fileTarget(
      isTemplate && !written.startsWith("/")
        ? fileAt(joinPath(folderOf(from.path), written), tree)
        : mapped(written.replace(/^\//, ""), from.path, tree),
    );
  },
};

function mapped(path: string, from: string, tree: SourceTree): string | undefined {
  const found = fileAbove(path, from, tree) ?? nearestPath(filesEndingLike(path, tree), from);
  // The first name may be a mapping to the repository itself, or to a folder of another name.
  const rest = path.slice(path.indexOf("/") + 1);
  return found ?? (rest.includes("/") ? fileAbove(rest, from, tree) : undefined);
}
