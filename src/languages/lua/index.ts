// Lua and Luau.

import luauGrammar from "tree-sitter-luau/tree-sitter-luau.wasm" with { type: "file" };
import luaGrammar from "tree-sitter-wasm/lua/tree-sitter-lua.wasm" with { type: "file" };
import type { Language, LookupRules, SyntaxRules } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import types from "./luau.scm" with { type: "text" };
import { maskLuau } from "./luau.ts";
import { luaModules } from "./modules.ts";
import { refine } from "./refine.ts";
import shared from "./shared.scm" with { type: "text" };

const syntax: SyntaxRules = {
  nodeTypes: { string: ["string"], list: ["table_constructor"] },
  keywords: { self: "self", nil: "nothing", false: "nothing", any: "unknown", unknown: "unknown" },
  dynamicVariables: true,
  // The names that annotations give to types may have dots.
  namePattern: /^[A-Za-z_][\w.]*$/,
  operators: {
    "+": "__add",
    "-": "__sub",
    "*": "__mul",
    "/": "__div",
    "%": "__mod",
    "^": "__pow",
    "..": "__concat",
    "<": "__lt",
    "<=": "__le",
  },
  // Globals are one namespace.
  namespaceOf: () => "",
};

const lookup: LookupRules = {
  family: "lua",
  modules: luaModules,
  explicitExports: true,
  typesAreValues: true,
  commonMembers: wordSet(`
    byte close find flush format gmatch gsub len lines lower match read rep reverse seek split sub upper write
    Clone Connect Destroy Disconnect Fire FindFirstChild GetChildren IsA Wait WaitForChild
  `),
};

export const lua: Language = {
  id: "lua",
  title: "Lua",
  extensions: [".lua"],
  interpreters: ["lua", "luajit"],
  reader: { grammar: luaGrammar, query: shared, refine },
  syntax,
  lookup,
};

export const luau: Language = {
  id: "luau",
  title: "Luau",
  extensions: [".luau"],
  // Roblox projects also keep typed code in `.lua` files.
  claims: {
    extensions: [".lua"],
    matches: (text) => /^--!(?:strict|nonstrict)|^export type \w|\brequire\(script\.|\bgame:GetService\(/m.test(text),
  },
  reader: { grammar: luauGrammar, query: shared + types, mask: maskLuau, refine },
  syntax,
  lookup,
};
