// Haml.

import type { TextRange } from "../../model/language.ts";
import { ruby } from "../ruby/index.ts";
import { endOf } from "../shared/text.ts";
import {
  codeToEnd,
  endOfLine,
  indentedElements,
  indentedProgram,
  indentedRegions,
  interpolationsIn,
  type Line,
} from "../templates/indented.ts";
import { afterBrackets } from "../templates/regions.ts";
import { templateLanguage } from "../templates/template.ts";

const TAG = /(?:%[\w:-]+|[.#][\w-]+)(?:[.#][\w/-]+)*/y;
const SCRIPT = /[<>]{0,2}(?:[!&]?[=~](?!=))/y;
/** The value in `%a(href=path)`, which is one variable. */
const PLAIN_VALUE = /=@?\w+/g;

export const haml = templateLanguage({
  id: "haml",
  title: "Haml",
  extensions: [".haml"],
  host: ruby,
  regionsIn: (text) => indentedRegions(text, readLine),
  elementsIn: (text) => indentedElements(text, readLine),
  program: indentedProgram,
});

function readLine(text: string, start: number): Line {
  const lineEnd = endOfLine(text, start);
  if (text.startsWith("-#", start) || text[start] === "/") return { end: lineEnd, code: [], holds: "comment" };
  if (text[start] === ":") return { end: lineEnd, code: [], holds: text.startsWith(":ruby", start) ? "code" : "text" };
  const code: TextRange[] = [];
  const tagEnd = endOf(TAG, text, start);
  let at = tagEnd;
  while (tagEnd > start && /[{([]/.test(text[at] ?? "")) {
    const group = { start: at, end: afterBrackets(text, at) };
    code.push(...(text[at] === "(" ? plainAttributes(text, group) : [group]));
    at = group.end;
  }
  const name = /^%([\w:-]+)/.exec(text.slice(start, tagEnd))?.[1] ?? "div";
  const element = tagEnd > start ? { name, attributes: { start: tagEnd, end: at } } : undefined;
  const from = text[start] === "-" ? start + 1 : endOf(SCRIPT, text, at);
  const rest = from > at ? codeToEnd(text, from) : { start: at, end: endOfLine(text, at) };
  return { end: rest.end, code: [...code, ...(from > at ? [rest] : interpolationsIn(text, rest))], element };
}

function plainAttributes(text: string, group: TextRange): TextRange[] {
  const unquoted = text.slice(group.start, group.end).replace(/"[^"]*"|'[^']*'/g, ({ length }) => " ".repeat(length));
  const values = Array.from(unquoted.matchAll(PLAIN_VALUE), ({ index, 0: { length } }) => ({
    start: group.start + index + 1,
    end: group.start + index + length,
  }));
  return [...values, ...interpolationsIn(text, group)].sort((a, b) => a.start - b.start);
}
