// Pascal: Delphi and Free Pascal, with their forms.

import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { tokenizeForm } from "./forms.ts";
import { modules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import { tokenizeUnit } from "./units.ts";

const FORM = /\.(?:dfm|fmx|lfm)$/i;

export const pascal: Language = {
  id: "pascal",
  title: "Pascal, Delphi",
  extensions: [".pas", ".dpr", ".dpk", ".lpr", ".dfm", ".fmx", ".lfm"],
  reader: { tokenize: (text, path) => (FORM.test(path) ? tokenizeForm(text) : tokenizeUnit(text)) },
  syntax: {
    keywords: { self: "self", inherited: "super", nil: "nothing", true: "unknown", false: "unknown" },
    implicitMembers: "methods",
    canonicalName: (name) => name.toLowerCase(),
  },
  lookup: {
    family: "pascal",
    modules,
    prelude,
    rootType: "tobject",
    constructorName: "create",
    privateImports: true,
    overloads: true,
    callsWithoutParentheses: true,
    callingTypeConverts: true,
    commonMembers: wordSet(`
      add addobject append assign beginupdate clear close contains containskey count create delete destroy endupdate equals
      execute exchange find get hide indexof insert loadfromfile loadfromstream open read remove replace savetofile
      savetostream seek show showmodal sort split start startswith substring terminate trim trygetvalue write
    `),
  },
};
