// The ranker: a query in, symbols out, best first. Each step looks closer at fewer of them: postings, then rows, then
// the graph around the best, then their source if the query quotes any, then the trees.

import { type GraphSymbol, KIND_CATEGORIES, type SymbolKind } from "../../model/graph.ts";
import { byPosition } from "../../model/order.ts";
import { At, type Signals } from "../../model/signals.ts";
import { routeIntent } from "../query/intent.ts";
import { type ParsedQuery, parseQuery } from "../query/query.ts";
import type { Sources } from "../sources.ts";
import { TUNING } from "../tuning.ts";
import { type Clues, findClues } from "./clues.ts";
import { addNesting, FeatureExtractor, type Findings, type RankCandidate } from "./features.ts";
import { linksAround, toLink } from "./links.ts";
import { findLiterals } from "./literals.ts";
import { findMatches } from "./matches.ts";
import { FITTED, type RankingModel, scorerOf } from "./model.ts";
import { addGraphSignals } from "./neighbours.ts";
import { findQuotation } from "./passages.ts";
import { addRivals, beliefsIn } from "./rivals.ts";

export interface Ranked extends Readonly<RankCandidate> {
  /** Its share of the odds of all candidates. */
  readonly likelihood: number;
}

export interface Ranking extends Findings {
  /** Best first; at least `TUNING.kept`, or `atLeast`, where so many match. */
  readonly ranked: readonly Ranked[];
  readonly model: RankingModel;
}

export interface RankOptions {
  /** The names and words that the caller guesses the code uses. */
  readonly terms?: string;
  /** Favour the steps of a process over single matches. By default, the query's wording decides. */
  readonly isFlow?: boolean;
  /** Take matches of this kind only. Their neighbours in the graph may be of any. */
  readonly only?: SymbolKind;
  /** How many matches to keep, where that is more than a packet needs. */
  readonly atLeast?: number;
  /** The paths of files that agents have edited lately. */
  readonly edited?: readonly string[];
  /** In place of the fitted one, for fitting it. */
  readonly model?: RankingModel;
}

export function rank(sources: Sources, text: string, options: RankOptions = {}): Ranking {
  const { reader, walker, source } = sources;
  const { isFlow = routeIntent(text).intent === "flow", model = FITTED, only, atLeast = 0, edited = [] } = options;
  const query = parseQuery(text, options.terms);
  const clues = findClues(reader, query);
  const literals = findLiterals(sources, textsToFind(sources, query, clues));
  const findings = { query, clues, literals, matches: findMatches(reader, query) };
  const scorer = scorerOf(model);
  const ordered = (candidates: RankCandidate[], scoreOf: (signals: Signals) => number): RankCandidate[] => {
    for (const candidate of candidates)
      candidate.score = scoreOf(candidate.signals) + (edited.includes(candidate.symbol.path) ? TUNING.editedLift : 0);
    return candidates.sort(byScore);
  };

  const extractor = new FeatureExtractor(reader, findings, isFlow);
  const pointedAt = [clues.named, clues.guessed, clues.cited, literals.holders, literals.labelUsers].flatMap((ids) => [
    ...ids.keys(),
  ]);
  const ids = new Set([...findings.matches.bySymbol.roughBest(only ? MAX_LOADED : TUNING.loaded), ...pointedAt]);
  const symbols = reader.symbols([...ids]).filter(({ kind }) => (only ? kind === only : kind !== "extension"));
  const describe = (all: readonly GraphSymbol[]): RankCandidate[] => {
    const described = ordered(extractor.extract(all), scorer.first);
    for (const candidate of described) candidate.firstScore = candidate.score;
    return described;
  };
  const matched = describe(symbols);
  const witnesses = witnessesAmong(matched);
  const candidates = [...new Set([...matched.slice(0, Math.max(TUNING.kept, atLeast)), ...witnesses])];
  const links = walker.from(witnesses.map(({ symbol }) => symbol.id)).map(toLink);
  const seeds = candidates.filter(({ signals }, at) => at < TUNING.seeds || (signals[At.literal] as number) > 0.4);
  links.push(
    ...linksAround(
      walker,
      seeds.map(({ symbol }) => symbol),
    ),
  );
  const linked = new Set(links.flatMap((link) => [link.source, link.target]));
  for (const { symbol } of candidates) linked.delete(symbol.id);
  candidates.push(...describe(reader.symbols([...linked]).filter(mayAnswer)).slice(0, TUNING.neighbours));
  candidates.sort((a, b) => b.firstScore - a.firstScore || byPosition(a.symbol, b.symbol));
  const beliefs = beliefsIn(candidates);
  const kept = candidates.map(({ symbol }) => symbol.id);
  const known = [...walker.between(kept, kept).map(toLink), ...links];
  addGraphSignals(walker, candidates, known, { beliefs, matches: findings.matches });
  addNesting(reader, candidates);
  addRivals(candidates, beliefs);
  ordered(candidates, scorer.linear);

  const read = query.phrases.length > 0 ? candidates.slice(0, TUNING.read) : [];
  for (const { symbol, signals } of read) {
    const lastLine = Math.min(symbol.end, symbol.start + MAX_READ_LINES);
    signals[At.quote] = findQuotation(source.textToMatch(symbol, symbol.start, lastLine), query.phrases).share;
  }
  const judged = ordered(
    candidates.slice(0, TUNING.judged),
    (signals) => scorer.linear(signals) + scorer.trees(signals) + liftOfValue(signals),
  );
  if (query.length <= MAX_QUESTION_WORDS) leadWithExactText(judged);
  // The rest keep their order, below all that the trees have seen.
  const rest = candidates.slice(TUNING.judged);
  const drop = Math.max(0, (rest[0]?.score ?? 0) - (judged.at(-1)?.score ?? 0));
  for (const candidate of rest) candidate.score -= drop;
  return { ...findings, ranked: withLikelihoods([...judged, ...rest], query), model };
}

const MAX_LOADED = 10_000;
const MAX_QUESTION_WORDS = 40;
const REPORT_TEMPERATURE = 1.5;
/** The strength of a text that two symbols have. */
const NEARLY_ALONE = 0.7;
const EXACT_LEAD = 0.1;
const MAX_WITNESSES = 4;
const MAX_READ_LINES = 600;
const MAX_TYPE_LINES = 40;

/** A look-up or a trace is answered by what it names, and so is the name of a function or a type. A constant's users matter too. */
function textsToFind({ reader }: Sources, query: ParsedQuery, { named }: Clues): readonly string[] {
  if (query.literals.length === 0 || query.isTrace || (query.length === 1 && named.size > 0)) return [];
  const defined = reader.symbols([...named.keys()]).filter(({ kind }) => KIND_CATEGORIES[kind] !== "value");
  return query.literals.filter((text) => !defined.some(({ name }) => name === text));
}

/** History seldom changes a constant alone, so the fit slights one even where the question says its whole name. */
function liftOfValue(signals: Signals): number {
  const isSpelledOut = signals[At.nameExplained] === 1 && signals[At.text] === 1;
  return signals[At.value] === 1 && isSpelledOut ? TUNING.valueLift : 0;
}

/** Code that is nearly alone in having the query's exact text goes before a name that is only like it. */
function leadWithExactText(ordered: RankCandidate[]): void {
  const exactness = ({ signals }: RankCandidate): number =>
    Math.max(signals[At.literal] as number, signals[At.usesLabel] as number);
  const [first] = ordered;
  if (first === undefined || exactness(first) > 0) return;
  const exact = ordered.find(
    (each) => exactness(each) >= NEARLY_ALONE && each.symbol.role === "source" && each.symbol.kind !== "key",
  );
  if (exact === undefined) return;
  exact.score = first.score + EXACT_LEAD;
  ordered.sort(byScore);
}

/** The tests and documents that match best. They are no answer, but they name one. */
function witnessesAmong(matched: readonly RankCandidate[]): RankCandidate[] {
  const textOf = ({ signals }: RankCandidate): number => signals[At.text] as number;
  return matched
    .filter(({ symbol }) => symbol.parent !== null && (symbol.role === "test" || symbol.kind === "heading"))
    .sort((a, b) => textOf(b) - textOf(a) || byPosition(a.symbol, b.symbol))
    .slice(0, MAX_WITNESSES);
}

/** Whether a symbol is worth a look for being linked to a match. A short type is often the shape that a change extends. */
function mayAnswer({ kind, role, start, end, parent }: GraphSymbol): boolean {
  const category = KIND_CATEGORIES[kind];
  return (
    role === "source" &&
    (category === "callable" || parent === null || (category === "type" && end - start < MAX_TYPE_LINES))
  );
}

function byScore(a: RankCandidate, b: RankCandidate): number {
  return b.score - a.score || byPosition(a.symbol, b.symbol);
}

function withLikelihoods(ordered: readonly RankCandidate[], { length, isTrace }: ParsedQuery): Ranked[] {
  // A long report names and cites much that is not the cause, so its scores stand further apart than its odds do.
  const temperature = length > MAX_QUESTION_WORDS && !isTrace ? REPORT_TEMPERATURE : 1;
  const odds = ordered.map(({ score }) => Math.exp((score - (ordered[0] as RankCandidate).score) / temperature));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return ordered.map((candidate, at) => ({ ...candidate, likelihood: (odds[at] as number) / total }));
}
