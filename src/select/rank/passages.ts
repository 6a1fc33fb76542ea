// Where in a symbol's source the query's words stand together, which the index cannot tell.

import type { QueryFocus } from "../evidence.ts";
import type { ParsedQuery } from "../query/query.ts";

type Word = QueryFocus["words"][number];

/** The offsets of the lines that best match the query, best first. None if no line does. */
export function bestLines(text: string, { phrases, words }: QueryFocus): number[] {
  const quotation = findQuotation(text, phrases);
  const dense = [...densityOf(text, words)].sort((a, b) => b[1] - a[1]);
  const lines = dense.filter(([, value]) => value >= (dense[0]?.[1] ?? 0) * NEARLY_BEST).map(([line]) => line);
  return quotation.share >= MIN_QUOTED ? [quotation.line, ...lines] : lines;
}

/**
 * The share of the best-matching phrase that stands in the text, and the offset of its line. Messages are built from
 * pieces, so a phrase counts by its runs of three words.
 */
export function findQuotation(text: string, phrases: ParsedQuery["phrases"]): { share: number; line: number } {
  let best = { share: 0, line: 0 };
  if (phrases.length === 0) return best;
  const flatten = (lines: string): string => lines.toLowerCase().replace(/[^\w\u00c0-\uffff]+/g, " ");
  const flat = flatten(text);
  for (const words of phrases) {
    const runs = words.slice(2).map((_, at) => words.slice(at, at + 3).join(" "));
    const found = runs.filter((run) => flat.includes(run));
    const share = found.length / Math.min(runs.length + 1, 6);
    if (share <= best.share) continue;
    const line = text.split("\n").findIndex((candidate) => flatten(candidate).includes(found[0] as string));
    best = { share: Math.min(1, share), line: Math.max(0, line) };
  }
  return best;
}

const REACH = 2;
const NEARLY_BEST = 0.6;
const MIN_QUOTED = 0.3;

/** The value of the query's words in each run of a few lines, by the offset of the run's middle line. */
function densityOf(text: string, words: readonly Word[]): Map<number, number> {
  const byPrefix = new Map<string, Word>();
  for (const word of words) {
    // A stem is a prefix of its words, but for the `i` that stands for `y`.
    const prefix = word.term.replace(/(?<=...)[ie]$/, "");
    if (!byPrefix.has(prefix)) byPrefix.set(prefix, word);
  }
  // Terms hold only letters and digits, so they need no escaping.
  const prefixes = [...byPrefix.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(["\\n", ...prefixes].join("|"), "g");
  const lower = text.toLowerCase();
  const hits: { readonly line: number; readonly word: Word }[] = [];
  let line = 0;
  for (let match = pattern.exec(lower); match !== null; match = pattern.exec(lower)) {
    const word = byPrefix.get(match[0]);
    if (word === undefined) line++;
    else if (startsWord(text, match.index)) hits.push({ line, word });
  }
  const density = new Map<number, number>();
  const counts = new Map<Word, number>();
  let value = 0;
  let first = 0;
  let next = 0;
  const shift = (word: Word, step: number): void => {
    const count = counts.get(word) ?? 0;
    counts.set(word, count + step);
    if (count === 0 || count + step === 0) value += step * word.value;
  };
  for (const { line: middle } of hits) {
    for (let hit = hits[next]; hit && hit.line <= middle + REACH; hit = hits[++next]) shift(hit.word, 1);
    for (let hit = hits[first]; hit && hit.line < middle - REACH; hit = hits[++first]) shift(hit.word, -1);
    density.set(middle, value);
  }
  return density;
}

function startsWord(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1) | 32;
  return before < 97 || before > 122 || text.charCodeAt(at) < 97;
}
