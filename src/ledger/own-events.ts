// What Spectra's own work gives the ledger and takes from it. None of it may fail the work.

import type { Sync } from "../model/ledger.ts";
import type { Project } from "../project/project.ts";
import { appendOwn } from "./ledger.ts";
import { count } from "./metrics.ts";
import { tryRead, tryWrite } from "./storage.ts";

export function recordSync(
  project: Project,
  { added, changed, removed }: Pick<Sync, "added" | "changed" | "removed">,
  files: readonly { readonly modifiedMs: number }[],
): void {
  if (added + changed + removed === 0) return;
  const now = Date.now();
  const times = files.map(({ modifiedMs }) => Math.floor(modifiedMs)).filter((time) => time <= now);
  // Nothing tells when a file went, or was renamed, so it counts as just now.
  const modified_at = removed > 0 ? now : times.reduce((latest, time) => Math.max(latest, time), 0);
  const event: Sync = { type: "repository_synced", added, changed, removed, modified_at };
  tryWrite(project, (state) => appendOwn(state, event));
}

/** The question is left out, being a prompt. */
export function recordMap(project: Project, nodes: number): void {
  tryWrite(project, (state) => {
    appendOwn(state, { type: "map_rendered", nodes });
    count(state, { maps: 1 });
  });
}

/** The files that agents have been working on, sorted. */
export function recentlyEdited(project: Project): string[] {
  const facts = tryRead(project, (state) => state.latestFacts("edit", RECENT_FILES)) ?? [];
  return facts.flatMap(({ subject, at }) => (subject && at > Date.now() - RECENT_MS ? [subject] : [])).sort();
}

const RECENT_FILES = 12;
const RECENT_MS = 8 * 3_600_000;
