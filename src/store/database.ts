// Opens index.db, and takes and gives up its write lock. The lock is SQLite's own, so a dead writer holds nothing.

import { Database, SQLiteError } from "bun:sqlite";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { TABLES } from "./schema.ts";

declare const SOURCE_DIGEST: string | undefined;

/** Facts depend on every query and rule, so each build of the program has a version of its own. */
export const INDEX_VERSION: number =
  Bun.hash.xxHash32(typeof SOURCE_DIGEST === "string" ? SOURCE_DIGEST : TABLES) >>> 1;

const LOCK_POLL_MS = 15;
const BUSY_TIMEOUT_MS = 10_000;

export class Index {
  private connection: Database | undefined;

  constructor(readonly file: string) {}

  get db(): Database {
    this.connection ??= connect(this.file);
    return this.connection;
  }

  /** Whether this program made the tables. */
  get isCurrent(): boolean {
    return this.db.query<{ user_version: number }, []>("PRAGMA user_version").get()?.user_version === INDEX_VERSION;
  }

  /** Runs `write` in one transaction, after any other writer. `waited` says whether there was one. */
  async write<T>(write: (waited: boolean) => Promise<T>): Promise<T> {
    const { db } = this;
    let waited = false;
    while (!tryLock(db)) {
      waited = true;
      await Bun.sleep(LOCK_POLL_MS);
    }
    try {
      const result = await write(waited);
      db.run("COMMIT");
      return result;
    } finally {
      if (db.inTransaction) db.run("ROLLBACK");
    }
  }

  /** Replaces whatever tables there are with empty ones. Needs the write lock. */
  reset(): void {
    const { db } = this;
    // Virtual tables go first, and take their shadow tables along.
    const tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rootpage";
    for (const [name] of db.query(tables).values())
      db.run(`DROP TABLE IF EXISTS "${String(name).replaceAll('"', '""')}"`);
    db.run(TABLES);
    db.run(`PRAGMA user_version = ${INDEX_VERSION}`);
  }

  /** Deletes a damaged index. The next use makes a new one. */
  discard(): void {
    this.close();
    for (const suffix of ["", "-wal", "-shm"]) rmSync(this.file + suffix, { force: true });
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }
}

export function openIndex(dataDir: string): Index {
  return new Index(join(dataDir, "index.db"));
}

export function isDamage(error: unknown): boolean {
  return error instanceof SQLiteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code ?? "");
}

function connect(file: string): Database {
  const db = new Database(file, { create: true });
  try {
    db.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA page_size = 8192`);
    // Switching to WAL does not wait for a process that is doing the same.
    while (!unlessBusy(() => db.run("PRAGMA journal_mode = WAL"))) Bun.sleepSync(LOCK_POLL_MS);
    db.run("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 4000000");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function tryLock(db: Database): boolean {
  db.run("PRAGMA busy_timeout = 0");
  try {
    return unlessBusy(() => db.run("BEGIN IMMEDIATE"));
  } finally {
    db.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

function unlessBusy(run: () => unknown): boolean {
  try {
    run();
    return true;
  } catch (error) {
    if (error instanceof SQLiteError && error.code?.startsWith("SQLITE_BUSY")) return false;
    throw error;
  }
}
