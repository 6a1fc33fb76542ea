// Solidity. A library's function is also a method of its first parameter's type, as `using … for` makes it.

import grammar from "tree-sitter-wasm/solidity/tree-sitter-solidity.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { solidityModules } from "./modules.ts";
import { readers } from "./nodes.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

export const solidity: Language = {
  id: "solidity",
  title: "Solidity",
  extensions: [".sol"],
  reader: { grammar, query, expand: readers },
  syntax: {
    keywords: { this: "self", super: "super", _: "unknown" },
    implicitMembers: "methods",
    canonicalName: (name) => (name === "uint" || name === "int" ? `${name}256` : name),
  },
  lookup: {
    family: "solidity",
    modules: solidityModules,
    prelude,
    constructorName: "constructor",
    overloads: true,
    scopedExtensions: true,
    callingTypeConverts: true,
    commonMembers: wordSet(
      "call concat decode delegatecall encode encodePacked pop push send staticcall transfer unwrap wrap",
    ),
  },
  roleOf: (path) => (path.endsWith(".t.sol") ? "test" : undefined),
};
