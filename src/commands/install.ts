// `spectra install` and `spectra uninstall`: connect coding agents, and disconnect them.

import { type InstallScope, thisMachine } from "../agents/host.ts";
import { HOSTS, selectHosts } from "../agents/registry.ts";
import { type Look, renderDiff, renderOutcomes } from "../agents/report.ts";
import type { HostOutcome, SetupRequest } from "../agents/setup.ts";
import { Failure, UsageError } from "../model/errors.ts";
import { programWords } from "../project/program.ts";
import { findRoot, whyNotAProject } from "../project/root.ts";
import { readSettings } from "../project/settings.ts";
import { defineCommand, PATH_FLAG } from "./command.ts";
import { print } from "./terminal.ts";

export const AGENT_FLAG = {
  type: "strings",
  description: `auto (the default: those found), all, or any of ${HOSTS.map(({ id }) => id).join(", ")}`,
} as const;

const SHARED = {
  agent: AGENT_FLAG,
  location: {
    type: "choice",
    choices: ["global", "local"],
    description: "Your own settings (the default), or one project's",
  },
  projectPath: {
    ...PATH_FLAG,
    description: "The project, for --location local (default: the repository around the working folder)",
  },
  dryRun: { type: "boolean", default: false, description: "Show the changes as a diff and make none" },
  noColor: { type: "boolean", default: false, description: "Print without colours" },
} as const;

export const install = defineCommand({
  summary: "Connect coding agents to Spectra",
  parameters: {
    ...SHARED,
    yes: { type: "boolean", default: false, description: "Ask nothing" },
    topologyOnly: { type: "boolean", default: false, description: "Add no hooks for the ledger" },
  },
  async run(values): Promise<void> {
    const { agent, yes, dryRun, topologyOnly } = values;
    const look = lookOf(values.noColor);
    const request = requestOf("install", values, !topologyOnly);
    if (dryRun) return showPreview(request, look);
    if (!yes && process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb") {
      // The prompts take their colours from the environment.
      if (!look.hasColor) process.env.NO_COLOR = "1";
      const { runWizard } = await import("./wizard.ts");
      const mayChooseRoot = values.location === undefined ? findRoot(values.projectPath) : undefined;
      const project = mayChooseRoot && !whyNotAProject(mayChooseRoot, readSettings()) ? mayChooseRoot : undefined;
      const confirmed = await runWizard(request, { asksForHosts: agent === undefined, project }, look);
      return confirmed && carryOut(confirmed, look, { isPlanShown: true });
    }
    if (!yes && agent === undefined) {
      throw new UsageError("there is no terminal to ask on; pass --yes for every agent found, or --agent NAME");
    }
    return carryOut(request, look);
  },
});

export const uninstall = defineCommand({
  summary: "Remove what install added to coding agents",
  parameters: {
    ...SHARED,
    yes: { type: "boolean", default: false, description: "Has no effect, as nothing is asked" },
  },
  run: (values): Promise<void> =>
    (values.dryRun ? showPreview : carryOut)(requestOf("uninstall", values, true), lookOf(values.noColor)),
});

interface Choices {
  readonly agent: readonly string[] | undefined;
  readonly location: InstallScope | undefined;
  readonly projectPath: string | undefined;
}

function requestOf(
  action: SetupRequest["action"],
  { agent, location, projectPath }: Choices,
  withHooks: boolean,
): SetupRequest {
  const [machine, settings] = [thisMachine(), readSettings()];
  // A project can hold the entry of an agent that is not on this machine.
  const selection = selectHosts(agent ?? [action === "uninstall" ? "all" : "auto"], machine);
  const folder = location === "local" || projectPath !== undefined ? findRoot(projectPath, settings) : undefined;
  const root = location === "local" ? folder : undefined;
  const objection = root && whyNotAProject(root, settings);
  if (objection) throw new Failure(`${root} is ${objection}; name a project with --path, or use --location global`);
  return { action, ...selection, machine, root, program: programWords(), withHooks, cacheDir: settings.cacheDir };
}

function lookOf(noColor: boolean): Look {
  const hasColor = !noColor && !process.env.NO_COLOR && process.stdout.isTTY && process.env.TERM !== "dumb";
  return { home: thisMachine().home, hasColor };
}

async function showPreview(request: SetupRequest, look: Look): Promise<void> {
  const { outcomes, changes } = await (await import("../agents/setup.ts")).preview(request);
  const parts = [renderOutcomes(worthShowing(outcomes, request), "planned", look), await renderDiff(changes, look)];
  await report(outcomes, [...parts, changes.length > 0 ? "Dry run: nothing was written." : nothingToDo(request)]);
}

async function carryOut(request: SetupRequest, look: Look, { isPlanShown = false } = {}): Promise<void> {
  const outcomes = await (await import("../agents/setup.ts")).applySetup(request);
  const changed = outcomes.filter(({ steps }) => steps.some(({ effect }) => /added|updated|removed/.test(effect)));
  const closing = changed.length > 0 ? `Restart ${changed.map(({ name }) => name).join(", ")}.` : nothingToDo(request);
  const shown = isPlanShown
    ? outcomes
        .filter(({ asks, hasFailed }) => asks.length > 0 || hasFailed)
        .map((outcome) => ({ ...outcome, steps: [] }))
    : worthShowing(outcomes, request);
  await report(outcomes, [renderOutcomes(shown, "done", look), closing]);
}

function worthShowing(outcomes: readonly HostOutcome[], { action }: SetupRequest): readonly HostOutcome[] {
  return action === "install" ? outcomes : outcomes.filter(({ steps, hasFailed }) => steps.length > 0 || hasFailed);
}

function nothingToDo({ action, hosts, root }: SetupRequest): string {
  if (action === "uninstall")
    return `Nothing was removed from ${root ?? "your own settings (for a project's, pass --location local)"}.`;
  if (hosts.length > 0) return "Nothing was changed.";
  return 'No supported agent was found. Name one with --agent, or have any MCP client run "spectra serve --mcp".';
}

async function report(outcomes: readonly HostOutcome[], parts: readonly string[]): Promise<void> {
  await print(parts.filter(Boolean).join("\n\n"));
  const failures = outcomes
    .filter(({ hasFailed }) => hasFailed)
    .map(
      ({ name, problems: [first] }) =>
        `${name}: ${first ? `${first.file} ${first.reason}` : "no settings for one project"}`,
    );
  if (failures.length > 0) throw new Failure(failures.join("; "));
}
