// OCaml, implementations and interfaces.

import grammar from "tree-sitter-wasm/ocaml/tree-sitter-ocaml.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { unit, values } from "./definitions.ts";
import { ocamlModules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

export const ocaml: Language = {
  id: "ocaml",
  title: "OCaml",
  extensions: [".ml", ".mli"],
  reader: { grammar, query, expand: { unit, values } },
  syntax: { declaresInOrder: true, namePattern: /^(?:[\p{L}_][\p{L}\p{N}_']*|[-!$%&*+./:<=>?@^|~]+)$/u },
  lookup: { family: "ocaml", modules: ocamlModules, privateImports: true, separateTypes: true, declaresInOrder: true },
};
