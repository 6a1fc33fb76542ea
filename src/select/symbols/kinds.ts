// The tests of a symbol's kind that selection makes again and again.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";

export function isCallable({ kind }: Pick<GraphSymbol, "kind">): boolean {
  return KIND_CATEGORIES[kind] === "callable";
}

/** An extension only adds members to a type that is defined elsewhere. */
export function isDefinition({ kind }: Pick<GraphSymbol, "kind">): boolean {
  return kind !== "extension";
}
