// C#.

import grammar from "tree-sitter-wasm/c_sharp/tree-sitter-c_sharp.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import { KIND_CATEGORIES } from "../../model/graph.ts";
import type { Header, Language, LookupRules } from "../../model/language.ts";
import { flagsIn, wordSet } from "../shared/words.ts";
import { mask } from "./mask.ts";
import { STANDARD_MEMBERS } from "./members.ts";
import { CSHARP_OPERATORS } from "./operators.ts";
import prelude from "./prelude.stub" with { type: "text" };
import { csharpModules } from "./projects.ts";
import query from "./query.scm" with { type: "text" };
import { refine } from "./refine.ts";

const TYPE_MODIFIERS = [
  [/\bpartial\s/, Flag.Open],
  [/(?:^|\n)[ \t]*file\s/, Flag.Private],
  [/[[, ](?:TestClass|TestFixture)[\](,]/, Flag.Test],
] as const;

const MEMBER_MODIFIERS = [
  [/\bstatic\s/, Flag.Static],
  [/\[(?:Fact|Theory|Test|TestCase|TestMethod)[\](,]/, Flag.Test],
] as const;

/** The indexer, and the prelude's spelling of the positions that `var (key, value) = pair` reads. */
const SPECIAL_NAMES = new Map([
  ["this[]", "_index"],
  ["_position0", "0"],
  ["_position1", "1"],
]);

function flagsOf({ kind, text }: Header): number {
  if (kind === "file" || kind === "import") return 0;
  return flagsIn(text, KIND_CATEGORIES[kind] === "type" ? TYPE_MODIFIERS : MEMBER_MODIFIERS);
}

/** The languages of .NET see each other's namespaces. */
export const dotnetLookup: LookupRules = {
  family: "dotnet",
  modules: csharpModules,
  prelude,
  preludeLanguage: "csharp",
  rootType: "object",
  privateImports: true,
  nestedNamespaces: true,
  overloads: true,
  lambdasNameAllParameters: true,
  // The SDK imports many of these by itself.
  extensionsByNamespace: /^(?:System|Microsoft)\b/,
  standardMembers: STANDARD_MEMBERS,
  destructuringMethod: "Deconstruct",
  finalTypes: wordSet("string bool"),
  unwrappingMembers: wordSet("Value"),
  conversionOperator: (typeName) => `operator ${typeName}`,
  commonMembers: wordSet(`
    Add AddRange Append AppendLine Build Cancel Clear Clone Close CompareTo Contains ContainsKey CopyTo Count Create Dispose
    DisposeAsync EndsWith Flush Format IndexOf Insert Invoke Join Max Min MoveNext Parse Read ReadAsync Remove Replace Reset Run
    Split Start StartsWith Stop Substring Trim TryAdd TryGetValue TryParse Wait Write WriteAsync WriteLine
  `),
};

export const csharp: Language = {
  id: "csharp",
  title: "C#",
  extensions: [".cs", ".csx"],
  reader: { grammar, query, mask, refine },
  syntax: {
    keywords: { this: "self", base: "super", null: "nothing", var: "unknown", dynamic: "unknown", default: "unknown" },
    implicitMembers: "methods",
    operators: CSHARP_OPERATORS,
    namePattern: /^@?[\p{L}_][\p{L}\p{N}\p{M}_]*$/u,
    canonicalName: (name) => SPECIAL_NAMES.get(name) ?? (name[0] === "@" ? name.slice(1) : name),
    flagsOf,
    namespaceOf: (_path, declared) => declared ?? "",
    nodeTypes: {
      string: ["string_literal", "verbatim_string_literal", "interpolated_string_expression"],
      rawString: ["raw_string_literal"],
      interpolation: ["interpolation"],
      interpolationBrace: ["interpolation_brace"],
      binary: ["binary_expression"],
      list: [
        "array_creation_expression",
        "implicit_array_creation_expression",
        "collection_expression",
        "initializer_expression",
        "tuple_expression",
      ],
      literalBody: ["initializer_expression"],
      entry: ["argument", "attribute_argument", "assignment_expression"],
      assignment: ["assignment_expression"],
    },
  },
  lookup: dotnetLookup,
};
