// Says where the work stands. It reads a bounded number of facts, however long the ledger is.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Projection, SessionState, Verification } from "../model/ledger.ts";
import { countTokens } from "../pack/tokens.ts";
import type { Fact, FactKind, State } from "../store/state.ts";
import { eventAt, lastModified } from "./ledger.ts";
import { renderProjection } from "./report.ts";

export const DEFAULT_TOKENS = 150;
export const MAX_TOKENS = 250;

export function project(state: State, root: string, sessionState?: SessionState): Projection {
  const recent = (kind: FactKind): Fact[] =>
    state.latestFacts(kind, LIMIT).filter(({ at }) => at > Date.now() - MAX_AGE_MS);
  const edits = recent("edit");
  const paths = edits.map(({ subject }) => subject).filter(Boolean);
  // Editors and shell commands change files without telling any hook.
  const modifiedAt = Math.max(lastModified(state), ...paths.map((path) => modifiedOnDisk(join(root, path))));
  return {
    state: sessionState,
    blockers: [...new Set(recent("blocker").map(({ subject }) => subject))],
    checks: recent("check").map(({ sequence, at }) => ({
      ...(eventAt(state, sequence) as Verification),
      isStale: sequence < (edits[0]?.sequence ?? 0) || at < modifiedAt,
    })),
    edits: paths,
    limit: LIMIT - 1,
  };
}

/** Empty when there is nothing to say. */
export function projectionText(projection: Projection, budget = DEFAULT_TOKENS): string {
  return renderProjection(projection, (text) => countTokens(`${text}\n`) <= Math.min(budget, MAX_TOKENS));
}

const LIMIT = 51;
const MAX_AGE_MS = 7 * 24 * 3_600_000;

/** A time in the future says nothing about the order of things. */
function modifiedOnDisk(file: string): number {
  try {
    const time = Math.floor(lstatSync(file).mtimeMs);
    return time <= Date.now() ? time : 0;
  } catch {
    return 0;
  }
}
