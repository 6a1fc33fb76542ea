// OpenCode, which merges several configuration files, and reads Claude Code's instructions when it has none.

import { join } from "node:path";
import { existingOr, type Host, xdgConfig } from "../host.ts";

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
