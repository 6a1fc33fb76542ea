// Finds the file behind a `require`: beside the file, or under a folder that would be on the load path.

import type { ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { fileTarget } from "../shared/files.ts";
import { foldersAbove, joinPath } from "../shared/paths.ts";

const LOAD_PATH = ["lib", "test", "spec"];

export const rubyModules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier === "") return { namespace: "" };
    const file = /\.(?:rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
    // In a repository of several gems, each has its `lib` in a folder of its name.
    const gem = specifier.split("/")[0] as string;
    const roots = specifier.startsWith(".")
      ? [folderOf(from.path)]
      : foldersAbove(from.path).flatMap((folder) =>
          [...LOAD_PATH, `${gem}/lib`, `${gem.replaceAll("_", "")}/lib`].map((root) => joinPath(folder, root)),
        );
    return fileTarget(roots.map((root) => joinPath(root, file)).find((each) => each !== from.path && tree.has(each)));
  },
  seesPrivate: () => true,
};
