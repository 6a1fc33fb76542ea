// ArkTS, read by the TypeScript grammar once ArkUI's syntax is masked.

import type { GrammarReader, Language } from "../../model/language.ts";
import { scriptLookup, scriptSyntax } from "../javascript/rules.ts";
import { wordSet } from "../shared/words.ts";
import { typescript } from "../typescript/index.ts";
import { maskArkUi } from "./mask.ts";
import { locateArkModule } from "./modules.ts";
import own from "./query.scm" with { type: "text" };

const base = typescript.reader as GrammarReader;

const ATTRIBUTES = `
  align alignItems animation backgroundColor border borderRadius clip enabled fontColor fontSize fontWeight height id
  justifyContent layoutWeight margin offset onAppear onChange onClick onDisAppear onTouch opacity padding position rotate
  scale shadow size title transition translate visibility width
`;

export const arkts: Language = {
  id: "arkts",
  title: "ArkTS",
  extensions: [".ets"],
  reader: { ...base, query: own + base.query, mask: maskArkUi },
  syntax: { ...scriptSyntax, keywords: { ...scriptSyntax.keywords, $$this: "self" } },
  lookup: {
    ...scriptLookup,
    modules: { locate: locateArkModule },
    // Every file is a module, so an unbound name is one of ArkUI's.
    guessesUnboundNames: false,
    commonMembers: wordSet(ATTRIBUTES, scriptLookup.commonMembers),
  },
  roleOf: (path) => (/(?:^|\/)src\/ohosTest\//.test(path) ? "test" : undefined),
};
