// `spectra ledger` and `spectra stats`: let the user read, export and clear what is kept about the work.

import { adoptCopies } from "../ledger/adopt.ts";
import { readCounters } from "../ledger/metrics.ts";
import { DEFAULT_TOKENS, MAX_TOKENS, project, projectionText, recentWork } from "../ledger/projection.ts";
import { renderCounters, renderEntry } from "../ledger/report.ts";
import { clearLedger, readState, resetCounters, surveyState } from "../ledger/storage.ts";
import type { LedgerEntry } from "../model/ledger.ts";
import { openProjectState, type ProjectState } from "../project/project.ts";
import { findRoot } from "../project/root.ts";
import { readSettings } from "../project/settings.ts";
import { defineCommand, JSON_FLAG, PATH_FLAG } from "./command.ts";
import { print } from "./terminal.ts";

export const ledger = defineCommand({
  summary: "Show, export or clear the edits, checks and blockers that agents have left",
  parameters: {
    action: {
      type: "choice",
      choices: ["show", "export", "clear", "adopt"],
      default: "show",
      positional: true,
      description: "What to do",
    },
    limit: { type: "integer", min: 0, max: 1000, default: 20, description: "How many of the latest events to show" },
    tokenBudget: {
      type: "integer",
      min: 50,
      max: MAX_TOKENS,
      default: DEFAULT_TOKENS,
      description: "The most tokens for the projection",
    },
    projectPath: PATH_FLAG,
    json: JSON_FLAG,
  },
  async run({ action, limit, tokenBudget, projectPath, json }): Promise<void> {
    const opened = await openProjectState(findRoot(projectPath));
    if (action === "show") return show(opened, { limit, tokenBudget, json });
    if (action === "export") return exportEvents(opened);
    const [verb, events] = action === "clear" ? ["cleared", clearLedger(opened)] : ["adopted", adoptCopies(opened)];
    await print(json ? JSON.stringify({ [verb]: events }) : `Events ${verb}: ${events}`);
  },
});

export const stats = defineCommand({
  summary: "Show the local counters of what was sent to agents",
  parameters: {
    reset: { type: "boolean", default: false, description: "Set the counters to zero" },
    projectPath: PATH_FLAG,
    json: JSON_FLAG,
  },
  async run({ reset, projectPath, json }): Promise<void> {
    const opened = await openProjectState(findRoot(projectPath));
    if (reset) resetCounters(opened);
    const counters = readState(opened, readCounters);
    const enabled = readSettings().keepsMetrics;
    const note = enabled ? "" : "\nSPECTRA_METRICS is off, so nothing is being counted.";
    await print(json ? JSON.stringify({ enabled, ...counters }) : renderCounters(counters) + note);
  },
});

const EXPORT_BATCH = 2000;

async function show(
  opened: ProjectState,
  options: { limit: number; tokenBudget: number; json: boolean },
): Promise<void> {
  const { total, events, work } = readState(opened, (state) => {
    const total = state.lastSequence();
    const events = state.eventsAfter(total - options.limit, options.limit).map(withoutKey);
    return { total, events, work: recentWork(state) };
  });
  const projection = await project(opened.root, work);
  const text = projectionText(projection, options.tokenBudget);
  const { file, copied, problems } = surveyState(opened);
  const { blockers, head, checks, edits } = projection;
  if (options.json)
    return print(JSON.stringify({ text, blockers, head, checks, edits, total, events, file, copied, problems }));
  const listing = [`Events: ${total}`, ...events.map(renderEntry)].join("\n");
  const notes = copied.map(
    (copy) => `${copy} came with a copy of this project. If it is yours, run "spectra ledger adopt".`,
  );
  await print([text || "No edits, checks or blockers.", listing, ...notes, ...problems].join("\n\n"));
}

async function exportEvents(opened: ProjectState): Promise<void> {
  for (let after = 0; ; after += EXPORT_BATCH) {
    const batch = readState(opened, (state) => state.eventsAfter(after, EXPORT_BATCH));
    if (batch.length === 0) return;
    await print(batch.map((entry) => JSON.stringify(withoutKey(entry))).join("\n"));
  }
}

function withoutKey({ sequence, at, harness, session, state, event }: LedgerEntry): LedgerEntry {
  return { sequence, at, harness, session, state, event };
}
