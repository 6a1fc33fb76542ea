// Takes the secrets that were found out of a text. Their ranges are in order and apart.

import type { TextRange } from "../../model/language.ts";

/** What an answer shows in place of a secret. No source looks like it, and it does not tell the secret's length. */
export const BLANK = "«hidden by spectra»";

/** For showing: each line of a range becomes `blank`, so line numbers hold. */
export function blankRanges(text: string, ranges: readonly TextRange[], blank = BLANK): string {
  return replaceRanges(text, ranges, (secret) => secret.replace(/\S[^\r\n]*/g, blank));
}

/** For indexing: each character becomes `*`, so offsets hold too. */
export function maskRanges(text: string, ranges: readonly TextRange[]): string {
  return replaceRanges(text, ranges, (secret) => secret.replace(/[^\r\n]/g, "*"));
}

function replaceRanges(text: string, ranges: readonly TextRange[], replace: (secret: string) => string): string {
  let result = "";
  let at = 0;
  for (const { start, end } of ranges) {
    result += text.slice(at, start) + replace(text.slice(start, end));
    at = end;
  }
  return result + text.slice(at);
}
