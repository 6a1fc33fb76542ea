// `spectra hook`: what an agent host runs at each of its events. It never fails, since a failure can block the agent.

import type { Host } from "../agents/hooks/host.ts";
import { objectOf } from "../agents/hooks/host.ts";
import { HOSTS, hostOf, runHook } from "../agents/hooks/run.ts";
import { describeError } from "../operations/messages.ts";
import type { Command } from "./command.ts";
import { readJsonInput } from "./input.ts";
import { print } from "./terminal.ts";

const PARAMETERS = {
  agent: {
    type: "choice",
    choices: ["claude", "codex", "gemini", "cursor"],
    description: "The host that runs the hook, where it is not to be told from the payload",
  },
} as const;

/** An edit's payload holds the whole file, twice. */
const MAX_PAYLOAD_BYTES = 128 * 1024 * 1024;

// Without `defineCommand`, whose module loads the index.
export const hook: Command<typeof PARAMETERS> = {
  summary: "Record an agent's hook payload from stdin, and answer with the ledger",
  parameters: PARAMETERS,
  neverFails: true,
  async run({ agent }): Promise<void> {
    let host: Host | undefined = agent && HOSTS[agent];
    let output: object | undefined;
    try {
      const payload = objectOf(await readJsonInput(MAX_PAYLOAD_BYTES));
      host ??= hostOf(payload);
      output = await runHook(host, payload);
    } catch (error) {
      // Some hosts show the user whatever a hook writes to stderr.
      if (process.stderr.isTTY) console.warn("%s", `spectra: ${describeError(error)}`);
    }
    const text = output ? JSON.stringify(output) : host?.silence;
    if (text) await print(text);
  },
};
