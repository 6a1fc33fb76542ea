// Gives each block a column to the right of its callers, keeping links short and columns of about one height.

import type { Pair } from "../../model/digraph.ts";
import type { MapGroup, MapNode } from "../../select/map/map.ts";
import { STAGE } from "./geometry.ts";

export type Block = readonly MapNode[];

/** `heights` lists the blocks. Only a longer path makes for more than `maxColumns`. */
export function assignColumns(
  heights: ReadonlyMap<Block, number>,
  pairs: readonly Pair<Block>[],
  maxColumns: number,
): Block[][] {
  const blocks = [...heights.keys()];
  const places = new Map<Block, number>();
  const before = (block: Block): Block[] => pairs.filter(({ to }) => to === block).map(({ from }) => from);
  const after = (block: Block): Block[] => pairs.filter(({ from }) => from === block).map(({ to }) => to);
  const placeOf = (block: Block): number => {
    if (!places.has(block)) places.set(block, Math.max(-1, ...before(block).map(placeOf)) + 1);
    return places.get(block) as number;
  };
  const count = Math.max(maxColumns, ...blocks.map((block) => placeOf(block) + 1));
  const columns = (): Block[][] =>
    Array.from({ length: count }, (_, at) => blocks.filter((block) => placeOf(block) === at));
  const loadOf = (column: readonly Block[]): number =>
    column.reduce((sum, block) => sum + (heights.get(block) as number), 0) - sharedCards(column) * CARD_OVERHEAD;
  const fairLoad = Math.max(count * LOAD_PER_COLUMN, loadOf(blocks) / count);
  const costOf = (column: readonly Block[]): number => {
    const above = (limit: number): number => Math.max(0, loadOf(column) - limit);
    return (above(fairLoad) / OVERLOAD) ** 2 + above(STAGE.height) - sharedCards(column);
  };
  const costNow = (): number =>
    pairs.reduce((sum, { from, to }) => sum + placeOf(to) - placeOf(from), 0) +
    columns().reduce((sum, column) => sum + costOf(column), 0);

  /** Pushes along whatever would be in the way. False when that leaves the columns. */
  const move = (block: Block, place: number): boolean => {
    places.set(block, place);
    return (
      place >= 0 &&
      place < count &&
      after(block).every((next) => placeOf(next) > place || move(next, place + 1)) &&
      before(block).every((last) => placeOf(last) < place || move(last, place - 1))
    );
  };
  let cost = costNow();
  const improve = (block: Block, place: number): boolean => {
    const saved = [...places];
    const moved = place !== placeOf(block) && move(block, place) ? costNow() : Infinity;
    const isBetter = moved < cost;
    if (isBetter) cost = moved;
    else for (const [other, earlier] of saved) places.set(other, earlier);
    return isBetter;
  };
  const moves = blocks.flatMap((block) => Array.from({ length: count }, (_, place) => ({ block, place })));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (moves.filter(({ block, place }) => improve(block, place)).length === 0) break;
  }
  return columns().filter((column) => column.length > 0);
}

export function soleGroupOf(block: Block): MapGroup | undefined {
  return block.every(({ group }) => group === block[0]?.group) ? block[0]?.group : undefined;
}

const MAX_ROUNDS = 4;
/** With `n` columns, one of `n` times this height is not yet too tall. */
const LOAD_PER_COLUMN = 95;
/** A column too tall by this much costs as much as a link that passes one more column. Past the stage it costs far more. */
const OVERLOAD = 90;
const CARD_OVERHEAD = 45;

/** Blocks of one group in one column share a card: how many cards that saves. */
function sharedCards(column: readonly Block[]): number {
  return column.length - new Set(column.map((block) => soleGroupOf(block) ?? block)).size;
}
