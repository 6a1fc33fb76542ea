// Deals jobs out in batches. Loading a grammar costs a worker as much as parsing a few hundred kilobytes, so a worker
// stays with its grammar, and joins another's only when no grammar is left to itself.

import type { Job } from "./protocol.ts";

const BATCH_BYTES = 150_000;
const BATCH_JOBS = 48;
/** Towards the end batches shrink to this, so that the workers finish together. */
const LAST_BATCH_BYTES = 20_000;
const LAST_BATCHES = 6;

interface Pile {
  /** Smallest first, since they are taken from the end and a big file must not come last. */
  readonly jobs: Job[];
  bytes: number;
  isTaken: boolean;
}

export class JobQueue {
  bytes = 0;
  private readonly piles = new Map<string | undefined, Pile>();
  private readonly retries: Job[][] = [];

  constructor(jobs: readonly Job[]) {
    for (const job of jobs.toSorted((a, b) => a.size - b.size)) {
      const pile = this.piles.getOrInsertComputed(job.grammar, () => ({ jobs: [], bytes: 0, isTaken: false }));
      pile.jobs.push(job);
      pile.bytes += job.size;
      this.bytes += job.size;
    }
  }

  get isEmpty(): boolean {
    return this.piles.size + this.retries.length === 0;
  }

  /** The next batch for the worker that was last given `previous`. The queue must not be empty. */
  take(previous: Job | undefined): Job[] {
    const retry = this.retries.pop();
    if (retry) return retry;
    const pile = (previous && this.piles.get(previous.grammar)) ?? this.pileToStart();
    const room = Math.min(BATCH_BYTES, Math.max(LAST_BATCH_BYTES, this.bytes / LAST_BATCHES));
    const batch = [pile.jobs.pop() as Job];
    let bytes = (batch[0] as Job).size;
    while (batch.length < BATCH_JOBS && bytes + (pile.jobs.at(-1)?.size ?? Number.POSITIVE_INFINITY) <= room) {
      batch.push(pile.jobs.pop() as Job);
      bytes += (batch.at(-1) as Job).size;
    }
    pile.isTaken = true;
    pile.bytes -= bytes;
    this.bytes -= bytes;
    if (pile.jobs.length === 0) this.piles.delete(batch[0]?.grammar);
    return batch;
  }

  /** They are dealt again as they are, the last one first. */
  putBack(batches: readonly Job[][]): void {
    this.retries.push(...batches);
  }

  private pileToStart(): Pile {
    const piles = [...this.piles.values()].sort((a, b) => Number(a.isTaken) - Number(b.isTaken) || b.bytes - a.bytes);
    return piles[0] as Pile;
  }
}
