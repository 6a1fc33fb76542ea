// JavaScript, with JSX and CommonJS.

import grammar from "tree-sitter-javascript/tree-sitter-javascript.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import assignments from "./assignments.scm" with { type: "text" };
import { scriptExpanders } from "./expand.ts";
import { readJsDoc } from "./jsdoc.ts";
import jsx from "./jsx.scm" with { type: "text" };
import own from "./query.scm" with { type: "text" };
import { scriptLookup, scriptSyntax } from "./rules.ts";
import shared from "./shared.scm" with { type: "text" };

export const javascript: Language = {
  id: "javascript",
  title: "JavaScript, JSX",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  interpreters: ["node", "bun", "deno"],
  reader: { grammar, query: own + assignments + jsx + shared, expand: { ...scriptExpanders, doc: readJsDoc } },
  syntax: scriptSyntax,
  lookup: scriptLookup,
};
