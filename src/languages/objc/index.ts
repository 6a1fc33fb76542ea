// Objective-C. A class's interface and implementation are parts of one type, and a method is named by its selector.

import grammar from "tree-sitter-wasm/objc/tree-sitter-objc.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { readDeclarations } from "../c/declarations.ts";
import { claimsHeaders } from "../c/headers.ts";
import { maskMacros } from "../c/mask.ts";
import plainC from "../c/query.scm" with { type: "text" };
import { cLookup, cSyntax, testByName } from "../c/rules.ts";
import shared from "../c/shared.scm" with { type: "text" };
import { wordSet } from "../shared/words.ts";
import { exportedMethods } from "./exports.ts";
import { annotations } from "./mask.ts";
import { readers } from "./members.ts";
import { cppAsC } from "./mixed.ts";
import prelude from "./prelude.stub" with { type: "text" };
import own from "./query.scm" with { type: "text" };

export const objc: Language = {
  id: "objc",
  title: "Objective-C",
  extensions: [".m", ".mm"],
  claims: claimsHeaders("objc"),
  reader: {
    grammar,
    query: own + plainC + shared,
    mask: (text) => maskMacros(text, exportedMethods, annotations, cppAsC),
    expand: readers,
    refine: (matches, text) => readDeclarations(matches, text, { hasClasses: false }),
  },
  syntax: {
    ...cSyntax,
    keywords: {
      ...cSyntax.keywords,
      self: "self",
      super: "super",
      instancetype: "selfType",
      nil: "nothing",
      id: "unknown",
    },
    nodeTypes: {
      string: ["string_literal"],
      adjacentStrings: ["concatenated_string"],
      binary: ["binary_expression"],
      list: ["array_literal", "initializer_list"],
      entry: ["dictionary_pair", "initializer_pair", "assignment_expression"],
      assignment: ["assignment_expression"],
    },
  },
  lookup: {
    ...cLookup,
    prelude,
    preludeLanguage: "objc",
    importsFrom: "swift",
    rootType: "NSObject",
    callingTypeConverts: true,
    otherNames: propertyBehind,
    commonMembers: wordSet(`
      addObject: cancel close containsObject: count data description encodeWithCoder: hash initWithCoder: initWithFrame: isEqual:
      isEqualToString: length lock name open removeAllObjects removeObject: respondsToSelector: resume setObject:forKey: start unlock valueForKey:
    `),
  },
  roleOf: testByName,
};

/** A property also gives a setter and an instance variable. */
function propertyBehind(name: string): string[] {
  if (name.startsWith("_")) return [name.slice(1)];
  const [, first, rest] = /^set([A-Z])(\w*):$/.exec(name) ?? [];
  return first ? [first.toLowerCase() + rest, first + rest] : [];
}
