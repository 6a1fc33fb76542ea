// OpenCode, which merges several configuration files, and reads Claude Code's instructions when it has none.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { xdgConfig } from "../../project/settings.ts";
import type { Host } from "../host.ts";

const entry = { table: "mcp", fields: { type: "local", enabled: true }, commandIsList: true };

export const opencode: Host = {
  id: "opencode",
  name: "OpenCode",
  programs: ["opencode"],
  traces: (machine) => [join(xdgConfig(machine), "opencode"), join(machine.home, ".opencode")],
  global(machine) {
    const folder = join(xdgConfig(machine), "opencode");
    const files = ["opencode.jsonc", "opencode.json", "config.json"].map((name) => join(folder, name));
    const usual = join(folder, "AGENTS.md");
    return {
      servers: existingOr(join(folder, "opencode.json"), files),
      entry,
      instructions: { usual, firstOf: [usual, join(machine.home, ".claude", "CLAUDE.md")] },
    };
  },
  local(root) {
    const files = [".opencode/opencode.jsonc", ".opencode/opencode.json", "opencode.jsonc", "opencode.json"];
    const usual = join(root, "AGENTS.md");
    return {
      servers: existingOr(
        join(root, "opencode.json"),
        files.map((name) => join(root, name)),
      ),
      entry,
      instructions: { usual, firstOf: [usual, join(root, "CLAUDE.md")] },
    };
  },
};

/** The files that exist, in the given order, and then the one to create. */
function existingOr(usual: string, files: readonly string[]): string[] {
  return [...new Set([...files.filter(existsSync), usual])];
}
