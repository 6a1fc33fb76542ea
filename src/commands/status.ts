// `spectra status`: how far each agent is set up and, in a project, what the index holds.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { thisMachine } from "../agents/host.ts";
import { HOSTS, selectHosts } from "../agents/registry.ts";
import { renderAgents } from "../agents/report.ts";
import type { Answer } from "../operations/operation.ts";
import { status as indexStatus } from "../operations/status.ts";
import { ask } from "../operations/workspace/workspace.ts";
import { programWords } from "../project/program.ts";
import { hasDataFolder } from "../project/project.ts";
import { findRoot, whyNotAProject } from "../project/root.ts";
import { readSettings } from "../project/settings.ts";
import { defineCommand, JSON_FLAG, PATH_FLAG, withWorkspace } from "./command.ts";
import { AGENT_FLAG } from "./install.ts";
import { print } from "./terminal.ts";

export const statusCommand = defineCommand({
  summary: "Report which agents are connected and, in a project, what the index holds",
  parameters: { agent: AGENT_FLAG, projectPath: PATH_FLAG, json: JSON_FLAG },
  async run({ agent, projectPath, json }): Promise<void> {
    const [machine, settings] = [thisMachine(), readSettings()];
    const { hosts } = selectHosts(agent, machine);
    const root = findRoot(projectPath, settings);
    const mayBeProject = whyNotAProject(root, settings) === undefined;
    // Someone who has just installed Spectra may stand in any folder, and does not mean to index it.
    const isProject =
      mayBeProject && (projectPath !== undefined || existsSync(join(root, ".git")) || hasDataFolder(root, settings));
    // This comes before any output, as a first index may start the program anew.
    const index = isProject && agent === undefined ? await readIndex(root) : undefined;
    const answer = index?.status === "fulfilled" ? index.value : undefined;

    const target = { machine, program: programWords(), root: mayBeProject ? root : undefined };
    const { agentStatuses } = await import("../agents/inspect.ts");
    // A project's own set-up shows even for an agent that is not on this machine.
    const agents = (await agentStatuses(agent === undefined ? HOSTS : hosts, target)).filter(
      (row) =>
        (row.location === "local" && (row.mcp === "current" || row.mcp === "stale")) ||
        hosts.some(({ id }) => id === row.agent),
    );
    const note = !isProject && agent === undefined && "No index is shown, as this is not a project; --path names one.";
    const text = [renderAgents(agents, { home: machine.home, hasColor: false }), answer?.text ?? note];
    await print(
      json ? JSON.stringify({ agents, ...(answer?.json as object | undefined) }) : text.filter(Boolean).join("\n\n"),
    );
    if (index?.status === "rejected") throw index.reason;
  },
});

/** An index that cannot be read must not hide the agents. */
async function readIndex(projectPath: string): Promise<PromiseSettledResult<Answer>> {
  const reading = withWorkspace({ projectPath }, (workspace, onProgress) =>
    ask(workspace, indexStatus, {}, onProgress),
  );
  return (await Promise.allSettled([reading]))[0];
}
