// Claude Code.

import { join } from "node:path";
import { type Host, override } from "../host.ts";

const entry = { fields: { type: "stdio" } };

export const claude: Host = {
  id: "claude",
  aliases: ["claude-code"],
  name: "Claude Code",
  programs: ["claude"],
  hooks: "claude",
  traces(machine) {
    const folder = override(machine, "CLAUDE_CONFIG_DIR");
    return folder ? [folder] : [join(machine.home, ".claude"), join(machine.home, ".claude.json")];
  },
  global(machine) {
    const moved = override(machine, "CLAUDE_CONFIG_DIR");
    const folder = moved ?? join(machine.home, ".claude");
    const [server, hooks] = [join(moved ?? machine.home, ".claude.json"), join(folder, "settings.json")];
    return {
      servers: [server],
      entry,
      hooks,
      plainJson: [server, hooks],
      instructions: { usual: join(folder, "CLAUDE.md") },
      asks: "It asks before it first uses the tool.",
    };
  },
  local(root) {
    // Hooks name a path on this machine, so they stay out of the settings that a team shares.
    const [server, hooks] = [join(root, ".mcp.json"), join(root, ".claude", "settings.local.json")];
    const usual = join(root, "CLAUDE.md");
    return {
      servers: [server],
      entry,
      hooks,
      plainJson: [server, hooks],
      instructions: { usual, firstOf: [usual, join(root, ".claude", "CLAUDE.md"), join(root, "AGENTS.md")] },
      asks: "It asks you to approve the project's server, and again before it first uses the tool.",
    };
  },
};
