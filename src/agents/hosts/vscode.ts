// Copilot in VS Code, in its default profile.

import { join } from "node:path";
import { appData, type Host, macApp } from "../host.ts";

const entry = { table: "servers", fields: { type: "stdio" } };
const asks = "It asks whether you trust the server when it first starts it.";

export const vscode: Host = {
  id: "vscode",
  aliases: ["vscode-copilot"],
  name: "VS Code/Copilot",
  programs: ["code"],
  traces: (machine) => [join(appData(machine), "Code"), ...macApp(machine, "Visual Studio Code")],
  global: (machine) => ({ servers: [join(appData(machine), "Code", "User", "mcp.json")], entry, asks }),
  local: (root) => ({
    servers: [join(root, ".vscode", "mcp.json")],
    entry,
    instructions: { usual: join(root, "AGENTS.md") },
    asks,
  }),
};
