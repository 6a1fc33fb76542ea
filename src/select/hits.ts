// Which hits each symbol has. A query can touch tens of thousands of symbols and looks again at a few hundred, so
// they are kept in flat arrays, with no object for any of them.

import type { Occurrences } from "../text/document.ts";

/** One way in which a concept occurs. */
export interface Hit {
  /** The concept's position among those searched for. */
  readonly concept: number;
  /** 1 for the concept's own term, less for a variant. */
  readonly share: number;
  readonly occurrences: Occurrences;
  /** Weighted counts of the fields that a symbol's size does not dilute, and of those that it does. */
  readonly heading: number;
  readonly prose: number;
}

export interface HitList {
  readonly hit: Hit;
  readonly symbols: readonly number[];
  /** A score that knows nothing of a symbol's size, for choosing which rows to load. */
  readonly rough: number;
}

/** A hash table from symbol id to a chain of the lists that hold it. */
export class HitTable {
  private readonly ids: Float64Array;
  private readonly roughs: Float64Array;
  /** By slot, the latest link; by link, its list and the link before. Links count from 1. */
  private readonly heads: Int32Array;
  private readonly listOfLink: Int32Array;
  private readonly earlierLink: Int32Array;
  private readonly taken: Int32Array;
  private readonly shift: number;
  private size = 0;

  constructor(private readonly lists: readonly HitList[]) {
    const links = lists.reduce((sum, list) => sum + list.symbols.length, 0);
    this.shift = Math.clz32(links + 2);
    const slots = 2 ** (32 - this.shift);
    this.ids = new Float64Array(slots);
    this.roughs = new Float64Array(slots);
    this.heads = new Int32Array(slots);
    this.taken = new Int32Array(slots);
    this.listOfLink = new Int32Array(links + 1);
    this.earlierLink = new Int32Array(links + 1);
    let link = 1;
    lists.forEach((list, at) => {
      this.add(list, at, link);
      link += list.symbols.length;
    });
  }

  /** Those of one concept stand together. */
  hitsOf(id: number): Hit[] {
    const hits: Hit[] = [];
    for (let link = this.heads[this.slotOf(id)] as number; link !== 0; link = this.earlierLink[link] as number) {
      hits.push((this.lists[this.listOfLink[link] as number] as HitList).hit);
    }
    return hits;
  }

  /** At least `count` symbols. The cut falls between scores, never between equals, which only ids could order. */
  roughBest(count: number): number[] {
    const scores = new Float32Array(this.size);
    for (let at = 0; at < this.size; at++) scores[at] = this.roughs[this.taken[at] as number] as number;
    const cut = scores.toSorted().at(-count) ?? 0;
    const best: number[] = [];
    for (let at = 0; at < this.size; at++) {
      if ((scores[at] as number) >= cut) best.push(this.ids[this.taken[at] as number] as number);
    }
    return best;
  }

  private add({ symbols, rough }: HitList, list: number, firstLink: number): void {
    const { ids, roughs, heads, taken, listOfLink, earlierLink } = this;
    listOfLink.fill(list, firstLink, firstLink + symbols.length);
    for (let at = 0; at < symbols.length; at++) {
      const slot = this.slotOf(symbols[at] as number);
      if (heads[slot] === 0) {
        ids[slot] = symbols[at] as number;
        taken[this.size++] = slot;
      }
      earlierLink[firstLink + at] = heads[slot] as number;
      heads[slot] = firstLink + at;
      (roughs[slot] as number) += rough;
    }
  }

  private slotOf(id: number): number {
    let slot = Math.imul(id ^ (id >>> 13), 0x9e3779b1) >>> this.shift;
    while (this.heads[slot] !== 0 && this.ids[slot] !== id) slot = (slot + 1) & (this.heads.length - 1);
    return slot;
  }
}
