// CFML, in tags and in script.

import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { modules } from "./modules.ts";
import { tokenizeCfml } from "./tags.ts";

export const cfml: Language = {
  id: "cfml",
  title: "CFML",
  extensions: [".cfc", ".cfm", ".cfs"],
  reader: { tokenize: tokenizeCfml },
  syntax: {
    keywords: {
      this: "self",
      variables: "self",
      super: "super",
      null: "nothing",
      true: "unknown",
      false: "unknown",
      // What the shared scopes hold is set elsewhere.
      application: "unknown",
      session: "unknown",
      request: "unknown",
      server: "unknown",
      attributes: "unknown",
      caller: "unknown",
    },
    implicitMembers: "methods",
    dynamicVariables: true,
    canonicalName: (name) => name.toLowerCase(),
  },
  lookup: {
    family: "cfml",
    modules,
    constructorName: "init",
    guessesUnboundNames: true,
    commonMembers: wordSet(`
      add append clear close contains count delete each equals every execute filter find findnocase first get getclass getname
      init insert isempty keyarray keyexists keylist last left len length listappend listfirst listlast listtoarray map prepend put
      read reduce remove replace reverse right set size slice some sort tolist tostring trim write
    `),
  },
  roleOf: (path) => (/[a-z](?:Test|Spec)\.cfc$/.test(path) ? "test" : undefined),
};
