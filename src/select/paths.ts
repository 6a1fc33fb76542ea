// Walking the graph: single hops, and the cheapest directed paths between symbols. Only what is walked is loaded.

import { type EdgeKind, type Evidence, type GraphEdge, type GraphSymbol, PROOFS } from "../model/graph.ts";
import { byPosition } from "../model/order.ts";
import type { IndexReader } from "./reader.ts";

/** One step in the direction of execution or dependency. */
export interface Hop {
  readonly source: number;
  readonly target: number;
  /** `dispatch` leads from an abstract or overridden method to one that may run in its place. */
  readonly kind: EdgeKind | "dispatch";
  /** The first site, in the source's file; for `dispatch`, in the target's. */
  readonly line: number;
  readonly evidence: Evidence;
  readonly testimony?: GraphEdge["testimony"];
  readonly certain: boolean;
}

export type Path = readonly Hop[];

/** `execution` follows what can run; `dependency` also follows imports and supertypes. */
export type Mode = "execution" | "dependency";

const EXECUTION: readonly EdgeKind[] = ["calls", "instantiates", "renders", "references", "routes_to", "middleware"];

export const EDGES_OF_MODE: Readonly<Record<Mode, readonly EdgeKind[]>> = {
  execution: EXECUTION,
  dependency: [...EXECUTION, "imports", "extends", "implements", "overrides"],
};

export interface PathOptions {
  readonly maxHops: number;
  readonly limit: number;
}

/** Loads and remembers the hops around symbols. Ask for many symbols at once: each call is a query. */
export class GraphWalker {
  private readonly outgoing: HopsByEnds = new Map();
  private readonly incoming: HopsByEnds = new Map();
  private readonly counts = new Map<number, number>();

  constructor(
    readonly reader: IndexReader,
    private readonly mode: Mode = "execution",
  ) {}

  /** One hop per pair of symbols, by source in the order given, then in call order. */
  from(ids: readonly number[]): Hop[] {
    const missing = claim(this.outgoing, ids);
    if (missing.length > 0) {
      const dispatches = this.mode === "execution" ? this.reader.edgesTo(missing, OVERRIDING) : [];
      const calls = this.reader.edgesFrom(missing, EDGES_OF_MODE[this.mode]).map(toHop);
      fileUnder(this.outgoing, calls.concat(this.inSourceOrder(dispatches).map(toDispatch)), "source");
    }
    return ids.flatMap((id) => [...(this.outgoing.get(id)?.values() ?? [])]);
  }

  /** One hop per pair of symbols, by target in the order given, then by where the source stands. */
  to(ids: readonly number[]): Hop[] {
    const missing = claim(this.incoming, ids);
    if (missing.length > 0) {
      const dispatches = this.mode === "execution" ? this.reader.edgesFrom(missing, OVERRIDING) : [];
      const calls = this.inSourceOrder(this.reader.edgesTo(missing, EDGES_OF_MODE[this.mode])).map(toHop);
      fileUnder(this.incoming, calls.concat(dispatches.map(toDispatch)), "target");
    }
    return ids.flatMap((id) => [...(this.incoming.get(id)?.values() ?? [])]);
  }

  /** The hops from some symbols to others, without loading the rest around them. In no order, and not remembered. */
  between(sources: readonly number[], targets: readonly number[]): Hop[] {
    const dispatches = this.mode === "execution" ? this.reader.edgesBetween(targets, sources, OVERRIDING) : [];
    const edges = this.reader.edgesBetween(sources, targets, EDGES_OF_MODE[this.mode]);
    return [...edges.map(toHop), ...dispatches.map(toDispatch)];
  }

  /** How many sites use each symbol. It is cheap, so ask it before asking for the callers of a possible hub. */
  useCounts(ids: readonly number[]): number[] {
    const missing = [...new Set(ids)].filter((id) => !this.counts.has(id));
    if (missing.length > 0) {
      const counts = this.reader.siteCounts(missing, EDGES_OF_MODE[this.mode]);
      for (const id of missing) this.counts.set(id, counts.get(id) ?? 0);
    }
    return ids.map((id) => this.counts.get(id) as number);
  }

  private inSourceOrder(edges: GraphEdge[]): GraphEdge[] {
    this.reader.symbols(edges.map((edge) => edge.source));
    return edges.sort((a, b) => byPosition(this.reader.symbol(a.source), this.reader.symbol(b.source)));
  }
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
): { readonly paths: Path[]; readonly isComplete: boolean } {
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

/** 1 for a proven call, and more for anything less. */
export function costOf(hop: Hop): number {
  if (hop.kind === "dispatch") return 1.25;
  return (hop.kind === "references" ? 1.5 : 1) / (hop.certain ? 1 : PROOFS[hop.evidence].confidence);
}

const OVERRIDING: readonly EdgeKind[] = ["implements", "overrides"];
const MAX_VISITED = 20_000;

/** By the symbol that was asked about, then by the one at the other end. */
type HopsByEnds = Map<number, Map<number, Hop>>;

interface Walk {
  readonly at: number;
  readonly hops: Path;
  readonly cost: number;
}

function extend(walker: GraphWalker, walk: Walk): Walk[] {
  return walker
    .from([walk.at])
    .filter((hop) => walk.hops.every((earlier) => earlier.source !== hop.target))
    .map((hop) => ({ at: hop.target, hops: [...walk.hops, hop], cost: walk.cost + costOf(hop) }));
}

function claim(loaded: HopsByEnds, ids: readonly number[]): number[] {
  const missing: number[] = [];
  for (const id of ids) {
    if (loaded.has(id)) continue;
    loaded.set(id, new Map());
    missing.push(id);
  }
  return missing;
}

function toHop({ source, target, kind, line, evidence, testimony }: GraphEdge): Hop {
  return { source, target, kind, line, evidence, testimony, certain: PROOFS[evidence].certain };
}

function toDispatch({ source, target, line, evidence, testimony }: GraphEdge): Hop {
  return { source: target, target: source, kind: "dispatch", line, evidence, testimony, certain: false };
}

/** Keeps the best-proven hop between two symbols, in the place of the first. */
function fileUnder(loaded: HopsByEnds, hops: readonly Hop[], end: "source" | "target"): void {
  for (const hop of hops) {
    if (hop.source === hop.target) continue;
    const other = end === "source" ? hop.target : hop.source;
    const known = loaded.get(hop[end]) as Map<number, Hop>;
    const earlier = known.get(other);
    if (earlier === undefined || costOf(hop) < costOf(earlier)) known.set(other, hop);
  }
}
