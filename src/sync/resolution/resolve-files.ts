// Resolves the files that a sync has parsed and those that relied on them, and writes their edges.

import { availableParallelism } from "node:os";
import { resolveRoutes } from "../../resolve/routes/routes.ts";
import { ROUTING, type Writer } from "../../store/writer.ts";
import type { FileIds } from "../catalog.ts";
import { RESOLUTION_WORKER_URL } from "../workers/worker-url.ts";
import { type ResolvedRows, RowResolver, type StoredIndex } from "./resolver.ts";
import { rowsOfRouting } from "./routing.ts";
import { indexOfSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { claim, type ResolutionReply, type ResolutionTask } from "./task.ts";

const FILES_PER_CHUNK = 8;
const LOOKUPS_PER_WRITE = 4000;
/** Below this many bytes of facts for each thread, starting one costs more than it saves. */
const FACT_BYTES_PER_THREAD = 600_000;
/** Each thread keeps facts of its own in memory. */
const MAX_THREADS = 4;

export class ResolutionPass {
  private readonly snapshot: Snapshot | undefined;
  private readonly resolver: RowResolver;
  private readonly lookups: ResolvedRows["lookups"][number][] = [];

  constructor(
    private readonly root: string,
    private readonly writer: Writer,
    private readonly ids: FileIds,
    /** The files that this sync has parsed, with their offers. */
    private readonly written: ReadonlyMap<string, readonly number[]>,
    isFirstBuild: boolean,
  ) {
    this.snapshot = isFirstBuild ? takeSnapshot(writer, ids, written) : undefined;
    this.resolver = new RowResolver(
      root,
      this.snapshot ? indexOfSnapshot(this.snapshot) : indexOfTransaction(writer, ids),
    );
  }

  /** Resolves the written files and the given ones. Returns how many they are. */
  async run(dependents: ReadonlySet<number>, onProgress: (share: number) => Promise<void>): Promise<number> {
    const stale = [...dependents].flatMap((id) => this.ids.pathOf(id) ?? []).filter((path) => !this.written.has(path));
    for (const path of stale) this.writer.removeResolution(this.ids.get(path) as number);
    // Neighbours need the same files, which keeps the cache of facts warm.
    const paths = [...this.written.keys(), ...stale].sort();
    await this.resolveAll(paths, onProgress);
    if (this.snapshot || dependents.has(ROUTING)) this.joinRoutes();
    this.writer.putLookups(this.lookups.splice(0));
    return paths.length;
  }

  private async resolveAll(paths: readonly string[], onProgress: (share: number) => Promise<void>): Promise<void> {
    const chunks = Array.from({ length: Math.ceil(paths.length / FILES_PER_CHUNK) }, (_, at) =>
      paths.slice(at * FILES_PER_CHUNK, (at + 1) * FILES_PER_CHUNK),
    );
    const claims = new Int32Array(new SharedArrayBuffer(4 * chunks.length));
    const pending = new Set(chunks.keys());
    const replies: ResolutionReply[] = [];
    const workers = this.startWorkers(chunks, claims, (reply) => replies.push(reply));
    const step = async (chunk: number): Promise<void> => {
      replies.push({ chunk, rows: this.resolver.resolve(chunks[chunk] as string[]) });
      await onProgress(1 - (pending.size - 1) / chunks.length);
      for (const reply of replies.splice(0)) if (pending.delete(reply.chunk)) this.write(reply.rows);
    };
    try {
      for (const chunk of chunks.keys()) if (claim(claims, chunk)) await step(chunk);
      // What a worker has not sent by now is done here, which is no slower than waiting and needs no worker to succeed.
      for (const chunk of pending) await step(chunk);
    } finally {
      for (const worker of workers) worker.terminate();
    }
  }

  private startWorkers(
    chunks: ResolutionTask["chunks"],
    claims: Int32Array,
    accept: (reply: ResolutionReply) => void,
  ): Worker[] {
    const { root, snapshot } = this;
    if (!snapshot) return [];
    const threads = Math.min(
      availableParallelism(),
      MAX_THREADS,
      Math.floor(snapshot.facts.length / FACT_BYTES_PER_THREAD),
    );
    return Array.from({ length: Math.max(0, threads - 1) }, (_, at) => {
      const worker = new Worker(RESOLUTION_WORKER_URL);
      const first = Math.ceil((chunks.length * (at + 2)) / threads) - 1;
      worker.onmessage = ({ data }: MessageEvent<ResolutionReply>): void => accept(data);
      worker.onerror = (): void => {};
      worker.postMessage({ root, snapshot, chunks, claims, first } satisfies ResolutionTask);
      return worker;
    });
  }

  private write({ edges, lookups }: ResolvedRows): void {
    this.writer.putEdges(edges);
    if (this.lookups.push(...lookups) >= LOOKUPS_PER_WRITE) this.writer.putLookups(this.lookups.splice(0));
  }

  private joinRoutes(): void {
    const { resolver, writer } = this;
    const routing = resolveRoutes(resolver.repository);
    writer.removeResolution(ROUTING);
    writer.putDerived(rowsOfRouting(routing, this.ids, (path, position) => resolver.symbolIdOf(path, position)));
    this.lookups.push([ROUTING, routing.lookups.join(" ")]);
  }
}

function indexOfTransaction(writer: Writer, ids: FileIds): StoredIndex {
  const offers = new Map<number, readonly string[]>();
  const offering = (key: number): string[] =>
    writer
      .offering(key)
      .map((id) => ids.pathOf(id) as string)
      .sort();
  return {
    paths: ids.paths,
    idOf: (path) => ids.get(path),
    packedFactsOf: (id) => writer.packedFactsOf(id),
    slotsOf: (id) => writer.slotsOf(id),
    prelude: (key) => writer.meta(key) as Uint8Array | undefined,
    offering: (key) => offers.getOrInsertComputed(key, offering),
  };
}
