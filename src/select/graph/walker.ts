// Walks the graph hop by hop. Only what is walked is loaded.

import { type EdgeKind, type Evidence, type GraphEdge, type GraphSymbol, PROOFS } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { byPosition } from "../../model/order.ts";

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

export type GraphPath = readonly Hop[];

/** `execution` follows what can run; `dependency` also follows imports and supertypes. */
export type Mode = "execution" | "dependency";

const EXECUTION: readonly EdgeKind[] = ["calls", "instantiates", "renders", "references", "routes_to", "middleware"];

export const OVERRIDING: readonly EdgeKind[] = ["implements", "overrides"];

export const EDGES_OF_MODE: Readonly<Record<Mode, readonly EdgeKind[]>> = {
  execution: EXECUTION,
  dependency: [...EXECUTION, "imports", "extends", ...OVERRIDING],
};

/** Loads and remembers the hops around symbols. Ask for many symbols at once: each call is a query. */
export class GraphWalker {
  private readonly outgoing: HopsByEnds = new Map();
  private readonly incoming: HopsByEnds = new Map();
  private readonly counts = new Map<number, number>();
  private readonly fans = new Map<number, number>();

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
    return counted(this.counts, ids, (missing) => this.reader.siteCounts(missing, EDGES_OF_MODE[this.mode]));
  }

  /** How many symbols each one uses. A function that wires up a hundred handlers is a step of none of their flows. */
  fanOuts(ids: readonly number[]): number[] {
    return counted(this.fans, ids, (missing) => this.reader.targetCounts(missing, EDGES_OF_MODE[this.mode]));
  }

  private inSourceOrder(edges: GraphEdge[]): GraphEdge[] {
    this.reader.symbols(edges.map((edge) => edge.source));
    return edges.sort((a, b) => byPosition(this.reader.symbol(a.source), this.reader.symbol(b.source)));
  }
}

/** 1 for a proven call, and more for anything less. */
export function costOf(hop: Hop): number {
  if (hop.kind === "dispatch") return 1.25;
  return (hop.kind === "references" ? 1.5 : 1) / (hop.certain ? 1 : PROOFS[hop.evidence].confidence);
}

export function toHop({ source, target, kind, line, evidence, testimony }: GraphEdge): Hop {
  return { source, target, kind, line, evidence, testimony, certain: PROOFS[evidence].certain };
}

/** From an edge that says its source overrides its target. */
export function toDispatch({ source, target, line, evidence, testimony }: GraphEdge): Hop {
  return { source: target, target: source, kind: "dispatch", line, evidence, testimony, certain: false };
}

/** The symbols that a path passes, from its start to its end. */
export function symbolsOn(reader: IndexReader, path: GraphPath): GraphSymbol[] {
  return path.length === 0 ? [] : reader.symbols([(path[0] as Hop).source, ...path.map((hop) => hop.target)]);
}

/** By the symbol that was asked about, then by the one at the other end. */
type HopsByEnds = Map<number, Map<number, Hop>>;

function counted(
  known: Map<number, number>,
  ids: readonly number[],
  count: (ids: number[]) => Map<number, number>,
): number[] {
  const missing = [...new Set(ids)].filter((id) => !known.has(id));
  const counts = missing.length > 0 ? count(missing) : undefined;
  for (const id of missing) known.set(id, counts?.get(id) ?? 0);
  return ids.map((id) => known.get(id) as number);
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
