// Hermes Agent. Its one personal instruction file holds its persona, which Spectra leaves alone.

import { join } from "node:path";
import { localAppData } from "../../project/settings.ts";
import { type Host, type Machine, override } from "../host.ts";

export const hermes: Host = {
  id: "hermes",
  aliases: ["hermes-agent"],
  name: "Hermes Agent",
  // A JavaScript engine has the same name.
  programs: ["hermes-agent"],
  traces: (machine) => [home(machine)],
  global: (machine) => ({ servers: [join(home(machine), "config.yaml")], entry: { table: "mcp_servers" } }),
};

function home(machine: Machine): string {
  const usual = machine.platform === "win32" ? join(localAppData(machine), "hermes") : join(machine.home, ".hermes");
  return override(machine, "HERMES_HOME") ?? usual;
}
