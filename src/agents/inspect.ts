// Reads how far a host is set up.

import { Draft } from "./files.ts";
import { type Capability, capabilityOf, type Host, type Location, type Site } from "./host.ts";
import type { PartState } from "./parts/part.ts";
import { attempt, isInstalled, type PartName, type Problem, siteOf, slotsOf, stateOf, type Target } from "./slots.ts";

export type State = PartState | "unreadable" | "not available";

export interface AgentStatus {
  readonly agent: string;
  readonly name: string;
  readonly location: Location;
  readonly capability: Capability;
  readonly mcp: State;
  readonly hooks: State;
  readonly instructions: State;
  readonly files: readonly string[];
  readonly problems: readonly Problem[];
}

/** A project's row stands only where the project has a set-up of its own, and then replaces an empty global one. */
export async function agentStatuses(hosts: readonly Host[], target: Target): Promise<AgentStatus[]> {
  const rows = await Promise.all(
    hosts.map(async (host) => {
      const global = await inspect(host, { ...target, root: undefined });
      const local = target.root === undefined ? undefined : await inspect(host, target);
      return local && !isEmpty(local) ? [global && !isEmpty(global) ? global : undefined, local] : [global];
    }),
  );
  return rows.flat().filter((row) => row !== undefined);
}

export function isEmpty({ mcp, hooks }: AgentStatus): boolean {
  return mcp === "missing" && (hooks === "missing" || hooks === "not available");
}

/** The files that hold something of Spectra's, and that the host will not read. */
export function ignoredFiles(site: Site, files: readonly string[], draft: Draft): Problem[] {
  const isPlain = (file: string): boolean => attempt(file, () => JSON.parse(draft.read(file) ?? "") && true) === true;
  return (site.plainJson ?? [])
    .filter((file) => files.includes(file) && !isPlain(file))
    .map((file) => ({ file, reason: "has comments or trailing commas, and the agent ignores it until they are gone" }));
}

async function inspect(host: Host, target: Target): Promise<AgentStatus | undefined> {
  const site = siteOf(host, target);
  if (site === undefined) return undefined;
  const draft = new Draft(target.root);
  const slots = (await slotsOf(host, site, target, draft)).filter(({ isChosen }) => isChosen);
  const found = slots.map((slot) => ({ ...slot, state: stateOf(slot, draft) }));
  const summary = (part: PartName): State => {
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
