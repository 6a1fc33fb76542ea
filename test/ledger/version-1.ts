// A state.db as version 0.1 left it in `.spectra/`. Nothing of today's source has a part in making it.

import { Database } from "bun:sqlite";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Fixture } from "../support/fixture.ts";

const VERSION_1 = readFileSync(join(import.meta.dir, "state-version-1.sql"), "utf8");

/** Version 1 in its place, with the times of a minute ago. Returns its rows. */
export function plant(project: Fixture) {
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
