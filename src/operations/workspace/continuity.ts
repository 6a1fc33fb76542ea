// The ledger's projection as the opening lines of an answer, for `resume` and `brief`.

import { tryRead } from "../../ledger/storage.ts";
import { UsageError } from "../../model/errors.ts";
import type { Source } from "../../model/ledger.ts";
import type { Project } from "../../project/project.ts";

/** The values of `SOURCE_PARAMETERS`. */
export interface SourceValues {
  readonly source?: Readonly<Record<string, unknown>>;
  readonly sourceHarness?: string;
  readonly sessionId?: string;
}

/** Undefined unless the caller is named exactly. */
export function readSource({ source, sourceHarness, sessionId }: SourceValues): Source | undefined {
  if (!sourceHarness !== !sessionId) throw new UsageError("--source-harness and --session-id go together");
  const [harness, session, scope = ""] = source
    ? [source.harness, source.sessionId ?? source.session_id, source.scope ?? source.agentId ?? source.agent_id]
    : [sourceHarness, sessionId];
  const isExact = typeof harness === "string" && typeof session === "string" && harness.trim() && session.trim();
  return isExact ? { harness, sessionId: session, scope: String(scope) } : undefined;
}

/** They take a quarter of the answer's budget at most, or what the titles need in the smallest one. */
export async function ledgerLines(opened: Project, source: Source | undefined, budget: number): Promise<string[]> {
  const { project, projectionText, recentWork } = await import("../../ledger/projection.ts");
  const { sessionOf } = await import("../../ledger/ledger.ts");
  const read = tryRead(opened, (state) => ({
    work: recentWork(state),
    own: source && state.stateOf(sessionOf(source)),
  }));
  if (read === undefined) return [];
  const state = read.own === "awaiting_authorization" ? read.own : undefined;
  const projection = { ...(await project(opened.root, read.work)), state };
  const text = projectionText(projection, Math.max(MIN_TOKENS, Math.floor(budget / 4)));
  return text ? text.split("\n") : [];
}

const MIN_TOKENS = 38;
