// Razor: Blazor's components, and the views and pages of ASP.NET.

import type { Language } from "../../model/language.ts";
import { csharp, dotnetLookup } from "../csharp/index.ts";
import { namespaceByPath, razorModules } from "./modules.ts";
import { embed, tokenize } from "./tokenize.ts";

export const razor: Language = {
  id: "razor",
  title: "Razor",
  extensions: [".razor", ".cshtml"],
  reader: { tokenize },
  syntax: {
    ...csharp.syntax,
    embed,
    namespaceOf: (path, declared) => declared ?? namespaceByPath(path),
  },
  lookup: { ...dotnetLookup, modules: razorModules },
};
