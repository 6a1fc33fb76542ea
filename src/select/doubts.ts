// Tells when a ranking should not be trusted, and finds the names that the user may have meant.

import { compareText } from "../model/order.ts";
import { splitIdentifier } from "../text/terms.ts";
import type { Notice } from "./evidence.ts";
import { isQuestionWord } from "./expansions.ts";
import { rarity, scoreOf, type WeighedConcept } from "./matches.ts";
import type { Ranking } from "./rank.ts";
import type { IndexReader } from "./reader.ts";

/** One notice if nothing matches, or nothing matches well; otherwise none. */
export function doubtsAbout(reader: IndexReader, ranking: Ranking): Notice[] {
  const { ranked, query, clues, matches } = ranking;
  const found = new Map(matches.concepts.map((concept) => [concept.term, concept]));
  const words = query.concepts
    .filter(({ isGuess, inTitle, word }) => inTitle && !isGuess && !isQuestionWord(word))
    .slice(0, MAX_ASKED);
  const absent = words.filter(({ term }) => !found.has(term) && reader.frequency(term) === 0);
  const asked = words.filter((concept) => !absent.includes(concept) || !isSeam(concept.word, found));
  const unknown = asked.filter((concept) => absent.includes(concept)).map(({ word }) => word);
  // When the query is little more than a name, a symbol with some of its words is not what was asked for.
  const lacksName = asked.length <= MAX_LOOK_UP && unknown.some((word) => splitIdentifier(word).length > 1);
  const { quote = 0, fault = 0 } = ranked[0]?.signals ?? {};
  if (ranked.length > 0 && (clues.cited.size + clues.citedFiles.size + fault > 0 || quote >= 0.5)) return [];
  const { share, inOneFile, evidence } =
    ranked.length === 0 || lacksName ? NO_FIT : fitOf(reader, ranking, unknown.length);
  const foreign = unknown.length + asked.filter(({ term }) => found.get(term)?.isLiteral === false).length;
  const confidence = ((share + inOneFile) / 2) * (1 - foreign / Math.max(1, asked.length)) * Math.sqrt(evidence);
  if (confidence >= WEAK || share >= CONVINCING) return [];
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
      notice: share < 0.5 && share * Math.sqrt(evidence) < HOPELESS ? "no match" : "weak match",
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

/** Below this confidence an answer comes with a warning, unless it accounts for nearly all of a short query. */
const WEAK = 0.29;
const CONVINCING = 0.8;
/** Below this it is hardly an answer. */
const HOPELESS = 0.17;
const MAX_ASKED = 40;
const MAX_LOOK_UP = 5;
const MAX_NAMES = 3;

interface Fit {
  /** The share of the first line that the best symbols account for, and the most that one of their files does. */
  readonly share: number;
  readonly inOneFile: number;
  /** The best symbol's score, against that of one word that nothing else has. */
  readonly evidence: number;
}

const NO_FIT: Fit = { share: 0, inOneFile: 0, evidence: 0 };

function fitOf(reader: IndexReader, { ranked, matches }: Ranking, unknownWords: number): Fit {
  const rarest = rarity(0, matches.totals.symbols);
  const best = ranked.slice(0, 10);
  const shareOf = (covered: (concept: WeighedConcept, at: number) => number): number => {
    let total = 0.7 * unknownWords * rarest;
    let sum = 0;
    matches.concepts.forEach((concept, at) => {
      if (concept.isGuess || !concept.inTitle) return;
      total += concept.value;
      sum += concept.value * Math.min(1, covered(concept, at));
    });
    return total === 0 ? 1 : sum / total;
  };
  const files = best.map(({ symbol }) => reader.fileIdOf(symbol.id));
  return {
    share: shareOf((_, at) => 2 * Math.max(...best.map(({ coverage }) => coverage[at] as number))),
    inOneFile: Math.max(...files.map((file) => shareOf(({ inFile }) => (inFile[file] as number) / 3))),
    evidence: Math.max(...best.map(({ coverage }) => scoreOf(matches, coverage))) / rarest,
  };
}

/** In a script without spaces, a pair that only straddles two words which were both found. */
function isSeam(pair: string, found: ReadonlyMap<string, unknown>): boolean {
  if (pair.length !== 2 || pair < "\u0e00") return false;
  const terms = [...found.keys()];
  return terms.some((term) => term.at(-1) === pair[0]) && terms.some((term) => term[0] === pair[1]);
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
