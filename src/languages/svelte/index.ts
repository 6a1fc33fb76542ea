// Svelte components.

import type { Language } from "../../model/language.ts";
import { componentLookup, componentSyntax } from "../vue/template.ts";
import { tokenizeSvelte } from "./tokenize.ts";

export const svelte: Language = {
  id: "svelte",
  title: "Svelte",
  extensions: [".svelte"],
  reader: { tokenize: tokenizeSvelte },
  syntax: componentSyntax,
  lookup: componentLookup,
};
