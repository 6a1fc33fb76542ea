// Compares names as people misspell them.

import type { IndexReader } from "../../model/index-reader.ts";
import { compareText } from "../../model/order.ts";

/** Names a few slips of the keyboard away from `name`, nearest first. One of its first two letters must be right. */
export function nearestNames(reader: IndexReader, name: string, limit: number): string[] {
  const wanted = plainName(name);
  const tolerance = Math.min(4, Math.floor(wanted.length / 4));
  const starts = new Set([name.slice(0, 1), name.slice(1, 2) + name.slice(0, 1), name.slice(1, 3), `_${name[0]}`]);
  const names = [...starts]
    .filter(Boolean)
    .flatMap((start) => reader.namesStartingWith(start, name.length - 4, name.length + 6));
  return [...new Set(names)]
    .filter((candidate) => Math.abs(plainName(candidate).length - wanted.length) <= tolerance)
    .map((candidate) => ({ candidate, distance: editDistance(wanted, plainName(candidate)) }))
    .filter(({ distance }) => distance <= tolerance)
    .sort((a, b) => a.distance - b.distance || compareText(a.candidate, b.candidate))
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

/** The same in every case style. */
export function plainName(name: string): string {
  return name.toLowerCase().replaceAll("_", "");
}

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (twoBack[j - 2] ?? Infinity) + 1 : Infinity;
      const change = (previous[j - 1] as number) + Number(a[i - 1] !== b[j - 1]);
      row.push(Math.min(swap, change, (previous[j] as number) + 1, (row[j - 1] as number) + 1));
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length] as number;
}
