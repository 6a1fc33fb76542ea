// C++.

import grammar from "tree-sitter-wasm/cpp/tree-sitter-cpp.wasm" with { type: "file" };
import type { GrammarReader, Language, LookupRules, SyntaxRules } from "../../model/language.ts";
import { type CDialect, readDeclarations } from "../c/declarations.ts";
import { claimsHeaders } from "../c/headers.ts";
import { type DialectRewrites, maskMacros } from "../c/mask.ts";
import { cLookup, cSyntax, testByName } from "../c/rules.ts";
import shared from "../c/shared.scm" with { type: "text" };
import { wordSet } from "../shared/words.ts";
import { libraryMayOverload } from "./library.ts";
import { grammarGaps } from "./mask.ts";
import operators from "./operators.scm" with { type: "text" };
import prelude from "./prelude.stub" with { type: "text" };
import own from "./query.scm" with { type: "text" };

const OPERATORS = "== != < <= > >= <=> + - * / % | & ^ << >> ! ~ ++ -- = += -= *= /= %= |= &= ^= <<= >>=".split(" ");

export const cppSyntax: SyntaxRules = {
  ...cSyntax,
  keywords: { ...cSyntax.keywords, this: "self" },
  implicitMembers: "methods",
  pathSeparator: "::",
  operators: Object.fromEntries(
    OPERATORS.map((sign) => [sign, sign === "=" ? "operator=" : "operator$ | .operator$ | ::operator$"]),
  ),
  canonicalName: (name) => (name.startsWith("operator ") ? name.replace(/ (?!\w)/g, "") : name),
};

export const cppLookup: LookupRules = {
  ...cLookup,
  prelude,
  preludeLanguage: "cpp",
  callOperator: "operator()",
  nestedNamespaces: true,
  overloads: true,
  // A function may be found through the namespace of an argument.
  guessesUnboundNames: true,
  implicitConversions: true,
  countsPointers: true,
  libraryMayOverload,
  commonMembers: wordSet(`
    append assign c_str clear close compare contains count emplace empty flush insert join length lock name open pop pop_back
    pop_front push push_back push_front read reserve reset resize size store str substr swap unlock wait what write
    abs copy equal fill format free hash max min print remove rename sleep sort time to_string transform
  `),
};

/** Also for a dialect, which has entry points and syntax of its own. */
export function cppReader(entryKind?: CDialect["entryKind"], ...rewrites: DialectRewrites[]): GrammarReader {
  return {
    grammar,
    query: own + operators + shared,
    mask: (text) => maskMacros(text, grammarGaps, ...rewrites),
    refine: (matches, text) => readDeclarations(matches, text, { hasClasses: true, entryKind }),
  };
}

export const cpp: Language = {
  id: "cpp",
  title: "C++",
  extensions: [".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp"],
  claims: claimsHeaders("cpp"),
  reader: cppReader(),
  syntax: cppSyntax,
  lookup: cppLookup,
  roleOf: testByName,
};
