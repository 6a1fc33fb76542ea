// `spectra lifecycle ingest`: the way into the ledger for a harness that has no hooks of a known kind.

import { Rejection } from "../ledger/ledger.ts";
import { ingest, MAX_ENVELOPE_BYTES } from "../ledger/lifecycle.ts";
import { describeError } from "../operations/messages.ts";
import { defineCommand } from "./command.ts";
import { readJsonInput } from "./input.ts";
import { print } from "./terminal.ts";

export const lifecycle = defineCommand({
  summary: "Record one lifecycle event, given as JSON on stdin",
  parameters: { action: { type: "choice", choices: ["ingest"], required: true, description: "What to do" } },
  async run(): Promise<void> {
    try {
      const result = await ingest(await readJsonInput(MAX_ENVELOPE_BYTES));
      await print(JSON.stringify({ version: 1, accepted: true, ...result }));
    } catch (error) {
      const state = error instanceof Rejection ? error.state : undefined;
      await print(JSON.stringify({ version: 1, accepted: false, state, error: describeError(error) }));
      throw error;
    }
  },
});
