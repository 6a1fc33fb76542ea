// Thymeleaf: the expressions in `th:` attributes and in `[[…]]`.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import type { MarkupAttribute, MarkupElement } from "../../model/templates.ts";
import { java } from "../java/index.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { BEAN_LOOKUP, readBeanExpression } from "../templates/beans.ts";
import { EACH_ITEM } from "../templates/code.ts";
import { afterBrackets, delimited } from "../templates/regions.ts";
import { type ScannedTemplate, templateLanguage } from "../templates/template.ts";

const inlined = delimited(["[[$", "]]", "output"], ["[($", ")]", "output"]);

export const thymeleaf = templateLanguage({
  id: "thymeleaf",
  title: "Thymeleaf",
  extensions: [],
  claims: { extensions: [".html"], matches: (text) => /\s(?:xmlns:th|th:[a-z]+|data-th-[a-z]+)=/.test(text) },
  host: java,
  lookup: BEAN_LOOKUP,
  regionsIn: inlined,
  read,
});

const ATTRIBUTE = /^(?:th:|data-th-)(.+)/;
const LOOP = /^\s*(\w+)\s*(?:,\s*(\w+)\s*)?:/d;
const ASSIGNED = /(\w+)\s*=\s*$/d;

function read({ text, regions, elements }: ScannedTemplate): TokenMatch[] {
  const matches: TokenMatch[] = [];
  for (const { code } of regions) readBeanExpression(text, { start: code.start + 1, end: code.end - 1 }, matches);
  /** What `*{…}` selects from, inside each element. */
  const objects = new Map<MarkupElement | undefined, TextRange | undefined>();
  for (const element of elements) {
    objects.set(element, objects.get(element.parent));
    const isObject = ({ name }: MarkupAttribute): number => Number(/^(?:th:|data-th-)object$/.test(name));
    for (const { name, value } of element.attributes.toSorted((a, b) => isObject(b) - isObject(a))) {
      const word = ATTRIBUTE.exec(name)?.[1];
      if (!word || !value) continue;
      const values = expressionsIn(text, value).map((code) => ({
        code,
        range: readBeanExpression(text, code, matches, text[code.start - 2] === "*" ? objects.get(element) : undefined),
      }));
      if (word === "object") objects.set(element, values[0]?.range ?? value);
      if (word !== "each" && word !== "with") continue;
      matches.push({ captures: { scope: element } });
      const bind = (variable: TextRange | undefined, given?: TextRange, via?: string): void => {
        if (variable)
          matches.push({
            captures: { binding: variable, name: variable, value: given },
            settings: { early: null, via },
          });
      };
      const loop = word === "each" ? LOOP.exec(textOf(text, value)) : undefined;
      bind(groupRange(loop, 1, value.start), values.length === 1 ? values[0]?.range : undefined, EACH_ITEM);
      bind(groupRange(loop, 2, value.start));
      for (const { code, range } of word === "with" ? values : [])
        bind(groupRange(ASSIGNED.exec(text.slice(value.start, code.start - 2)), 1, value.start), range);
    }
  }
  return matches;
}

/** The insides of each `${…}` and `*{…}`. */
function expressionsIn(text: string, range: TextRange): TextRange[] {
  const value = textOf(text, range);
  const found: TextRange[] = [];
  const opener = /[$*]\{/g;
  for (let match = opener.exec(value); match; match = opener.exec(value)) {
    opener.lastIndex = afterBrackets(value, match.index + 1);
    found.push({ start: range.start + match.index + 2, end: range.start + opener.lastIndex - 1 });
  }
  return found;
}
