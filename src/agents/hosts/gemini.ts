// The Gemini CLI and Gemini Code Assist for VS Code, which share their settings.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Host, type HostFiles, type Machine, override } from "../host.ts";
import { antigravity } from "./antigravity.ts";

export const gemini: Host = {
  id: "gemini",
  aliases: ["gemini-cli", "gemini-desktop"],
  name: "Gemini CLI/Code Assist (VS Code)",
  programs: ["gemini"],
  hooks: "gemini",
  // Antigravity lives in the same folder.
  traces: (machine) => [join(home(machine), antigravity.traces(machine).some(existsSync) ? "settings.json" : "")],
  global: (machine) => site(home(machine), home(machine)),
  local: (root) => site(join(root, ".gemini"), root),
};

function home(machine: Machine): string {
  return join(override(machine, "GEMINI_CLI_HOME") ?? machine.home, ".gemini");
}

function site(folder: string, instructionFolder: string): HostFiles {
  const settings = join(folder, "settings.json");
  return {
    servers: [settings],
    hooks: settings,
    instructions: { usual: join(instructionFolder, "GEMINI.md") },
    asks: "It starts servers only in folders that you trust, and asks before it uses the tool.",
  };
}
