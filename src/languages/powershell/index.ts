// PowerShell, with Pester tests.

import grammar from "tree-sitter-wasm/powershell/tree-sitter-powershell.wasm" with { type: "file" };
import { Flag } from "../../model/facts.ts";
import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import prelude from "../vbnet/prelude.stub" with { type: "text" };
import { mask } from "./mask.ts";
import { moduleFolderOf, modules } from "./modules.ts";
import query from "./query.scm" with { type: "text" };

export const powershell: Language = {
  id: "powershell",
  title: "PowerShell",
  extensions: [".ps1", ".psm1"],
  interpreters: ["pwsh"],
  reader: { grammar, query, mask },
  syntax: {
    keywords: { $this: "self", $null: "nothing", $true: "unknown", $false: "unknown", $_: "unknown" },
    dynamicVariables: true,
    namePattern: /^(?:\$\{?|[\p{L}_])[\p{L}\p{N}_:-]*\}?$/u,
    canonicalName: (name) => name.toLowerCase().replace(/(?:script|global|local|private):|[{}]/g, ""),
    flagsOf: ({ kind, text }) => (kind !== "file" && /\bstatic\s/i.test(text) ? Flag.Static : 0),
    namespaceOf: moduleFolderOf,
  },
  lookup: {
    family: "powershell",
    modules,
    // PowerShell cannot declare generic types, and uses those of .NET.
    prelude,
    preludeLanguage: "vbnet",
    overloads: true,
    guessesUnboundNames: true,
    commonMembers: wordSet(`
      add addrange append appendline clear clone close compareto contains containskey copyto dispose endswith equals foreach
      getenumerator gethashcode gettype indexof insert invoke join match read remove replace split start startswith stop
      substring toarray tolower tostring toupper trim where write writeline
      get-childitem get-command get-content get-date get-item git new-item remove-item set-content test-path write-debug
      write-error write-host write-output write-verbose write-warning
    `),
  },
  roleOf: (path) => (/\.tests\.ps1$/i.test(path) ? "test" : undefined),
};
