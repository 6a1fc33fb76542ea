// The rules that C and its dialects share. They are one family, so a call finds the definition behind any header.

import { Flag } from "../../model/facts.ts";
import type { CodeRole } from "../../model/graph.ts";
import type { Header, LookupRules, SyntaxRules } from "../../model/language.ts";
import { includes } from "./includes.ts";
import { OFTEN_SUPPLIED } from "./library.ts";

const MAX_MACRO_LENGTH = 20_000;

export const cSyntax: SyntaxRules = {
  nodeTypes: { string: ["string_literal"], adjacentStrings: ["concatenated_string"], list: ["initializer_list"] },
  keywords: { void: "unknown", auto: "unknown" },
  flagsOf: linkageOf,
  namespaceOf: () => "",
  // A macro that calls something is read as the body of a function.
  embed: (text, { start, end }) =>
    end - start < MAX_MACRO_LENGTH && /\w\s?\(/.test(text.slice(start, end))
      ? { start, end, prefix: "void _() { ", suffix: "\n; }" }
      : undefined,
};

export const cLookup: LookupRules = {
  family: "c",
  modules: includes,
  textualImports: true,
  suppliedFunctions: OFTEN_SUPPLIED,
};

/** `CartTests.m`, `TableTest.cpp` */
export function testByName(path: string): CodeRole | undefined {
  return /[a-z\d]Tests?\.(?:cc|cpp|cxx|mm?)$/.test(path) ? "test" : undefined;
}

function linkageOf({ kind, text }: Header): number {
  if (kind === "file" || kind === "import") return 0;
  // The text of `static struct { … } name` runs through the type's body.
  const modifiers = text.split("{", 1)[0] as string;
  if (/^template ?<>/.test(modifiers)) return Flag.Specialization;
  if (/\bstatic\b/.test(modifiers)) return kind === "method" || kind === "field" ? Flag.Static : Flag.Private;
  return kind === "variable" && /\bextern\b/.test(modifiers) ? Flag.Declaration : 0;
}
