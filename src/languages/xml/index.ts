// XML. A MyBatis mapper is code; any other file may hold credentials, so its values are withheld.

import type { Language, LookupRules } from "../../model/language.ts";
import { tokenizeElements } from "./elements.ts";
import { isMapper, locateType, MAPPERS, tokenizeMapper } from "./mybatis.ts";

const lookup: LookupRules = { family: "jvm", modules: { locate: locateType } };

export const xml: Language = {
  id: "xml",
  title: "XML",
  extensions: [".xml"],
  // Qt's translations and Tiled's tile sets.
  claims: { extensions: [".ts", ".tsx"], matches: (text) => /^\s*<(?:\?xml|!DOCTYPE)\s/.test(text) },
  reader: { tokenize: tokenizeElements },
  syntax: {},
  lookup,
  withholdsValues: true,
};

export const mybatis: Language = {
  id: "mybatis",
  title: "XML (MyBatis)",
  extensions: [],
  claims: { extensions: [".xml"], matches: isMapper },
  reader: { tokenize: tokenizeMapper },
  syntax: { namespaceOf: () => MAPPERS },
  lookup,
};
