// Where in a symbol's source the query's words stand together, which the index cannot tell.

import type { Matches, WeighedConcept } from "./matches.ts";
import type { Query } from "./query.ts";

export interface PassageFinder {
  /** The value of the query's words in each run of a few lines, by the offset of the run's middle line. */
  density(text: string): Map<number, number>;
  /** The share of the best-matching quoted phrase that stands in the text, and the offset of its line. */
  quotation(text: string): { readonly share: number; readonly line: number };
}

export function passageFinder(query: Query, matches: Matches): PassageFinder {
  const byPrefix = new Map<string, WeighedConcept>();
  for (const concept of matches.concepts) {
    // A stem is a prefix of its words, but for the `i` that stands for `y`.
    const prefix = concept.term.replace(/(?<=...)[ie]$/, "");
    if (!concept.isGuess && !byPrefix.has(prefix)) byPrefix.set(prefix, concept);
  }
  // Terms hold only letters and digits, so they need no escaping.
  const prefixes = [...byPrefix.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(["\\n", ...prefixes].join("|"), "g");
  return {
    density: (text) => densityOf(text, pattern, byPrefix),
    quotation: (text) => quotationIn(text, query.phrases),
  };
}

const REACH = 2;

function densityOf(text: string, pattern: RegExp, byPrefix: ReadonlyMap<string, WeighedConcept>): Map<number, number> {
  const lower = text.toLowerCase();
  const hits: { readonly line: number; readonly concept: WeighedConcept }[] = [];
  let line = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(lower); match !== null; match = pattern.exec(lower)) {
    const concept = byPrefix.get(match[0]);
    if (concept === undefined) line++;
    else if (startsWord(text, match.index)) hits.push({ line, concept });
  }
  const density = new Map<number, number>();
  const counts = new Map<WeighedConcept, number>();
  let value = 0;
  let first = 0;
  let next = 0;
  const shift = (concept: WeighedConcept, step: number): void => {
    const count = counts.get(concept) ?? 0;
    counts.set(concept, count + step);
    if (count === 0 || count + step === 0) value += step * concept.value;
  };
  for (const { line: middle } of hits) {
    for (let hit = hits[next]; hit && hit.line <= middle + REACH; hit = hits[++next]) shift(hit.concept, 1);
    for (let hit = hits[first]; hit && hit.line < middle - REACH; hit = hits[++first]) shift(hit.concept, -1);
    density.set(middle, value);
  }
  return density;
}

function startsWord(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1) | 32;
  return before < 97 || before > 122 || text.charCodeAt(at) < 97;
}

/** Messages are built from pieces, so a phrase counts by its runs of three words. */
function quotationIn(text: string, phrases: Query["phrases"]): { share: number; line: number } {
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
