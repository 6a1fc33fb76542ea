// Visual Basic .NET.

import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { modules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import { tokenizeBasic } from "./statements.ts";

export const vbnet: Language = {
  id: "vbnet",
  title: "VB.NET",
  extensions: [".vb"],
  reader: { tokenize: tokenizeBasic },
  syntax: {
    keywords: { me: "self", myclass: "self", mybase: "super", nothing: "nothing", true: "unknown", false: "unknown" },
    implicitMembers: "methods",
    namePattern: /^\[?[\p{L}_][\p{L}\p{N}\p{M}_]*[\]$]?$/u,
    canonicalName: (name) => name.toLowerCase().replace(/[[\]$]/g, ""),
    namespaceOf: (_path, declared) => declared ?? "",
  },
  lookup: {
    family: "dotnet",
    modules,
    prelude,
    rootType: "object",
    constructorName: "new",
    callOperator: "item",
    privateImports: true,
    nestedNamespaces: true,
    overloads: true,
    callsWithoutParentheses: true,
    commonMembers: wordSet(`
      add addrange append appendline cancel clear clone close compareto contains containskey copyto count create delete dispose
      endswith equals exists flush focus format hide indexof insert invoke join load open parse read refresh remove replace reset
      run save show showdialog split start startswith stop substring trim trygetvalue tryparse update wait write writeline
    `),
  },
};
