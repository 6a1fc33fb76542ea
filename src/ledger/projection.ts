// Says where the work stands, by the ledger and the files as they are now. It reads a bounded
// number of facts, however long the ledger is.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { CheckStanding, Projection, Verification } from "../model/ledger.ts";
import { countTokens } from "../pack/tokens.ts";
import type { Fact, FactKind, State } from "../store/state.ts";
import { eventAt, lastModified, subjectOf } from "./ledger.ts";
import { renderProjection } from "./report.ts";

export const DEFAULT_TOKENS = 150;
export const MAX_TOKENS = 250;

/** What the ledger says, before it is held against the files. Each list has the newest first. */
export interface RecentWork {
  readonly blockers: readonly Fact[];
  readonly edits: readonly Fact[];
  /** The latest of each check on each branch. */
  readonly checks: readonly CheckFact[];
  /** Those that no pass on the same files has followed. */
  readonly failures: readonly CheckFact[];
  /** When the newest file that any sync has seen was written. */
  readonly modifiedAt: number;
}

type CheckFact = Fact & { readonly event: Verification };

export function recentWork(state: State): RecentWork {
  const recent = (kind: FactKind): Fact[] =>
    state.latestFacts(kind, LIMIT).filter(({ at }) => at > Date.now() - MAX_AGE_MS);
  const withEvent = (fact: Fact): CheckFact => ({ ...fact, event: eventAt(state, fact.sequence) as Verification });
  const [checks, failures] = [recent("check").map(withEvent), recent("failure").map(withEvent)];
  return { blockers: recent("blocker"), edits: recent("edit"), checks, failures, modifiedAt: lastModified(state) };
}

export async function project(root: string, work: RecentWork): Promise<Projection> {
  return {
    blockers: [...new Set(work.blockers.map(({ subject }) => subject))],
    ...(work.checks.length > 0 ? await standingOfChecks(root, work) : { checks: [] }),
    edits: work.edits.map(({ subject }) => subject).filter(Boolean),
    limit: LIMIT - 1,
  };
}

/** Empty when there is nothing to say. */
export function projectionText(projection: Projection, budget = DEFAULT_TOKENS): string {
  return renderProjection(projection, (text) => countTokens(`${text}\n`) <= Math.min(budget, MAX_TOKENS));
}

const LIMIT = 51;
const MAX_AGE_MS = 7 * 24 * 3_600_000;

async function standingOfChecks(root: string, work: RecentWork): Promise<Pick<Projection, "head" | "checks">> {
  const { readHead, readTreeState } = await import("./tree.ts");
  const { edits } = work;
  const named = edits.filter(({ subject }) => subject !== "");
  // An edit that names no file, such as a switch of branch, may have brought back the files that a check failed on.
  const isEdited = ({ sequence, event }: CheckFact): boolean =>
    sequence < ((event.tree && event.outcome === "failed" ? named : edits)[0]?.sequence ?? 0);
  const needsTree = [...work.checks, ...work.failures].some((check) => check.event.tree && !isEdited(check));
  const [head, tree] = await Promise.all([readHead(root), needsTree ? readTreeState(root) : undefined]);
  // The digest leaves out what Git ignores, such as an `.env` that an agent has worked on.
  const writtenAt = (facts: readonly Fact[]): number =>
    Math.max(0, ...facts.map(({ subject }) => modifiedOnDisk(join(root, subject))));
  const uncoveredAt = writtenAt(named.filter(({ subject }) => !tree?.covers(subject)));

  const latest = new Map<string, CheckStanding>();
  const standing = work.failures.filter((check) => check.event.tree === tree?.digest && !isEdited(check));
  for (const check of [...standing, ...work.checks]) {
    const { event, at } = check;
    const isSameTree = Boolean(event.tree) && event.tree === tree?.digest;
    const hasChanged =
      event.tree === undefined ? at < Math.max(work.modifiedAt, writtenAt(named)) : !isSameTree || at < uncoveredAt;
    const isElsewhere = !isSameTree && event.branch !== undefined && event.branch !== (head.branch ?? event.branch);
    const subject = subjectOf({ ...event, branch: undefined });
    // A failure on these very files stands, else the newest outcome that belongs here, else the newest.
    if (latest.has(subject) && (isElsewhere || !latest.get(subject)?.isElsewhere)) continue;
    latest.delete(subject);
    latest.set(subject, { ...event, isStale: hasChanged || isEdited(check), isElsewhere });
  }
  return { head, checks: [...latest.values()] };
}

/** A time in the future says nothing about the order of things. */
function modifiedOnDisk(file: string): number {
  try {
    const time = Math.floor(lstatSync(file).mtimeMs);
    return time <= Date.now() ? time : 0;
  } catch {
    return 0;
  }
}
