// The ranker: a query in, symbols out, best first. Each step looks closer at fewer of them: postings, then rows, then
// the graph around the best, then their source.

import { byPosition } from "../model/order.ts";
import { type Clues, findClues } from "./clues.ts";
import { findMatches, type Matches } from "./matches.ts";
import { withNeighbours } from "./neighbours.ts";
import { type PassageFinder, passageFinder } from "./passages.ts";
import type { GraphWalker } from "./paths.ts";
import { parseQuery, type Query } from "./query.ts";
import type { IndexReader } from "./reader.ts";
import { type Candidate, Describer, weigh } from "./signals.ts";
import type { SourceReader } from "./source.ts";
import { type Signals, TUNING, WEIGHTS } from "./weights.ts";

/** What one request reads from. */
export interface Sources {
  readonly reader: IndexReader;
  readonly walker: GraphWalker;
  readonly source: SourceReader;
}

export interface Ranked extends Readonly<Candidate> {
  /** Its share of the odds of all candidates. */
  readonly likelihood: number;
}

export interface Ranking {
  /** Best first; at least the best hundred where so many match. */
  readonly ranked: readonly Ranked[];
  readonly query: Query;
  readonly matches: Matches;
  readonly clues: Clues;
  readonly passages: PassageFinder;
}

export function rank({ reader, walker, source }: Sources, text: string, weights: Signals = WEIGHTS): Ranking {
  const query = parseQuery(text);
  const matches = findMatches(reader, query);
  const clues = findClues(reader, query);
  const passages = passageFinder(query, matches);
  const order = (candidates: Candidate[]): Candidate[] => {
    for (const candidate of candidates) candidate.score = weigh(candidate.signals, weights);
    return candidates.sort((a, b) => b.score - a.score || byPosition(a.symbol, b.symbol));
  };

  const describer = new Describer(reader, matches, clues, false);
  const ids = new Set([...roughBest(matches), ...clues.named.keys(), ...clues.cited.keys()]);
  const symbols = reader.symbols([...ids]).filter((symbol) => symbol.kind !== "extension");
  const described = order(describer.describe(symbols));
  const tests = described.filter(({ symbol }) => symbol.role === "test").slice(0, 5);
  const candidates = order(withNeighbours(walker, describer, matches, described.slice(0, TUNING.kept), tests));
  readClosely(source, passages, candidates.slice(0, TUNING.read), describer.bestText);
  return { ranked: withLikelihoods(order(candidates)), query, matches, clues, passages };
}

/** The cut falls between scores, never between equals, whose order would depend on their ids. */
function roughBest({ bySymbol }: Matches): number[] {
  const scores = new Float64Array(bySymbol.size);
  let at = 0;
  for (const match of bySymbol.values()) scores[at++] = match.rough;
  const cut = scores.sort().at(-TUNING.loaded) ?? 0;
  const ids: number[] = [];
  bySymbol.forEach((match, id) => {
    if (match.rough >= cut) ids.push(id);
  });
  return ids;
}

const MAX_READ_LINES = 600;

function readClosely(source: SourceReader, passages: PassageFinder, best: readonly Candidate[], scale: number): void {
  let total = 0;
  for (const { symbol, signals } of best) {
    const text = source.textToMatch(symbol, symbol.start, Math.min(symbol.end, symbol.start + MAX_READ_LINES));
    signals.density = Math.max(0, ...passages.density(text).values()) / scale;
    signals.quote = passages.quotation(text).share;
    total += signals.density;
  }
  // Centred, so that being read is no advantage over those that were not.
  for (const { signals } of best) signals.density -= total / best.length;
}

function withLikelihoods(ordered: readonly Candidate[]): Ranked[] {
  const odds = ordered.map(({ score }) => Math.exp(score - (ordered[0] as Candidate).score));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return ordered.map((candidate, at) => ({ ...candidate, likelihood: (odds[at] as number) / total }));
}
