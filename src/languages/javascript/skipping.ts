// Passes over JavaScript without parsing it, to find where a piece of it ends.

import { after, endOf } from "../shared/text.ts";

const STRING = /"(?:[^"\\\n]|\\.){0,5000}"|'(?:[^'\\\n]|\\.){0,5000}'/y;
const REGEX = /(?<=[(,=:[!&|?] ?)\/(?![>/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,200}\//y;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const MAX_TEMPLATE_DEPTH = 20;

/** The position after the bracket that closes the one at `start`, or the end of the text. */
export function closingOf(text: string, start: number, templateDepth = 0): number {
  let depth = 0;
  // Braces are counted alone, since the text of JSX may hold any other bracket.
  const [opening, closing] = text[start] === "(" ? "()" : text[start] === "[" ? "[]" : "{}";
  for (let at = start; at < text.length; ) {
    const char = text[at];
    if (char === opening) depth++;
    else if (char === closing && --depth === 0) return at + 1;
    at = Math.max(at + 1, skipInert(text, at, templateDepth));
  }
  return text.length;
}

/** The position after the string, comment or regular expression at `at`; `at` itself when there is none. */
export function skipInert(text: string, at: number, templateDepth = 0): number {
  switch (text[at]) {
    case "\\":
      return at + 2;
    case '"':
    case "'":
      // After a letter it is an apostrophe in JSX.
      return WORD_CHARACTER.test(text[at - 1] ?? "") ? at : endOf(STRING, text, at);
    case "`":
      return skipTemplate(text, at, templateDepth);
    case "/":
      if (text[at + 1] === "*") return after(text, "*/", at + 2);
      if (text[at + 1] !== "/") return endOf(REGEX, text, at);
      return text[at - 1] === ":" ? at + 2 : after(text, "\n", at);
    default:
      return at;
  }
}

function skipTemplate(text: string, start: number, depth: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== "`") {
    if (text.startsWith("${", at) && depth < MAX_TEMPLATE_DEPTH) at = closingOf(text, at + 1, depth + 1);
    else at += text[at] === "\\" ? 2 : 1;
  }
  return at + 1;
}
