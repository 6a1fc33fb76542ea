// The syntax and look-up rules that JavaScript and TypeScript share.

import { Flag } from "../../model/facts.ts";
import type { LookupRules, SyntaxRules } from "../../model/language.ts";
import { flagsIn, wordSet } from "../shared/words.ts";
import { autoImports, locateModule } from "./modules/locate.ts";
import prelude from "./prelude.stub" with { type: "text" };

const MODIFIERS = [
  [/\bstatic\s/, Flag.Static],
  [/\bget\s+$/, Flag.Getter],
] as const;

export const scriptSyntax: SyntaxRules = {
  keywords: {
    this: "self",
    super: "super",
    null: "nothing",
    undefined: "nothing",
    void: "nothing",
    never: "nothing",
    true: "nothing",
    false: "nothing",
    any: "unknown",
    unknown: "unknown",
    object: "unknown",
  },
  dynamicVariables: true,
  flagsOf: ({ kind, text }) => (kind === "method" || kind === "field" ? flagsIn(text, MODIFIERS) : 0),
  nodeTypes: {
    string: ["string", "template_string"],
    interpolation: ["template_substitution"],
    binary: ["binary_expression"],
    list: ["array"],
    record: ["object"],
    object: ["object"],
    entry: ["pair", "assignment_expression"],
    shorthandEntry: ["shorthand_property_identifier"],
    assignment: [
      "assignment_expression",
      "augmented_assignment_expression",
      "assignment_pattern",
      "object_assignment_pattern",
    ],
  },
};

export const scriptLookup: LookupRules = {
  family: "javascript",
  modules: {
    locate: locateModule,
    implicitWildcards: autoImports,
    // In CommonJS, `exports` is the file's own module.
    ambient: (name, { path }) => (name === "exports" ? { path } : undefined),
  },
  prelude,
  preludeLanguage: "typescript",
  constructorName: "constructor",
  callOperator: "()",
  explicitExports: true,
  typesAreValues: true,
  guessesUnboundNames: true,
  commonMembers: wordSet(`
    abort add addEventListener all append appendChild apply assert bind blur call cancel charAt charCodeAt clear click
    clone close contains createElement debug delete destroy dispatchEvent emit end endsWith error exec expect fill flat focus
    getAttribute has hasOwnProperty includes indexOf info insertBefore join json keys lastIndexOf listen log match matchAll
    next now off on once open padEnd padStart parse pipe preventDefault push querySelector querySelectorAll read reject remove
    removeAttribute removeChild removeEventListener repeat replace replaceAll search send set setAttribute setTimeout split
    startsWith stopPropagation stringify substring test text toJSON toLowerCase toString toUpperCase trim unshift valueOf warn write
    describe it fetch require clearTimeout setInterval clearInterval parseInt parseFloat isNaN alert
  `),
};
