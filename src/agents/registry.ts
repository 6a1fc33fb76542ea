// Every agent host, and the names that `--agent` takes.

import { UsageError } from "../model/errors.ts";
import { type Host, isPresent, type Machine } from "./host.ts";
import { antigravity } from "./hosts/antigravity.ts";
import { claude } from "./hosts/claude.ts";
import { claudeDesktop } from "./hosts/claude-desktop.ts";
import { codex } from "./hosts/codex.ts";
import { copilot } from "./hosts/copilot.ts";
import { cursor } from "./hosts/cursor.ts";
import { gemini } from "./hosts/gemini.ts";
import { hermes } from "./hosts/hermes.ts";
import { kiro } from "./hosts/kiro.ts";
import { opencode } from "./hosts/opencode.ts";
import { vscode } from "./hosts/vscode.ts";
import { windsurf } from "./hosts/windsurf.ts";
import { zed } from "./hosts/zed.ts";

export const HOSTS: readonly Host[] = [
  claude,
  claudeDesktop,
  codex,
  cursor,
  gemini,
  opencode,
  hermes,
  antigravity,
  kiro,
  vscode,
  copilot,
  windsurf,
  zed,
];

export interface HostChoice {
  readonly hosts: readonly Host[];
  /** The hosts that were asked for by name, and not through `auto` or `all`. */
  readonly named: readonly Host[];
}

/** Each value is a comma-separated list of names. */
export function selectHosts(values: readonly string[] | undefined, machine: Machine): HostChoice {
  const names = (values ?? ["auto"]).flatMap((value) => value.split(",")).map((name) => name.trim().toLowerCase());
  const named = names.filter((name) => name !== "auto" && name !== "all").map(hostNamed);
  const isChosen = (host: Host): boolean =>
    named.includes(host) || names.includes("all") || (names.includes("auto") && isPresent(host, machine));
  return { hosts: HOSTS.filter(isChosen), named };
}

function hostNamed(name: string): Host {
  const host = HOSTS.find(({ id, aliases }) => id === name || aliases?.includes(name));
  if (host) return host;
  throw new UsageError(
    `unknown agent ${JSON.stringify(name)}; expected auto, all, ${HOSTS.map(({ id }) => id).join(", ")}`,
  );
}
