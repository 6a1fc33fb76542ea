// The Options API: finds the objects whose entries become members of a component's instance.

import type { TextRange } from "../../model/language.ts";
import { closingOf, skipInert } from "../javascript/skipping.ts";
import { endOf } from "../shared/text.ts";

export interface Options extends TextRange {
  readonly members: readonly TextRange[];
}

const OPTIONS = /^[ \t]*export default\s*(?:[\w.]+\(\s*)?\{/m;
const MEMBERS = /\b(?:methods|computed|components)\s*:\s*(?=\{)/y;
const SETUP = /\bsetup\s*\([^()]{0,500}\)\s*(?=\{)/y;
const RESULT = /\breturn\s*(?=\{)/y;

export function optionsIn(file: string, script: TextRange): Options | undefined {
  // A bracket that is left open ends with its script.
  const text = file.slice(0, script.end);
  const match = OPTIONS.exec(text.slice(script.start));
  if (!match) return undefined;
  const start = script.start + match.index + match[0].length - 1;
  const whole = { start, end: closingOf(text, start) };
  const returned = blocksAfter(SETUP, text, whole).flatMap((body) => blocksAfter(RESULT, text, body));
  return { ...whole, members: [...returned, ...blocksAfter(MEMBERS, text, whole)].slice(0, 8) };
}

/** The blocks directly inside another that follow a match of `lead`. */
function blocksAfter(lead: RegExp, text: string, outer: TextRange): TextRange[] {
  const blocks: TextRange[] = [];
  for (let at = outer.start + 1; at < outer.end; ) {
    const start = endOf(lead, text, at);
    if (text[start] === "{") {
      const end = closingOf(text, start);
      if (start > at) blocks.push({ start, end });
      at = end;
    } else at = Math.max(at + 1, skipInert(text, at));
  }
  return blocks;
}
