// Gathers a map's nodes into blocks, each a stack of rows, and gives each block a column. Calls run down a block and
// rightwards between blocks, so a flow of any length fits a few columns and never turns back.

import { heaviestPath, type Pair, reachedFrom } from "../../model/digraph.ts";
import type { CodeMap, MapLink, MapNode } from "../../select/map/map.ts";
import { assignColumns, type Block, soleGroupOf } from "./columns.ts";
import { type Stack, stack } from "./stack.ts";

export interface Arrangement {
  readonly columns: readonly (readonly Stack[])[];
  /** Blocks that no link joins to another, and that do not carry the story. */
  readonly loose: readonly Stack[];
  /** The links between blocks. */
  readonly links: readonly MapLink[];
}

/** `maxColumns` is an aim: a graph that cannot be folded so far gets more. */
export function arrange(map: CodeMap, maxColumns: number): Arrangement {
  const blocks = gather(map, maxColumns);
  // A step of the main flow counts thrice, to keep it short.
  const pairs = blocks.pairs([...map.links, ...map.mainFlow, ...map.mainFlow]);
  const joined = new Set(pairs.flatMap(({ from, to }) => [from, to]));
  for (const { from } of map.mainFlow) joined.add(blocks.of(from));
  const unjoined = blocks.all().filter((block) => !joined.has(block));
  // A shelf for one or two would be all but empty.
  const loose = joined.size > 0 && unjoined.length <= 2 ? [] : unjoined;
  const heights = new Map(blocks.all().map((block) => [block, stack(block, map).height + BLOCK_GAP]));
  const placed = [...heights].filter(([block]) => !loose.includes(block));
  const links = map.links.filter(({ from, to }) => blocks.of(from) !== blocks.of(to));

  // Rows follow the order of the rows that lead to them, so that their links need not cross.
  const depths = new Map<MapNode, number>();
  const depthOf = (node: MapNode): number => {
    const known = links.flatMap(({ from, to }) => (to === node && depths.get(from)) || []);
    return known.length === 0 ? 0 : known.reduce((sum, depth) => sum + depth, 0) / known.length;
  };
  const columns = assignColumns(new Map(placed), pairs, maxColumns).map((column) =>
    [...Map.groupBy(column, (block) => soleGroupOf(block) ?? block).values()].map((kin) => {
      const stacked = stack(
        kin.flat().toSorted((a, b) => depthOf(a) - depthOf(b)),
        map,
      );
      for (const { node, middle } of stacked.rows) depths.set(node, middle);
      return stacked;
    }),
  );
  return { columns, loose: loose.map((block) => stack(block, map)), links };
}

export const BLOCK_GAP = 16;

/** Stacks what belongs to one group and is linked, then whatever else must be stacked to fit the columns. */
function gather(map: CodeMap, maxColumns: number): Blocks {
  const blocks = new Blocks(map);
  const isModules = map.level === "modules";
  const maxRows = isModules ? Infinity : Math.max(4, Math.ceil((map.nodes.length * 1.3) / Math.max(1, maxColumns - 1)));
  const merge = (a: MapNode, b: MapNode): boolean =>
    blocks.of(a).length + blocks.of(b).length <= maxRows && blocks.merge(a, b);
  // From the leaves up, so that a crowded group is cut at a few links and not at every leaf.
  const within = map.links.filter(({ from, to }) => from.group === to.group);
  const sizes = new Map(within.map((link) => [link, reachedFrom(within, [link.to]).size]));
  for (const [{ from, to }] of [...sizes].sort((a, b) => a[1] - b[1])) merge(from, to);
  for (const nodes of Map.groupBy(map.nodes, ({ group }) => group).values()) {
    for (const node of nodes) {
      const isLoose = !blocks.pairs().some(({ from, to }) => [from, to].includes(blocks.of(node)));
      if (isLoose) nodes.some((other) => merge(other, node));
      // A module's links all end at its first node.
      if (isModules) merge(nodes[0] as MapNode, node);
    }
  }
  fold(blocks, maxColumns);
  return blocks;
}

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

  pairs(links = this.map.links): Pair<Block>[] {
    const pairs = links.map(({ from, to }) => ({ from: this.of(from), to: this.of(to) }));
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

  /** Joins the blocks of two nodes, unless a way between them leads through a third. */
  merge(a: MapNode, b: MapNode): boolean {
    if (this.of(a) === this.of(b)) return false;
    const before = new Map(this.blocks);
    const merged = [...this.of(a), ...this.of(b)].sort((x, y) => x.label - y.label);
    for (const node of merged) this.blocks.set(node, merged);
    if (!reachedFrom(this.pairs(), [merged]).has(merged)) return true;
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
