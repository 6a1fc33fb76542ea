// PHP.

import grammar from "tree-sitter-wasm/php/tree-sitter-php.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language, ModuleRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { joinPath } from "../shared/paths.ts";
import { flagsIn, wordSet } from "../shared/words.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };
import { refine } from "./refine.ts";

const MODIFIERS = [
  [/\bstatic\s/, Flag.Static],
  [/#\[Test\]/, Flag.Test],
] as const;

/** Names are found through namespaces. Only `require` and `include` name files. */
const modules: ModuleRules = {
  locate(specifier, from, tree) {
    if (specifier === "") return { namespace: "" };
    if (specifier.startsWith("/")) return undefined;
    const folders = specifier.startsWith(".") ? [folderOf(from.path)] : [folderOf(from.path), ""];
    return firstFile(
      folders.map((folder) => joinPath(folder, specifier)),
      tree,
    );
  },
};

export const php: Language = {
  id: "php",
  title: "PHP",
  extensions: [".php", ".phtml", ".module", ".install", ".theme"],
  interpreters: ["php"],
  reader: { grammar, query, refine },
  syntax: {
    keywords: {
      $this: "self",
      self: "selfType",
      static: "selfType",
      parent: "super",
      null: "nothing",
      void: "nothing",
      never: "nothing",
      false: "nothing",
      mixed: "unknown",
      object: "unknown",
      array: "unknown",
      iterable: "unknown",
      callable: "unknown",
    },
    dynamicVariables: true,
    pathSeparator: "\\",
    flagsOf: ({ kind, text }) => (kind === "method" || kind === "field" ? flagsIn(text, MODIFIERS) : 0),
    namespaceOf: (_path, declared) => declared ?? "",
    nodeTypes: {
      string: ["string", "encapsed_string"],
      interpolation: [
        "variable_name",
        "dynamic_variable_name",
        "subscript_expression",
        "member_access_expression",
        "nullsafe_member_access_expression",
        "member_call_expression",
        "nullsafe_member_call_expression",
        "function_call_expression",
        "scoped_call_expression",
        "scoped_property_access_expression",
        "class_constant_access_expression",
      ],
      binary: ["binary_expression"],
      list: ["array_creation_expression"],
      record: ["array_creation_expression"],
      entry: ["array_element_initializer", "argument", "assignment_expression"],
      assignment: ["assignment_expression", "reference_assignment_expression", "augmented_assignment_expression"],
    },
  },
  lookup: {
    family: "php",
    modules,
    prelude,
    constructorName: "__construct",
    callOperator: "__invoke",
    privateImports: true,
    separateMembers: true,
    methodsAreNotValues: true,
    superSkipsTraits: true,
    nestedNamespaces: "inward",
    commonMembers: wordSet(`
      add bind bindTo bindValue call cases close commit count diff execute fetch fetchAll format from get getAttributes getCode
      getFile getIterator getLine getMessage getMethod getName getParameters getPath getPathname getPrevious getProperty
      getRealPath getTimestamp getTrace getType getValue invoke key modify newInstance next prepare query rewind send set
      setTimezone setValue tryFrom valid
    `),
  },
  roleOf: (path) => (/[a-z](?:Test|Cest)\.php$/.test(path) && !/(?:^|\/)src\//.test(path) ? "test" : undefined),
};
