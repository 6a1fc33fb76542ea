// The direct relations of a symbol: who calls it, what it calls, and every site that uses it.

import { EDGE_KINDS, type GraphEdge, type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { byPosition, byRole } from "../../model/order.ts";
import { isCallable } from "../symbols/kinds.ts";
import { withBodies, withMembers } from "../symbols/members.ts";
import { provenanceOf, type Relation, relationOf } from "./provenance.ts";
import { EDGES_OF_MODE, OVERRIDING } from "./walker.ts";

/** A symbol at the other end of some edges of one kind. `line` is the first of `lines`. */
export interface Neighbour extends Relation {
  readonly symbol: GraphSymbol;
  readonly lines: readonly number[];
  /** The overridden or abstract method that the edges really point at. */
  readonly through?: GraphSymbol;
}

export interface SymbolUse extends Relation {
  /** What holds the site. */
  readonly symbol: GraphSymbol;
}

/** Source before tests and proofs before guesses. The callers of a method that a target overrides are guesses. */
export function callersOf(reader: IndexReader, targets: readonly GraphSymbol[]): Neighbour[] {
  if (targets.every(({ kind }) => KIND_CATEGORIES[kind] === "module")) return outsideCallersOf(reader, targets);
  const ids = targets.map(({ id }) => id);
  // A type in a signature is used, not called; a function that is named may be called by whoever receives it.
  const isType = targets.every(({ kind }) => KIND_CATEGORIES[kind] === "type");
  const kinds = EDGES_OF_MODE.execution.filter((kind) => !isType || kind !== "references");
  const direct = neighboursOf(reader, reader.edgesTo(ids, kinds), "source");
  const indirect = overriddenBy(reader, targets).flatMap((through) =>
    neighboursOf(reader, reader.edgesTo([through.id], kinds), "source")
      .filter(({ symbol }) => !ids.includes(symbol.id))
      .map((caller) => ({ ...caller, certain: false, through })),
  );
  return [...direct, ...indirect].sort(byImportance);
}

/** In call order, then the methods that may run in place of the sources. A type stands for its members. */
export function calleesOf(reader: IndexReader, sources: readonly GraphSymbol[]): Neighbour[] {
  const inside = new Set(withBodies(reader, sources).map(({ id }) => id));
  const own = new Set(sources.map(({ id }) => id));
  const edges = reader.edgesFrom([...inside], EDGES_OF_MODE.execution);
  reader.symbols(edges.map(({ target }) => target));
  const calls = edges
    .filter(({ kind, target }) => kind !== "references" || isCallable(reader.symbol(target)))
    .filter(({ target }) => own.has(target) || !inside.has(target))
    .sort((a, b) => a.line - b.line || byPosition(reader.symbol(a.source), reader.symbol(b.source)));
  const overriding = reader.edgesTo(
    sources.filter(isCallable).map(({ id }) => id),
    OVERRIDING,
  );
  const dispatches = neighboursOf(reader, overriding, "source")
    .sort(byImportance)
    .map((each): Neighbour => ({ ...each, kind: "dispatch", certain: false, lines: [] }));
  return [...neighboursOf(reader, calls, "target"), ...dispatches];
}

/** One entry a site. */
export function usesOf(reader: IndexReader, targets: readonly GraphSymbol[]): SymbolUse[] {
  const edges = reader.edgesTo(
    targets.map(({ id }) => id),
    EDGE_KINDS,
  );
  reader.symbols(edges.map(({ source }) => source));
  return edges
    .map((edge): SymbolUse => ({ ...relationOf(edge), symbol: reader.symbol(edge.source) }))
    .sort(byImportance);
}

/** Supertypes and overridden methods when `direction` is `up`; otherwise subtypes and overriding methods. */
export function hierarchyOf(reader: IndexReader, symbol: GraphSymbol, direction: "up" | "down"): Neighbour[] {
  const kinds = ["extends", ...OVERRIDING] as const;
  return direction === "up"
    ? neighboursOf(reader, reader.edgesFrom([symbol.id], kinds), "target")
    : neighboursOf(reader, reader.edgesTo([symbol.id], kinds), "source").sort(byImportance);
}

/** A file or a module is called through what it holds. */
function outsideCallersOf(reader: IndexReader, modules: readonly GraphSymbol[]): Neighbour[] {
  const inside = new Set(withMembers(reader, modules).map(({ id }) => id));
  const edges = reader
    .edgesTo([...inside], EDGES_OF_MODE.execution)
    .filter(({ source, kind }) => kind !== "references" && !inside.has(source));
  return neighboursOf(reader, edges, "source").sort(byImportance);
}

function overriddenBy(reader: IndexReader, methods: readonly GraphSymbol[]): GraphSymbol[] {
  const found = new Set(methods.filter(isCallable));
  // A set's iterator visits what is added meanwhile.
  for (const { id } of found)
    for (const { target } of reader.edgesFrom([id], OVERRIDING)) found.add(reader.symbol(target));
  return [...found].filter((symbol) => !methods.includes(symbol));
}

function neighboursOf(reader: IndexReader, edges: readonly GraphEdge[], end: "source" | "target"): Neighbour[] {
  reader.symbols(edges.map((edge) => edge[end]));
  const groups = Map.groupBy(edges, (edge) => `${edge[end]} ${edge.kind} ${provenanceOf(edge).certain}`);
  return [...groups.values()].map((group) => {
    const [first] = group.sort((a, b) => a.line - b.line) as [GraphEdge];
    const lines = [...new Set(group.map(({ line }) => line))];
    return { ...relationOf(first), symbol: reader.symbol(first[end]), lines };
  });
}

function byImportance(a: SymbolUse, b: SymbolUse): number {
  return (
    byRole(a.symbol, b.symbol) ||
    Number(b.certain) - Number(a.certain) ||
    Number(a.kind === "imports") - Number(b.kind === "imports") ||
    byPosition(a.symbol, b.symbol) ||
    a.line - b.line
  );
}
