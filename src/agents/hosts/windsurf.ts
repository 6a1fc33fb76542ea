// Windsurf, whose newer builds are called Devin Desktop and have a folder of that name.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { xdgConfig } from "../../project/settings.ts";
import { appData, type Host, type Machine, macApp } from "../host.ts";

export const windsurf: Host = {
  id: "windsurf",
  aliases: ["devin"],
  name: "Windsurf",
  programs: ["windsurf"],
  traces: (machine) => [...folders(machine), ...macApp(machine, "Windsurf")],
  global(machine) {
    const [newer, older] = folders(machine);
    const rules = join(older, "memories", "global_rules.md");
    if (!existsSync(newer)) return { servers: [join(older, "mcp_config.json")], instructions: { usual: rules } };
    const usual = join(newer, "AGENTS.md");
    return {
      servers: [join(newer, "mcp_config.json"), join(older, "mcp_config.json")],
      instructions: { usual, firstOf: [usual, rules] },
    };
  },
};

function folders(machine: Machine): [newer: string, older: string] {
  const parent = machine.platform === "win32" ? appData(machine) : xdgConfig(machine);
  return [join(parent, "devin"), join(machine.home, ".codeium", "windsurf")];
}
