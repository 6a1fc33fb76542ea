// Measures the ledger: what a projection keeps of the captured sessions, what delta delivery saves over a run of
// related questions, and what a recording hook costs beside `spectra --version`. Needs the built binary.
// Usage: bun bench/ledger/ledger.ts FOLDER_OF_CHECKOUTS [--repos a,b]

import { append } from "../../src/ledger/ledger.ts";
import { countTokens } from "../../src/pack/tokens.ts";
import { closeState, withState } from "../../src/store/state.ts";
import { BINARY, callTool, type Fixture, fixture } from "../../test/support/fixture.ts";
import { CAPTURED_HOSTS, captured, HAPPENED, hook, ingest, projectionOf } from "../../test/support/hooks.ts";
import { checkout } from "../checkouts.ts";
import { readArguments, type Task } from "../recall/tasks.ts";

const ROUNDS = 40;
const LARGE = 100_000;

const { folder, tasks } = readArguments();
console.log("Projections of the captures, each with one blocker added:");
console.table(CAPTURED_HOSTS.map(retention));
console.log("Delta delivery, one session a question:");
const savings = [];
for (const [repo, questions] of Map.groupBy(tasks, (task) => task.repo)) savings.push(await delivery(repo, questions));
console.table(savings);
console.log(`Milliseconds more than --version, median of ${ROUNDS} interleaved runs:`);
console.table([0, LARGE].flatMap(hookCosts));

function retention(host: string): object {
  using project = fixture().initGit();
  const payloads = captured(project, host, { asChecks: true });
  for (const payload of payloads) hook(project, host, payload);
  ingest(project, { type: "blocked", reason: "the staging database is down" });
  const text = projectionOf(project);
  const lines = text.split("\n");
  const latest = new Map([["the staging database is down", "blocked"]]);
  for (const [kind = "", ...words] of HAPPENED[host]?.map((fact) => fact.split(" ")) ?? []) {
    for (const subject of kind === "edited" ? words : [words.join(" ")]) latest.set(subject, kind);
  }
  const kept = [...latest].filter(([subject, kind]) =>
    lines.some((line) => line.split(":")[0]?.includes(kind) && line.includes(subject)),
  );
  // Only the payloads that report a finished edit or command, which is the harder comparison.
  const reports = payloads.filter(
    ({ hook_event_name: name, tool_name: tool }) =>
      /^(Post|After)Tool/.test(`${name}`) && !/mcp|gent|task/.test(`${tool}`),
  );
  const [all = 0, ofFacts = 0] = [payloads, reports].map((list) => countTokens(JSON.stringify(list)));
  const tokens = countTokens(text);
  return {
    host,
    facts: `${kept.length}/${latest.size}`,
    tokens,
    "of the capture": percent(tokens / all),
    "of its edits and commands": percent(tokens / ofFacts),
  };
}

/** A question, then the follow-ups that its best answers prompt, then the question again in more words. */
function runOf({ query, gold }: Task): string[] {
  const names = gold.slice(0, 3).map(({ symbol }) => symbol);
  return [query, ...names.map((name) => `how does ${name} work`), `${query} ${names.join(" ")}`];
}

async function delivery(repo: string, questions: readonly Task[]): Promise<object> {
  using place = fixture();
  const env = { SPECTRA_DATA_DIR: place.path("data"), SPECTRA_MCP_WAIT_MS: "600000" };
  await using client = await place.connect({ args: ["--path", checkout(folder, repo)], env });
  const bytes = { full: { all: 0, repeated: 0, notices: 0 }, delta: { all: 0, repeated: 0, notices: 0 } };
  for (const task of questions) {
    for (const mode of ["full", "delta"] as const) {
      const source = mode === "delta" ? { harness: "bench", sessionId: task.id } : undefined;
      const seen = new Set<string>();
      for (const query of runOf(task)) {
        const { text, isError } = await callTool(client, "spectra_context", { query, source });
        if (isError) throw new Error(text);
        bytes[mode].all += Buffer.byteLength(text);
        bytes[mode].repeated += repeatedBytes(text, seen);
        bytes[mode].notices += Buffer.byteLength(/^Sent before.*\n/m.exec(text)?.[0] ?? "");
      }
    }
  }
  const { full, delta } = bytes;
  return {
    repo,
    "repeated, full": full.repeated,
    "repeated, delta": delta.repeated,
    cut: percent(1 - delta.repeated / full.repeated),
    "net of the notice": percent(1 - (delta.repeated + delta.notices) / full.repeated),
    "all bytes cut": percent(1 - delta.all / full.all),
  };
}

/** An anchor's line is repeated if the session has had that anchor, under any label. */
function repeatedBytes(packet: string, seen: Set<string>): number {
  let total = 0;
  for (const line of packet.split("\n")) {
    const anchor = /^A\d+ .*@ (.+)$/.exec(line)?.[1];
    if (anchor && seen.has(anchor)) total += Buffer.byteLength(line) + 1;
    if (anchor) seen.add(anchor);
  }
  return total;
}

function hookCosts(events: number): object[] {
  using project = fixture("//- /a.ts\n").initGit();
  fill(project, events);
  const tool = { hook_event_name: "PostToolUse", tool_response: { stdout: "" } };
  const payloads = {
    edit: { ...tool, tool_name: "Edit", tool_input: { file_path: "a.ts" } },
    check: { ...tool, tool_name: "Bash", tool_input: { command: "npm test" } },
    prompt: { hook_event_name: "UserPromptSubmit" },
  };
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const ids = { session_id: "s", cwd: project.root, tool_use_id: `t${round}`, prompt_id: `p${round}` };
    const base = timed(project, ["--version"], {});
    return Object.entries(payloads).map(([kind, payload]) => {
      const { wall, cpu } = timed(project, ["hook", "--agent", "claude"], {
        ...ids,
        ...payload,
        tool_use_id: kind + round,
      });
      return { wall: wall - base.wall, cpu: cpu - base.cpu };
    });
  });
  const { total } = JSON.parse(project.run(["ledger", "--json"]).stdout);
  if (total !== events + 3 * ROUNDS) throw new Error(`the hooks recorded ${total - events} events`);
  return Object.keys(payloads).map((kind, at) => ({
    events,
    hook: kind,
    wall: median(rounds.map((round) => round[at]?.wall ?? 0)),
    cpu: median(rounds.map((round) => round[at]?.cpu ?? 0)),
  }));
}

function fill(project: Fixture, events: number): void {
  project.run(["ledger"]);
  withState(project.path(".git/spectra"), {}, (state) =>
    state.write(() => {
      for (let at = 0; at < events; at++) {
        const check = { type: "verification_observed", command: `pytest test_${at}.py`, outcome: "passed" } as const;
        const edit = { type: "edit_observed", paths: [`src/file${at}.ts`] } as const;
        append(state, { harness: "claude", sessionId: `s${at % 500}` }, `e${at}`, at % 2 ? check : edit);
      }
    }),
  );
  closeState();
}

function timed({ root, env }: Fixture, args: readonly string[], input: object): { wall: number; cpu: number } {
  const started = performance.now();
  const { resourceUsage } = Bun.spawnSync([BINARY, ...args], {
    cwd: root,
    env,
    stdin: Buffer.from(JSON.stringify(input)),
  });
  return { wall: performance.now() - started, cpu: Number(resourceUsage.cpuTime.total) / 1000 };
}

function median(values: readonly number[]): string {
  return (values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0).toFixed(1);
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
