// GitHub Copilot CLI.

import { join } from "node:path";
import { type Host, type Machine, override } from "../host.ts";

/** `tools` says which tools the model is shown. It approves none of them. */
const entry = { fields: { type: "local", tools: ["*"] } };

export const copilot: Host = {
  id: "copilot",
  aliases: ["copilot-cli"],
  name: "Copilot CLI",
  programs: ["copilot"],
  traces: (machine) => [home(machine)],
  global: (machine) => ({
    servers: [join(home(machine), "mcp-config.json")],
    entry,
    instructions: { usual: join(home(machine), "copilot-instructions.md") },
  }),
  local: (root) => ({
    // It also reads the root's `.mcp.json`, but that entry is Claude Code's to add and remove.
    servers: [join(root, ".github", "mcp.json")],
    entry,
    instructions: { usual: join(root, "AGENTS.md") },
    asks: "It reads the project's servers only once you trust the folder.",
  }),
};

function home(machine: Machine): string {
  return override(machine, "COPILOT_HOME") ?? join(machine.home, ".copilot");
}
