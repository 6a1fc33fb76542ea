// Tells when a ranking should not be trusted, and finds the names that the user may have meant.

import type { IndexReader } from "../../model/index-reader.ts";
import { At } from "../../model/signals.ts";
import { isSearchable, splitIdentifier, stem } from "../../text/terms.ts";
import type { Notice } from "../evidence.ts";
import { isQuestionWord } from "../query/expansions.ts";
import { nearestNames } from "../symbols/spelling.ts";
import { rarity, scoreOf, type WeighedConcept } from "./matches.ts";
import type { Ranking } from "./rank.ts";

/** One notice if nothing matches, or nothing matches well; otherwise none. */
export function doubtsAbout(reader: IndexReader, ranking: Ranking): Notice[] {
  const { ranked, clues, model } = ranking;
  const pointed = [At.quote, At.fault, At.literal, At.usesLabel].map((at) => ranked[0]?.signals[at] ?? 0);
  if (ranked.length > 0 && (clues.cited.size + clues.citedFiles.size > 0 || Math.max(...pointed) >= 0.5)) return [];
  const { signs, unknown, lacksName } = signsOfDoubt(reader, ranking);
  const logit = Object.entries(signs).reduce((sum, [name, value]) => sum + value * (model.doubt[name] ?? 0), 0);
  const isHopeless =
    ranked.length === 0 ||
    lacksName ||
    (signs.share < 0.5 &&
      signs.share * Math.sqrt(signs.evidence) < HOPELESS &&
      signs.guessed < 0.3 &&
      signs.fileCovered < 0.6);
  const isConvincing = signs.share >= CONVINCING && ranking.query.length <= MAX_LOOK_UP;
  const isForeign = signs.foreign >= MOSTLY_FOREIGN && signs.guessed < 0.3;
  if (!isHopeless && !isForeign && (logit < 0 || isConvincing)) return [];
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
      notice: isHopeless ? "no match" : "weak match",
      unknown: shown,
      nearest,
      suggested: lacksName ? [] : wordsToTry(reader, ranking),
    },
  ];
}

/** What the model of doubt weighs. Its constant holds the threshold, so an answer is weak when the sum is above 0. */
export function signsOfDoubt(
  reader: IndexReader,
  ranking: Ranking,
): { signs: Signs; unknown: string[]; lacksName: boolean } {
  const { ranked, query, matches } = ranking;
  const found = new Map(matches.concepts.map((concept) => [concept.term, concept]));
  const words = query.concepts
    .filter(({ isJoined, inTitle, word }) => inTitle && !isJoined && !isQuestionWord(word))
    .slice(0, MAX_ASKED);
  const absent = words.filter(({ term }) => !found.has(term) && reader.frequency(term) === 0);
  const asked = words.filter((concept) => !absent.includes(concept) || !isSeam(concept.word, found));
  const unknown = asked.filter((concept) => absent.includes(concept)).map(({ word }) => word);
  const mostOf = (at: number): number => Math.max(0, ...ranked.slice(0, 5).map(({ signals }) => signals[at] as number));
  const shareOfBest = (count: number): number =>
    ranked.slice(0, count).reduce((sum, { likelihood }) => sum + likelihood, 0);
  const guessed = Math.max(mostOf(At.guessNamed), mostOf(At.guessWhole));
  const foreign = unknown.length + asked.filter(({ term }) => found.get(term)?.isLiteral === false).length;
  const signs = {
    constant: 1,
    ...(ranked.length === 0 ? NO_FIT : fitOf(reader, ranking, unknown.length)),
    foreign: foreign / Math.max(1, asked.length),
    best: shareOfBest(1),
    bestTen: shareOfBest(10),
    covered: mostOf(At.covered),
    fileCovered: mostOf(At.fileCovered) * (1 - unknown.length / Math.max(1, asked.length)),
    nameExplained: mostOf(At.nameExplained),
    near: mostOf(At.near),
    guessed,
    hasTerms: Number(query.guesses.length > 0),
    length: Math.log(query.length) / 4,
    size: Math.log(Math.max(1000, matches.totals.symbols)) / 10,
  };
  // When the query is little more than a name, a symbol with some of its words is not what was asked for.
  const lacksName =
    asked.length <= MAX_LOOK_UP && guessed < 0.3 && unknown.some((word) => splitIdentifier(word).length > 1);
  return { signs, unknown, lacksName };
}

type Signs = Readonly<Record<string, number>> & Fit & Readonly<Record<"guessed" | "fileCovered" | "foreign", number>>;

/** A short query that is accounted for this well needs no warning. */
const CONVINCING = 0.8;
/** The share of its words that the code lacks, at which a question is about something else. */
const MOSTLY_FOREIGN = 0.5;
/** Below this it is hardly an answer. */
const HOPELESS = 0.12;
const MAX_ASKED = 40;
const MAX_LOOK_UP = 5;
const MAX_NAMES = 3;
const MAX_SUGGESTED = 5;

/** The telling words that the names of the best matches share, and that the query lacks. */
function wordsToTry(reader: IndexReader, { ranked, query, matches }: Ranking): string[] {
  const asked = new Set(query.concepts.map(({ term }) => term));
  const votes = new Map<string, number>();
  for (const { symbol, likelihood } of ranked.slice(0, 20)) {
    for (const word of new Set(splitIdentifier(symbol.qualifiedName)))
      if (symbol.parent !== null && word.length > 3 && isSearchable(word) && !asked.has(stem(word)))
        votes.set(word, (votes.get(word) ?? 0) + Math.sqrt(likelihood));
  }
  const byVotes = (a: readonly [string, number], b: readonly [string, number]): number => b[1] - a[1];
  return [...votes]
    .sort(byVotes)
    .slice(0, 2 * MAX_SUGGESTED)
    .map(([word, vote]) => [word, vote * rarity(reader.frequency(stem(word)), matches.totals.symbols)] as const)
    .sort(byVotes)
    .slice(0, MAX_SUGGESTED)
    .map(([word]) => word);
}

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
      if (concept.isJoined || !concept.inTitle) return;
      const value = concept.weight * concept.rarity;
      total += value;
      sum += value * Math.min(1, covered(concept, at));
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
