// The signals that a symbol earns from the graph. An answer's callers and callees often share no word with the question.

import { PROOFS } from "../../model/graph.ts";
import type { GraphWalker, Hop } from "../graph/walker.ts";
import { isCallable } from "../symbols/kinds.ts";
import { TUNING } from "../weights.ts";
import type { RankCandidate } from "./signals.ts";

/** A way in which one symbol may run another. */
export type Link = Pick<Hop, "source" | "target"> & { readonly confidence: number };

/** The links into and out of `seeds`. A call of an abstract method also links its caller to the implementation. */
export function linksAround(walker: GraphWalker, seeds: readonly RankCandidate[]): Link[] {
  const ids = seeds.map(({ symbol }) => symbol.id);
  const callables = seeds.filter(({ symbol }) => isCallable(symbol));
  const incoming = walker.to(
    withoutHubs(
      walker,
      callables.map(({ symbol }) => symbol.id),
    ),
  );
  const dispatches = incoming.filter((hop) => hop.kind === "dispatch");
  const abstracts = withoutHubs(
    walker,
    dispatches.map((hop) => hop.source),
  );
  const callers = Map.groupBy(walker.to([...new Set(abstracts)]), (hop) => hop.target);
  const indirect = dispatches.flatMap(({ source, target }) =>
    (callers.get(source) ?? []).map((call) => ({
      source: call.source,
      target,
      confidence: toLink(call).confidence / 2,
    })),
  );
  return [...incoming.map(toLink), ...walker.from(ids).map(toLink), ...indirect];
}

/** The candidates, the edges among them, and how many sites use each. */
export interface Neighbourhood {
  readonly candidates: readonly RankCandidate[];
  readonly edges: readonly Edge[];
  readonly uses: readonly number[];
}

export function neighbourhoodOf(
  walker: GraphWalker,
  candidates: readonly RankCandidate[],
  known: readonly Link[],
): Neighbourhood {
  const uses = walker.useCounts(candidates.map(({ symbol }) => symbol.id));
  return { candidates: [...candidates], edges: edgesAmong(walker, candidates, known), uses };
}

/** Sets the signals that depend on which other candidates are good. `ordered` holds them all, best so far first. */
export function addGraphSignals(
  { candidates, edges, uses }: Neighbourhood,
  ordered: readonly RankCandidate[],
  isFlow: boolean,
): void {
  const believed = beliefsIn(ordered.slice(0, 2 * TUNING.seeds));
  const beliefs = new Float64Array(candidates.map((candidate) => believed.get(candidate) ?? 0));
  const nearness = diffuse(edges, beliefs);
  const above = bestRun(edges, beliefs);
  const below = isFlow ? bestRun(edges.map(reversed), beliefs) : [];
  const inFile = new Map<string, number>();
  const bestText = new Map<string, number>();
  const names = new Set<string>();
  for (const candidate of ordered) {
    const { symbol, signals } = candidate;
    bestText.set(symbol.path, Math.max(signals.text, bestText.get(symbol.path) ?? 0));
    inFile.set(symbol.path, (inFile.get(symbol.path) ?? 0) + (believed.get(candidate) ?? 0));
    signals.namesake = Number(names.has(symbol.name));
    names.add(symbol.name);
  }
  candidates.forEach(({ symbol, signals }, at) => {
    signals.near = Math.log1p(300 * (nearness[at] as number)) / 4;
    signals.calledByBest = above[at] as number;
    signals.popular = Math.log1p(uses[at] as number) / 4;
    signals.bestInFile = signals.text / (bestText.get(symbol.path) || 1);
    signals.crowded = Math.sqrt(Math.max(0, (inFile.get(symbol.path) as number) - (beliefs[at] as number)));
    if (!isFlow) return;
    signals.flowName = signals.nameExplained;
    signals.flowText = signals.text;
    signals.flowLeadsToBest = below[at] as number;
    signals.flowBetween = Math.sqrt((above[at] as number) * (below[at] as number));
  });
}

/** A link between two candidates, by their positions. */
interface Edge {
  readonly from: number;
  readonly to: number;
  readonly confidence: number;
  /** How many sites use `to`. The more there are, the less one of them says. */
  readonly uses: number;
}

/** The callers of a symbol with more uses than this are not read. */
const MAX_USES = 40;
const DISPATCH_CONFIDENCE = 0.4;
const DIFFUSION_STEPS = 3;
const RUN_LENGTH = 4;

function withoutHubs(walker: GraphWalker, ids: readonly number[]): number[] {
  const counts = walker.useCounts(ids);
  return ids.filter((_, at) => (counts[at] as number) <= MAX_USES);
}

function toLink({ source, target, kind, evidence }: Hop): Link {
  return { source, target, confidence: kind === "dispatch" ? DISPATCH_CONFIDENCE : PROOFS[evidence].confidence };
}

function reversed(edge: Edge): Edge {
  return { ...edge, from: edge.to, to: edge.from };
}

/** A share of one whole for each of the best candidates. */
function beliefsIn(best: readonly RankCandidate[]): Map<RankCandidate, number> {
  const odds = best.map(({ score }) => Math.exp((score - (best[0] as RankCandidate).score) / TUNING.temperature));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return new Map(best.map((candidate, at) => [candidate, (odds[at] as number) / total]));
}

function edgesAmong(walker: GraphWalker, candidates: readonly RankCandidate[], known: readonly Link[]): Edge[] {
  const positions = new Map(candidates.map(({ symbol }, at) => [symbol.id, at]));
  const idsOf = (wanted: (candidate: RankCandidate) => boolean): number[] =>
    candidates.filter(wanted).map(({ symbol }) => symbol.id);
  const callers = new Set(idsOf(({ symbol }) => symbol.role === "source"));
  const callees = new Set(
    idsOf(({ symbol }) => isCallable(symbol) || symbol.kind === "constant" || symbol.kind === "variable"),
  );
  const links = [...walker.between([...callers], [...callees]).map(toLink), ...known].filter(
    ({ source, target }) => source !== target && callers.has(source) && callees.has(target),
  );
  const uses = walker.useCounts(links.map(({ target }) => target));
  const edges = new Map<number, Edge>();
  links.forEach(({ source, target, confidence }, at) => {
    const [from, to] = [positions.get(source) as number, positions.get(target) as number];
    const key = from * candidates.length + to;
    if (confidence > (edges.get(key)?.confidence ?? 0))
      edges.set(key, { from, to, confidence, uses: Math.max(1, uses[at] as number) });
  });
  // Sums over them must not depend on the order of ids.
  return [...edges.values()].sort((a, b) => a.from - b.from || a.to - b.to);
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
