// The hash-vector signal. A name is a vector of its hashed runs of two and three letters, so a misspelt or partial
// name stays close to the real one. Vectors are made as they are compared, and none is stored.

import { compareText } from "../../model/order.ts";
import { wordsOf } from "../../text/terms.ts";

export interface SimilarName {
  readonly name: string;
  /** The cosine, from 0 to 1. */
  readonly similarity: number;
}

/** The names closest to a short query as a whole, or to any long word of a longer one; closest first. */
export function similarNames(names: readonly string[], query: string, limit: number): SimilarName[] {
  const words = wordsOf(query);
  if (words.length === 0) return [];
  const texts = words.length <= MAX_JOINED ? [words.join("")] : words.filter((word) => word.length >= MIN_WORD);
  const hasher = new Hasher();
  const probes = texts.slice(0, MAX_PROBES).map((text) => {
    const size = hasher.hash(text);
    const vector = new Uint8Array(DIMENSIONS);
    for (const bucket of hasher.buckets.subarray(0, size)) vector[bucket] = 1;
    return { vector, size };
  });
  const found: SimilarName[] = [];
  for (const name of names) {
    const count = hasher.hash(name);
    let similarity = 0;
    for (const { vector, size } of probes) {
      let shared = 0;
      for (let at = 0; at < count; at++) shared += vector[hasher.buckets[at] as number] as number;
      similarity = Math.max(similarity, shared / Math.sqrt(size * count || 1));
    }
    if (similarity >= MIN_SIMILARITY) found.push({ name, similarity });
  }
  found.sort((a, b) => b.similarity - a.similarity || compareText(a.name, b.name));
  const floor = (found[0]?.similarity ?? 0) - MAX_LAG;
  return found.slice(0, limit).filter(({ similarity }) => similarity >= floor);
}

/** Reciprocal-rank fusion: each item's score over all rankings, best first. Ties go to the earlier ranking. */
export function fuse<Item>(rankings: readonly (readonly Item[])[]): [item: Item, score: number][] {
  const scores = new Map<Item, number>();
  for (const ranking of rankings) {
    for (const [at, item] of ranking.entries()) scores.set(item, (scores.get(item) ?? 0) + 1 / (RANK_OFFSET + at + 1));
  }
  return [...scores].sort((a, b) => b[1] - a[1]);
}

const DIMENSIONS = 4096;
const MAX_JOINED = 4;
const MAX_PROBES = 8;
const MIN_WORD = 8;
const MIN_SIMILARITY = 0.45;
/** Behind the closest name. Fusion sees only ranks, so a distant second would count as much as a near one. */
const MAX_LAG = 0.1;
/** Far below the customary 60: a misspelt name is often first in one ranking and absent from the other. */
const RANK_OFFSET = 1;

/** Hashes one name after another into the same memory, as a tree can have hundreds of thousands. */
class Hasher {
  /** The distinct buckets of the last name come first. */
  readonly buckets = new Uint16Array(DIMENSIONS);
  private readonly seenIn = new Int32Array(DIMENSIONS);
  private names = 0;
  private count = 0;

  /** Returns how many buckets the name has. */
  hash(name: string): number {
    const text = `^${name.toLowerCase().replace(/[_\s-]/g, "")}$`;
    this.names++;
    this.count = 0;
    for (let at = 1; at < text.length; at++) {
      const pair = Math.imul((text.charCodeAt(at - 1) << 16) | text.charCodeAt(at), 0x9e3779b1);
      this.add(pair >>> 20);
      if (at > 1) this.add(Math.imul(pair ^ (pair >>> 15) ^ text.charCodeAt(at - 2), 0x85ebca6b) >>> 20);
    }
    return this.count;
  }

  private add(bucket: number): void {
    if (this.seenIn[bucket] === this.names) return;
    this.seenIn[bucket] = this.names;
    this.buckets[this.count++] = bucket;
  }
}
