// Cursor and its command-line agent. Its personal rules are kept in the application, not in a file.

import { join } from "node:path";
import { type Host, type HostFiles, macApp } from "../host.ts";

export const cursor: Host = {
  id: "cursor",
  name: "Cursor",
  programs: ["cursor", "cursor-agent"],
  hooks: "cursor",
  traces: (machine) => [join(machine.home, ".cursor"), ...macApp(machine, "Cursor")],
  global: ({ home }) => ({ ...site(home), asks: "It asks before it uses the tool." }),
  local: (root) => ({
    ...site(root),
    instructions: { usual: join(root, "AGENTS.md") },
    asks: "It asks you to approve the project's server.",
    asksForHooks: "It runs the hooks only in a trusted workspace.",
  }),
};

function site(parent: string): HostFiles {
  return {
    servers: [join(parent, ".cursor", "mcp.json")],
    // Cursor may start a server in the home folder.
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands it.
    entry: { fields: { type: "stdio" }, extraArgs: ["--path", "${workspaceFolder}"] },
    hooks: join(parent, ".cursor", "hooks.json"),
  };
}
