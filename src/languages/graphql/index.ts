// GraphQL schemas and operations. All files of a repository share one namespace.

import grammar from "tree-sitter-wasm/graphql/tree-sitter-graphql.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import query from "./query.scm" with { type: "text" };

export const graphql: Language = {
  id: "graphql",
  title: "GraphQL",
  extensions: [".graphql", ".graphqls", ".gql"],
  reader: { grammar, query },
  syntax: { namespaceOf: () => "" },
  lookup: { family: "graphql" },
};
