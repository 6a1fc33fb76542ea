// Antigravity: the application and its CLI.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Host, macApp } from "../host.ts";

export const antigravity: Host = {
  id: "antigravity",
  name: "Antigravity",
  programs: ["antigravity", "agy"],
  traces: (machine) => [
    ...["config", "antigravity", "antigravity-cli"].map((name) => join(machine.home, ".gemini", name)),
    ...macApp(machine, "Antigravity"),
  ],
  global({ home }) {
    const folder = join(home, ".gemini");
    const [current, older] = [
      join(folder, "config", "mcp_config.json"),
      join(folder, "antigravity", "mcp_config.json"),
    ];
    const isOlderBuild = existsSync(older) && !existsSync(join(folder, "config"));
    return {
      servers: isOlderBuild ? [older] : [current, older],
      instructions: { usual: join(folder, "GEMINI.md") },
    };
  },
  local: (root) => ({
    servers: [join(root, ".agents", "mcp_config.json")],
    instructions: { usual: join(root, "AGENTS.md") },
  }),
};
