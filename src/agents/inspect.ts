// Reads how far a host is set up.

import { PendingEdits } from "./files.ts";
import { type Capability, capabilityOf, type Host, type HostFiles, type InstallScope } from "./host.ts";
import type { PartState } from "./parts/part.ts";
import {
  attempt,
  hostFilesOf,
  isInstalled,
  type PartName,
  type Problem,
  type SetupTarget,
  slotsOf,
  stateOf,
} from "./slots.ts";

export type InstallState = PartState | "unreadable" | "not available";

export interface AgentStatus {
  readonly agent: string;
  readonly name: string;
  readonly location: InstallScope;
  readonly capability: Capability;
  readonly mcp: InstallState;
  readonly hooks: InstallState;
  readonly instructions: InstallState;
  readonly files: readonly string[];
  readonly problems: readonly Problem[];
}

/** A project's row stands only where the project has a set-up of its own, and then replaces an empty global one. */
export async function agentStatuses(hosts: readonly Host[], target: SetupTarget): Promise<AgentStatus[]> {
  const rows = await Promise.all(
    hosts.map(async (host) => {
      const global = await inspect(host, { ...target, root: undefined });
      const local = target.root === undefined ? undefined : await inspect(host, target);
      return local && !isNotInstalled(local)
        ? [global && !isNotInstalled(global) ? global : undefined, local]
        : [global];
    }),
  );
  return rows.flat().filter((row) => row !== undefined);
}

export function isNotInstalled({ mcp, hooks }: AgentStatus): boolean {
  return mcp === "missing" && (hooks === "missing" || hooks === "not available");
}

/** The files that hold something of Spectra's, and that the host will not read. */
export function ignoredFiles(site: HostFiles, files: readonly string[], draft: PendingEdits): Problem[] {
  const isPlain = (file: string): boolean => attempt(file, () => JSON.parse(draft.read(file) ?? "") && true) === true;
  return (site.plainJson ?? [])
    .filter((file) => files.includes(file) && !isPlain(file))
    .map((file) => ({ file, reason: "has comments or trailing commas, and the agent ignores it until they are gone" }));
}

async function inspect(host: Host, target: SetupTarget): Promise<AgentStatus | undefined> {
  const site = hostFilesOf(host, target);
  if (site === undefined) return undefined;
  const draft = new PendingEdits(target.root);
  const slots = (await slotsOf(host, site, target, draft)).filter(({ isChosen }) => isChosen);
  const found = slots.map((slot) => ({ ...slot, state: stateOf(slot, draft) }));
  const summary = (part: PartName): InstallState => {
    const states = found.filter(({ name }) => name === part).map(({ state }) => state);
    const worst = states.find((state) => state !== "current") ?? states[0] ?? "not available";
    return typeof worst === "string" ? worst : "unreadable";
  };
  const installed = found.filter(({ state }) => isInstalled(state)).map(({ file }) => file);
  const unreadable = new Map(found.flatMap(({ file, state }) => (typeof state === "string" ? [] : [[file, state]])));
  return {
    agent: host.id,
    name: host.name,
    location: target.root === undefined ? "global" : "local",
    capability: capabilityOf(host),
    mcp: summary("server"),
    hooks: summary("hooks"),
    instructions: summary("instructions"),
    files: [...new Set(slots.map(({ file }) => file))],
    problems: [...unreadable.values(), ...ignoredFiles(site, installed, draft)],
  };
}
