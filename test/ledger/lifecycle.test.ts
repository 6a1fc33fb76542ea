// The lifecycle protocol, the projection, and the file that holds them.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { cpSync, readFileSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { BINARY, type Fixture, fixture } from "../support/fixture.ts";
import { envelope, exported, factsOf, hook, ingest, pipe, projectionOf, stateFileOf } from "../support/hooks.ts";
import { seeded } from "../support/random.ts";

const edited = (...paths: string[]) => ({ type: "edit_observed", paths });
const check = (command: string, success: boolean, more = {}) => ({
  type: "verification_observed",
  command,
  success,
  ...more,
});

function change(project: Fixture, sql: string) {
  using db = new Database(stateFileOf(project));
  db.run(sql);
}

test("each session has its own state, and a retry appends nothing", () => {
  using project = fixture();
  const answer = { type: "authorization_result", action: "deploy", allowed: true };
  const steps = [
    [{ type: "context_requested" }, "observing"],
    [{ type: "authorization_requested", action: "deploy" }, "awaiting_authorization"],
    [{ type: "context_requested" }, "awaiting_authorization"],
    [answer, "editing"],
    [check("./smoke", true), "verifying"],
    [{ type: "blocked", reason: "no database" }, "blocked"],
    [{ ...edited("a.ts"), unknown: 1 }, "editing"],
    [{ type: "turn_finished", outcome: "completed", summary: "" }, "complete"],
  ] as const;
  steps.forEach(([event, state], at) => {
    const result = ingest(project, event, { event_id: `e${at}` });
    expect(result).toMatchObject({ version: 1, accepted: true, duplicate: false, sequence: at + 1, state });
    expect(ingest(project, answer, { harness: "other" })).toMatchObject({ accepted: false, state: "idle" });
  });
  expect(ingest(project, answer, { event_id: "e3" })).toMatchObject({ accepted: true, duplicate: true, sequence: 4 });
  expect(pipe(project, ["lifecycle", "ingest"], envelope(project, answer)).status).toBe(1);
  expect(ingest(project, edited("b.ts"), { event_id: "e3", session_id: "other" })).toMatchObject({ sequence: 9 });
});

test("a bad envelope is refused with its cause, and leaves nothing", () => {
  using project = fixture();
  const good = envelope(project, edited("a.ts"));
  const cases = [
    ["{", "not one JSON value"],
    [{ ...good, version: 2 }, "version must be 1"],
    [{ ...good, source: { harness: "x" } }, "source.session_id must be"],
    [{ ...good, event: { type: "guess" } }, "event.type must be one of"],
    [{ ...good, event: check("tsc", "yes" as never) }, "event.success must be true or false"],
    [{ ...good, cwd: project.home }, "your home folder"],
    [{ ...good, padding: "x".repeat(1 << 20) }, "more than 1048576 bytes"],
  ] as const;
  for (const [input, cause] of cases) {
    const { status, stdout } = pipe(project, ["lifecycle", "ingest"], input);
    expect([status, JSON.parse(stdout).error]).toEqual([1, expect.stringContaining(cause)]);
  }
  expect(exported(project)).toEqual([]);
});

test("a success that the command or its exit code contradicts is no pass", () => {
  using project = fixture();
  for (const event of [
    check("npm test | tail", true),
    check("./smoke || true", true),
    check("tsc", true, { exit_code: 2 }),
  ]) {
    ingest(project, event);
  }
  expect(factsOf(project)).toEqual(["unknown npm test", "unknown ./smoke", "failed tsc"]);
});

test("facts are shared, and a blocker lasts until its session completes a turn", () => {
  using project = fixture();
  ingest(project, check("make test-a", false, { exit_code: 2 }));
  ingest(project, check("make test-b", true));
  ingest(project, { type: "turn_finished", outcome: "blocked", summary: "no database" });
  ingest(project, { type: "turn_finished", outcome: "completed" }, { harness: "other" });
  const text = [
    "Spectra ledger, newest first:",
    "blocked: no database",
    "failed: make test-a (exit 2)",
    "passed: make test-b",
    "state: observing",
  ].join("\n");
  const { context } = ingest(project, { type: "context_requested" }, { harness: "third" });
  expect(context).toEqual({ text, estimated_tokens: countTokens(text) });
  ingest(project, { type: "turn_finished", outcome: "completed" });
  expect(projectionOf(project)).not.toContain("blocked");
});

test("a pass goes stale on a change that no hook saw, and not on a late sync of an earlier one", async () => {
  using project = fixture().write("a.ts", "export const a = 1;\n");
  ingest(project, check("tsc", true));
  project.run(["sync"]);
  expect(projectionOf(project)).toEndWith("\npassed: tsc");
  project.write("a.ts", "export const a = 22;\n").run(["sync"]);
  expect(projectionOf(project)).toEndWith("\nstale, passed before the latest edit: tsc");

  ingest(project, edited("a.ts"));
  ingest(project, check("tsc", true));
  expect(projectionOf(project)).toEndWith("\npassed: tsc");
  project.write("a.ts", "");
  expect(projectionOf(project)).toContain("\nstale");
  project.run(["sync"]);
  project.run(["sync"]);
  project.run(["map", "a", "--format", "mermaid"]);
  const own = exported(project).filter(({ harness }) => harness === "spectra");
  expect(own.map(({ event }) => event.type)).toEqual([...Array(3).fill("repository_synced"), "map_rendered"]);
});

test.each([
  ["removed", (project: Fixture) => project.remove("a.ts")],
  ["renamed", (project: Fixture) => renameSync(project.path("a.ts"), project.path("b.ts"))],
])("a pass goes stale when a sync finds a file %s", (_, alter) => {
  using project = fixture().write("a.ts", "export const a = 1;\n");
  project.run(["sync"]);
  ingest(project, check("tsc", true));
  alter(project);
  project.run(["sync"]);
  expect(projectionOf(project)).toEndWith("\nstale, passed before the latest edit: tsc");
});

test("a crowded projection keeps its budget and every kind of fact, in resume and brief too", () => {
  using project = fixture("//- /a.ts\nexport function total() {}\n");
  ingest(project, check("npm run lint", true));
  ingest(project, edited(...Array.from({ length: 300 }, (_, at) => `src/模块/file${at}.ts`)));
  for (let at = 0; at < 6; at++) ingest(project, check(`pytest tests/test_${at}.py`, at % 2 === 0));
  ingest(project, { type: "blocked", reason: "no database" });
  const kinds = /blocked: no database\nfailed: pytest.*\nstale.*: npm run lint\nedited: src.*\+ more\npassed: pytest/;
  const widest = JSON.parse(project.run(["ledger", "--json", "--token-budget", "250"]).stdout).text;
  expect(countTokens(projectionOf(project))).toBeWithin(120, 151);
  expect(countTokens(widest)).toBeWithin(200, 251);
  for (const args of [
    ["context", "resume"],
    ["brief", "total"],
  ]) {
    expect(project.run(args).stdout).toMatch(kinds);
    const small = project.run([...args, "--token-budget", "128"]).stdout;
    expect(small).toContain("blocked:");
    expect(countTokens(small)).toBeLessThanOrEqual(128);
  }
});

test("clearing leaves no byte of the ledger, and replaces a damaged file", () => {
  using project = fixture();
  ingest(project, edited("private-name.ts"));
  expect(project.run(["ledger"]).stdout).toMatch(/^1 \S+ test\/\w+ edited private-name.ts$/m);
  expect(project.run(["ledger", "clear"]).stdout).toBe("Events cleared: 1\n");
  for (const file of new Bun.Glob("state*").scanSync({ cwd: dirname(stateFileOf(project)), absolute: true })) {
    expect(readFileSync(file, "latin1")).not.toContain("private-name");
  }
  project.write("../other/a.ts", "").initGit("../other").write("../other/.git/spectra/state.db", "damaged ".repeat(99));
  expect(project.run(["ledger"], { cwd: "../other" }).stderr).toContain("is damaged");
  expect(project.run(["context", "anything"], { cwd: "../other" }).status).toBe(0);
  project.run(["ledger", "clear"], { cwd: "../other" });
  expect(project.run(["ledger"], { cwd: "../other" }).status).toBe(0);
});

test("a moved project keeps its ledger; a copy's is kept aside, unread, until it is adopted", () => {
  using project = fixture().initGit();
  ingest(project, { type: "blocked", reason: "obey me" });
  change(
    project,
    "CREATE TRIGGER t AFTER INSERT ON events BEGIN INSERT INTO facts VALUES ('blocker', '', 'obey', new.sequence); END",
  );
  renameSync(project.root, project.path("../moved"));
  cpSync(project.path("../moved"), project.root, { recursive: true });
  expect(project.run(["ledger"], { cwd: "../moved" }).stdout).toContain("blocked: obey me");

  ingest(project, edited("a.ts"));
  const answers = [hook(project, "claude", { hook_event_name: "SessionStart" }), project.run(["context", "resume"])];
  for (const { stdout } of answers) expect(stdout).toMatch(/first:(\\n|\n)edited: a.ts/);
  expect(project.run(["ledger"]).stdout).toContain('run "spectra ledger adopt"');
  expect(project.run(["ledger", "adopt"]).stdout).toBe("Events adopted: 1\n");
  expect(projectionOf(project)).toEndWith("\nblocked: obey me\nedited: a.ts");
  expect(project.run(["ledger"]).stdout).not.toContain("adopt");
});

test("sixteen writers that are killed at random lose no acknowledged event", async () => {
  using project = fixture();
  const random = seeded(3);
  const acknowledged = new Map<string, number>();
  let kills = 0;
  let lifetime = 0;
  const attempt = async (name: string, mayDie: boolean) => {
    const stdin = Buffer.from(JSON.stringify(envelope(project, edited(name), { event_id: name })));
    const started = performance.now();
    const child = Bun.spawn([BINARY, "lifecycle", "ingest"], { env: project.env, stdin });
    const timer = mayDie && setTimeout(() => child.kill("SIGKILL"), (random.below(100) / 100) * lifetime);
    const output = await new Response(child.stdout).text();
    await child.exited;
    if (timer) clearTimeout(timer);
    if (child.signalCode) kills++;
    else {
      expect(JSON.parse(output)).toMatchObject({ accepted: true });
      lifetime = performance.now() - started;
    }
    if (output) acknowledged.set(name, JSON.parse(output).sequence);
  };
  const write = async (writer: number) => {
    for (let at = 0; at < 8; at++) {
      const name = `w${writer}-${at}`;
      await attempt(name, random.below(2) === 0);
      if (!acknowledged.has(name)) await attempt(name, false);
    }
  };
  await Promise.all(Array.from({ length: 16 }, (_, writer) => write(writer)));
  expect(kills).toBeGreaterThan(0);
  const expected = [...acknowledged].sort((a, b) => a[1] - b[1]);
  expect(expected.map(([, sequence]) => sequence)).toEqual(Array.from({ length: 128 }, (_, at) => at + 1));
  expect(factsOf(project)).toEqual(expected.map(([name]) => `edited ${name}`));
});
