// Tells when a ranking should not be trusted, and finds the names that the user may have meant.

import { compareText } from "../model/order.ts";
import { splitIdentifier } from "../text/terms.ts";
import type { Notice } from "./evidence.ts";
import { isQuestionWord } from "./expansions.ts";
import { rarity, scoreOf } from "./matches.ts";
import type { Ranking } from "./rank.ts";
import type { IndexReader } from "./reader.ts";

/** One notice if nothing matches, or nothing matches well; otherwise none. */
export function doubtsAbout(reader: IndexReader, ranking: Ranking): Notice[] {
  const { ranked, query, clues } = ranking;
  const absent = (term: string): boolean => reader.frequency(term) === 0;
  const found = new Set(ranking.matches.concepts.map(({ term }) => term));
  const asked = query.concepts
    .filter(({ isGuess, inTitle, word }) => inTitle && !isGuess && !isQuestionWord(word))
    .slice(0, MAX_ASKED);
  const unknown = asked.filter(({ term }) => !found.has(term) && absent(term)).map(({ word }) => word);
  // When the query is little more than a name, a symbol with some of its words is not what was asked for.
  const lacksName = asked.length <= MAX_LOOK_UP && unknown.some((word) => splitIdentifier(word).length > 1);
  const isPointedAt = clues.cited.size + clues.citedFiles.size > 0 || (ranked[0]?.signals.quote ?? 0) >= 0.5;
  const confidence = ranked.length === 0 ? 0 : isPointedAt ? 1 : lacksName ? 0 : confidenceIn(ranking, unknown.length);
  if (confidence >= WEAK) return [];
  const shown = unknown
    .toSorted((a, b) => b.length - a.length)
    .filter(
      (word) => word.length <= 40 && !unknown.some((other) => other !== word && other.toLowerCase().includes(word)),
    )
    .slice(0, MAX_NAMES);
  const nearest = [...new Set(shown.flatMap((word) => nearestNames(reader, word, MAX_NAMES)))].slice(0, MAX_NAMES);
  return [
    {
      type: "notice",
      notice: confidence < HOPELESS ? "no match" : "weak match",
      unknown: shown,
      nearest,
    },
  ];
}

/** Names a few slips of the keyboard away from `name`, nearest first. One of its first two letters must be right. */
export function nearestNames(reader: IndexReader, name: string, limit: number): string[] {
  const plain = (text: string): string => text.toLowerCase().replaceAll("_", "");
  const wanted = plain(name);
  const tolerance = Math.min(4, Math.floor(wanted.length / 4));
  const starts = new Set([name.slice(0, 1), name.slice(1, 2) + name.slice(0, 1), name.slice(1, 3), `_${name[0]}`]);
  const names = [...starts]
    .filter(Boolean)
    .flatMap((start) => reader.namesStartingWith(start, name.length - 4, name.length + 6));
  return [...new Set(names)]
    .filter((candidate) => Math.abs(plain(candidate).length - wanted.length) <= tolerance)
    .map((candidate) => ({ candidate, distance: editDistance(wanted, plain(candidate)) }))
    .filter(({ distance }) => distance <= tolerance)
    .sort((a, b) => a.distance - b.distance || compareText(a.candidate, b.candidate))
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

/** Below the first of these an answer comes with a warning; below the second it is hardly one. */
const WEAK = 0.26;
const HOPELESS = 0.17;
const MAX_ASKED = 40;
const MAX_LOOK_UP = 5;
const MAX_NAMES = 3;

/** The share of the first line that the best symbols account for, less when none of them matches anything rare. */
function confidenceIn({ ranked, matches }: Ranking, unknownWords: number): number {
  const rarest = rarity(0, matches.totals.symbols);
  const best = ranked.slice(0, 10);
  let total = 0.7 * unknownWords * rarest;
  let covered = 0;
  matches.concepts.forEach(({ isGuess, inTitle, value }, at) => {
    if (isGuess || !inTitle) return;
    total += value;
    covered += value * Math.min(1, 2 * Math.max(...best.map(({ coverage }) => coverage[at] as number)));
  });
  const share = total === 0 ? 1 : covered / total;
  const evidence = Math.max(...best.map(({ coverage }) => scoreOf(matches, coverage))) / rarest;
  return share >= 0.5 ? share : share * Math.sqrt(evidence);
}

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (twoBack[j - 2] ?? Infinity) + 1 : Infinity;
      const change = (previous[j - 1] as number) + Number(a[i - 1] !== b[j - 1]);
      row.push(Math.min(swap, change, (previous[j] as number) + 1, (row[j - 1] as number) + 1));
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length] as number;
}
