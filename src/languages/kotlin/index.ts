// Kotlin.

import grammar from "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { jvmLookup, TEST_ANNOTATION } from "../java/index.ts";
import { flagsBy, wordSet } from "../shared/words.ts";
import { facade } from "./facade.ts";
import { accessorNames } from "./getters.ts";
import { labelledThis } from "./labels.ts";
import { mask } from "./mask.ts";
import { components, KOTLIN_OPERATORS, unary } from "./operators.ts";
import prelude from "./prelude.stub" with { type: "text" };
import { qualifiedGeneric } from "./qualified-types.ts";
import query from "./query.scm" with { type: "text" };

const MODIFIERS = [[/\bprivate\s/, Flag.Private], [/\bexpect\s/, Flag.Declaration], TEST_ANNOTATION] as const;

export const kotlin: Language = {
  id: "kotlin",
  title: "Kotlin",
  extensions: [".kt", ".kts"],
  reader: { grammar, query, mask, expand: { components, facade, labelledThis, qualifiedGeneric, unary } },
  syntax: {
    keywords: {
      this: "self",
      super: "super",
      null: "nothing",
      true: "unknown",
      false: "unknown",
      break: "nothing",
      continue: "nothing",
    },
    implicitMembers: "methods",
    memberExtensions: true,
    operators: KOTLIN_OPERATORS,
    variablesAreNotCallable: "unlessFunctions",
    namePattern: /^(?:[\p{L}_][\p{L}\p{N}\p{M}_]*|`[^`\n]+`)$/u,
    // The second alternative drops a qualified type's arguments.
    pathSeparator: /\.|<.*/,
    canonicalName: (name) => (name.startsWith("`") ? name.slice(1, -1) : name),
    flagsOf: flagsBy(MODIFIERS),
    namespaceOf: (_path, declared) => declared ?? "",
    nodeTypes: {
      string: ["string_literal", "multiline_string_literal"],
      interpolation: ["interpolation"],
      binary: ["binary_expression"],
      list: ["collection_literal"],
      entry: ["value_argument"],
      assignment: ["assignment"],
    },
  },
  lookup: {
    ...jvmLookup,
    prelude,
    preludeLanguage: "kotlin",
    rootType: "Any",
    constructorName: "constructor",
    callOperator: "invoke",
    scopedExtensions: true,
    callsConstruct: true,
    joinsBranches: true,
    callsSearchOutward: true,
    standardMembers: wordSet(`
      add addAll append cancel clear close compareTo contains containsAll containsKey delete equals execute exists flush
      format get getValue hashCode hasNext indexOf insert invoke isEmpty iterator length next offer peek plus poll put putAll read
      remove removeAll removeAt reset set setValue skip start submit toString write
      dec div inc minus not rangeTo rangeUntil rem times unaryMinus
    `),
    destructuringMethod: "component1",
    finalTypes: wordSet("String Boolean Char"),
    otherNames: accessorNames,
    commonMembers: wordSet(
      `
      and clear copy count decodeToString encodeToByteArray isBlank isEmpty isNotBlank isNotEmpty invoke lowercase or orEmpty
      padEnd padStart put removePrefix removeSuffix repeat replace shl shr toByte toByteArray toDouble toInt toLong trimIndent
      trimMargin until uppercase
    `,
      jvmLookup.commonMembers,
    ),
  },
};
