-- A state.db as version 0.1.0 wrote it. Never edit this file: users have such databases.
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO "counters" VALUES('context_calls',1);
INSERT INTO "counters" VALUES('context_tokens',30);
INSERT INTO "counters" VALUES('maps',1);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    harness TEXT NOT NULL,
    session TEXT NOT NULL,
    state TEXT NOT NULL,
    event TEXT NOT NULL,
    key TEXT UNIQUE
  ) STRICT;
INSERT INTO "events" VALUES(1,1798843517944,'test','837e573def8ad32d297e4a06','observing','{"type":"context_requested"}','993f01a1aea29542d865d425');
INSERT INTO "events" VALUES(2,1798843518032,'test','837e573def8ad32d297e4a06','awaiting_authorization','{"type":"authorization_requested","action":"write"}','97c08b128113cd06d71e1317');
INSERT INTO "events" VALUES(3,1798843518092,'test','837e573def8ad32d297e4a06','editing','{"type":"authorization_result","action":"write","allowed":true}','d9d3d243b538e6760655db47');
INSERT INTO "events" VALUES(4,1798843518157,'test','837e573def8ad32d297e4a06','editing','{"type":"edit_observed","paths":["src/a.ts"]}','81ed4beb7f927a1b309b309f');
INSERT INTO "events" VALUES(5,1798843518217,'test','837e573def8ad32d297e4a06','verifying','{"type":"verification_observed","command":"npm test","outcome":"failed","exit_code":1,"output_bytes":120}','2d5036dfbe4be6412f405697');
INSERT INTO "events" VALUES(6,1798843518267,'test','837e573def8ad32d297e4a06','blocked','{"type":"blocked","reason":"no database"}','8f3f32a913cdeec31b9ee770');
INSERT INTO "events" VALUES(7,1798843518323,'test','837e573def8ad32d297e4a06','verifying','{"type":"verification_observed","command":"npm test","folder":"src","outcome":"passed"}','a4d837f6d722aa4d6f178ffe');
INSERT INTO "events" VALUES(8,1798843518380,'test','837e573def8ad32d297e4a06','blocked','{"type":"turn_finished","outcome":"blocked","summary":"needs review"}','06015d941d9f69771a7385a5');
INSERT INTO "events" VALUES(9,1798843519026,'spectra','','idle','{"type":"repository_synced","added":1,"changed":0,"removed":0,"modified_at":1798843517812}',NULL);
INSERT INTO "events" VALUES(10,1798843519249,'spectra','','idle','{"type":"map_rendered","nodes":1}',NULL);
CREATE TABLE facts (
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    subject TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    PRIMARY KEY (kind, owner, subject)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "facts" VALUES('blocker','837e573def8ad32d297e4a06','no database',6);
INSERT INTO "facts" VALUES('blocker','837e573def8ad32d297e4a06','needs review',8);
INSERT INTO "facts" VALUES('check','','[null,"npm test",null]',5);
INSERT INTO "facts" VALUES('check','','["src","npm test",null]',7);
INSERT INTO "facts" VALUES('edit','','src/a.ts',4);
INSERT INTO "facts" VALUES('map','','',10);
INSERT INTO "facts" VALUES('sync','','',9);
CREATE TABLE receipts (
    session TEXT NOT NULL,
    scope TEXT NOT NULL,
    used_at INTEGER NOT NULL,
    digests TEXT NOT NULL,
    PRIMARY KEY (session, scope)
  ) STRICT;
INSERT INTO "receipts" VALUES('dbb07a92bb3d04d0b3ec4c0e','a90a64b81022f629c41747f6',1798843519088,'f7bfd20979aa90');
CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO "settings" VALUES('salt','e46fb5851d84a704923a8321848d0285');
CREATE INDEX events_by_session ON events (session, sequence);
CREATE INDEX facts_by_age ON facts (kind, sequence);
CREATE INDEX receipts_by_age ON receipts (used_at);
PRAGMA user_version = 1;
