// Slim.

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

const FILTER = /\w+:[ \t]*\r?(?:\n|$)/y;
const TAG = /(?:(?:[\w-]+|[.#][\w-]+)(?:[.#][\w/-]+)*[<>]{0,2}(?::[ \t]+)?)+/y;
/** With the bracket that may stand around all attributes. */
const ATTRIBUTE = /[ \t]*(?:[([{]\s*)?[\w:@.-]+==?(?=[^\s=])/y;
const QUOTED = /"(?:#\{[^}\n]*\}|[^"])*"|'[^']*'/y;
const WORD = /[^\s()[\]{}]*/y;
const OUTPUT = /[)\]}]?[ \t]*==?[<>']{0,2}/y;

export const slim = templateLanguage({
  id: "slim",
  title: "Slim",
  extensions: [".slim"],
  host: ruby,
  regionsIn: (text) => indentedRegions(text, readLine),
  elementsIn: (text) => indentedElements(text, readLine),
  program: indentedProgram,
});

function readLine(text: string, start: number): Line {
  const line = { start, end: endOfLine(text, start) };
  if (text[start] === "/") return { end: line.end, code: [], holds: "comment" };
  if (/[|']/.test(text[start] ?? "") || endOf(FILTER, text, start) > start)
    return {
      end: line.end,
      code: interpolationsIn(text, line),
      holds: text.startsWith("ruby:", start) ? "code" : "text",
    };
  const code: TextRange[] = [];
  const tagEnd = text[start] === "-" ? start : endOf(TAG, text, start);
  let at = tagEnd;
  for (let from = endOf(ATTRIBUTE, text, at); tagEnd > start && from > at; from = endOf(ATTRIBUTE, text, at)) {
    const quoted = endOf(QUOTED, text, from);
    at = quoted > from ? quoted : afterValue(text, from);
    code.push(...(quoted > from ? interpolationsIn(text, { start: from, end: at }) : [{ start: from, end: at }]));
  }
  const name = /(?:^|\s)([\w-]+)\S*\s*$/.exec(text.slice(start, tagEnd))?.[1] ?? "div";
  const element = tagEnd > start ? { name, attributes: { start: tagEnd, end: at } } : undefined;
  const from = text[start] === "-" ? start + 1 : endOf(OUTPUT, text, at);
  const rest = from > at ? codeToEnd(text, from) : { start: at, end: endOfLine(text, at) };
  return { end: rest.end, code: [...code, ...(from > at ? [rest] : interpolationsIn(text, rest))], element };
}

/** Code lasts to the first space outside brackets. */
function afterValue(text: string, from: number): number {
  let at = endOf(WORD, text, from);
  while (/[([{]/.test(text[at] ?? "")) at = endOf(WORD, text, afterBrackets(text, at));
  return at;
}
