// Finds the hard-coded credentials in a text, so that they reach neither the index nor an answer.

import type { TextRange } from "../model/language.ts";
import { BLANK, blankRanges } from "./secrets/blanks.ts";
import { findCallArguments } from "./secrets/calls.ts";
import { type LiteralFinder, literalsByQuotes } from "./secrets/literals.ts";
import { findNamedValues } from "./secrets/named.ts";
import { SecretSearch } from "./secrets/search.ts";
import { findShapes } from "./secrets/shapes.ts";

/** In order and apart. `known` are ranges that a language has found by rules of its own. */
export function findSecrets(
  text: string,
  literalAt: LiteralFinder = literalsByQuotes(text),
  known: readonly TextRange[] = [],
): TextRange[] {
  const search = new SecretSearch(text, literalAt);
  findNamedValues(search);
  findCallArguments(search);
  findShapes(search);
  const merged: TextRange[] = [];
  for (const { start, end } of [...known, ...search.found].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) merged[merged.length - 1] = { start: last.start, end: Math.max(end, last.end) };
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

/** For a text that no grammar has read, such as a title or a message. */
export function redactSecrets(text: string, blank = BLANK): string {
  return blankRanges(text, findSecrets(text), blank);
}
