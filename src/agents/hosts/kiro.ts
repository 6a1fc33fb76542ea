// Kiro: the editor and its CLI.

import { join } from "node:path";
import { type Host, type HostFiles, type Machine, macApp, override } from "../host.ts";

export const kiro: Host = {
  id: "kiro",
  name: "Kiro",
  programs: ["kiro", "kiro-cli"],
  traces: (machine) => [home(machine), ...macApp(machine, "Kiro")],
  global: (machine) => site(home(machine)),
  local: (root) => site(join(root, ".kiro")),
};

function home(machine: Machine): string {
  return override(machine, "KIRO_HOME") ?? join(machine.home, ".kiro");
}

function site(folder: string): HostFiles {
  return {
    servers: [join(folder, "settings", "mcp.json")],
    instructions: { usual: join(folder, "steering", "spectra.md") },
    asks: "It asks before it uses the tool.",
  };
}
