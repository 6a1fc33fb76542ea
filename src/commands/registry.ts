// Every command by its name, in the order of `--help`. Only the one that runs is loaded.

import { OPERATIONS } from "../operations/registry.ts";
import type { Command } from "./command.ts";

type Entry = [name: string, load: () => Promise<Command>];

export const COMMANDS: ReadonlyMap<string, () => Promise<Command>> = new Map([
  ...Object.entries(OPERATIONS).map(
    ([name, load]): Entry => [name, async () => (await import("./question.ts")).commandFor(await load())],
  ),
  // Keeps the operation's place, and adds the agents to its answer.
  ["status", async () => (await import("./status.ts")).statusCommand],
  ["install", async () => (await import("./install.ts")).install],
  ["uninstall", async () => (await import("./install.ts")).uninstall],
  ["init", async () => (await import("./init.ts")).init],
  ["sync", async () => (await import("./sync.ts")).sync],
  ["autosync", async () => (await import("./autosync.ts")).autosync],
  ["doctor", async () => (await import("./doctor.ts")).doctor],
  ["export", async () => (await import("./export.ts")).exportGraph],
  ["providers", async () => (await import("./providers.ts")).providers],
  ["adapter", async () => (await import("./providers.ts")).adapter],
  ["ledger", async () => (await import("./ledger.ts")).ledger],
  ["stats", async () => (await import("./ledger.ts")).stats],
  ["hook", async () => (await import("./hook.ts")).hook],
  ["lifecycle", async () => (await import("./lifecycle.ts")).lifecycle],
  ["serve", async () => (await import("./serve.ts")).serve],
  ["upgrade", async () => (await import("./upgrade.ts")).upgrade],
  ["completions", async () => (await import("./completions.ts")).completions],
] satisfies Entry[]);
