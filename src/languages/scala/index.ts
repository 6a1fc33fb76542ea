// Scala 2 and 3.

import grammar from "tree-sitter-wasm/scala/tree-sitter-scala.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { jvmLookup } from "../java/index.ts";
import { refineWith } from "../shared/nodes.ts";
import { flagsIn, wordSet } from "../shared/words.ts";
import { callOf, generatorsOf, infixOf, readBlockLambda, updateOf } from "./calls.ts";
import { constructorOf, functionOf, importsOf, packagesOf, readExtensionMethods } from "./declarations.ts";
import { mask } from "./mask.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };

const MODIFIERS = [
  [/\bprivate(?:\[this\])?\s/, Flag.Private],
  [/@Test\b/, Flag.Test],
] as const;

const refine = refineWith({
  _file: packagesOf,
  import: importsOf,
  _class: constructorOf,
  _extension: readExtensionMethods,
  "definition.function": functionOf,
  "expr.call": callOf,
  _infix: infixOf,
  _update: updateOf,
  _for: generatorsOf,
  "expr.lambda": readBlockLambda,
});

export const scala: Language = {
  id: "scala",
  title: "Scala",
  extensions: [".scala", ".sc"],
  reader: { grammar, query, refine, mask },
  syntax: {
    nodeTypes: { string: ["string"] },
    keywords: { this: "self", super: "super", null: "nothing", None: "nothing", true: "unknown", false: "unknown" },
    implicitMembers: "methods",
    // A package may be named by several clauses.
    pathSeparator: /\.|;? package /,
    bindsName: (name) => /^[\p{Ll}]|^_./u.test(name),
    // A top-level `private` still lets the whole package in.
    flagsOf: ({ kind, text }) => (kind === "method" || kind === "property" ? flagsIn(text, MODIFIERS) : 0),
    namespaceOf: (_path, declared) => declared ?? "",
  },
  lookup: {
    ...jvmLookup,
    prelude,
    preludeLanguage: "scala",
    rootType: "Any",
    constructorName: "this",
    callOperator: "apply",
    nestedNamespaces: "inward",
    scopedExtensions: true,
    callsWithoutParentheses: true,
    commonMembers: wordSet(
      `
      + - * / % ++ -- < > & | ^ << >> >>> empty flatten isDefined isEmpty mkString nonEmpty result size slice to toDouble toInt
      toLong unapply until update
    `,
      jvmLookup.commonMembers,
    ),
  },
};
