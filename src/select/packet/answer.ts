// Turns a ranking into the evidence of `locate`, `flow` and `inspect`.

import type { GraphSymbol } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { byRole } from "../../model/order.ts";
import { type Anchor, AnchorList, type Notice, type QueryFocus, type Selection } from "../evidence.ts";
import { acrossBoundaries } from "../graph/boundaries.ts";
import { type GraphPath, symbolsOn } from "../graph/walker.ts";
import { doubtsAbout } from "../rank/doubts.ts";
import type { Ranked, Ranking } from "../rank/rank.ts";
import type { Sources } from "../sources.ts";
import { isCallable, isDefinition } from "../symbols/kinds.ts";
import { findChains } from "./chains.ts";

export function selectMatches(sources: Sources, ranking: Ranking, intent: "locate" | "flow" | "inspect"): Selection {
  const { reader, walker } = sources;
  const doubts = doubtsAbout(reader, ranking);
  const isMiss = doubts[0]?.notice === "no match";
  const limit = isMiss ? MISS_ANCHORS : intent === "flow" ? MAX_FLOW_ANCHORS : MAX_ANCHORS;
  const worthy = worthShowing(ranking.ranked, intent === "flow" ? MIN_STOP_ODDS : MIN_ODDS).slice(0, limit);
  const { stops, ...options } = CHAINS[intent];
  const found = isMiss ? [] : findChains(walker, worthy.slice(0, stops), options);
  const best = worthy.map(({ symbol }) => symbol);
  const paths = intent === "flow" && !isMiss ? acrossBoundaries(walker, found, best) : found;

  const list = new AnchorList();
  const scored = new Map(ranking.ranked.map((entry) => [entry.symbol.id, entry]));
  const add = (symbol: GraphSymbol): Anchor[] => {
    const entry = scored.get(symbol.id);
    return list.add(symbol, entry && { score: entry.score, likelihood: entry.likelihood, signals: entry.signals });
  };
  // A declaration without a body is named in the chain, and gives nothing to read.
  const onMainChain = symbolsOn(reader, paths[0] ?? []).filter((symbol) => symbol.end > symbol.bodyLine);
  const suggested = isMiss ? definitionsOf(reader, doubts[0]?.nearest ?? []) : [];
  const telling = intent === "flow" ? stepsOf(worthy, paths) : best;
  const symbols = [...suggested, ...telling].slice(0, limit);
  const anchors = [...symbols.slice(0, LEADING), ...onMainChain, ...symbols.slice(LEADING)].flatMap(add);
  const chains = paths.map((hops) => list.chain(hops, symbolsOn(reader, hops)));
  const unjoined: Notice[] =
    intent === "flow" && chains.length + doubts.length === 0 && anchors.length > 1
      ? [{ type: "notice", notice: "no chain" }]
      : [];
  return {
    intent,
    records: [...doubts, ...unjoined, ...anchors],
    chains,
    focus: focusOf(ranking),
  };
}

/** The ranking without the unlikely, and without containers of what it already shows. */
export function worthShowing(ranked: readonly Ranked[], minOdds = MIN_ODDS): Ranked[] {
  const floor = (ranked[0]?.likelihood ?? 0) * minOdds;
  const shown: Ranked[] = [];
  for (const entry of ranked) {
    if (shown.length === MAX_ANCHORS) break;
    if (entry.likelihood < floor && entry.signals.fault === 0) continue;
    if (!shown.some(({ symbol }) => repeats(entry.symbol, symbol))) shown.push(entry);
  }
  return shown;
}

/** How many of the best anchors keep their places before the main chain's hops get theirs. */
const LEADING = 8;
const MAX_ANCHORS = 60;
const MAX_FLOW_ANCHORS = 28;
const MISS_ANCHORS = 3;
/** Against the best anchor. */
const MIN_ODDS = 0.005;
/** A chain may pass through a symbol that would not be listed on its own. */
const MIN_STOP_ODDS = 0.001;
const CHAINS = {
  flow: { stops: 22, maxGap: 3, limit: 4 },
  locate: { stops: 6, maxGap: 1, limit: 1 },
  inspect: { stops: 0, maxGap: 1, limit: 0 },
};

/** One definition of each name, and one with a body before a declaration. */
function definitionsOf(reader: IndexReader, names: readonly string[]): GraphSymbol[] {
  const bodyOf = ({ end, bodyLine }: GraphSymbol): number => end - bodyLine;
  const all = reader
    .named(names)
    .filter(isDefinition)
    .sort((a, b) => byRole(a, b) || bodyOf(b) - bodyOf(a));
  return names.flatMap((name) => all.find((symbol) => symbol.name === name) ?? []);
}

/** Off the chains, a flow does without the unlikely and, past its first anchors, without values and one-liners. */
function stepsOf(worthy: readonly Ranked[], paths: readonly GraphPath[]): GraphSymbol[] {
  const onChains = new Set(paths.flat().flatMap(({ source, target }) => [source, target]));
  const floor = (worthy[0]?.likelihood ?? 0) * MIN_ODDS;
  const standsAlone = ({ likelihood, signals }: Ranked, at: number): boolean =>
    likelihood >= floor && (at < LEADING || (signals.size > 0 && signals.tiny === 0));
  return worthy
    .filter((entry, at) => onChains.has(entry.symbol.id) || standsAlone(entry, at))
    .map(({ symbol }) => symbol);
}

/** Whether reading `earlier` all but covers `symbol`, or `symbol` is merely what holds it. */
function repeats(symbol: GraphSymbol, earlier: GraphSymbol): boolean {
  if (symbol.kind === "module" && earlier.kind === "module" && symbol.qualifiedName === earlier.qualifiedName)
    return true;
  if (symbol.path !== earlier.path) return false;
  const holds = (outer: GraphSymbol, inner: GraphSymbol): boolean =>
    outer.start <= inner.start && inner.end <= outer.end;
  const lengthOf = ({ start, end }: GraphSymbol): number => end - start + 1;
  const isMostly = (outer: GraphSymbol, inner: GraphSymbol): boolean => lengthOf(outer) <= 1.5 * lengthOf(inner) + 15;
  if (holds(symbol, earlier)) return !isCallable(symbol) || isMostly(symbol, earlier);
  return earlier.parent !== null && holds(earlier, symbol) && isMostly(earlier, symbol);
}

function focusOf({ clues, query, matches }: Ranking): QueryFocus {
  const words = matches.concepts.filter(({ isGuess }) => !isGuess).map(({ term, value }) => ({ term, value }));
  return { on: "query", citedLines: clues.lines, phrases: query.phrases, words };
}
