// COBOL, in fixed and free format.

import type { Language, ModuleRules } from "../../model/language.ts";
import { filesEndingLike, fileTarget } from "../shared/files.ts";
import { nearestPath } from "../shared/paths.ts";
import { tokenizeCobol } from "./programs.ts";

/** Copybook folders are a compiler option, so the nearest file of the name is taken. */
const modules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier === "") return { namespace: "" };
    for (const extension of specifier.includes(".") ? [""] : [".cpy", ".cbl", ".cob", ".cobol"]) {
      const files = filesEndingLike(specifier + extension, tree).filter((path) => path !== from.path);
      if (files.length === 0) continue;
      return fileTarget(nearestPath(files, from.path));
    }
    return undefined;
  },
  seesPrivate: () => true,
};

export const cobol: Language = {
  id: "cobol",
  title: "COBOL",
  extensions: [".cbl", ".cob", ".cobol", ".cpy"],
  reader: { tokenize: tokenizeCobol },
  syntax: {
    namePattern: /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u,
    canonicalName: (name) => name.toLowerCase(),
    namespaceOf: () => "",
  },
  lookup: { family: "cobol", modules },
};
