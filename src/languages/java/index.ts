// Java.

import grammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language, LookupRules } from "../../model/language.ts";
import { flagsBy, wordSet } from "../shared/words.ts";
import { fieldNames } from "./accessors.ts";
import { binary, namedMethods } from "./expand.ts";
import { modules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

export const TEST_ANNOTATION = [/@(?:Parameterized|Repeated)?Test\b/, Flag.Test] as const;

const MODIFIERS = [[/\bstatic\s/, Flag.Static], [/\bprivate\s/, Flag.Private], TEST_ANNOTATION] as const;

/** The JVM's languages see each other's packages. */
export const jvmLookup: LookupRules = {
  family: "jvm",
  modules,
  prelude,
  preludeLanguage: "java",
  rootType: "Object",
  privateImports: true,
  separateMembers: true,
  overloads: true,
  commonMembers: wordSet(`
    add addAll append build charAt close compareTo contains containsKey endsWith flush format getMessage getName getType hasNext
    indexOf length name read run set split start startsWith substring toArray trim valueOf write
  `),
};

export const java: Language = {
  id: "java",
  title: "Java",
  extensions: [".java"],
  reader: { grammar, query, expand: { binary, namedMethods } },
  syntax: {
    keywords: { this: "self", super: "super", null: "nothing", var: "unknown", true: "unknown", false: "unknown" },
    implicitMembers: "methods",
    variablesAreNotCallable: true,
    flagsOf: flagsBy(MODIFIERS),
    namespaceOf: (_path, declared) => declared ?? "",
    nodeTypes: {
      string: ["string_literal"],
      interpolation: ["string_interpolation"],
      binary: ["binary_expression"],
      list: ["array_creation_expression", "array_initializer", "element_value_array_initializer"],
      literalBody: ["array_initializer"],
      entry: ["element_value_pair", "assignment_expression"],
      assignment: ["assignment_expression"],
    },
  },
  lookup: { ...jvmLookup, otherNames: fieldNames, generatesAccessors: true },
};
