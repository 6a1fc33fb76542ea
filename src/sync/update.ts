// One sync's work under the write lock: parse what changed, then resolve it and whatever relied on it.

import type { FileFacts } from "../model/facts.ts";
import { placesOf } from "../resolve/changes.ts";
import type { ScannedFile } from "../scan/scan.ts";
import type { Index } from "../store/database.ts";
import { type StoredFile, storedFiles } from "../store/files.ts";
import { unpackFacts } from "../store/packing.ts";
import { type FileRecord, type Slots, Writer } from "../store/writer.ts";
import { Invalidation } from "./invalidation.ts";
import { Relinker } from "./link.ts";
import { runJobs } from "./pool.ts";
import type { Outcome } from "./protocol.ts";
import type { SyncCounts, SyncOptions } from "./sync.ts";

export async function update(
  root: string,
  index: Index,
  scanned: readonly ScannedFile[],
  onProgress: SyncOptions["onProgress"],
): Promise<SyncCounts> {
  const writer = new Writer(index);
  try {
    return await new Update(root, writer, storedFiles(index), onProgress).run(scanned);
  } finally {
    writer.close();
  }
}

class Update {
  private readonly counts = { added: 0, changed: 0, removed: 0 };
  private readonly ids = new Map<string, number>();
  private readonly written = new Map<string, readonly number[]>();
  private readonly preludes: Set<string>;
  private readonly invalidation: Invalidation | undefined;
  /** All paths and contents folded together, so that it depends on the tree and not on its history. */
  private generation: bigint;

  constructor(
    private readonly root: string,
    private readonly writer: Writer,
    private readonly known: ReadonlyMap<string, StoredFile>,
    private readonly onProgress: SyncOptions["onProgress"],
  ) {
    for (const [path, { id }] of known) this.ids.set(path, id);
    this.preludes = new Set(writer.metaKeys());
    this.invalidation = known.size > 0 ? new Invalidation(writer) : undefined;
    this.generation = BigInt(String(writer.meta("generation") ?? 0));
  }

  async run(scanned: readonly ScannedFile[]): Promise<SyncCounts> {
    const present = new Set(scanned.map((file) => file.path));
    for (const [path, file] of this.known) if (!present.has(path)) this.remove(path, file);
    const jobs = scanned
      .filter((file) => this.known.get(file.path)?.stamp !== file.stamp)
      .map((file) => ({ ...file, knownHash: this.known.get(file.path)?.hash }));
    // Resolution is about a quarter of the work.
    const total = Math.ceil((jobs.length * 4) / 3);
    let done = 0;
    await runJobs({ root: this.root, jobs, preludes: this.preludes }, (outcome) => {
      this.accept(outcome);
      this.onProgress?.(++done, total);
    });
    const { added, changed, removed } = this.counts;
    if (added + changed + removed === 0 && this.known.size > 0) return { ...this.counts, resolved: 0 };
    const dependents = this.invalidation?.dependents(this.known, present) ?? new Set<number>();
    const relinker = new Relinker(this.root, this.writer, this.ids, this.written, this.known.size === 0);
    const resolved = relinker.relink(dependents, (share) =>
      this.onProgress?.(done + Math.floor((total - done) * share), total),
    );
    this.writer.putMeta("generation", this.generation.toString());
    this.writer.buildIndexes();
    return { ...this.counts, resolved };
  }

  private accept(outcome: Outcome): void {
    if (outcome.kind === "same") {
      this.writer.restamp(this.ids.get(outcome.path) as number, outcome.stamp);
      return;
    }
    this.put(outcome.record);
    if (!outcome.prelude) return;
    this.writer.putMeta(outcome.prelude.key, outcome.prelude.packedFacts);
    this.preludes.add(outcome.prelude.key);
  }

  private put(record: FileRecord): void {
    const { path } = record;
    const old = this.known.get(path);
    const before = old && this.writer.factsOf(old.id);
    const after = this.invalidation && record.packedFacts && unpackFacts(record.packedFacts);
    const slots = old && before && after ? keptSlots(before, this.writer.slotsOf(old.id), after) : undefined;
    this.invalidation?.note(path, before, after, old === undefined);
    this.ids.set(path, this.writer.putFile(old?.id, record, slots));
    if (record.packedFacts) this.written.set(path, record.offers);
    if (old) this.fold(path, old.hash);
    this.fold(path, record.hash);
    this.counts[old ? "changed" : "added"]++;
  }

  private remove(path: string, { id, hash }: StoredFile): void {
    this.invalidation?.note(path, this.writer.factsOf(id), undefined, true);
    this.writer.removeFile(id);
    this.ids.delete(path);
    this.fold(path, hash);
    this.counts.removed++;
  }

  private fold(path: string, hash: string): void {
    this.generation ^= BigInt(Bun.hash(`${path}\0${hash}`));
  }
}

/** A symbol that is still there keeps its id, and with it the edges from files that did not change. */
function keptSlots(before: FileFacts, oldSlots: Slots, after: FileFacts): Slots {
  const slotsByPlace = new Map(placesOf(before.symbols).map((place, at) => [place, oldSlots?.[at] ?? at]));
  const kept = placesOf(after.symbols).map((place) => slotsByPlace.get(place));
  const taken = new Set(kept);
  let free = 0;
  return Int32Array.from(kept, (slot) => {
    if (slot !== undefined) return slot;
    while (taken.has(free)) free++;
    return free++;
  });
}
