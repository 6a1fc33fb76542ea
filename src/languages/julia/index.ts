// Julia.

import grammar from "tree-sitter-wasm/julia/tree-sitter-julia.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { blockCall, construction, enumeration, lambda, method, type } from "./definitions.ts";
import { imports } from "./imports.ts";
import { juliaModules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

export const julia: Language = {
  id: "julia",
  title: "Julia",
  extensions: [".jl"],
  interpreters: ["julia"],
  reader: { grammar, query, expand: { blockCall, construction, enumeration, imports, lambda, method, type } },
  syntax: {
    keywords: { nothing: "nothing", Nothing: "nothing", Any: "unknown" },
    dynamicVariables: true,
    namePattern: /^@?[\p{L}_][\p{L}\p{N}\p{M}_!′]*$/u,
    // `using` brings in only what an `export` names.
    flagsOf: ({ kind, text }) => (kind === "file" || kind === "field" || text.startsWith("include") ? 0 : Flag.Private),
  },
  lookup: {
    family: "julia",
    modules: juliaModules,
    closedModules: true,
    overloads: true,
    strictArity: true,
    typesAreValues: true,
  },
};
