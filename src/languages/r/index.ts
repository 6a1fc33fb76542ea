// R.

import grammar from "tree-sitter-wasm/r/tree-sitter-r.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { formal, members } from "./classes.ts";
import { namespaceOf, rModules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

export const r: Language = {
  id: "r",
  title: "R",
  extensions: [".r", ".R"],
  interpreters: ["Rscript"],
  reader: { grammar, query, expand: { formal, members } },
  syntax: {
    keywords: { self: "self", private: "self", ".self": "self", super: "super" },
    dynamicVariables: true,
    namePattern: /^(?:[\p{L}.][\p{L}\p{N}\p{M}._]*|`[^`]+`|%[^%]*%)$/u,
    canonicalName: (name) => (name.startsWith("`") ? name.slice(1, -1) : name),
    namespaceOf,
  },
  lookup: {
    family: "r",
    modules: rModules,
    constructorName: "initialize",
    typesAreValues: true,
    guessesUnboundNames: true,
    commonMembers: wordSet(`
      all any append apply c cat class clone close data filter format get identical lapply length list log map max mean merge message min
      names paste paste0 plot predict print range read rev run sample sapply scale seq set show sort split stop sum summary t table
      transform unique update warning which write
    `),
  },
};
