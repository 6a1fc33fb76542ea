// JSP: Java in scriptlets, expressions in `${…}`, and the variables that tags declare.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { java } from "../java/index.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { BEAN_LOOKUP, readBeanExpression } from "../templates/beans.ts";
import { EACH_ITEM } from "../templates/code.ts";
import { codeByLines, delimited } from "../templates/regions.ts";
import { type Region, type ScannedTemplate, templateLanguage } from "../templates/template.ts";

export const jsp = templateLanguage({
  id: "jsp",
  title: "JSP",
  extensions: [".jsp", ".jspf"],
  host: java,
  lookup: BEAN_LOOKUP,
  regionsIn: delimited(
    ["<%--", "--%>", "comment"],
    ["<%@", "%>", "comment"],
    ["<%=", "%>", "output"],
    ["<%!", "%>", "statement"],
    ["<%", "%>", "statement"],
    ["${", "}", "output"],
  ),
  program: (template) =>
    codeByLines({ ...template, regions: template.regions.filter((each) => !isExpression(template.text, each)) }, ";"),
  read,
});

const IMPORTS = /^\s*page\s[^%]*?\bimport\s*=\s*"([^"]*)"/d;
const IMPORTED = /(\w+(?:\.\w+)*)(\.\*)?/dg;

function isExpression(text: string, { start }: Region): boolean {
  return text[start] === "$";
}

function read({ text, regions, elements }: ScannedTemplate): TokenMatch[] {
  const matches: TokenMatch[] = [];
  const valuesByStart = new Map<number, TextRange>();
  for (const region of regions) {
    if (isExpression(text, region)) valuesByStart.set(region.start, readBeanExpression(text, region.code, matches));
    const imports =
      text[region.start + 2] === "@" && groupRange(IMPORTS.exec(textOf(text, region.code)), 1, region.code.start);
    for (const match of imports ? textOf(text, imports).matchAll(IMPORTED) : []) {
      const path = groupRange(match, 1, (imports as TextRange).start);
      matches.push({
        captures: { import: path, path },
        settings: { source: "", fileWide: null, glob: match[2] && null },
      });
    }
  }
  for (const element of elements) {
    const given = (...names: string[]): TextRange | undefined =>
      element.attributes.find((each) => names.includes(each.name))?.value;
    const name = element.name.includes(":") ? given("var") : undefined;
    if (!name) continue;
    const isLoop = element.name.endsWith(":forEach");
    const value =
      isLoop || element.name.endsWith(":set") ? valuesByStart.get(given("items", "value")?.start ?? -1) : undefined;
    const binding = { start: element.start + 1, end: element.contentStart };
    matches.push({ captures: { scope: isLoop ? element : undefined } });
    matches.push({
      captures: { binding, name, value },
      settings: { after: null, via: isLoop ? EACH_ITEM : undefined },
    });
  }
  return matches;
}
