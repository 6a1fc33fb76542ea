// Resolves files against stored facts, and gives their edges as rows.

import { languageNamed } from "../../languages/registry.ts";
import type { FileFacts } from "../../model/facts.ts";
import type { LookupRules } from "../../model/language.ts";
import { type FactSource, Repository } from "../../resolve/repository.ts";
import { resolveFile } from "../../resolve/resolve.ts";
import { readScannedFile } from "../../scan/read.ts";
import { appendEdges } from "../../store/edge-rows.ts";
import { symbolId } from "../../store/ids.ts";
import { unpackFacts } from "../../store/packing.ts";
import type { Slots } from "../../store/writer.ts";
import { decodeText } from "../../text/decode.ts";
import { preludeKey } from "../workers/protocol.ts";

/** The index as resolution reads it: the open transaction, or a snapshot that threads share. */
export interface StoredIndex {
  readonly paths: ReadonlySet<string>;
  idOf(path: string): number | undefined;
  packedFactsOf(id: number): Uint8Array | undefined;
  slotsOf(id: number): Slots;
  prelude(key: string): Uint8Array | undefined;
  offering(key: number): readonly string[];
}

export interface ResolvedRows {
  readonly edges: Float64Array;
  readonly lookups: readonly (readonly [file: number, keys: string])[];
}

export class RowResolver implements FactSource {
  readonly paths: ReadonlySet<string>;
  readonly repository: Repository;
  private readonly slots = new Map<number, Slots>();

  constructor(
    private readonly root: string,
    private readonly stored: StoredIndex,
  ) {
    this.paths = stored.paths;
    this.repository = new Repository(this);
  }

  resolve(paths: readonly string[]): ResolvedRows {
    const cells: number[] = [];
    const lookups = paths.map((path) => {
      const resolution = resolveFile(this.repository, path);
      const rows = resolution.edges.map(({ kind, source, target, targetPath, line, evidence }) => ({
        kind,
        source: this.symbolIdOf(path, source),
        target: this.symbolIdOf(targetPath, target),
        line,
        evidence,
      }));
      appendEdges(cells, rows);
      return [this.stored.idOf(path) as number, resolution.lookups.join(" ")] as const;
    });
    return { edges: new Float64Array(cells), lookups };
  }

  /** The id of a file's symbol, by its position in the facts. */
  symbolIdOf(path: string, position: number): number {
    const file = this.stored.idOf(path) as number;
    if (!this.slots.has(file)) this.slots.set(file, this.stored.slotsOf(file));
    return symbolId(file, this.slots.get(file)?.[position] ?? position);
  }

  factsOf(path: string): FileFacts | undefined {
    const id = this.stored.idOf(path);
    const packed = id === undefined ? undefined : this.stored.packedFactsOf(id);
    return packed && unpackFacts(packed);
  }

  preludeOf(rules: LookupRules): FileFacts | undefined {
    const packed = rules.prelude ? this.stored.prelude(preludeKey(rules)) : undefined;
    return packed && unpackFacts(packed);
  }

  rulesOf(language: string): LookupRules | undefined {
    return languageNamed(language)?.lookup;
  }

  offering(key: number): readonly string[] {
    return this.stored.offering(key);
  }

  textOf(path: string): string | undefined {
    try {
      return decodeText(readScannedFile(this.root, path));
    } catch {
      // It has gone or changed since the scan, which the next sync will see.
      return undefined;
    }
  }
}
