// Phoenix's HEEx and EEx, in a file or in a `~H` sigil.

import type { TokenMatch } from "../../model/language.ts";
import { elixir } from "../elixir/index.ts";
import { after, groupRange } from "../shared/text.ts";
import { afterBrackets, codeByLines } from "../templates/regions.ts";
import { type Region, type ScannedTemplate, templateLanguage } from "../templates/template.ts";

export const heex = templateLanguage({
  id: "heex",
  title: "HEEx and EEx",
  extensions: [".heex", ".eex", ".leex"],
  host: elixir,
  regionsIn,
  program: (template) => codeByLines(template),
  read,
});

const OPENER = /<%(?:!--|[%#=])?|<(?:script|style)\b|\{/g;
const COMPONENT = /<([A-Z][\w.]*)?\.([a-z]\w*)(?=[\s/>\u00a4])/dg;

/** Braces are code everywhere but in the body of a script or a style sheet. */
function regionsIn(text: string): Region[] {
  const regions: Region[] = [];
  let raw = { start: 0, end: 0 };
  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match; match = OPENER.exec(text)) {
    const { 0: opener, index: start } = match;
    const from = start + opener.length;
    if (opener.startsWith("<s")) {
      if (start >= raw.end) raw = { start: after(text, ">", from), end: after(text, `</${opener.slice(1)}`, from) };
    } else if (opener !== "<%%" && (opener !== "{" || start < raw.start || start >= raw.end)) {
      const closer = opener === "{" ? "}" : opener === "<%!--" ? "--%>" : "%>";
      const end = opener === "{" ? afterBrackets(text, start) : after(text, closer, from);
      const kind = /[#!]/.test(opener) ? "comment" : opener === "<%" ? "statement" : "output";
      regions.push({ start, end, kind, code: { start: from, end: Math.max(from, end - closer.length) } });
      OPENER.lastIndex = end;
    }
  }
  return regions;
}

/** `<.button>` and `<Forms.input>` call a function with one argument, for which the `<` stands. */
function* read({ markup }: ScannedTemplate): Iterable<TokenMatch> {
  for (const match of markup.matchAll(COMPONENT)) {
    const [value, name] = [groupRange(match, 1), groupRange(match, 2)];
    const call = { start: match.index, end: match.index + match[0].length };
    const item = { start: call.start, end: call.start + 1 };
    if (value) yield { captures: { "expr.path": value } };
    yield { captures: { "expr.call": call, value, name, item }, settings: { edge: "renders", path: null } };
  }
}
