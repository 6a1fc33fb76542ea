// The measures of the speed benchmark. Contenders take turns in every round, so a busy moment hits them alike.

import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Question, Subjects } from "./contenders.ts";
import { type Entrant, editThenAnswer, run, runIndex, withServer } from "./speed-entrants.ts";
import { GENERAL_QUESTIONS, typicalFile } from "./speed-subjects.ts";

export interface Trial {
  /** Spectra comes first. */
  readonly entrants: readonly [Entrant, ...Entrant[]];
  readonly questions: readonly Question[];
  readonly rounds: number;
  subjects(): Subjects;
  record(label: string, entrant: Entrant, value: number): void;
}

export const LABELS = {
  cold: "cold index, ms",
  memory: "peak memory, MB",
  disk: "index on disk, MB",
  cli: "CLI answer, ms",
  mcp: "warm MCP answer, ms",
  edit: "edit then answer, ms",
  hub: "edit the most imported file then answer, ms",
} as const;

/** In the order in which they run: `cold` leaves the index that the rest use, and edits come last. */
export const MEASURES = { cold, cli, mcp, commands, hook, edit, hub } as const;

export function cold({ entrants, rounds, record }: Pick<Trial, "entrants" | "rounds" | "record">): void {
  for (let round = 0; round < rounds; round++) {
    for (const entrant of entrants) {
      const state = join(entrant.cwd, entrant.stateFolder);
      rmSync(state, { recursive: true, force: true });
      const { ms, peakBytes } = runIndex(entrant);
      const files = readdirSync(state, { recursive: true, encoding: "utf8" });
      record(LABELS.cold, entrant, ms);
      record(LABELS.memory, entrant, peakBytes / 1e6);
      record(LABELS.disk, entrant, files.reduce((sum, file) => sum + statSync(join(state, file)).size, 0) / 1e6);
    }
  }
}

function cli({ entrants, questions, rounds, record }: Trial): void {
  for (let round = 0; round < rounds; round++) {
    for (const question of questions) {
      for (const entrant of entrants) record(LABELS.cli, entrant, run(entrant, entrant.ask(question)).ms);
    }
  }
}

/** One server at a time, so that none works in the background of another. */
async function mcp({ entrants, questions, rounds, record }: Trial): Promise<void> {
  for (const entrant of entrants) {
    await withServer(entrant, async (ask) => {
      for (const question of GENERAL_QUESTIONS) await ask(question);
      for (let round = 0; round < rounds; round++) {
        for (const question of questions) record(LABELS.mcp, entrant, (await ask(question)).ms);
      }
    });
  }
}

function commands({ entrants, rounds, subjects, record }: Trial): void {
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(entrants[0].commands?.(subjects()) ?? {})) {
      for (const entrant of entrants) {
        const args = entrant.commands?.(subjects())[name];
        if (args) record(`${name}, ms`, entrant, run(entrant, args).ms);
      }
    }
  }
}

/** Claude Code's payloads. A hook never fails, so the ledger in its answer is the proof that both worked. */
function hook({ entrants: [ours], rounds, subjects, record }: Trial): void {
  const { file } = subjects();
  const edited = { hook_event_name: "PostToolUse", tool_name: "Edit", tool_input: { file_path: join(ours.cwd, file) } };
  for (let round = 0; round < rounds; round++) {
    const send = (payload: object): ReturnType<typeof run> =>
      run(ours, ["hook", "--agent", "claude"], JSON.stringify({ session_id: `s${round}`, cwd: ours.cwd, ...payload }));
    record("hook after an edit, ms", ours, send({ ...edited, tool_use_id: `t${round}` }).ms);
    const { ms, output } = send({ hook_event_name: "SessionStart", source: "compact" });
    if (!output.includes(file)) throw new Error(`the hook did not recall the edit of ${file}:\n${output}`);
    record("hook that answers, ms", ours, ms);
  }
}

function edit(trial: Trial): Promise<void> {
  return edits(trial, LABELS.edit, typicalFile(trial.entrants[0].cwd));
}

function hub(trial: Trial): Promise<void> {
  return edits(trial, LABELS.hub, trial.subjects().hub);
}

async function edits({ entrants, rounds, record }: Trial, label: string, file: string): Promise<void> {
  for (let round = 0; round < rounds; round++) {
    for (const entrant of entrants) record(label, entrant, await editThenAnswer(entrant, file));
  }
}
