// Which hits each symbol has. A query can touch tens of thousands of symbols and looks again at a few hundred, so
// they are kept in flat arrays, with no object for any of them.

import type { Occurrences } from "../../model/index-reader.ts";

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
}

/** A hash table from symbol id to a chain of the lists that hold it. */
export class HitTable {
  /** By slot, an entry. Entries and links count from 1. */
  private readonly slots: Int32Array;
  /** By entry: its symbol, its rough score and its latest link. */
  private readonly ids: Float64Array;
  private readonly roughs: Float64Array;
  private readonly heads: Int32Array;
  /** By link: its hit and the link before. */
  private readonly hitOfLink: Int32Array;
  private readonly earlierLink: Int32Array;
  private readonly hits: Hit[] = [];
  private readonly shift: number;
  private entries = 0;
  private links = 0;

  /** `capacity` is the length of all the lists that will be added. */
  constructor(capacity: number) {
    this.shift = Math.clz32(1.25 * capacity + 2);
    this.slots = new Int32Array(2 ** (32 - this.shift));
    this.ids = new Float64Array(capacity + 1);
    this.roughs = new Float64Array(capacity + 1);
    this.heads = new Int32Array(capacity + 1);
    this.hitOfLink = new Int32Array(capacity + 1);
    this.earlierLink = new Int32Array(capacity + 1);
  }

  /** `rough` is a score that knows nothing of a symbol's size, for choosing which rows to load. */
  add({ hit, symbols }: HitList, rough: number): void {
    const { slots, ids, roughs, heads, earlierLink } = this;
    const first = this.links + 1;
    this.links += symbols.length;
    this.hitOfLink.fill(this.hits.push(hit) - 1, first, this.links + 1);
    for (let at = 0; at < symbols.length; at++) {
      const id = symbols[at] as number;
      const slot = slotOf(id, slots, ids, this.shift);
      let entry = slots[slot] as number;
      if (entry === 0) {
        entry = ++this.entries;
        slots[slot] = entry;
        ids[entry] = id;
      }
      earlierLink[first + at] = heads[entry] as number;
      heads[entry] = first + at;
      (roughs[entry] as number) += rough;
    }
  }

  /** Those of one concept stand together. */
  hitsOf(id: number): Hit[] {
    const entry = this.slots[slotOf(id, this.slots, this.ids, this.shift)] as number;
    const hits: Hit[] = [];
    for (let link = this.heads[entry] as number; link !== 0; link = this.earlierLink[link] as number) {
      hits.push(this.hits[this.hitOfLink[link] as number] as Hit);
    }
    return hits;
  }

  /** At least `count` symbols. The cut falls between scores, never between equals, which only ids could order. */
  roughBest(count: number): number[] {
    const { roughs, ids, entries } = this;
    const cutOf = (scores: Float64Array): number => scores.sort().at(-count) ?? 0;
    // The cut among some scores is no higher than that among all, which spares sorting most of them.
    const floor = cutOf(roughs.slice(1, 1 + Math.min(entries, 4 * count)));
    const contenders: number[] = [];
    const scores: number[] = [];
    for (let entry = 1; entry <= entries; entry++) {
      if ((roughs[entry] as number) < floor) continue;
      contenders.push(ids[entry] as number);
      scores.push(roughs[entry] as number);
    }
    const cut = cutOf(new Float64Array(scores));
    return contenders.filter((_, at) => (scores[at] as number) >= cut);
  }
}

function slotOf(id: number, slots: Int32Array, ids: Float64Array, shift: number): number {
  let slot = Math.imul(id ^ (id >>> 13), 0x9e3779b1) >>> shift;
  for (let entry = slots[slot] as number; entry !== 0 && ids[entry] !== id; entry = slots[slot] as number) {
    slot = (slot + 1) & (slots.length - 1);
  }
  return slot;
}
