// Opens state.db: migrates it, refuses a newer one, and sets aside one that was written somewhere else.

import { Database, SQLiteError } from "bun:sqlite";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure } from "../model/errors.ts";
import { STATE_MIGRATIONS } from "./state-schema.ts";

export const STATE_FILE = "state.db";

const CHECK_WAIT_MS = 5000;

export function connectState(file: string, waitMs: number, migrations = STATE_MIGRATIONS): Database {
  const db = new Database(file, { create: true, strict: true });
  try {
    db.run(`PRAGMA busy_timeout = ${waitMs}; PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON`);
    const seal = sealOf(file);
    if (versionOf(db, migrations) === migrations.length && pragma(db, "application_id") === seal) return db;
    useLog(db, waitMs);
    db.transaction(() => {
      const isOurs = pragma(db, "application_id") === seal;
      const version = versionOf(db, migrations);
      if (!isOurs) setAside(db);
      for (const step of migrations.slice(isOurs ? version : 0)) db.run(step);
      db.run(`PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${seal}`);
    }).immediate();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** The files that were set aside, which nothing reads until the user adopts them. */
export function copiedStates(dataDir: string): string[] {
  const names = readdirSync(dataDir).filter((name) => /^state-copied-[0-9a-f]+\.db$/.test(name));
  return names.map((name) => join(dataDir, name));
}

/** The rows of such a file's ledger, unchecked. */
export function copiedEvents(file: string): Record<string, unknown>[] {
  using db = new Database(file, { readonly: true });
  db.run("PRAGMA trusted_schema = OFF");
  if (!db.query("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = 'events'").get()) return [];
  return db.query<Record<string, unknown>, []>("SELECT * FROM events ORDER BY sequence").all();
}

/** Reads every page and changes none. Returns the first fault, and throws for a file that is too new. */
export function findStateDamage(file: string): string | undefined {
  try {
    using db = new Database(file, { readwrite: true });
    db.run(`PRAGMA busy_timeout = ${CHECK_WAIT_MS}; PRAGMA trusted_schema = OFF`);
    versionOf(db, STATE_MIGRATIONS);
    const verdict = String(db.query("PRAGMA quick_check(1)").values()[0]?.[0]);
    return verdict === "ok" ? undefined : verdict;
  } catch (error) {
    if (isDamagedState(error)) return (error as Error).message;
    throw error;
  }
}

export function isDamagedState(error: unknown): boolean {
  return error instanceof SQLiteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code ?? "");
}

/** A move within a disk keeps both inodes; a copy, a checkout or an unpacked archive does not. Never zero. */
function sealOf(file: string): number {
  const inodes = [dirname(file), file].map((path) => statSync(path, { bigint: true }).ino);
  return Bun.hash.xxHash32(inodes.join()) >>> 1 || 1;
}

function versionOf(db: Database, migrations: readonly string[]): number {
  const version = pragma(db, "user_version");
  if (version <= migrations.length) return version;
  throw new Failure(`${db.filename} has version ${version}, which a newer Spectra wrote; update Spectra to use it`);
}

/** Changing the journal does not wait for a lock by itself. */
function useLog(db: Database, waitMs: number): void {
  for (const deadline = Date.now() + waitMs; ; Bun.sleepSync(1 + Math.random() * 10)) {
    try {
      db.run("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!(error as SQLiteError).code?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
    }
  }
}

/** Copies everything out and empties the file. Under the write lock, unlike a rename, this cannot race. */
function setAside(db: Database): void {
  const schema =
    "SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'";
  const objects = db.query<{ type: string; name: string }, []>(`${schema} ORDER BY rootpage`).all();
  if (objects.length === 0) return;
  // These two bytes of the header ask for a log beside the file, which a copy has no use for.
  const bytes = db.serialize().fill(1, 18, 20);
  const name = `state-copied-${Bun.SHA256.hash(bytes, "hex").slice(0, 12)}.db`;
  writeFileSync(join(dirname(db.filename), name), bytes, { flush: true });
  for (const { type, name } of objects) db.run(`DROP ${type} IF EXISTS "${name.replaceAll('"', '""')}"`);
}

export function pragma(db: Database, name: string): number {
  return Number(db.query(`PRAGMA ${name}`).values()[0]?.[0]);
}
