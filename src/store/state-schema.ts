// The format of state.db. It holds the user's data, so a step is never edited: a change is a new step.

/** Step N takes a file from version N to N + 1. */
export const STATE_MIGRATIONS: readonly string[] = [
  `
  -- The ledger. "session" and "key" are digests; a retry has the key of its first attempt.
  CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    harness TEXT NOT NULL,
    session TEXT NOT NULL,
    state TEXT NOT NULL,
    event TEXT NOT NULL,
    key TEXT UNIQUE
  ) STRICT;
  CREATE INDEX events_by_session ON events (session, sequence);

  -- The latest event about each subject. It follows from the events, and spares a projection from reading them all.
  CREATE TABLE facts (
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    subject TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    PRIMARY KEY (kind, owner, subject)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX facts_by_age ON facts (kind, sequence);

  -- What each context window has been sent, as salted digests.
  CREATE TABLE receipts (
    session TEXT NOT NULL,
    scope TEXT NOT NULL,
    used_at INTEGER NOT NULL,
    digests TEXT NOT NULL,
    PRIMARY KEY (session, scope)
  ) STRICT;
  CREATE INDEX receipts_by_age ON receipts (used_at);

  CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO settings VALUES ('salt', lower(hex(randomblob(16))));
  `,
];
