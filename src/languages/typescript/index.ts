// TypeScript and TSX.

import tsxGrammar from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" };
import grammar from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { scriptExpanders } from "../javascript/expand.ts";
import jsx from "../javascript/jsx.scm" with { type: "text" };
import { scriptLookup, scriptSyntax } from "../javascript/rules.ts";
import shared from "../javascript/shared.scm" with { type: "text" };
import { pickedKeys } from "./expand.ts";
import { mask } from "./mask.ts";
import own from "./query.scm" with { type: "text" };

const expand = { ...scriptExpanders, pickedKeys };

export const typescript: Language = {
  id: "typescript",
  title: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  reader: { grammar, query: own + shared, mask, expand },
  syntax: scriptSyntax,
  lookup: scriptLookup,
};

export const tsx: Language = {
  ...typescript,
  id: "tsx",
  title: "TSX",
  extensions: [".tsx"],
  reader: { grammar: tsxGrammar, query: own + jsx + shared, mask, expand },
};
