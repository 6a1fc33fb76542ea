// GraphQL schemas and operations. All files of a repository share one namespace.

import grammar from "tree-sitter-wasm/graphql/tree-sitter-graphql.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import query from "./query.scm" with { type: "text" };

const COMMENT_OR_STRING = /#.*|"""(?:\\"""|[\s\S])*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?/g;

export const graphql: Language = {
  id: "graphql",
  title: "GraphQL",
  extensions: [".graphql", ".graphqls", ".gql"],
  reader: { grammar, query, mask },
  syntax: { nodeTypes: { string: ["string_value"] }, namespaceOf: () => "" },
  lookup: { family: "graphql" },
};

/** A description on lines of its own becomes a comment, which keeps it out of its definition's span. */
function mask(text: string): string {
  return text.replace(COMMENT_OR_STRING, (found: string, start: number) => {
    if (found[0] === "#") return found;
    const next = text[start + found.length];
    const before = text.slice(Math.max(0, start - 80), start);
    const isAlone = (next === "\n" || next === "\r") && /(?:^|\n)[ \t]*$/.test(before);
    // The grammar misreads some escapes.
    return isAlone && !/[:=]$/.test(before.trimEnd()) ? "#".repeat(found.length) : found.replace(/\\./g, "  ");
  });
}
