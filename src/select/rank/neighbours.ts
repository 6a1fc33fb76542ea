// The signals that a symbol earns from its links to other candidates.

import { At } from "../../model/signals.ts";
import type { GraphWalker } from "../graph/walker.ts";
import { isCallable } from "../symbols/kinds.ts";
import { TUNING } from "../tuning.ts";
import type { RankCandidate } from "./features.ts";
import type { Link } from "./links.ts";
import type { Matches } from "./matches.ts";

/** `candidates` are in the first order, best first. `known` may lead beyond them. */
export function addGraphSignals(
  walker: GraphWalker,
  candidates: readonly RankCandidate[],
  known: readonly Link[],
  { beliefs, matches }: { readonly beliefs: Float64Array; readonly matches: Matches },
): void {
  const uses = walker.useCounts(candidates.map(({ symbol }) => symbol.id));
  const fans = walker.fanOuts(candidates.map(({ symbol }) => symbol.id));
  const edges = edgesAmong(candidates, known, uses).map((edge) => ({
    ...edge,
    confidence: edge.confidence * Math.min(1, Math.sqrt(USUAL_FAN_OUT / (fans[edge.from] as number))),
  }));
  const runs = edges.filter(
    ({ from, to }) => isInFlow(candidates[from] as RankCandidate) && isInFlow(candidates[to] as RankCandidate),
  );
  const nearness = diffuse(
    edges.filter(({ from }) => candidates[from]?.symbol.role === "source"),
    beliefs,
  );
  const above = bestRun(runs, beliefs);
  const below = bestRun(
    runs.map((edge) => ({ ...edge, from: edge.to, to: edge.from })),
    beliefs,
  );
  addNeighbours(candidates, edges, beliefs, matches);
  candidates.forEach(({ signals }, at) => {
    const between = Math.sqrt((above[at] as number) * (below[at] as number));
    signals[At.near] = Math.log1p(300 * (nearness[at] as number)) / 4;
    signals[At.calledByBest] = above[at] as number;
    signals[At.leadsToBest] = below[at] as number;
    signals[At.between] = between;
    signals[At.popular] = Math.log1p(uses[at] as number) / 4;
    signals[At.fanOut] = Math.log1p(fans[at] as number) / 4;
    if (signals[At.isFlow] === 0) return;
    signals[At.flowCalledByBest] = above[at] as number;
    signals[At.flowCrosses] = Math.max(signals[At.crosses] as number, signals[At.handles] as number);
    signals[At.flowLeadsToBest] = below[at] as number;
    signals[At.flowBetween] = between;
  });
}

/** A link between two candidates, by their positions. */
interface Edge {
  readonly from: number;
  readonly to: number;
  readonly confidence: number;
  readonly crosses: boolean;
  /** How many sites use `to`. The more there are, the less one of them says. */
  readonly uses: number;
}

const DIFFUSION_STEPS = 3;
const RUN_LENGTH = 4;
/** Each link of a symbol that has more says less. */
const USUAL_FAN_OUT = 15;

function isInFlow({ symbol }: RankCandidate): boolean {
  return symbol.role === "source" && (isCallable(symbol) || symbol.parent === null || symbol.kind === "component");
}

function edgesAmong(candidates: readonly RankCandidate[], known: readonly Link[], uses: readonly number[]): Edge[] {
  const positions = new Map(candidates.map(({ symbol }, at) => [symbol.id, at]));
  const edges = new Map<number, Edge>();
  for (const { source, target, confidence, crosses } of known) {
    const [from, to] = [positions.get(source), positions.get(target)];
    if (from === undefined || to === undefined || from === to) continue;
    const key = from * candidates.length + to;
    if (confidence > (edges.get(key)?.confidence ?? 0))
      edges.set(key, { from, to, confidence, crosses, uses: Math.max(1, uses[to] as number) });
  }
  // Sums over them must not depend on the order of ids.
  return [...edges.values()].sort((a, b) => a.from - b.from || a.to - b.to);
}

/** What a symbol gets from those that it is linked to directly. */
function addNeighbours(
  candidates: readonly RankCandidate[],
  edges: readonly Edge[],
  beliefs: Float64Array,
  { concepts }: Matches,
): void {
  const borrowed = new Map<RankCandidate, Float32Array>();
  const borrow = (taker: RankCandidate, giver: RankCandidate, share: number): void => {
    const words = borrowed.getOrInsertComputed(taker, () => new Float32Array(concepts.length));
    for (let at = 0; at < words.length; at++)
      words[at] = Math.max(words[at] as number, share * (giver.coverage[at] as number));
  };
  const raise = ({ signals }: RankCandidate, at: number, value: number): void => {
    if (value > (signals[at] as number)) signals[at] = value;
  };
  for (const { from, to, confidence, crosses, uses } of edges) {
    const [user, used] = [candidates[from] as RankCandidate, candidates[to] as RankCandidate];
    const share = confidence / uses ** 0.25;
    if (user.symbol.role !== "source" || user.symbol.kind === "heading") {
      raise(used, At.witnessed, share * (user.signals[At.text] as number));
      continue;
    }
    if (user.symbol.kind === "route") raise(used, At.routed, user.signals[At.text] as number);
    raise(used, At.caller, share * Math.sqrt(beliefs[from] as number));
    if (isCallable(used.symbol)) raise(user, At.callee, share * Math.sqrt(beliefs[to] as number));
    else raise(user, At.usedData, share * (used.signals[At.text] as number));
    const isHolder = !isCallable(used.symbol) || used.symbol.end - used.symbol.start < 12;
    if (isHolder) raise(user, At.usesLiteral, share * (used.signals[At.literal] as number));
    raise(user, At.nearGuess, share * (used.signals[At.guessNamed] as number));
    raise(used, At.nearGuess, share * (user.signals[At.guessNamed] as number));
    if (crosses) {
      raise(user, At.crosses, confidence);
      raise(used, At.handles, confidence);
    }
    borrow(user, used, share);
    borrow(used, user, share);
  }
  const inAll = concepts.reduce((sum, { value }) => sum + value, 0);
  for (const [{ signals, coverage }, words] of borrowed) {
    const gain = concepts.reduce(
      (sum, { value }, at) => sum + value * Math.max(0, (words[at] as number) - (coverage[at] as number)),
      0,
    );
    signals[At.borrowed] = (4 * gain) / inAll;
  }
}

/** How much belief reaches each candidate along a few edges, whatever their direction. */
function diffuse(edges: readonly Edge[], beliefs: Float64Array): Float64Array {
  const degrees = new Float64Array(beliefs.length).fill(1);
  for (const { from, to, confidence, uses } of edges) {
    (degrees[from] as number) += confidence / Math.sqrt(uses);
    (degrees[to] as number) += confidence / Math.sqrt(uses);
  }
  const reached = new Float64Array(beliefs.length);
  let moving = beliefs;
  for (let step = 0; step < DIFFUSION_STEPS; step++) {
    const next = new Float64Array(beliefs.length);
    for (const { from, to, confidence, uses } of edges) {
      const share = confidence / Math.sqrt(uses * (degrees[from] as number) * (degrees[to] as number));
      (next[to] as number) += share * (moving[from] as number);
      (next[from] as number) += share * (moving[to] as number);
    }
    for (let at = 0; at < next.length; at++) (reached[at] as number) += next[at] as number;
    moving = next;
  }
  return reached;
}

/** The belief in the best run of edges that ends at each candidate, less for each step back. */
function bestRun(edges: readonly Edge[], beliefs: Float64Array): Float64Array {
  let best = new Float64Array(beliefs.length);
  for (let step = 0; step < RUN_LENGTH; step++) {
    const next = new Float64Array(beliefs.length);
    for (const { from, to, confidence, uses } of edges) {
      const behind = Math.sqrt(beliefs[from] as number) + TUNING.runDecay * (best[from] as number);
      if (behind > 0) next[to] = Math.max(next[to] as number, (confidence / uses ** 0.25) * behind);
    }
    best = next;
  }
  return best;
}
