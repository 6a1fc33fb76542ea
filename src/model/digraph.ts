// Small directed graphs, given as lists of pairs. Ties go to the earlier pair, so results follow the list's order.

export interface Pair<Node> {
  readonly from: Node;
  readonly to: Node;
}

/** What one or more steps from `starts` lead to. */
export function reachedFrom<Node>(pairs: readonly Pair<Node>[], starts: readonly Node[]): Set<Node> {
  const leaving = Map.groupBy(pairs, ({ from }) => from);
  const next = (node: Node): Node[] => (leaving.get(node) ?? []).map(({ to }) => to);
  const reached = new Set(starts.flatMap(next));
  for (const node of reached) for (const to of next(node)) reached.add(to);
  return reached;
}

/** The largest sets whose members all reach each other. */
export function cyclesAmong<Node>(pairs: readonly Pair<Node>[]): Set<Node>[] {
  const reversed = pairs.map(({ from, to }) => ({ from: to, to: from }));
  const cycles: Set<Node>[] = [];
  for (const node of new Set(pairs.map(({ from }) => from))) {
    if (cycles.some((cycle) => cycle.has(node))) continue;
    const ahead = reachedFrom(pairs, [node]);
    if (ahead.has(node)) cycles.push(ahead.intersection(reachedFrom(reversed, [node])));
  }
  return cycles;
}

/** Keeps each pair that closes no cycle with those kept before; from `impliedFrom` on, only if they do not imply it. */
export function acyclic<Link extends Pair<unknown>>(
  pairs: readonly Link[],
  { impliedFrom = Infinity, limit = Infinity } = {},
): Link[] {
  const kept: Link[] = [];
  for (const [at, pair] of pairs.entries()) {
    if (kept.length >= limit) break;
    if (reachedFrom(kept, [pair.to]).has(pair.from)) continue;
    if (at < impliedFrom || !reachedFrom(kept, [pair.from]).has(pair.to)) kept.push(pair);
  }
  return kept;
}

/** In a graph without cycles, the path of at least one pair whose nodes and pairs weigh most. */
export function heaviestPath<Link extends Pair<unknown>>(
  pairs: readonly Link[],
  weighNode: (node: Link["from"]) => number,
  weighPair: (pair: Link) => number,
): Link[] {
  type Way = { readonly weight: number; readonly path: Link[] };
  const leaving = Map.groupBy(pairs, ({ from }) => from);
  const ways = new Map<unknown, Way>();
  const best = (links: readonly Link[], otherwise: Way): Way =>
    links.reduce((best, link) => {
      const rest = onwardFrom(link.to);
      const weight = weighNode(link.from) + weighPair(link) + rest.weight;
      return weight > best.weight ? { weight, path: [link, ...rest.path] } : best;
    }, otherwise);
  const onwardFrom = (node: Link["from"]): Way => {
    if (!ways.has(node)) ways.set(node, best(leaving.get(node) ?? [], { weight: weighNode(node), path: [] }));
    return ways.get(node) as Way;
  };
  return best(pairs, { weight: -Infinity, path: [] }).path;
}
