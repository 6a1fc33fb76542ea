// A state.db that a released version wrote opens whole. Nothing of today's source has a part in making it.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { connectState } from "../../src/store/state-file.ts";
import { STATE_MIGRATIONS } from "../../src/store/state-schema.ts";
import { type Fixture, fixture } from "../support/fixture.ts";
import { exported, hook, ingest, projectionOf } from "../support/hooks.ts";

const VERSION_1 = readFileSync(join(import.meta.dir, "state-version-1.sql"), "utf8");
const EDIT = { type: "edit_observed", paths: ["b.ts"] };

/** Version 1 in its place, with the times of a minute ago. Returns its rows. */
function plant(project: Fixture) {
  const [folder, file] = [project.path(".spectra"), project.path(".spectra/state.db")];
  project.write(`.spectra/.gitignore`, "*\n");
  using db = new Database(file);
  db.run(`PRAGMA journal_mode = WAL; ${VERSION_1}`);
  db.run("UPDATE events SET at = ? + sequence", [Date.now() - 60_000]);
  // Version 1's seal. A program that reckons it otherwise would take every user's ledger for a stranger's.
  const inodes = [folder, file].map((path) => statSync(path, { bigint: true }).ino);
  db.run(`PRAGMA application_id = ${Bun.hash.xxHash32(inodes.join()) >>> 1 || 1}`);
  const rows = db.query<Record<string, string>, []>("SELECT * FROM events").all();
  return rows.map(({ key, event, ...row }) => ({ ...row, event: JSON.parse(event as string) }));
}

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
  const read = () => {
    using db = new Database(project.path(".spectra/state.db"));
    return db.query("SELECT session, scope, used_at, digests, value FROM receipts, settings WHERE name = 'salt'").all();
  };
  const before = read();
  expect(before).toHaveLength(1);
  expect(ingest(project, EDIT)).toMatchObject({ sequence: 11 });
  expect(read()).toEqual(before);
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
  const file = project.path(".spectra/state.db");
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
