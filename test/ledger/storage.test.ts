// Where the ledger is kept, and how one that is elsewhere gets there.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { moveState } from "../../src/ledger/merge.ts";
import { openState } from "../../src/store/state.ts";
import { BINARY, callTool, type Fixture, fixture } from "../support/fixture.ts";
import { exported, factsOf, hook, ingest, projectionOf, stateFileOf } from "../support/hooks.ts";
import { seeded } from "../support/random.ts";
import { plant } from "./version-1.ts";

const SOURCE = "//- /a.ts\nexport function total() {}\n";
const OLD_FILE = ".spectra/state.db";

function edit(project: Fixture, file_path: string, cwd = project.root) {
  hook(project, "claude", { hook_event_name: "PostToolUse", tool_name: "Edit", tool_input: { file_path }, cwd });
}

/** As version 0.1 appends an event that has no id. */
function writeAsVersion1(db: Database, event: object, at = Date.now()) {
  db.transaction(() => {
    db.run("INSERT INTO events VALUES (NULL, ?, 'old', 'a1', 'editing', ?, NULL)", [at, JSON.stringify(event)]);
    db.run("INSERT INTO counters VALUES ('maps', 1) ON CONFLICT DO UPDATE SET value = value + 1");
  }).immediate();
}

const mapsOf = (project: Fixture) => JSON.parse(project.run(["stats", "--json"]).stdout).maps;

test("cleaning the work tree leaves the ledger, and a hook leaves the work tree", () => {
  using project = fixture(SOURCE).initGit();
  edit(project, "a.ts");
  expect(existsSync(project.path(".spectra"))).toBe(false);
  project.run(["sync"]);
  project.git("clean", "-ffdx");
  expect(factsOf(project)).toEqual(["edited a.ts"]);
});

test("a stash of everything pops, whatever Spectra did meanwhile", async () => {
  using project = fixture(SOURCE).initGit();
  const before = plant(project).length;
  await using client = await project.connect();
  const ask = async () => (await callTool(client, "spectra_context", { query: "total" })).text;
  await ask();
  project.git("stash", "--all");
  edit(project, "b.ts");
  expect(project.run(["search", "total"]).stdout).toContain("a.ts:1-1");
  expect(await ask()).toContain("a.ts:1-1");
  project.git("stash", "pop");
  expect(project.run(["search", "total"]).stdout).toContain("a.ts:1-1");
  expect(exported(project).filter(({ event }) => event.type !== "repository_synced")).toHaveLength(before);
  expect(project.run(["ledger"]).stdout).not.toContain("adopt");
});

test("a linked worktree and a subfolder have ledgers of their own, and a clone has none", () => {
  using project = fixture(SOURCE).write("web/b.ts", "").initGit();
  project.git("worktree", "add", "--quiet", "../linked");
  edit(project, "main.ts");
  edit(project, "linked.ts", project.path("../linked"));
  project.git("clone", "--quiet", ".", "../clone");
  project.git("worktree", "move", "../linked", "../moved");
  const editsIn = (path: string) => JSON.parse(project.run(["ledger", "--json", "--path", path]).stdout).edits;
  expect([".", "../moved", "web", "../clone"].map(editsIn)).toEqual([["main.ts"], ["linked.ts"], [], []]);
});

test.each<[string, (project: Fixture) => unknown]>([
  ["names another repository", (project) => project.write(".git", "gitdir: ../other/.git\n")],
  ["is a link to one", (project) => project.link(".git", "../other/.git")],
  ["holds a link", (project) => project.initGit().link(".git/spectra", "../other/.git")],
])("nothing is written through a .git that %s", (_, forge) => {
  using project = fixture(SOURCE).write("../other/a", "").initGit("../other");
  const before = readdirSync(project.path("../other/.git"));
  forge(project);
  edit(project, "a.ts");
  expect(factsOf(project)).toEqual(["edited a.ts"]);
  expect(readdirSync(project.path("../other/.git"))).toEqual(before);
});

test("outside Git the ledger is in the user's folder, follows a move, and joins a new repository", () => {
  using project = fixture(SOURCE).write("package.json", "{}");
  edit(project, "a.ts");
  expect(stateFileOf(project)).toStartWith(project.home);
  renameSync(project.root, project.path("../moved"));
  expect(project.run(["ledger"], { cwd: "../moved" }).stdout).toContain("edited: a.ts");
  renameSync(project.path("../moved"), project.root);
  expect(factsOf(project)).toEqual(["edited a.ts"]);
  expect([factsOf(project.initGit()), stateFileOf(project)]).toEqual([
    ["edited a.ts"],
    project.path(".git/spectra/state.db"),
  ]);
});

test("SPECTRA_DATA_DIR holds all of it", () => {
  using project = fixture(SOURCE).initGit();
  const env = { SPECTRA_DATA_DIR: project.path("../data") };
  const check = { hook_event_name: "PostToolUseFailure", tool_name: "Bash", error: "Exit code 1" };
  hook(project, "claude", { ...check, tool_input: { command: "DB=east pytest" } }, env);
  expect(project.run(["ledger"], { env }).stdout).toContain("failed: ");
  expect([readdirSync(project.home), existsSync(project.path(".git/spectra"))]).toEqual([[], false]);
});

test("a committed ledger is neither read nor changed, and an unpacked one is not read", () => {
  using project = fixture(SOURCE).initGit();
  plant(project);
  cpSync(project.root, project.path("../unpacked"), { recursive: true });
  project.git("add", "--force", ".spectra");
  for (const cwd of [project.root, project.path("../unpacked")])
    expect(hook(project, "claude", { hook_event_name: "SessionStart", cwd }).stdout).toBe("");
  expect(project.git("diff", "--stat")).toBe("");
  project.git("-C", "../unpacked", "clean", "-ffdx");
  expect(project.run(["ledger", "adopt"], { cwd: "../unpacked" }).stdout).toBe("Events adopted: 10\n");
});

test("a kill between the two commits of a move doubles nothing, even if the older version writes on", () => {
  using project = fixture(SOURCE).initGit();
  const events = plant(project);
  {
    using from = openState(project.path(".spectra"), {});
    using to = openState(project.write(".git/spectra/state.db", "").path(".git/spectra"), {});
    from.empty = () => {
      throw new Error("killed");
    };
    expect(() => moveState(from, to)).toThrow("killed");
    expect([from.lastSequence(), to.lastSequence()]).toEqual([10, 10]);
  }
  using old = new Database(project.path(OLD_FILE));
  writeAsVersion1(old, { type: "map_rendered", nodes: 1 });
  expect(exported(project)).toMatchObject([...events, { sequence: 11, harness: "old" }]);
  expect(mapsOf(project)).toBe(2);
});

test("movers that are killed at random, beside an older server that keeps writing, bring each event once", async () => {
  using project = fixture(SOURCE).initGit();
  plant(project);
  using old = new Database(project.path(OLD_FILE));
  old.run("PRAGMA busy_timeout = 60000; PRAGMA synchronous = OFF");
  const random = seeded(5);
  let [written, kills, lifetime] = [0, 0, 100];
  const write = (count: number) => {
    for (let at = 0; at < count; at++) writeAsVersion1(old, { type: "edit_observed", paths: [`f${written++}`] });
  };
  const move = async () => {
    for (let round = 0; round < 12; round++) {
      write(50);
      const started = performance.now();
      const child = Bun.spawn([BINARY, "stats"], { cwd: project.root, env: project.env });
      const timer = setTimeout(() => child.kill("SIGKILL"), (random.below(130) / 100) * lifetime);
      await child.exited;
      clearTimeout(timer);
      if (child.signalCode) kills++;
      else expect(child.exitCode).toBe(0);
      lifetime = child.signalCode ? lifetime * 1.1 : performance.now() - started;
    }
  };
  write(1000);
  await Promise.all([move(), move(), move(), move()]);
  write(1);
  expect(kills).toBeGreaterThan(0);
  const events = exported(project).slice(10);
  expect(events.map(({ event }) => event)).toEqual(
    Array.from({ length: written }, (_, at) => ({ type: "edit_observed", paths: [`f${at}`] })),
  );
  expect(mapsOf(project)).toBe(written + 1);
});

test("an older outcome that arrives late replaces no newer one, and clearing reaches the old file", () => {
  using project = fixture(SOURCE).write("pyproject.toml", "");
  plant(project);
  ingest(project, { type: "verification_observed", command: "private-check", success: false });
  using old = new Database(project.path(OLD_FILE));
  const pass = { type: "verification_observed", command: "private-check", outcome: "passed" };
  writeAsVersion1(old, pass, Date.now() - 30_000);
  expect(projectionOf(project)).toContain("failed: private-check");
  expect(project.run(["ledger", "clear"]).stdout).toBe("Events cleared: 12\n");
  for (const file of [OLD_FILE, `${OLD_FILE}-wal`].map((name) => project.path(name)).filter(existsSync))
    expect(readFileSync(file, "latin1")).not.toContain("private-check");
});
