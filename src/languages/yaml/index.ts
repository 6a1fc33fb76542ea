// YAML: keys are symbols, and values are withheld.

import type { Language } from "../../model/language.ts";
import { keyLookup, keySyntax } from "./keys.ts";
import { tokenizeYaml } from "./tokenize.ts";

export const yaml: Language = {
  id: "yaml",
  title: "YAML",
  extensions: [".yml", ".yaml"],
  reader: { tokenize: tokenizeYaml },
  syntax: keySyntax,
  lookup: keyLookup,
  withholdsValues: true,
};
