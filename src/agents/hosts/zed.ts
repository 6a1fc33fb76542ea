// Zed.

import { join } from "node:path";
import { appData, type Host, type Machine, macApp } from "../host.ts";

const entry = { table: "context_servers" };
const asks = "It asks before it uses the tool.";

const PROJECT_INSTRUCTIONS = [
  ".rules",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".github/copilot-instructions.md",
  "AGENT.md",
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
];

export const zed: Host = {
  id: "zed",
  name: "Zed",
  // On Linux, `zed` is often the ZFS event daemon.
  programs: ["zeditor"],
  traces: (machine) => [home(machine), ...macApp(machine, "Zed")],
  global: (machine) => ({
    servers: [join(home(machine), "settings.json")],
    entry,
    instructions: { usual: join(home(machine), "AGENTS.md") },
    asks,
  }),
  local: (root) => ({
    servers: [join(root, ".zed", "settings.json")],
    entry,
    instructions: { usual: join(root, "AGENTS.md"), firstOf: PROJECT_INSTRUCTIONS.map((name) => join(root, name)) },
    asks,
  }),
};

function home(machine: Machine): string {
  if (machine.platform === "darwin") return join(machine.home, ".config", "zed");
  return join(appData(machine), machine.platform === "win32" ? "Zed" : "zed");
}
