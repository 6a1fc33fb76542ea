// Turns a ranking into the evidence of `locate`, `flow` and `inspect`.

import { type GraphSymbol, KIND_CATEGORIES } from "../model/graph.ts";
import { acrossBoundaries } from "./boundaries.ts";
import { findChains } from "./chains.ts";
import { doubtsAbout } from "./doubts.ts";
import { type Anchor, AnchorList, type Chain, type Notice, type Selection } from "./evidence.ts";
import { bestLines } from "./passages.ts";
import type { Hop, Path } from "./paths.ts";
import type { Ranked, Ranking, Sources } from "./rank.ts";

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
  const onMainChain = symbolsOn(sources, paths[0] ?? []).filter((symbol) => symbol.end > symbol.bodyLine);
  const nearest = isMiss ? (doubts[0]?.nearest ?? []) : [];
  const namesakes = nearest.length > 0 ? reader.named(nearest).filter(({ kind }) => kind !== "extension") : [];
  // One definition of each, and one with a body before a declaration.
  const suggested = nearest.flatMap((near) =>
    namesakes
      .filter(({ name }) => name === near)
      .sort(
        (a, b) =>
          Number(b.role === "source") - Number(a.role === "source") || b.end - b.bodyLine - (a.end - a.bodyLine),
      )
      .slice(0, 1),
  );
  const telling = intent === "flow" ? stepsOf(worthy, paths) : best;
  const symbols = [...suggested, ...telling].slice(0, limit);
  const anchors = [...symbols.slice(0, LEADING), ...onMainChain, ...symbols.slice(LEADING)].flatMap(add);
  const chains = paths.map(
    (hops): Chain => ({ type: "chain", hops, steps: symbolsOn(sources, hops).map((symbol) => list.step(symbol)) }),
  );
  const unjoined: Notice[] =
    intent === "flow" && chains.length + doubts.length === 0 && anchors.length > 1
      ? [{ type: "notice", notice: "no chain" }]
      : [];
  return {
    intent,
    records: [...doubts, ...unjoined, ...anchors],
    chains,
    focusOf: (symbol) => focusOf(sources, ranking, symbol),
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

/** Off the chains, a flow does without the unlikely and, past its first anchors, without values and one-liners. */
function stepsOf(worthy: readonly Ranked[], paths: readonly Path[]): GraphSymbol[] {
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
  if (holds(symbol, earlier)) return KIND_CATEGORIES[symbol.kind] !== "callable" || isMostly(symbol, earlier);
  return earlier.parent !== null && holds(earlier, symbol) && isMostly(earlier, symbol);
}

function symbolsOn({ reader }: Sources, path: Path): GraphSymbol[] {
  return path.length === 0 ? [] : reader.symbols([(path[0] as Hop).source, ...path.map((hop) => hop.target)]);
}

/** Lines worth a window, best first. */
function focusOf({ source }: Sources, { clues, query, matches }: Ranking, symbol: GraphSymbol): number[] {
  const cited = clues.lines.get(symbol.id);
  if (cited !== undefined) return [cited];
  const text = source.textToMatch(symbol, symbol.start, symbol.end);
  return bestLines(text, query, matches).map((offset) => symbol.start + offset);
}
