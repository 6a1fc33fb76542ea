// Groovy, and Gradle's and Jenkins's scripts.

import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { jvmLookup, TEST_ANNOTATION } from "../java/index.ts";
import { accessorNames } from "../kotlin/getters.ts";
import { flagsBy, wordSet } from "../shared/words.ts";
import prelude from "./prelude.stub" with { type: "text" };
import { tokenize } from "./statements.ts";

const MODIFIERS = [[/\bstatic\s/, Flag.Static], TEST_ANNOTATION] as const;

export const groovy: Language = {
  id: "groovy",
  title: "Groovy",
  extensions: [".groovy", ".gvy", ".gradle"],
  fileNames: ["Jenkinsfile"],
  interpreters: ["groovy"],
  reader: { tokenize },
  syntax: {
    keywords: { this: "self", super: "super", null: "nothing", return: "nothing", true: "unknown", false: "unknown" },
    implicitMembers: "methods",
    variablesAreNotCallable: "unlessFunctions",
    flagsOf: flagsBy(MODIFIERS),
    namespaceOf: (_path, declared) => declared ?? "",
  },
  lookup: {
    ...jvmLookup,
    prelude,
    preludeLanguage: "groovy",
    callOperator: "call",
    otherNames: accessorNames,
    commonMembers: wordSet(
      `
      call clear flatten isEmpty join matches pop print println push put remove replace replaceAll size tokenize toLowerCase
    `,
      jvmLookup.commonMembers,
    ),
  },
};
