// Swift.

import grammar from "@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { flagsBy, wordSet } from "../shared/words.ts";
import { mask } from "./mask.ts";
import { swiftModules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };
import { refine } from "./refine.ts";

const MODIFIERS = [
  [/\b(?:static|class)\s+(?:\w+\s+){0,3}(?:func|var|let|subscript)\b/, Flag.Static],
  [/\b(?:file)?private\s/, Flag.Private],
  [/@(?:Test|Suite)\b/, Flag.Test],
] as const;

export const swift: Language = {
  id: "swift",
  title: "Swift",
  extensions: [".swift"],
  reader: { grammar, query, mask, refine },
  syntax: {
    keywords: { self: "self", Self: "selfType", super: "super", nil: "nothing", true: "unknown", false: "unknown" },
    implicitMembers: "methods",
    // The second alternative drops a qualified type's arguments.
    pathSeparator: /\.|<.*/,
    bindsName: (name) => name !== "_",
    flagsOf: flagsBy(MODIFIERS),
    // The distance between files tells modules apart.
    namespaceOf: () => "",
    nodeTypes: {
      string: ["line_string_literal", "multi_line_string_literal"],
      rawString: ["raw_string_literal"],
      interpolation: ["interpolated_expression", "raw_str_interpolation"],
      binary: ["additive_expression", "infix_expression"],
      list: ["array_literal", "tuple_expression"],
      entry: ["value_argument"],
      assignment: ["assignment"],
    },
  },
  lookup: {
    family: "swift",
    modules: swiftModules,
    prelude,
    importsFrom: "objc",
    constructorName: "init",
    callOperator: "callAsFunction",
    privateImports: true,
    separateMembers: true,
    overloads: true,
    strictLabels: true,
    commonMembers: wordSet(`
      add addSubview append appendingPathComponent async asyncAfter cancel components container contains data decode encode
      fulfill hash hasPrefix hasSuffix insert joined lock lowercased read remove removeAll replacingOccurrences resume send set
      split store string suspend sync unlock update uppercased value wait write
    `),
  },
};
