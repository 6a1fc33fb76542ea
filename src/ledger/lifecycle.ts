// Lifecycle JSON v1: one envelope from any harness in, one result out.

import { Failure } from "../model/errors.ts";
import type { LedgerEvent, Source } from "../model/ledger.ts";
import { openProjectState } from "../project/project.ts";
import { canonicalFolder } from "../project/root.ts";
import { readSettings } from "../project/settings.ts";
import { verificationOfRun } from "./commands.ts";
import { Fields } from "./fields.ts";
import type { Appended } from "./ledger.ts";
import { projectAround } from "./place.ts";
import { cleanText, pathsInProject } from "./privacy.ts";
import { appendEvents, readState } from "./storage.ts";
import { withTreeState } from "./tree.ts";
import { type VariantOf, variantsFor } from "./variants.ts";

export const MAX_ENVELOPE_BYTES = 1024 * 1024;

export interface Accepted extends Appended {
  readonly context?: { readonly text: string; readonly estimated_tokens: number };
}

/** The event is on the disk when this returns. */
export async function ingest(input: unknown): Promise<Accepted> {
  const envelope = new Fields(input, "the envelope");
  if (envelope.raw("version") !== 1) throw new Failure("version must be 1");
  const origin = envelope.object("source");
  const source: Source = { harness: origin.name("harness"), sessionId: origin.name("session_id") };
  const eventId = origin.has("event_id") ? origin.name("event_id") : undefined;
  const cwd = canonicalFolder(envelope.has("cwd") ? envelope.name("cwd") : ".");
  const settings = readSettings();
  const root = projectAround(cwd, settings) ?? cwd;
  const fields = envelope.object("event");
  const isCheck = fields.choice("type", TYPES) === "verification_observed";
  const read = isCheck ? readCheck(fields, root, cwd, variantsFor(settings)) : readEvent(fields, root, cwd);
  const opened = await openProjectState(root, settings);
  const [event = read] = await withTreeState(root, [read]);
  const appended = appendEvents(opened, source, [{ id: eventId, event }])[0] as Appended;
  if (event.type !== "context_requested") return appended;

  const { project, projectionText, recentWork } = await import("./projection.ts");
  const { countTokens } = await import("../pack/tokens.ts");
  const text = projectionText({ ...(await project(root, readState(opened, recentWork))), state: appended.state });
  return { ...appended, context: { text, estimated_tokens: countTokens(text) } };
}

/** Any event but a check. Keeps only the fields that the protocol names, each cleaned. */
export function readEvent(fields: Fields, root: string, cwd: string): LedgerEvent {
  const type = fields.choice(
    "type",
    TYPES.filter((type) => type !== "verification_observed"),
  );
  switch (type) {
    case "context_requested":
      return { type };
    case "authorization_requested":
      return { type, action: cleanText(fields.text("action")) };
    case "authorization_result": {
      const action = cleanText(fields.has("action") ? fields.text("action") : "the request");
      return { type, action, allowed: fields.boolean("allowed") };
    }
    case "edit_observed":
      return { type, paths: pathsInProject(root, cwd, fields.texts("paths")) };
    case "turn_finished": {
      const outcome = fields.choice("outcome", ["completed", "blocked"]);
      // The summary of a finished turn is an assistant's message; that of a blocked one is the blocker.
      const isKept = outcome === "blocked" && fields.has("summary");
      return isKept ? { type, outcome, summary: cleanText(fields.text("summary")) } : { type, outcome };
    }
    case "blocked":
      return { type, reason: cleanText(fields.text("reason")) };
  }
}

function readCheck(fields: Fields, root: string, cwd: string, variantOf: VariantOf): LedgerEvent {
  const exitCode = fields.has("exit_code") ? fields.integer("exit_code") : undefined;
  const outcome = fields.boolean("success") && !exitCode ? "passed" : "failed";
  const output_bytes = fields.has("output_bytes") ? fields.integer("output_bytes") : undefined;
  return {
    ...verificationOfRun(root, { command: fields.name("command"), cwd, outcome, exitCode }, variantOf),
    output_bytes,
  };
}

const TYPES = [
  "context_requested",
  "authorization_requested",
  "authorization_result",
  "edit_observed",
  "verification_observed",
  "turn_finished",
  "blocked",
] as const;
