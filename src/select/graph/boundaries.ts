// Carries a flow over the boundaries beside it: back to the route that starts it, and on through bridges and requests.

import { crossingOf } from "../../model/crossings.ts";
import type { GraphSymbol } from "../../model/graph.ts";
import type { GraphPath, GraphWalker, Hop } from "./walker.ts";

/** The paths made longer, and after the first of them the crossings from `best` that none shows. */
export function acrossBoundaries(
  walker: GraphWalker,
  paths: readonly GraphPath[],
  best: readonly GraphSymbol[],
): GraphPath[] {
  const longer = paths.map((path): GraphPath => {
    const [onward = []] = crossingsFrom(walker, (path.at(-1) as Hop).target);
    return [...routeTo(walker, (path[0] as Hop).source), ...path, ...onward];
  });
  const crossings = best.slice(0, MAX_STARTS).flatMap(({ id }) => crossingsFrom(walker, id));
  const added = crossings.filter(([first]) => !isOn(longer, first)).slice(0, MAX_CROSSINGS);
  // Made longer, a path may have become part of an earlier one.
  const later = longer.filter((path, at) => at > 0 && !path.every((hop) => isOn(longer.slice(0, at), hop)));
  return [...longer.slice(0, 1), ...added, ...later];
}

const MAX_STARTS = 2;
const MAX_CROSSINGS = 2;

function isOn(paths: readonly GraphPath[], hop: Hop | undefined): boolean {
  return paths.flat().some(({ source, target }) => source === hop?.source && target === hop.target);
}

/** With the route's handler. A symbol that crosses in many places has no one way on. */
function crossingsFrom(walker: GraphWalker, id: number): GraphPath[] {
  const hops = walker.from([id]).filter(crossingOf);
  if (hops.length > MAX_CROSSINGS) return [];
  const handlerOf = ({ target }: Hop): Hop[] => walker.from([target]).filter(({ kind }) => kind === "routes_to");
  return hops.map((hop) => [hop, ...handlerOf(hop).slice(0, 1)]);
}

/** The one route that a handler serves. */
function routeTo(walker: GraphWalker, id: number): Hop[] {
  if (walker.reader.siteCounts([id], ["routes_to"]).get(id) !== 1) return [];
  const hops = walker.to([id]).filter(({ kind }) => kind === "routes_to");
  return hops.filter(({ source }) => walker.reader.symbol(source).role === "source");
}
