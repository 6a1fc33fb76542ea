// Collects garbage between two files, when almost nothing is alive. Left alone, the engine goes by the size of the
// parser's memory, lets several times more pile up, and then collects in the middle of a file.

import { edenGC, fullGC } from "bun:jsc";

/** What outlives a collection of young objects is freed only by a full one. */
const COLLECTIONS_PER_FULL = 10;

export class GarbageCollector {
  private work = 0;
  private collections = 0;

  /** `period` is the work between two collections, in the caller's unit. */
  constructor(private readonly period: number) {}

  after(work: number): void {
    this.work += work;
    if (this.work < this.period) return;
    this.work = 0;
    if (++this.collections % COLLECTIONS_PER_FULL === 0) fullGC();
    else edenGC();
  }
}
