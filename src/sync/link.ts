// Resolves files against the stored facts, and writes their edges.

import { languageNamed } from "../languages/registry.ts";
import type { FileFacts } from "../model/facts.ts";
import type { LookupRules } from "../model/language.ts";
import { Key } from "../resolve/keys.ts";
import { type FactSource, Repository } from "../resolve/repository.ts";
import { resolveFile } from "../resolve/resolve.ts";
import { resolveRoutes } from "../resolve/routes.ts";
import { readScannedFile } from "../scan/read.ts";
import { symbolId } from "../store/ids.ts";
import { unpackFacts } from "../store/packing.ts";
import { ROUTING, type Slots, type Writer } from "../store/writer.ts";
import { decodeText } from "../text/decode.ts";
import type { FileIds } from "./catalog.ts";
import { preludeKey } from "./protocol.ts";
import { rowsOfRouting } from "./routing.ts";

const LOOKUPS_PER_WRITE = 4000;
const NO_PATHS: readonly string[] = [];

export class Relinker implements FactSource {
  readonly paths: ReadonlySet<string>;
  private readonly slots = new Map<number, Slots>();
  /** On a first build every offer is at hand, and asking the store for each would be slow. */
  private readonly allOffers: Map<number, string[]> | undefined;

  constructor(
    private readonly root: string,
    private readonly writer: Writer,
    private readonly ids: FileIds,
    /** The files that this sync has parsed, with their offers. */
    private readonly written: ReadonlyMap<string, readonly number[]>,
    isFirstBuild: boolean,
  ) {
    this.paths = ids.paths;
    if (!isFirstBuild) return;
    this.allOffers = new Map();
    for (const path of [...written.keys()].sort()) {
      for (const key of written.get(path) ?? []) {
        if (!this.allOffers.get(key)?.push(path)) this.allOffers.set(key, [path]);
      }
    }
  }

  /** Resolves the written files and the given ones. Returns how many they are. */
  async relink(dependents: ReadonlySet<number>, onProgress: (share: number) => Promise<void>): Promise<number> {
    const stale = [...dependents].flatMap((id) => this.ids.pathOf(id) ?? []).filter((path) => !this.written.has(path));
    for (const path of stale) this.writer.removeResolution(this.ids.get(path) as number);
    // Neighbours need the same files, which keeps the cache of facts warm.
    const paths = [...this.written.keys(), ...stale].sort();
    const repository = new Repository(this);
    const lookups: [number, readonly number[]][] = [];
    for (const [at, path] of paths.entries()) {
      const resolution = resolveFile(repository, path);
      const rows = resolution.edges.map(({ kind, source, target, targetPath, line, evidence }) => ({
        kind,
        source: this.idOf(path, source),
        target: this.idOf(targetPath, target),
        line,
        evidence,
      }));
      this.writer.putEdges(rows);
      if (lookups.push([this.ids.get(path) as number, resolution.lookups]) === LOOKUPS_PER_WRITE)
        this.writer.putLookups(lookups.splice(0));
      await onProgress((at + 1) / paths.length);
    }
    const routed = new Set(this.offering(Key.routing()));
    if (this.allOffers || dependents.has(ROUTING) || paths.some((path) => routed.has(path))) {
      const routing = resolveRoutes(repository);
      this.writer.removeResolution(ROUTING);
      this.writer.putDerived(rowsOfRouting(routing, this.ids, (path, position) => this.idOf(path, position)));
      lookups.push([ROUTING, routing.lookups]);
    }
    this.writer.putLookups(lookups);
    return paths.length;
  }

  factsOf(path: string): FileFacts | undefined {
    const id = this.ids.get(path);
    return id === undefined ? undefined : this.writer.factsOf(id);
  }

  preludeOf(rules: LookupRules): FileFacts | undefined {
    const packed = rules.prelude && this.writer.meta(preludeKey(rules));
    return packed instanceof Uint8Array ? unpackFacts(packed) : undefined;
  }

  rulesOf(language: string): LookupRules | undefined {
    return languageNamed(language)?.lookup;
  }

  offering(key: number): readonly string[] {
    if (this.allOffers) return this.allOffers.get(key) ?? NO_PATHS;
    return this.writer
      .offering(key)
      .map((id) => this.ids.pathOf(id) as string)
      .sort();
  }

  textOf(path: string): string | undefined {
    try {
      return decodeText(readScannedFile(this.root, path));
    } catch {
      // It has gone or changed since the scan, which the next sync will see.
      return undefined;
    }
  }

  private idOf(path: string, position: number): number {
    const file = this.ids.get(path) as number;
    if (this.allOffers) return symbolId(file, position);
    if (!this.slots.has(file)) this.slots.set(file, this.writer.slotsOf(file));
    return symbolId(file, this.slots.get(file)?.[position] ?? position);
  }
}
