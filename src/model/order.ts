// Orders that do not depend on ids or on the locale.

import type { GraphSymbol } from "./graph.ts";

/** Source order: the tie-break that is the same in every index of a tree. */
export function byPosition(a: GraphSymbol, b: GraphSymbol): number {
  return (
    compareText(a.path, b.path) ||
    a.start - b.start ||
    b.end - a.end ||
    compareText(a.qualifiedName, b.qualifiedName) ||
    compareText(a.kind, b.kind)
  );
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
