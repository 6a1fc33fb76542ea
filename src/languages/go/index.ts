// Go. A package is the namespace of its folder.

import grammar from "tree-sitter-go/tree-sitter-go.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { folderNamespace } from "../shared/paths.ts";
import { wordSet } from "../shared/words.ts";
import { isInDefaultBuild } from "./constraints.ts";
import { repeatedConstants, results } from "./expand.ts";
import { mask } from "./mask.ts";
import { goModules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

export const go: Language = {
  id: "go",
  title: "Go",
  extensions: [".go"],
  reader: { grammar, query, mask, expand: { repeatedConstants, results } },
  syntax: {
    keywords: { nil: "nothing", any: "unknown", _: "unknown" },
    flagsOf: ({ kind, name, text }) => (kind === "file" && !isInDefaultBuild(name, text) ? Flag.Inactive : 0),
    namespaceOf: (path, declared) => folderNamespace(folderOf(path)) + (declared?.endsWith("_test") ? " test" : ""),
    // Only a guess for a package outside the repository, whose clause cannot be read.
    // By convention a package is named after its path's last part, without a version or a `go` affix.
    // No module's path ends in `/v1`, so that is a package's own name.
    importedName: (path) =>
      (/([^/]+?)(?:(?:\.|\/(?!v1$))v\d+)?$/.exec(path)?.[1] ?? path).replace(/^go-|[-.]go$/, "").replaceAll("-", ""),
    nodeTypes: {
      string: ["interpreted_string_literal"],
      rawString: ["raw_string_literal"],
      binary: ["binary_expression"],
      list: ["composite_literal", "literal_value"],
      record: ["composite_literal", "literal_value"],
      literalBody: ["literal_value"],
      entry: ["keyed_element"],
      assignment: ["assignment_statement"],
    },
  },
  lookup: {
    family: "go",
    modules: goModules,
    prelude,
    privateImports: true,
    structuralInterfaces: true,
    callingTypeConverts: true,
    commonMembers: wordSet(`
      Add Bytes Close Do Done Err Error Get Len Load Lock Name Next Read Reset Run Set Store String Unlock Value Wait Write WriteString
    `),
  },
  roleOf: (path) => (path.endsWith("_test.go") ? "test" : undefined),
};
