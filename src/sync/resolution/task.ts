// How threads share out the files of a first build.

import type { ResolvedRows } from "./resolver.ts";
import type { Snapshot } from "./snapshot.ts";

export interface ResolutionTask {
  readonly root: string;
  readonly snapshot: Snapshot;
  readonly chunks: readonly (readonly string[])[];
  /** Shared: for each chunk, whether a thread has taken it. */
  readonly claims: Int32Array;
  /** The chunk to start from. */
  readonly first: number;
}

export interface ResolutionReply {
  readonly chunk: number;
  readonly rows: ResolvedRows;
}

export function claim(claims: Int32Array, chunk: number): boolean {
  return Atomics.exchange(claims, chunk, 1) === 0;
}
