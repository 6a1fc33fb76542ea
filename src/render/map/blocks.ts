// Gathers a map's nodes into blocks, each a stack of rows, and gives each block a column. Calls run down a block and
// rightwards between blocks, so a flow of any length fits a few columns and never turns back.

import { heaviestPath, type Pair, reachedFrom } from "../../model/digraph.ts";
import type { CodeMap, MapLink, MapNode } from "../../select/map.ts";
import { type Stack, stack } from "./stack.ts";

export interface Arrangement {
  readonly columns: readonly (readonly Stack[])[];
  /** Blocks that no link joins to another, and that do not carry the story. */
  readonly loose: readonly Stack[];
  /** The links between blocks. */
  readonly links: readonly MapLink[];
}

type Block = readonly MapNode[];

/** `maxColumns` is an aim: a graph that cannot be folded so far gets more. */
export function arrange(map: CodeMap, maxColumns: number): Arrangement {
  const blocks = new Blocks(map);
  const groups = [...Map.groupBy(map.nodes, ({ group }) => group).values()];
  const maxRows = Math.max(4, Math.ceil((map.nodes.length * 1.1) / Math.max(1, maxColumns - 1)));
  const gather = (a: MapNode, b: MapNode, maxDepth = Infinity): void => {
    if (blocks.of(a).length + blocks.of(b).length <= maxRows) blocks.merge(a, b, maxDepth);
  };
  if (map.level === "modules")
    for (const nodes of groups) for (const node of nodes) blocks.merge(nodes[0] as MapNode, node);
  for (const { from, to } of map.links) if (from.group === to.group) gather(from, to);
  fold(blocks, maxColumns);
  for (const nodes of groups) {
    for (const [at, node] of nodes.entries()) {
      const others = new Set(nodes.slice(0, at).map((other) => blocks.of(other)));
      for (const other of others) gather(other[0] as MapNode, node, maxColumns);
    }
  }

  const pairs = blocks.pairs();
  const stacks = new Map(blocks.all().map((block) => [block, stack(block, map)]));
  const joined = new Set(pairs.flatMap(({ from, to }) => [from, to]));
  for (const { from } of map.mainFlow) joined.add(blocks.of(from));
  const stacksOf = (some: readonly Block[]): Stack[] => some.map((block) => stacks.get(block) as Stack);
  const heightOf = (block: Block): number => (stacks.get(block) as Stack).height + BLOCK_GAP;
  return {
    columns: columnsOf([...joined], pairs, heightOf, maxColumns).map(stacksOf),
    loose: stacksOf(blocks.all().filter((block) => !joined.has(block))),
    links: map.links.filter(({ from, to }) => blocks.of(from) !== blocks.of(to)),
  };
}

export const BLOCK_GAP = 16;

/** A partition of the nodes whose parts form no cycle. */
class Blocks {
  private blocks: Map<MapNode, Block>;

  constructor(private readonly map: CodeMap) {
    this.blocks = new Map(map.nodes.map((node) => [node, [node]]));
  }

  of(node: MapNode): Block {
    return this.blocks.get(node) as Block;
  }

  all(): Block[] {
    return [...new Set(this.blocks.values())];
  }

  pairs(): Pair<Block>[] {
    const pairs = this.map.links.map(({ from, to }) => ({ from: this.of(from), to: this.of(to) }));
    return pairs.filter(({ from, to }) => from !== to);
  }

  longestPath(): Block[] {
    const path = heaviestPath(
      this.pairs(),
      () => 1,
      () => 0,
    );
    return path.flatMap(({ from, to }, at) => (at === 0 ? [from, to] : [to]));
  }

  /** Joins the blocks of two nodes, unless a way between them leads through a third or the longest path grows too long. */
  merge(a: MapNode, b: MapNode, maxDepth = Infinity): boolean {
    if (this.of(a) === this.of(b)) return false;
    const before = new Map(this.blocks);
    const merged = [...this.of(a), ...this.of(b)].sort((x, y) => x.label - y.label);
    for (const node of merged) this.blocks.set(node, merged);
    const isCyclic = reachedFrom(this.pairs(), [merged]).has(merged);
    if (!isCyclic && (maxDepth === Infinity || this.longestPath().length <= maxDepth)) return true;
    this.blocks = before;
    return false;
  }
}

/** Stacks neighbours on the longest path, the smallest first, until no path is longer than `maxColumns`. */
function fold(blocks: Blocks, maxColumns: number): void {
  for (let path = blocks.longestPath(); path.length > maxColumns; path = blocks.longestPath()) {
    const heads = path.map((block) => block[0] as MapNode);
    const steps = heads.slice(1).map((to, at) => ({ from: heads[at] as MapNode, to }));
    const sizeOf = ({ from, to }: Pair<MapNode>): number => blocks.of(from).length + blocks.of(to).length;
    // Pair by pair, a long path would end in uneven stacks.
    const columnOf = (at: number): number => Math.floor((at * maxColumns) / path.length);
    const evenly = path.length > 2 * maxColumns ? steps.filter((_, at) => columnOf(at) === columnOf(at + 1)) : [];
    if (evenly.filter(({ from, to }) => blocks.merge(from, to)).length > 0) continue;
    if (!steps.sort((a, b) => sizeOf(a) - sizeOf(b)).some(({ from, to }) => blocks.merge(from, to))) return;
  }
}

/** Puts each block after its callers, then moves those that are free to move out of the tallest columns. */
function columnsOf(
  blocks: readonly Block[],
  pairs: readonly Pair<Block>[],
  heightOf: (block: Block) => number,
  maxColumns: number,
): Block[][] {
  const places = new Map<Block, number>();
  const before = (block: Block): Block[] => pairs.filter(({ to }) => to === block).map(({ from }) => from);
  const after = (block: Block): Block[] => pairs.filter(({ from }) => from === block).map(({ to }) => to);
  const earliest = (block: Block): number => Math.max(-1, ...before(block).map(placeOf)) + 1;
  const placeOf = (block: Block): number => {
    if (!places.has(block)) places.set(block, earliest(block));
    return places.get(block) as number;
  };
  const count = Math.max(maxColumns, ...blocks.map((block) => placeOf(block) + 1));
  const latest = (block: Block): number => Math.min(count, ...after(block).map(placeOf)) - 1;
  for (const block of blocks.toSorted((a, b) => placeOf(b) - placeOf(a))) {
    if (after(block).length > before(block).length) places.set(block, latest(block));
  }
  const column = (at: number): Block[] => blocks.filter((block) => placeOf(block) === at);
  const loadOf = (at: number): number => column(at).reduce((sum, block) => sum + heightOf(block), 0);
  const indices = Array.from({ length: count }, (_, at) => at);
  const fairLoad = Math.max(count * 85, indices.reduce((sum, at) => sum + loadOf(at), 0) / count);
  const relieve = (at: number): boolean =>
    loadOf(at) > fairLoad &&
    column(at)
      .toReversed()
      .some((block) => {
        const [lighter] = indices
          .slice(earliest(block), latest(block) + 1)
          .filter((other) => loadOf(other) + heightOf(block) < loadOf(at))
          .sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
        return lighter !== undefined && places.set(block, lighter);
      });
  while (indices.toSorted((a, b) => loadOf(b) - loadOf(a)).some(relieve));
  return indices.map(column).filter((some) => some.length > 0);
}
