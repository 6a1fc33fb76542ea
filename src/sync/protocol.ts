// The messages between a sync and its workers.

import type { LookupRules } from "../model/language.ts";
import type { ScannedFile } from "../scan/scan.ts";
import type { FileRecord } from "../store/writer.ts";

export interface FileJob extends ScannedFile {
  readonly kind: "file";
  /** The content that the index has, which needs no parse. */
  readonly knownHash: string | undefined;
}

export type Job = FileJob | { readonly kind: "prelude"; readonly language: string; readonly size: number };

export type Outcome =
  | { readonly kind: "file"; readonly record: FileRecord }
  | { readonly kind: "same"; readonly path: string; readonly stamp: string }
  | { readonly kind: "prelude"; readonly key: string; readonly packedFacts: Uint8Array };

export interface Batch {
  readonly root: string;
  readonly jobs: readonly Job[];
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

export function skipped({ path, stamp }: FileJob, skipReason: string, hash = ""): Outcome {
  const empty = {
    language: "",
    role: "source",
    hasSyntaxErrors: false,
    symbols: [],
    packedFacts: undefined,
    offers: "",
  } as const;
  return { kind: "file", record: { path, stamp, hash, skipReason, ...empty } };
}
