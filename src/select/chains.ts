// Joins the best symbols into chains in call order, through hops that need not match the query.

import { KIND_CATEGORIES } from "../model/graph.ts";
import { costOf, type GraphWalker, type Hop, type Path } from "./paths.ts";
import type { Ranked } from "./rank.ts";

export interface ChainOptions {
  /** The most hops between two ranked symbols. */
  readonly maxGap: number;
  readonly limit: number;
}

/** The chains that pass through most of `best`, best first. Each adds something that the earlier ones lack. */
export function findChains(walker: GraphWalker, best: readonly Ranked[], { maxGap, limit }: ChainOptions): Path[] {
  const stops = best.filter(({ symbol }) => KIND_CATEGORIES[symbol.kind] === "callable");
  const top = stops[0]?.likelihood ?? 1;
  const worth = new Map(stops.map(({ symbol, likelihood }) => [symbol.id, (likelihood / top) ** FLATTENING]));
  const legs = Map.groupBy(legsBetween(walker, [...worth.keys()], maxGap), (leg) => (leg[0] as Hop).source);
  const chains: Path[] = [];
  const shown = new Set<Path>();
  while (chains.length < limit) {
    const chain = bestChain(worth, legs, shown);
    if (chain.length === 0) break;
    for (const leg of chain) shown.add(leg);
    const hops = chain.flat();
    chains.push(hops);
    for (const id of new Set(hops.flatMap((hop) => [hop.source, hop.target]))) {
      if (worth.has(id)) worth.set(id, (worth.get(id) as number) * REPEAT);
    }
  }
  return chains;
}

/** Likelihoods fall too steeply to add up: three fair steps should outweigh one good one. */
const FLATTENING = 0.25;
/** What is left of a symbol's worth once a chain has shown it. */
const REPEAT = 0.5;
/** The worth that a hop must bring. */
const HOP_PRICE = 0.12;
const MIN_WORTH = 0.45;
const MAX_LEGS = 6;
const BEAM = 40;
/** A way through a symbol with more uses than this explains nothing. */
const MAX_USES = 30;

/** The cheapest short path from each stop to each other, found backwards since callers are fewer than callees. */
function legsBetween(walker: GraphWalker, stops: readonly number[], maxGap: number): Path[] {
  const isStop = new Set(stops);
  const legs = new Map<string, Path>();
  const keep = (path: Path): void => {
    const key = `${path[0]?.source} ${path.at(-1)?.target}`;
    const earlier = legs.get(key);
    if (earlier === undefined || priceOf(path) < priceOf(earlier)) legs.set(key, path);
  };
  for (const hop of walker.from(stops)) if (isStop.has(hop.target)) keep([hop]);
  let frontier = stops.map((at) => ({ at, path: [] as Path }));
  for (let gap = 1; gap <= maxGap && maxGap > 1; gap++) {
    const counts = walker.useCounts(frontier.map(({ at }) => at));
    const open = frontier.filter((_, at) => (counts[at] as number) <= MAX_USES).slice(0, BEAM * 3);
    walker.to(open.map(({ at }) => at));
    frontier = [];
    for (const { at, path } of open) {
      for (const hop of walker.to([at])) {
        if (path.some(({ target }) => target === hop.source)) continue;
        if (isStop.has(hop.source)) keep([hop, ...path]);
        else if (hop.evidence !== "name only" && walker.reader.symbol(hop.source).role === "source") {
          frontier.push({ at: hop.source, path: [hop, ...path] });
        }
      }
    }
  }
  return [...legs.values()];
}

function priceOf(path: Path): number {
  return HOP_PRICE * path.reduce((sum, hop) => sum + costOf(hop), 0);
}

/** A beam search, as the best simple path has no cheap exact one. */
function bestChain(
  worth: ReadonlyMap<number, number>,
  legs: ReadonlyMap<number, readonly Path[]>,
  shown: ReadonlySet<Path>,
): Path[] {
  let beam = [...worth].map(([at, value]) => ({ at, value, chain: [] as Path[] }));
  let best = { value: MIN_WORTH, chain: [] as Path[] };
  for (let length = 1; length <= MAX_LEGS; length++) {
    beam = beam
      .flatMap(({ at, value, chain }) => {
        const passed = new Set(chain.flat().map((hop) => hop.source));
        return (legs.get(at) ?? [])
          .filter((leg) => !shown.has(leg) && leg.every((hop) => !passed.has(hop.target)))
          .map((leg) => {
            const end = (leg.at(-1) as Hop).target;
            return { at: end, value: value + (worth.get(end) as number) - priceOf(leg), chain: [...chain, leg] };
          });
      })
      .sort((a, b) => b.value - a.value)
      .slice(0, BEAM);
    if (beam[0] && beam[0].value > best.value) best = beam[0];
  }
  return best.chain;
}
