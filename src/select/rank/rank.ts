// The ranker: a query in, symbols out, best first. Each step looks closer at fewer of them: postings, then rows, then
// the graph around the best, then their source if the query quotes any.

import { KIND_CATEGORIES, type SymbolKind } from "../../model/graph.ts";
import { byPosition } from "../../model/order.ts";
import { routeIntent } from "../query/intent.ts";
import { type ParsedQuery, parseQuery } from "../query/query.ts";
import type { Sources } from "../sources.ts";
import { type Signals, TUNING, WEIGHTS } from "../weights.ts";
import { type Clues, findClues } from "./clues.ts";
import { findMatches, type Matches } from "./matches.ts";
import { addGraphSignals, linksAround, neighbourhoodOf } from "./neighbours.ts";
import { findQuotation } from "./passages.ts";
import { FeatureExtractor, type RankCandidate, SIGNALS, weigh } from "./signals.ts";

export interface Ranked extends Readonly<RankCandidate> {
  /** Its share of the odds of all candidates. */
  readonly likelihood: number;
}

export interface Ranking {
  /** Best first; at least the best hundred where so many match. */
  readonly ranked: readonly Ranked[];
  readonly query: ParsedQuery;
  readonly matches: Matches;
  readonly clues: Clues;
}

export interface RankOptions {
  /** Favour the steps of a process over single matches. By default, the query's wording decides. */
  readonly isFlow?: boolean;
  /** Take matches of this kind only. Their neighbours in the graph may be of any. */
  readonly only?: SymbolKind;
  /** The paths of files that agents have edited lately. */
  readonly edited?: readonly string[];
  /** In place of the fitted ones, for fitting them. */
  readonly weights?: Signals;
}

export function rank({ reader, walker, source }: Sources, text: string, options: RankOptions = {}): Ranking {
  const { isFlow = routeIntent(text).intent === "flow", weights = WEIGHTS, only, edited = [] } = options;
  const query = parseQuery(text);
  const matches = findMatches(reader, query);
  const clues = findClues(reader, query);
  const vector = SIGNALS.map((signal) => weights[signal]);
  const scored = (candidates: RankCandidate[]): RankCandidate[] => {
    for (const candidate of candidates) {
      const lift = edited.includes(candidate.symbol.path) ? TUNING.editedLift : 0;
      candidate.score = weigh(candidate.signals, vector) + lift;
    }
    return candidates;
  };

  const describer = new FeatureExtractor(reader, matches, clues, query);
  const loaded = only === undefined ? TUNING.loaded : MAX_LOADED;
  const ids = new Set([...matches.bySymbol.roughBest(loaded), ...clues.named.keys(), ...clues.cited.keys()]);
  const symbols = reader.symbols([...ids]).filter(({ kind }) => (only ? kind === only : kind !== "extension"));
  const kept = scored(describer.extract(symbols)).sort(byScore).slice(0, TUNING.kept);

  const links = linksAround(walker, kept.slice(0, TUNING.seeds));
  const linked = new Set(links.flatMap((link) => [link.source, link.target]));
  for (const { symbol } of kept) linked.delete(symbol.id);
  const neighbours = reader
    .symbols([...linked])
    .filter(({ kind, role }) => KIND_CATEGORIES[kind] === "callable" && role === "source");
  const candidates = [...kept, ...scored(describer.extract(neighbours))].sort(byScore);
  const neighbourhood = neighbourhoodOf(walker, candidates, links);
  for (let round = 0; round < TUNING.rounds; round++) {
    addGraphSignals(neighbourhood, candidates, isFlow);
    scored(candidates).sort(byScore);
  }

  const read = query.phrases.length > 0 ? candidates.slice(0, TUNING.read) : [];
  for (const { symbol, signals } of read) {
    const lastLine = Math.min(symbol.end, symbol.start + MAX_READ_LINES);
    signals.quote = findQuotation(source.textToMatch(symbol, symbol.start, lastLine), query.phrases).share;
  }
  scored(read);
  return { ranked: withLikelihoods(candidates.sort(byScore)), query, matches, clues };
}

const MAX_LOADED = 10_000;
const MAX_READ_LINES = 600;

function byScore(a: RankCandidate, b: RankCandidate): number {
  return b.score - a.score || byPosition(a.symbol, b.symbol);
}

function withLikelihoods(ordered: readonly RankCandidate[]): Ranked[] {
  const odds = ordered.map(({ score }) => Math.exp(score - (ordered[0] as RankCandidate).score));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return ordered.map((candidate, at) => ({ ...candidate, likelihood: (odds[at] as number) / total }));
}
