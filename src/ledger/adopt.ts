// Takes in a ledger that came with a copy of the project, once the user vouches for it. Its text is cleaned again.

import { rmSync } from "node:fs";
import { Failure } from "../model/errors.ts";
import type { LedgerEntry, LedgerEvent } from "../model/ledger.ts";
import type { ProjectState } from "../project/project.ts";
import { copiedEvents, copiedStates } from "../store/state-file.ts";
import { Fields } from "./fields.ts";
import { appendEntry, Rejection } from "./ledger.ts";
import { readEvent } from "./lifecycle.ts";
import { cleanText, pathInProject } from "./privacy.ts";
import { rewriteState } from "./storage.ts";

/** Merges by time and numbers the events afresh. Returns how many were added. */
export function adoptCopies(project: ProjectState): number {
  return rewriteState(project, (state, folder) => {
    const files = copiedStates(folder);
    const copied = files.flatMap((file) => entriesIn(file, project.root));
    const added = state.write(() => {
      const own = state.eventsAfter(0, -1);
      state.removeLedger();
      for (const entry of [...copied, ...own].sort((a, b) => a.at - b.at)) {
        try {
          appendEntry(state, entry, entry.key);
        } catch (error) {
          // An answer whose request both ledgers hold.
          if (!(error instanceof Rejection)) throw error;
        }
      }
      return state.lastSequence() - own.length;
    });
    for (const file of files) rmSync(file);
    return added;
  });
}

type Entry = Omit<LedgerEntry, "sequence" | "state"> & { readonly key: string | null };

function entriesIn(file: string, root: string): Entry[] {
  try {
    return copiedEvents(file).map((row) => {
      const fields = new Fields(row, "a row");
      return {
        at: Math.max(0, Math.min(fields.integer("at"), Date.now())),
        harness: cleanText(fields.text("harness"), 40),
        session: digestIn(fields, "session"),
        key: fields.has("key") ? digestIn(fields, "key") : null,
        event: storedEvent(new Fields(JSON.parse(fields.text("event")), "an event"), root),
      };
    });
  } catch (error) {
    throw new Failure(`cannot adopt ${file}: ${(error as Error).message}`);
  }
}

function digestIn(fields: Fields, key: string): string {
  return fields
    .text(key)
    .replace(/[^0-9a-f]/g, "")
    .slice(0, 24);
}

function storedEvent(fields: Fields, root: string): LedgerEvent {
  const type = fields.raw("type");
  const number = (key: string): number => (fields.has(key) ? fields.integer(key) : 0);
  const optional = (key: string): number | undefined => (fields.has(key) ? fields.integer(key) : undefined);
  const text = (key: string): string | undefined => (fields.has(key) ? cleanText(fields.text(key), 255) : undefined);
  const digest = (key: string): string | undefined => (fields.has(key) ? digestIn(fields, key) : undefined);
  if (type === "map_rendered") return { type, nodes: number("nodes") };
  if (type === "repository_synced") {
    const modified_at = Math.min(number("modified_at"), Date.now());
    return { type, added: number("added"), changed: number("changed"), removed: number("removed"), modified_at };
  }
  if (type !== "verification_observed") return readEvent(fields, root, root);
  return {
    type,
    command: cleanText(fields.text("command")),
    setup: text("setup"),
    branch: text("branch"),
    commit: digest("commit"),
    tree: digest("tree"),
    variant: optional("variant"),
    folder: fields.has("folder") ? pathInProject(root, root, fields.text("folder")) : undefined,
    outcome: fields.choice("outcome", ["passed", "failed", "unknown"]),
    exit_code: optional("exit_code"),
    output_bytes: optional("output_bytes"),
  };
}
