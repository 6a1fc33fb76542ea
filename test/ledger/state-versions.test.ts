// A state.db that a released version wrote opens whole.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { connectState } from "../../src/store/state-file.ts";
import { STATE_MIGRATIONS } from "../../src/store/state-schema.ts";
import { fixture } from "../support/fixture.ts";
import { exported, hook, ingest, projectionOf, stateFileOf } from "../support/hooks.ts";
import { plant } from "./version-1.ts";

const EDIT = { type: "edit_observed", paths: ["b.ts"] };

test("version 1 keeps its events, facts, retries, sessions and counters", () => {
  using project = fixture();
  const events = plant(project);
  expect(new Set(events.map(({ event }) => event.type)).size).toBe(9);
  expect(exported(project)).toMatchObject(events);
  expect(projectionOf(project).split("\n").slice(1)).toEqual([
    "blocked: needs review; no database",
    "failed: npm test (exit 1)",
    "edited: src/a.ts",
    "passed: npm test (in src)",
  ]);
  expect(JSON.parse(project.run(["stats", "--json"]).stdout)).toMatchObject({ context_calls: 1, maps: 1 });
  expect(ingest(project, EDIT, { event_id: "first" })).toMatchObject({
    duplicate: true,
    sequence: 1,
    state: "blocked",
  });

  // New events replace the old facts, rather than stand beside them.
  ingest(project, { type: "verification_observed", command: "npm test", success: true });
  expect(ingest(project, { type: "turn_finished", outcome: "completed" })).toMatchObject({ sequence: 12 });
  expect(projectionOf(project)).not.toMatch(/failed|blocked/);
});

test("version 1 keeps its receipts and their salt", () => {
  using project = fixture();
  plant(project);
  const read = (file: string) => {
    using db = new Database(file);
    return db.query("SELECT session, scope, used_at, digests, value FROM receipts, settings WHERE name = 'salt'").all();
  };
  const before = read(project.path(".spectra/state.db"));
  expect(before).toHaveLength(1);
  expect(ingest(project, EDIT)).toMatchObject({ sequence: 11 });
  expect(read(stateFileOf(project))).toEqual(before);
});

test("a copy of version 1 is adopted whole", () => {
  using project = fixture();
  const events = plant(project);
  {
    using db = new Database(project.path(".spectra/state.db"));
    db.run("PRAGMA application_id = 0");
  }
  expect(project.run(["ledger", "adopt"]).stdout).toBe("Events adopted: 10\n");
  expect(exported(project)).toMatchObject(events);
});

test("a later step migrates it, and this version then refuses it untouched", () => {
  using project = fixture();
  plant(project);
  const file = stateFileOf(project);
  const later = connectState(file, 1000, [...STATE_MIGRATIONS, "ALTER TABLE events ADD COLUMN note TEXT"]);
  expect(later.query("SELECT count(*), count(note) FROM events").values()).toEqual([[10, 0]]);
  later.close();
  const before = readFileSync(file);
  expect(ingest(project, EDIT).error).toContain("a newer Spectra wrote");
  expect(project.run(["ledger", "clear"]).status).toBe(1);
  expect(project.run(["stats", "--reset"]).status).toBe(1);
  expect(hook(project, "claude", { hook_event_name: "SessionStart" })).toMatchObject({ status: 0, stdout: "" });
  expect(project.run(["context", "resume"]).status).toBe(0);
  expect(readFileSync(file).equals(before)).toBe(true);
});
