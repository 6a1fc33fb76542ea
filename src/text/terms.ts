// Words to search terms. The index and the query both go through here, so they always agree.

import { stemmer } from "stemmer";

/** Anything longer is data, such as a hash or base64, and nobody searches for it. */
export const MAX_WORD_LENGTH = 80;

/** The terms of one word or identifier: its stemmed parts, then the whole if it has several. */
export function termsOfWord(word: string): string[] {
  const parts = splitIdentifier(word);
  const terms: string[] = [];
  for (const part of parts) {
    if (!isSearchable(part)) continue;
    terms.push(stem(part));
    const letters = part.charCodeAt(part.length - 1) <= 57 ? part.replace(/\d+$/, "") : "";
    if (letters.length > 2 && isSearchable(letters)) terms.push(stem(letters));
  }
  if (parts.length > 1 && !UNSPACED.test(word)) terms.push(stem(parts.join("")));
  return terms;
}

/** Lower-case parts of an identifier in any case style. Scripts without spaces give overlapping pairs. */
export function splitIdentifier(word: string): string[] {
  if (!NON_ASCII.test(word)) return (word.match(ASCII_PART) ?? []).map((part) => part.toLowerCase());
  const parts: string[] = [];
  for (const run of word.normalize("NFKC").match(UNICODE_PART) ?? []) {
    if (UNSPACED.test(run)) parts.push(...pairs(run));
    else parts.push(run.toLowerCase().normalize("NFD").replace(ACCENTS, ""));
  }
  return parts;
}

/** The words and identifiers of a text, in order. */
export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => word.length <= MAX_WORD_LENGTH || UNSPACED.test(word));
}

export function stem(part: string): string {
  let result = stems.get(part);
  if (result === undefined) {
    if (stems.size >= MAX_CACHED_STEMS) stems.clear();
    result = part.length > 3 && part.length <= 18 ? stemmer(part) : part;
    stems.set(part, result);
  }
  return result;
}

/** Whether a lower-case part is worth indexing. */
export function isSearchable(part: string): boolean {
  const first = part.charCodeAt(0);
  if (first <= 57) return part.length >= 3 && part.length <= 6;
  return (part.length > 1 || first >= 0x2e80) && !FILLER.has(part);
}

const MAX_CACHED_STEMS = 200_000;
const stems = new Map<string, string>();

/** English function words, and keywords that say nothing about what code does. */
const FILLER = new Set(
  `an and are as at be been but by can could did do does for had has have he how if in is it its may might must my of on
  or our shall she should so such than that the their them then there these they this those to us was we were what when
  where which who whom whose why will with would you your self let var fn def func pub mut else elif`.split(/\s+/),
);

const NON_ASCII = /[^\0-\x7f]/;
const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g;
const UNSPACED_RANGES = "\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af";
const UNSPACED = new RegExp(`[${UNSPACED_RANGES}]`);
const UNICODE_PART = new RegExp(
  `[${UNSPACED_RANGES}]+|\\p{Lu}+(?!\\p{Ll})\\d*|\\p{Lu}?(?:(?![${UNSPACED_RANGES}])[\\p{Ll}\\p{Lo}\\p{M}])+\\d*|\\d+`,
  "gu",
);
const ACCENTS = /[\u0300-\u036f]/g;
const WORD = /[\w\u00c0-\u1fff\u3040-\ud7ff\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f]+/g;

function pairs(run: string): string[] {
  if (run.length < 2) return [run];
  return Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
}
