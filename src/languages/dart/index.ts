// Dart.

import grammar from "tree-sitter-wasm/dart/tree-sitter-dart.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { refineWith } from "../shared/nodes.ts";
import { wordSet } from "../shared/words.ts";
import {
  aliasOf,
  directiveOf,
  localOf,
  membersOf,
  parameterOf,
  readExtension,
  readSupertypes,
} from "./declarations.ts";
import {
  bareSuffixOf,
  chainOf,
  initializerOf,
  listOf,
  newOf,
  readLambda,
  readOperator,
  wrapperOf,
} from "./expressions.ts";
import { dartModules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };
import { readSignature } from "./types.ts";

const refine = refineWith({
  import: directiveOf,
  "definition.extension": readExtension,
  "definition.type": aliasOf,
  extends: readSupertypes,
  _members: membersOf,
  parameter: parameterOf,
  binding: localOf,
  _suffix: chainOf,
  _bareSuffix: bareSuffixOf,
  _initializer: initializerOf,
  _wrapper: wrapperOf,
  _operator: readOperator,
  "expr.new": newOf,
  "expr.lambda": readLambda,
  "expr.signature": readSignature,
  "expr.literal": listOf,
});

export const dart: Language = {
  id: "dart",
  title: "Dart",
  extensions: [".dart"],
  reader: { grammar, query, refine },
  syntax: {
    nodeTypes: { string: ["string_literal"], interpolation: ["template_substitution"], list: ["list_literal"] },
    keywords: {
      this: "self",
      super: "super",
      null: "nothing",
      dynamic: "unknown",
      void: "unknown",
      true: "unknown",
      false: "unknown",
    },
    implicitMembers: "methods",
    flagsOf: ({ kind, text }) => (kind !== "file" && /\bstatic\s/.test(text) ? Flag.Static : 0),
  },
  lookup: {
    family: "dart",
    modules: dartModules,
    prelude,
    rootType: "Object",
    constructorName: "new",
    callOperator: "call",
    privateImports: true,
    commonMembers: wordSet(`
      add addAll cancel clear close compareTo complete contains containsKey create delete dispose endsWith exists indexOf insert
      join parse replaceAll setState split startsWith substring trim write writeln
    `),
  },
  roleOf: (path) => (/\.(?:freezed|mocks|gr|pbenum|pbjson|pbgrpc)\.dart$/.test(path) ? "generated" : undefined),
};
