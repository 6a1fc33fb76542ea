// The ledger as text: the projection that an agent reads, and the listing and counters that a person does.

import type {
  CheckStanding,
  Counters,
  Head,
  LedgerEntry,
  LedgerEvent,
  Outcome,
  Projection,
  Verification,
} from "../model/ledger.ts";
import { columns, printable } from "../render/report.ts";

/** Every kind of fact gets its first entry before any gets a second. Empty when there is nothing to say. */
export function renderProjection(projection: Projection, fits: (text: string) => boolean): string {
  const groups = groupsOf(projection).filter(({ items }) => items.length > 0);
  let place = projection.head?.commit ? ` (on ${renderHead(projection.head)})` : "";
  const render = (): string =>
    [`Spectra ledger, newest first${place}:`, ...groups.map((group) => renderGroup(group, projection.limit))].join(
      "\n",
    );
  // In the smallest budgets, a kind of fact is worth more.
  if (!fits(render())) place = "";
  while (groups.length > 0 && !fits(render())) groups.pop();
  for (let growing = groups; growing.length > 0; ) {
    growing = growing.filter((group) => {
      if (group.shown === group.items.length) return false;
      group.shown++;
      if (fits(render())) return true;
      group.shown--;
      return false;
    });
  }
  return groups.length > 0 ? render() : "";
}

export function renderEntry({ sequence, at, harness, session, event }: LedgerEntry): string {
  const time = `${new Date(at).toISOString().slice(0, 19)}Z`;
  return printable(`${sequence} ${time} ${harness}${session && `/${session.slice(0, 6)}`} ${describe(event)}`);
}

export function renderCounters(counters: Counters): string {
  return columns([
    ["Context packets", `${counters.context_calls} (${counters.context_tokens} tokens)`],
    ["Delta packets", `${counters.delta_calls} (${counters.records_left_out} records left out)`],
    ["Tokens saved by delta", `${counters.delta_tokens_saved} (against the same packets in full)`],
    ["Projections injected", `${counters.projections} (${counters.projection_tokens} tokens)`],
    ["Maps", String(counters.maps)],
  ]);
}

interface Group {
  readonly title: string;
  readonly items: readonly string[];
  shown: number;
}

function groupsOf({ state, blockers, head, checks, edits }: Projection): Group[] {
  const show = (check: CheckStanding): string => {
    const hasTwin = checks.some((other) => other !== check && renderName(other) === renderName(check));
    const hasMoved =
      (check.isElsewhere || check.isStale) && (check.commit !== head?.commit || check.branch !== head?.branch);
    return renderCheck(check, { namesHead: hasMoved, namesVariant: hasTwin });
  };
  const where = (wanted: (check: CheckStanding) => unknown): string[] =>
    checks.filter((check) => !check.isElsewhere && wanted(check)).map(show);
  const elsewhere = (wanted: Outcome): string[] =>
    checks.filter(({ isElsewhere, outcome }) => isElsewhere && outcome === wanted).map(show);
  return Object.entries({
    blocked: blockers,
    failed: where(({ outcome, isStale }) => outcome === "failed" && !isStale),
    "failed, not rerun since the latest edit": where(({ outcome, isStale }) => outcome === "failed" && isStale),
    "unknown, in a command line that failed": where(({ outcome, exit_code }) => outcome === "unknown" && exit_code),
    "stale, passed before the latest edit": where(({ outcome, isStale }) => outcome === "passed" && isStale),
    edited: edits,
    "outcome unknown": where(({ outcome, exit_code }) => outcome === "unknown" && !exit_code),
    passed: where(({ outcome, isStale }) => outcome === "passed" && !isStale),
    "not run here, failed on another branch": elsewhere("failed"),
    "stale, passed on another branch": elsewhere("passed"),
    state: state ? [state] : [],
  }).map(([title, items]) => ({ title, items, shown: 0 }));
}

function renderGroup({ title, items, shown }: Group, limit: number): string {
  const rest = items.length - shown;
  const more = rest === 0 ? [] : [`${rest}${items.length >= limit ? "+" : ""} ${shown > 0 ? "more" : "not shown"}`];
  return printable(`${title}: ${[...items.slice(0, shown), ...more].join("; ")}`);
}

function renderCheck(check: Verification, { namesHead = false, namesVariant = false }): string {
  const { outcome, exit_code, branch, variant } = check;
  return renderName(check, [
    namesVariant && variant !== undefined && `variant ${variant.toString(36).slice(-3)}`,
    outcome === "failed" && exit_code && `exit ${exit_code}`,
    namesHead && branch && `on ${renderHead(check)}`,
  ]);
}

function renderName({ command, folder, setup }: Verification, more: readonly unknown[] = []): string {
  const notes = [folder && `in ${folder}`, setup && `after ${setup}`, ...more].filter(Boolean);
  return notes.length > 0 ? `${command} (${notes.join(", ")})` : command;
}

function renderHead({ branch = "", commit }: Head): string {
  const name = branch.length > MAX_BRANCH ? `${branch.slice(0, MAX_BRANCH).toWellFormed()}...` : branch;
  return printable(commit ? `${name}@${commit.slice(0, 7)}` : name);
}

const MAX_BRANCH = 40;

function describe(event: LedgerEvent): string {
  switch (event.type) {
    case "context_requested":
      return "turn started";
    case "authorization_requested":
      return `asked to allow ${event.action}`;
    case "authorization_result":
      return `${event.allowed ? "allowed" : "denied"} ${event.action}`;
    case "edit_observed":
      return `edited ${event.paths.join(", ") || "files"}`;
    case "verification_observed":
      return `${event.outcome} ${renderCheck(event, { namesHead: true })}`;
    case "turn_finished":
      return `turn ${event.outcome}${event.summary ? `: ${event.summary}` : ""}`;
    case "blocked":
      return `blocked: ${event.reason}`;
    case "repository_synced":
      return `synced: ${event.added} added, ${event.changed} changed, ${event.removed} removed`;
    case "map_rendered":
      return `drew a map of ${event.nodes} nodes`;
  }
}
