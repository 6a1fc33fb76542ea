// OCaml, implementations and interfaces.

import grammar from "tree-sitter-wasm/ocaml/tree-sitter-ocaml.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { blanked } from "../shared/text.ts";
import { specifications, unit, values } from "./definitions.ts";
import { ocamlModules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

const INCLUDED_SIGNATURE =
  /^(include\s{1,200})(module type of )?([\w.]+)(\s{1,200}with (?:type|module)\b.*(?:\r?\n[ \t].*)*)?/gm;

/** The grammar is that of implementations, where `include` takes no constraints. */
function mask(text: string): string {
  return text.replace(
    INCLUDED_SIGNATURE,
    (_, lead, of, path, constraints) => lead + blanked(of) + path + blanked(constraints),
  );
}

export const ocaml: Language = {
  id: "ocaml",
  title: "OCaml",
  extensions: [".ml", ".mli"],
  reader: { grammar, query, mask, expand: { specifications, unit, values } },
  syntax: { declaresInOrder: true, namePattern: /^(?:[\p{L}_][\p{L}\p{N}_']*|[-!$%&*+./:<=>?@^|~]+)$/u },
  lookup: { family: "ocaml", modules: ocamlModules, privateImports: true, separateTypes: true, declaresInOrder: true },
};
