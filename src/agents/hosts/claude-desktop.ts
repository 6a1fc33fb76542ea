// Claude Desktop, which has no projects: a call names its folder.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { localAppData } from "../../project/settings.ts";
import { appData, type Host, type Machine, macApp } from "../host.ts";

export const claudeDesktop: Host = {
  id: "claude-desktop",
  name: "Claude Desktop",
  programs: ["claude-desktop"],
  traces: (machine) => [...folders(machine), ...macApp(machine, "Claude")],
  global: (machine) => ({
    servers: folders(machine).map((folder) => join(folder, "claude_desktop_config.json")),
    asks: "Quit it fully, as closing the window is not enough. Name the project's folder in your question.",
  }),
};

/** A packaged Windows build sees its own copy of the roaming folder. */
function folders(machine: Machine): string[] {
  const packages = join(localAppData(machine), "Packages");
  const names = machine.platform === "win32" && existsSync(packages) ? readdirSync(packages) : [];
  const copies = names
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache", "Roaming", "Claude"));
  return [...copies.filter(existsSync), join(appData(machine), "Claude")];
}
