// C. A header is C unless a dialect claims it.

import grammar from "tree-sitter-wasm/c/tree-sitter-c.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { readDeclarations } from "./declarations.ts";
import { maskMacros } from "./mask.ts";
import own from "./query.scm" with { type: "text" };
import { cLookup, cSyntax } from "./rules.ts";
import shared from "./shared.scm" with { type: "text" };

export const c: Language = {
  id: "c",
  title: "C",
  extensions: [".c", ".h"],
  reader: {
    grammar,
    query: own + shared,
    mask: maskMacros,
    refine: (matches, text) => readDeclarations(matches, text, { hasClasses: false }),
  },
  syntax: cSyntax,
  lookup: { ...cLookup, callingTypeConverts: true },
};
