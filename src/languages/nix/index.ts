// Nix. A file is one expression, and importing it gives that value.

import grammar from "tree-sitter-wasm/nix/tree-sitter-nix.wasm" with { type: "file" };
import type { Language, ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { joinPath } from "../shared/paths.ts";
import { bindings, selection } from "./bindings.ts";
import query from "./query.scm" with { type: "text" };

const modules: ModuleRules = {
  locate(specifier, from, tree) {
    if (/^[/~]/.test(specifier)) return undefined;
    const target = joinPath(folderOf(from.path), specifier);
    return firstFile([target, joinPath(target, "default.nix")], tree);
  },
};

export const nix: Language = {
  id: "nix",
  title: "Nix",
  extensions: [".nix"],
  reader: { grammar, query, expand: { bindings, selection } },
  syntax: { keywords: { null: "nothing", true: "unknown", false: "unknown" }, namePattern: /^[A-Za-z_][\w'-]*$/ },
  lookup: { family: "nix", modules },
};
