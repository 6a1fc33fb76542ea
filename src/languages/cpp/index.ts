// C++.

import grammar from "tree-sitter-wasm/cpp/tree-sitter-cpp.wasm" with { type: "file" };
import type { Language, LookupRules, SyntaxRules } from "../../model/language.ts";
import { dataPatterns } from "../c/declarators.ts";
import { maskMacros } from "../c/mask.ts";
import { cLookup, cSyntax } from "../c/rules.ts";
import shared from "../c/shared.scm" with { type: "text" };
import types from "../c/types.scm" with { type: "text" };
import { wordSet } from "../support.ts";
import { functionPatterns } from "./declarators.ts";
import prelude from "./prelude.stub" with { type: "text" };
import own from "./query.scm" with { type: "text" };

const CPP_ONLY =
  /^[ \t]*(?:(?:inline )?namespace(?: [\w:]+)?\s{0,9}\{|template ?<|class \w[\w ]{0,99}(?:[:{;]|\r?$)|(?:public|private|protected):|using [\w:]+[ ;]|virtual |#[ \t]*include ?<[a-z_]+>|struct \w+ ?: )|\bstd::\w|\) const ?[;{]/m;
const OBJECTIVE_C = /^@(?:interface|protocol|class)\b/m;

export const cppQuery: string = own + types + functionPatterns() + dataPatterns("@type") + shared;

export const cppSyntax: SyntaxRules = {
  ...cSyntax,
  keywords: { ...cSyntax.keywords, this: "self", true: "unknown", false: "unknown" },
  implicitMembers: "methods",
  pathSeparator: "::",
  canonicalName: (name) => (name.startsWith("operator ") ? name.replace(/ (?!\w)/g, "") : name),
};

export const cppLookup: LookupRules = {
  ...cLookup,
  prelude,
  preludeLanguage: "cpp",
  callOperator: "operator()",
  nestedNamespaces: true,
  overloads: true,
  commonMembers: wordSet(`
    append assign c_str clear close compare contains count emplace empty flush insert join length lock name open pop pop_back
    pop_front push push_back push_front read reserve reset resize size store str substr swap unlock wait what write
  `),
};

export const cpp: Language = {
  id: "cpp",
  title: "C++",
  extensions: [".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp"],
  claims: { extensions: [".h"], matches: (text) => CPP_ONLY.test(text) && !OBJECTIVE_C.test(text) },
  reader: { grammar, query: cppQuery, mask: maskMacros },
  syntax: cppSyntax,
  lookup: cppLookup,
};
