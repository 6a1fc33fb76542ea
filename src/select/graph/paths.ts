// The cheapest directed paths between symbols.

import type { GraphSymbol } from "../../model/graph.ts";
import { costOf, type GraphPath, type GraphWalker } from "./walker.ts";

export interface PathOptions {
  readonly maxHops: number;
  readonly limit: number;
}

/**
 * The cheapest loop-free paths from any of `sources` to any of `targets`, cheapest first. Proven calls are cheaper
 * than guesses and dispatch. `isComplete` is false when the search met its bound, so that more paths may exist.
 */
export function findPaths(
  walker: GraphWalker,
  sources: readonly GraphSymbol[],
  targets: readonly GraphSymbol[],
  { maxHops, limit }: PathOptions,
): { readonly paths: GraphPath[]; readonly isComplete: boolean } {
  const ends = new Set(targets.map((target) => target.id));
  const kept = new Map<number, number[]>();
  const found: Walk[] = [];
  let frontier: Walk[] = sources.map((source) => ({ at: source.id, hops: [], cost: 0 }));
  for (let depth = 0; depth < maxHops && frontier.length > 0 && kept.size <= MAX_VISITED; depth++) {
    walker.from(frontier.map((walk) => walk.at));
    const bound = found[limit - 1]?.cost ?? Infinity;
    const steps = frontier.flatMap((walk) => extend(walker, walk)).filter((walk) => walk.cost < bound);
    frontier = [];
    for (const walk of steps.sort((a, b) => a.cost - b.cost)) {
      // Of the ways to one symbol, only as many as are wanted can be part of an answer.
      const costs = kept.get(walk.at) ?? [];
      if (costs.filter((cost) => cost <= walk.cost).length >= limit) continue;
      kept.set(walk.at, [...costs, walk.cost]);
      (ends.has(walk.at) ? found : frontier).push(walk);
    }
    found.sort((a, b) => a.cost - b.cost);
  }
  return { paths: found.slice(0, limit).map((walk) => walk.hops), isComplete: kept.size <= MAX_VISITED };
}

const MAX_VISITED = 20_000;

interface Walk {
  readonly at: number;
  readonly hops: GraphPath;
  readonly cost: number;
}

function extend(walker: GraphWalker, walk: Walk): Walk[] {
  return walker
    .from([walk.at])
    .filter((hop) => walk.hops.every((earlier) => earlier.source !== hop.target))
    .map((hop) => ({ at: hop.target, hops: [...walk.hops, hop], cost: walk.cost + costOf(hop) }));
}
