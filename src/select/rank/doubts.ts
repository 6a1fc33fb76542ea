// Tells when a ranking should not be trusted, and finds the names that the user may have meant.

import type { IndexReader } from "../../model/index-reader.ts";
import { splitIdentifier } from "../../text/terms.ts";
import type { Notice } from "../evidence.ts";
import { isQuestionWord } from "../query/expansions.ts";
import { nearestNames } from "../symbols/spelling.ts";
import { rarity, scoreOf, type WeighedConcept } from "./matches.ts";
import type { Ranking } from "./rank.ts";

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
