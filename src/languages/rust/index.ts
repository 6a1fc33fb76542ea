// Rust, with the items and calls inside macro invocations.

import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Header, Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { namedInAttribute } from "./attributes.ts";
import { holdsByDefault } from "./cfg.ts";
import { macroRule } from "./macro-rules.ts";
import { macroBody, macroCall, macroDefinition } from "./macros.ts";
import { mask } from "./mask.ts";
import { rustModules } from "./modules.ts";
import { RUST_OPERATORS } from "./operators.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

const TEST = /#\[(?:\w+::)*(?:test|bench|rstest|test_case)\b|#\[cfg\((?:all\()?test\b/;
const WITHOUT_VISIBILITY = new Set(["file", "variant", "extension", "macro"]);

function flagsOf({ kind, text }: Header): number {
  if (kind === "file") return /^#!\[cfg\(test\)\]/m.test(text) ? Flag.Test : 0;
  // The header of a `use` ends before its `pub`, so the query marks those.
  const isUse = kind === "import" && !/\b(?:mod|crate)\s+$/.test(text);
  const hidden = isUse || WITHOUT_VISIBILITY.has(kind) || /\bpub\b/.test(text) ? 0 : Flag.Private;
  if (!text.includes("#[")) return hidden;
  return hidden | (TEST.test(text) ? Flag.Test : 0) | (holdsByDefault(text) ? 0 : Flag.Inactive);
}

export const rust: Language = {
  id: "rust",
  title: "Rust",
  extensions: [".rs"],
  reader: {
    grammar,
    query,
    expand: { macroCall, macroDefinition, macroRule, attribute: namedInAttribute },
    mask,
  },
  syntax: {
    keywords: {
      self: "selfOrModule",
      Self: "selfType",
      crate: "module",
      $crate: "module",
      super: "module",
      None: "nothing",
      return: "nothing",
      break: "nothing",
      continue: "nothing",
      _: "unknown",
    },
    namePattern: /^(?:r#|\$)?[\p{L}_][\p{L}\p{N}_]*$/u,
    pathSeparator: "::",
    operators: RUST_OPERATORS,
    bindsName: (name) => !/^[A-Z]|^(?:_|true|false|mut)$/.test(name),
    flagsOf,
    embed: macroBody,
    nodeTypes: {
      string: ["string_literal"],
      rawString: ["raw_string_literal"],
      binary: ["binary_expression"],
      list: ["array_expression", "tuple_expression"],
      entry: ["assignment_expression"],
      assignment: ["assignment_expression", "compound_assignment_expr"],
    },
  },
  lookup: {
    family: "rust",
    modules: rustModules,
    prelude,
    rootType: "_Value",
    forwardsTo: "Target",
    closedModules: true,
    scopedTraits: true,
    exactParameters: true,
    separateMembers: true,
    commonMembers: wordSet(`
      as_bytes as_str clear cmp collect contains contains_key count ends_with eq extend fetch_add find flush fmt from hash
      into is_empty is_err is_none is_ok is_some join len load max min parse partial_cmp poll push push_back push_str recv send
      sort split starts_with store sum swap then to_string trim try_from try_into wait wake wake_by_ref with write_all write_str
      assert assert_eq assert_ne format matches panic print println eprintln todo unreachable vec writeln
    `),
  },
};
