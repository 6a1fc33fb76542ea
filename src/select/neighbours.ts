// The signals that a symbol earns from the graph. An answer's callers and callees often share no word with the question.

import { KIND_CATEGORIES, PROOFS } from "../model/graph.ts";
import { type Matches, scoreOf } from "./matches.ts";
import type { GraphWalker, Hop } from "./paths.ts";
import type { Candidate, Describer } from "./signals.ts";
import { TUNING } from "./weights.ts";

/** `ranked` is best first. Returns it with the neighbours of its best, and all their graph signals set. */
export function withNeighbours(
  walker: GraphWalker,
  describer: Describer,
  matches: Matches,
  ranked: readonly Candidate[],
  tests: readonly Candidate[],
): Candidate[] {
  const seeds = ranked.slice(0, TUNING.seeds);
  const links = linksAround(walker, ranked.slice(0, TUNING.seeds * 2), seeds);
  const byId = new Map(ranked.map((candidate) => [candidate.symbol.id, candidate]));
  const beliefs = beliefsIn(ranked.slice(0, TUNING.seeds * 2));
  const testLinks = walker.from(tests.map(({ symbol }) => symbol.id)).filter((hop) => hop.kind === "calls");
  const seedIds = new Set(seeds.map(({ symbol }) => symbol.id));
  const touching = links.filter(({ source, target }) => seedIds.has(source) || seedIds.has(target));
  const added = [...new Set([...touching, ...testLinks].flatMap(({ source, target }) => [source, target]))].filter(
    (id) => !byId.has(id),
  );
  const callables = walker.reader
    .symbols(added)
    .filter(({ kind, role }) => KIND_CATEGORIES[kind] === "callable" && role === "source");
  for (const candidate of describer.describe(callables)) byId.set(candidate.symbol.id, candidate);

  const ids = [...byId.keys()];
  const uses = new Map(walker.useCounts(ids).map((count, at) => [ids[at] as number, count]));
  const down = new Map<number, number>();
  const up = new Map<number, number>();
  const add = (map: Map<number, number>, id: number, value: number): void =>
    void map.set(id, (map.get(id) ?? 0) + value);
  const usable = links.filter((link) => byId.has(link.source) && byId.has(link.target));
  const strengthOf = (link: Link): number => link.strength / Math.sqrt(Math.max(1, uses.get(link.target) ?? 1));
  for (const link of usable) {
    const [caller, callee] = [byId.get(link.source), byId.get(link.target)] as [Candidate, Candidate];
    if (KIND_CATEGORIES[callee.symbol.kind] !== "callable") continue;
    const strength = strengthOf(link);
    add(down, link.target, strength * (beliefs.get(link.source) ?? 0));
    add(up, link.source, strength * (beliefs.get(link.target) ?? 0));
    if (caller.symbol.role !== "source") continue;
    const joint =
      scoreOf(
        matches,
        caller.coverage.map((value, at) => Math.max(value, callee.coverage[at] as number)),
      ) / describer.bestText;
    callee.signals.withCaller = Math.max(
      callee.signals.withCaller,
      (joint - callee.signals.text) * Math.sqrt(strength),
    );
    caller.signals.withCallee = Math.max(
      caller.signals.withCallee,
      (joint - caller.signals.text) * Math.sqrt(strength),
    );
  }
  const near = new Map<number, number>();
  for (const link of usable) {
    const strength = strengthOf(link);
    const around = (id: number, other: number): number =>
      Math.max(0, (down.get(id) ?? 0) + (up.get(id) ?? 0) - strength * (beliefs.get(other) ?? 0));
    add(near, link.target, strength * around(link.source, link.target));
    add(near, link.source, strength * around(link.target, link.source));
  }
  const tested = new Map<number, number>();
  for (const hop of testLinks) {
    const test = tests.find(({ symbol }) => symbol.id === hop.source) as Candidate;
    add(tested, hop.target, test.signals.text ** 2 / Math.sqrt(Math.max(1, uses.get(hop.target) ?? 1)));
  }
  const inFile = new Map<number, number>();
  for (const [id, belief] of beliefs) add(inFile, walker.reader.fileIdOf(id), belief);
  for (const [id, { signals }] of byId) {
    signals.calledByHit = Math.sqrt(down.get(id) ?? 0);
    signals.callsHit = Math.sqrt(up.get(id) ?? 0);
    signals.between = Math.sqrt(signals.calledByHit * signals.callsHit);
    signals.nearHit = Math.sqrt(near.get(id) ?? 0);
    signals.testedByHit = Math.sqrt(tested.get(id) ?? 0);
    signals.sibling = Math.sqrt(Math.max(0, (inFile.get(walker.reader.fileIdOf(id)) ?? 0) - (beliefs.get(id) ?? 0)));
    signals.uses = Math.log(1 + (uses.get(id) ?? 0)) / 5;
    signals.unused = Number(uses.get(id) === 0);
  }
  return [...byId.values()];
}

interface Link {
  readonly source: number;
  readonly target: number;
  readonly strength: number;
}

const MAX_USES = 40;

function beliefsIn(ranked: readonly Candidate[]): Map<number, number> {
  const odds = ranked.map(({ score }) => Math.exp((score - (ranked[0] as Candidate).score) / TUNING.temperature));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return new Map(ranked.map(({ symbol }, at) => [symbol.id, (odds[at] as number) / total]));
}

/** A call of an abstract method also links the caller to each implementation. */
function linksAround(walker: GraphWalker, sources: readonly Candidate[], seeds: readonly Candidate[]): Link[] {
  const quiet = (ids: number[]): number[] => {
    const counts = walker.useCounts(ids);
    return ids.filter((_, at) => (counts[at] as number) <= MAX_USES);
  };
  const callable = seeds.filter(({ symbol }) => KIND_CATEGORIES[symbol.kind] === "callable");
  const incoming = walker.to(quiet(callable.map(({ symbol }) => symbol.id)));
  const outgoing = walker.from(sources.map(({ symbol }) => symbol.id));
  const links = new Map<string, Link>();
  const add = (source: number, target: number, strength: number): void => {
    if (source !== target && !links.has(`${source} ${target}`))
      links.set(`${source} ${target}`, { source, target, strength });
  };
  for (const hop of [...incoming, ...outgoing]) add(hop.source, hop.target, confidenceOf(hop));
  const dispatches = incoming.filter((hop) => hop.kind === "dispatch");
  const abstracts = new Set(quiet(dispatches.map((hop) => hop.source)));
  walker.to([...abstracts]);
  for (const dispatch of dispatches.filter((hop) => abstracts.has(hop.source))) {
    for (const call of walker.to([dispatch.source])) add(call.source, dispatch.target, confidenceOf(call) / 2);
  }
  return [...links.values()];
}

function confidenceOf(hop: Hop): number {
  return hop.kind === "dispatch" ? 0.4 : PROOFS[hop.evidence].confidence;
}
