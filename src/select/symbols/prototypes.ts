// A prototype in a header and the definition that it declares are one symbol to whoever asks.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { byPosition } from "../../model/order.ts";

export interface DeclaredPair {
  readonly prototype: GraphSymbol;
  readonly definition: GraphSymbol;
}

/** The pairs that any of these symbols is part of. */
export function declaredPairsOf(reader: IndexReader, symbols: readonly GraphSymbol[]): DeclaredPair[] {
  const ids = symbols.map(({ id }) => id);
  const edges = [...reader.edgesFrom(ids, ["declares"]), ...reader.edgesTo(ids, ["declares"])];
  reader.symbols(edges.flatMap(({ source, target }) => [source, target]));
  return edges.map(({ source, target }) => ({ prototype: reader.symbol(source), definition: reader.symbol(target) }));
}

/** Whether they are overloads in one file, or joined by the prototypes that declare them. */
export function areOneSymbol(symbols: readonly GraphSymbol[], pairs: readonly DeclaredPair[]): boolean {
  const links = pairs.flatMap(({ prototype, definition }) => [
    [groupOf(prototype), groupOf(definition)],
    [groupOf(definition), groupOf(prototype)],
  ]);
  const neighbours = Map.groupBy(links, ([from]) => from);
  const reached = new Set(symbols.slice(0, 1).map(groupOf));
  // A set's iterator visits what is added meanwhile.
  for (const group of reached) for (const [, to] of neighbours.get(group) ?? []) reached.add(to as string);
  return symbols.every((symbol) => reached.has(groupOf(symbol)));
}

/** With the definitions of those that are prototypes and the prototypes of the others. Definitions come first. */
export function withCounterparts(symbols: readonly GraphSymbol[], pairs: readonly DeclaredPair[]): GraphSymbol[] {
  const asked = new Set(symbols);
  const own = pairs.filter(({ prototype, definition }) => asked.has(prototype) || asked.has(definition));
  const prototypes = new Set(own.map(({ prototype }) => prototype).sort(byPosition));
  const definitions = own.map(({ definition }) => definition).sort(byPosition);
  return [...new Set([...symbols.filter((each) => !prototypes.has(each)), ...definitions, ...prototypes])];
}

/** Without the prototypes whose definitions are among them. */
export function withoutPrototypes(symbols: readonly GraphSymbol[], pairs: readonly DeclaredPair[]): GraphSymbol[] {
  const listed = new Set(symbols);
  const repeated = new Set(pairs.filter(({ definition }) => listed.has(definition)).map(({ prototype }) => prototype));
  return symbols.filter((symbol) => !repeated.has(symbol));
}

function groupOf({ path, kind, qualifiedName }: GraphSymbol): string {
  return `${path} ${KIND_CATEGORIES[kind]} ${qualifiedName}`;
}
