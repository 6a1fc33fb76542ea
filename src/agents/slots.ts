// Pairs each part with the file that it belongs in, for one host at one location.

import { extname } from "node:path";
import { Failure } from "../model/errors.ts";
import type { PendingEdits } from "./files.ts";
import type { Format } from "./formats/format.ts";
import type { Host, HostFiles, Machine } from "./host.ts";
import { hooksPart } from "./parts/hooks.ts";
import { instructionsPart } from "./parts/instructions.ts";
import type { ConfigPart, PartState } from "./parts/part.ts";
import { serverPart } from "./parts/server.ts";

export type PartName = "server" | "hooks" | "instructions";

export interface SetupTarget {
  readonly machine: Machine;
  /** The words that start this program. */
  readonly program: readonly string[];
  /** The project, for a local set-up. */
  readonly root: string | undefined;
}

export interface Slot {
  readonly name: PartName;
  readonly file: string;
  readonly part: ConfigPart;
  /** False for a file that may hold the part, but is not where it would be put now. */
  readonly isChosen: boolean;
}

export interface Problem {
  readonly file: string;
  /** Worded to follow the file's name. */
  readonly reason: string;
}

export function hostFilesOf(host: Host, { machine, root }: SetupTarget): HostFiles | undefined {
  return root === undefined ? host.global(machine) : host.local?.(root);
}

/** The server's slots come first. */
export async function slotsOf(host: Host, site: HostFiles, target: SetupTarget, draft: PendingEdits): Promise<Slot[]> {
  const launch = { program: target.program, platform: target.machine.platform };
  const server = serverPart(await formatOf(site.servers[0] ?? ""), site.entry ?? {}, launch);
  const holding = site.servers.filter((file) => stateOf({ file, part: server }, draft) !== "missing");
  const slots: Slot[] = (holding.length > 0 ? holding : site.servers.slice(0, 1)).map((file) => ({
    name: "server",
    file,
    part: server,
    isChosen: true,
  }));
  if (host.hooks && site.hooks) {
    slots.push({ name: "hooks", file: site.hooks, part: hooksPart(host.hooks, launch), isChosen: true });
  }
  if (site.instructions) {
    const { usual, firstOf = [usual] } = site.instructions;
    const part = instructionsPart(launch);
    // A new file of the usual name would hide the user's own instructions from a host that reads just one.
    const isInUse = (file: string): boolean => {
      const text = attempt(file, () => draft.read(file));
      if (typeof text !== "string") return text !== undefined && file === usual;
      return file === usual || attempt(file, () => part.remove(text).trim()) !== "";
    };
    const chosen = firstOf.find(isInUse) ?? usual;
    slots.push(...firstOf.map((file): Slot => ({ name: "instructions", file, part, isChosen: file === chosen })));
  }
  return slots;
}

export function stateOf({ file, part }: Pick<Slot, "file" | "part">, draft: PendingEdits): PartState | Problem {
  return attempt(file, () => part.state(draft.read(file) ?? ""));
}

export function isInstalled(state: PartState | Problem): boolean {
  return state === "current" || state === "stale" || state === "disabled";
}

/** Whatever goes wrong with one file is that file's problem, and stops no other. */
export function attempt<Result>(file: string, work: () => Result): Result | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return { file, reason: error.message };
    return { file, reason: `cannot be used (${error instanceof Error ? error.message : error})` };
  }
}

async function formatOf(file: string): Promise<Format> {
  if (extname(file) === ".toml") return (await import("./formats/toml.ts")).tomlFormat;
  if (extname(file) === ".yaml") return (await import("./formats/yaml.ts")).yamlFormat;
  return (await import("./formats/json.ts")).jsonFormat;
}
