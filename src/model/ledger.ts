// What the ledger keeps and shows. Events are stored as this JSON, so a field may be added but never reinterpreted.

export type SessionState =
  "idle" | "observing" | "awaiting_authorization" | "editing" | "verifying" | "blocked" | "complete";

export type LedgerEvent =
  | { readonly type: "context_requested" }
  | { readonly type: "authorization_requested"; readonly action: string }
  | { readonly type: "authorization_result"; readonly action: string; readonly allowed: boolean }
  /** No paths where files changed and nothing says which. */
  | { readonly type: "edit_observed"; readonly paths: readonly string[] }
  | Verification
  | { readonly type: "turn_finished"; readonly outcome: "completed" | "blocked"; readonly summary?: string }
  | { readonly type: "blocked"; readonly reason: string }
  | Sync
  | { readonly type: "map_rendered"; readonly nodes: number };

export type Outcome = "passed" | "failed" | "unknown";

/** What is checked out. */
export interface Head {
  /** `HEAD` where no branch is. */
  readonly branch?: string;
  readonly commit?: string;
}

export interface Verification extends Head {
  readonly type: "verification_observed";
  readonly command: string;
  /** Where it ran, unless that is the root. */
  readonly folder?: string;
  /** What its command line did first that could change the outcome, in brief. */
  readonly setup?: string;
  /** A digest of the files as it left them; empty where that could not be told. Version 0.1 stored none. */
  readonly tree?: string;
  /** Tells apart commands that read the same once they are redacted or cut. */
  readonly variant?: number;
  readonly outcome: Outcome;
  /** Of the whole command line. */
  readonly exit_code?: number;
  readonly output_bytes?: number;
}

export interface Sync {
  readonly type: "repository_synced";
  readonly added: number;
  readonly changed: number;
  readonly removed: number;
  /** When the newest of those files was written or found missing, in milliseconds since 1970. */
  readonly modified_at: number;
}

/** An event in its place. `session` is a digest of the host's id. */
export interface LedgerEntry {
  readonly sequence: number;
  readonly at: number;
  readonly harness: string;
  readonly session: string;
  /** The session's state after it. */
  readonly state: SessionState;
  readonly event: LedgerEvent;
}

/** A conversation, as its host names it. */
export interface Source {
  readonly harness: string;
  readonly sessionId: string;
  /** One context window of the session: a sub-agent's, or the one between two compactions. */
  readonly scope?: string;
}

/** Where the work stands. Each list has the newest first. */
export interface Projection {
  /** The asking session's, where it is worth saying. */
  readonly state?: SessionState;
  readonly blockers: readonly string[];
  /** What is checked out now, where there are checks. */
  readonly head?: Head;
  readonly checks: readonly CheckStanding[];
  readonly edits: readonly string[];
  /** A list this long may have been cut. */
  readonly limit: number;
}

export interface CheckStanding extends Verification {
  /** The files are no longer as it left them. */
  readonly isStale: boolean;
  /** It ran on another branch, and on other files. */
  readonly isElsewhere: boolean;
}

export const COUNTERS = [
  "context_calls",
  "context_tokens",
  "delta_calls",
  "records_left_out",
  "delta_tokens_saved",
  "maps",
  "projections",
  "projection_tokens",
] as const;

export type Counters = Readonly<Record<(typeof COUNTERS)[number], number>>;
