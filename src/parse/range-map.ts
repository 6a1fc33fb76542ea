// A map from text ranges. It is the extractor's most used structure, and several times faster than a `Map` of packed numbers.

import type { TextRange } from "../model/language.ts";

export class RangeMap<T> {
  /** Open addressing over start, end and the value's position plus one. */
  private slots: Int32Array;
  private mask: number;
  private readonly values: T[] = [];

  constructor(expectedSize = 8) {
    this.mask = 2 ** Math.ceil(Math.log2(2 * Math.max(8, expectedSize))) - 1;
    this.slots = new Int32Array(3 * (this.mask + 1));
  }

  get(range: TextRange): T | undefined {
    const entry = this.slots[this.find(range.start, range.end) + 2] as number;
    return entry === 0 ? undefined : this.values[entry - 1];
  }

  set(range: TextRange, value: T): void {
    const at = this.find(range.start, range.end);
    const entry = this.slots[at + 2] as number;
    if (entry !== 0) this.values[entry - 1] = value;
    else this.fill(at, range.start, range.end, this.values.push(value));
    if (this.values.length * 2 > this.mask) this.grow();
  }

  private find(start: number, end: number): number {
    const { slots, mask } = this;
    for (let slot = (Math.imul(start + Math.imul(end, 0x1f3d), 0x9e3779b1) >>> 7) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * 3;
      if (slots[at + 2] === 0 || (slots[at] === start && slots[at + 1] === end)) return at;
    }
  }

  private fill(at: number, start: number, end: number, entry: number): void {
    this.slots[at] = start;
    this.slots[at + 1] = end;
    this.slots[at + 2] = entry;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    this.mask = this.mask * 4 + 3;
    for (let at = 0; at < old.length; at += 3) {
      const start = old[at] as number;
      const end = old[at + 1] as number;
      if (old[at + 2] !== 0) this.fill(this.find(start, end), start, end, old[at + 2] as number);
    }
  }
}
