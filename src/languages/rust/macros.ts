// The grammar leaves a macro's arguments as tokens. Most are ordinary items or expressions, and are parsed again.

import type { Embedded, TextRange } from "../../model/language.ts";

/** These quote code or build data, so what looks like a call in them is none. */
const QUOTING = /(?:^|::)(?:quote\w*|parse_quote\w*|stringify|concat|cfg|include\w*|env|compile_error|asm)$/;
/** After its first argument comes a pattern. */
const MATCHING = /matches$/;
const STRINGS = /r(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"/g;
const HOLDS_CODE = /[\w>]\s*[({]|\w!|::|\b(?:mod|use|static|const|type|struct)\s/;

export function macroBody(text: string, { start, end }: TextRange, name: string): Embedded | undefined {
  const body = text.slice(start + 1, end - 1);
  if (QUOTING.test(name) || !HOLDS_CODE.test(body.includes('"') ? body.replace(STRINGS, "") : body)) return undefined;
  if (MATCHING.test(name)) return { start: start + 1, end: start + 1 + firstArgumentLength(body), suffix: ";" };
  const holdsItems = text[start] === "{" || /^\s*(?:#\[|\/\/|(?:pub|static|fn|struct|impl|use|mod)\b)/.test(body);
  return holdsItems ? { start: start + 1, end: end - 1 } : { start, end, suffix: ";" };
}

function firstArgumentLength(body: string): number {
  let depth = 0;
  for (let at = 0; at < body.length; at++) {
    const character = body[at] as string;
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (character === "," && depth === 0) return at;
  }
  return body.length;
}
