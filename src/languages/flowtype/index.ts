// JavaScript with Flow's types, read by the TSX grammar once their differences are masked.

import type { GrammarReader, Language } from "../../model/language.ts";
import assignments from "../javascript/assignments.scm" with { type: "text" };
import { tsx } from "../typescript/index.ts";
import { mask } from "./mask.ts";

const PRAGMA = /^[ \t]*(?:\/\/|\/?\*+)[ \t]*@flow\b/m;
const HEADER_LENGTH = 3000;
const base = tsx.reader as GrammarReader;

export const flowtype: Language = {
  ...tsx,
  id: "flowtype",
  title: "JavaScript (Flow)",
  extensions: [],
  claims: { extensions: [".js", ".jsx", ".mjs", ".cjs"], matches: (text) => PRAGMA.test(text.slice(0, HEADER_LENGTH)) },
  reader: { ...base, query: assignments + base.query, mask },
};
