// The messages between a sync and its workers.

import type { LookupRules } from "../model/language.ts";
import type { ScannedFile } from "../scan/scan.ts";
import type { FileRecord } from "../store/writer.ts";

export interface Job extends ScannedFile {
  /** The content that the index has, which needs no parse. */
  readonly knownHash: string | undefined;
}

export type Outcome =
  | { readonly kind: "file"; readonly record: FileRecord; readonly prelude?: Prelude }
  | { readonly kind: "same"; readonly path: string; readonly stamp: string };

export interface Prelude {
  readonly key: string;
  readonly packedFacts: Uint8Array;
}

export interface Batch {
  readonly root: string;
  readonly jobs: readonly Job[];
  /** The preludes that the index has. Any other comes back with a file that needs it. */
  readonly preludes: ReadonlySet<string>;
}

export interface Reply {
  /** For the first jobs of the batch. */
  readonly outcomes: readonly Outcome[];
  /** Why the next job failed. The worker's parser is then not to be trusted. */
  readonly fault?: string;
}

/** Languages that share a prelude share its facts. */
export function preludeKey({ prelude }: LookupRules): string {
  return `prelude ${Bun.hash(prelude ?? "")}`;
}

export function skipped({ path, stamp }: Job, skipReason: string, hash = ""): Outcome {
  const empty = {
    language: "",
    role: "source",
    hasSyntaxErrors: false,
    symbols: [],
    packedFacts: undefined,
    offers: [],
  } as const;
  return { kind: "file", record: { path, stamp, hash, skipReason, ...empty } };
}
