// The links around the best matches. An answer's callers and callees often share no word with the question.

import { crossingOf } from "../../model/crossings.ts";
import { type GraphSymbol, PROOFS } from "../../model/graph.ts";
import type { GraphWalker, Hop } from "../graph/walker.ts";
import { isCallable } from "../symbols/kinds.ts";

/** A way in which one symbol may run or use another. */
export interface Link extends Pick<Hop, "source" | "target"> {
  readonly confidence: number;
  /** Whether it leads through a route, a queue, an event or a bridge. */
  readonly crosses: boolean;
}

/**
 * The links into and out of `seeds`. One that ends at a mere relay goes on through it, so that a click is linked to its
 * handler past the client's wrapper and the route, and a call of an abstract method to the implementation.
 */
export function linksAround(walker: GraphWalker, seeds: readonly GraphSymbol[]): Link[] {
  const ids = seeds.map(({ id }) => id);
  return [...linksOnward(walker, ids, "source"), ...linksOnward(walker, ids, "target")];
}

export function toLink(hop: Hop): Link {
  const { source, target, kind, evidence } = hop;
  const confidence = kind === "dispatch" ? DISPATCH_CONFIDENCE : PROOFS[evidence].confidence;
  return { source, target, confidence, crosses: kind === "routes_to" || crossingOf(hop) !== undefined };
}

/** The callers of a symbol with more uses than this are not read. */
const MAX_USES = 40;
const MAX_RELAY_USES = 8;
const MAX_RELAYS = 3;
const MAX_RELAYED = 40;
const DISPATCH_CONFIDENCE = 0.6;
const RELAY_DECAY = 0.9;

/** `far` is the end of a link that lies away from the seeds. */
function linksOnward(walker: GraphWalker, seeds: readonly number[], far: "source" | "target"): Link[] {
  const near = far === "source" ? "target" : "source";
  const hopsAt = (ids: readonly number[]): Hop[] =>
    (far === "source" ? walker.to(withFewUses(walker, ids, MAX_USES)) : walker.from(ids)).filter(
      ({ kind }) => kind !== "middleware",
    );
  let frontier = hopsAt(seeds).map(toLink);
  const links = [...frontier];
  for (let relays = 0; relays < MAX_RELAYS && frontier.length > 0; relays++) {
    const ends = walker.reader.symbols([...new Set(frontier.map((link) => link[far]))]).filter(isRelay);
    const passed = withFewUses(
      walker,
      ends.map(({ id }) => id),
      MAX_RELAY_USES,
    ).slice(0, MAX_RELAYED);
    const onward = Map.groupBy(hopsAt(passed).map(toLink), (link) => link[near]);
    frontier = frontier.flatMap((link) =>
      (onward.get(link[far]) ?? []).map((next) => ({
        ...link,
        [far]: next[far],
        confidence: RELAY_DECAY * Math.min(link.confidence, next.confidence),
        crosses: link.crosses || next.crosses,
      })),
    );
    links.push(...[...onward.values()].flat(), ...frontier);
  }
  return links;
}

/** A route, a declaration without a body, or a function that only passes a call on. */
function isRelay(symbol: GraphSymbol): boolean {
  return (
    symbol.role === "source" && isCallable(symbol) && (symbol.kind === "route" || symbol.end - symbol.bodyLine <= 5)
  );
}

function withFewUses(walker: GraphWalker, ids: readonly number[], most: number): number[] {
  const counts = walker.useCounts(ids);
  return ids.filter((_, at) => (counts[at] as number) <= most);
}
