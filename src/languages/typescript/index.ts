// TypeScript and TSX.

import tsxGrammar from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" };
import grammar from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import jsx from "../javascript/jsx.scm" with { type: "text" };
import { scriptLookup, scriptSyntax } from "../javascript/rules.ts";
import shared from "../javascript/shared.scm" with { type: "text" };
import own from "./query.scm" with { type: "text" };

/** The grammar knows neither `export type *` nor variance annotations. */
const UNPARSED = /(?<=\bexport\s)type(?=\s+\*)|(?<=[<,]\s?)(?:in out|in|out)(?= [A-Z]\w*\s*(?:[,>=]|extends\b))/g;

function mask(text: string): string {
  return text.replace(UNPARSED, (word) => " ".repeat(word.length));
}

export const typescript: Language = {
  id: "typescript",
  title: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  reader: { grammar, query: own + shared, mask },
  syntax: scriptSyntax,
  lookup: scriptLookup,
};

export const tsx: Language = {
  ...typescript,
  id: "tsx",
  title: "TSX",
  extensions: [".tsx"],
  reader: { grammar: tsxGrammar, query: own + jsx + shared, mask },
};
