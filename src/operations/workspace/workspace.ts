// Opens a project with its index, and answers questions from an index that has just been brought up to date.

import { type OpenOptions, openProject } from "../../project/project.ts";
import { openIndex } from "../../store/database.ts";
import { readSynced } from "../../sync/sync.ts";
import type { Answer, Operation, Workspace } from "../operation.ts";
import type { Parameters, Values } from "../parameters.ts";

export type Progress = (done: number, total: number) => void;

/** The caller closes the index. */
export async function openWorkspace(root: string, options?: OpenOptions): Promise<Workspace> {
  const project = await openProject(root, options);
  return { project, index: openIndex(project.dataDir) };
}

/** Runs a task beside whatever else has the project open. */
export async function runTask(
  root: string,
  task: Operation,
  values: Values<Parameters>,
  onProgress: Progress,
): Promise<Answer> {
  const workspace = await openWorkspace(root);
  try {
    return await ask(workspace, task, values, onProgress);
  } finally {
    workspace.index.close();
  }
}

/** For a process that asks once. */
export async function ask(
  workspace: Workspace,
  operation: Operation,
  values: Values<Parameters>,
  onProgress: Progress,
): Promise<Answer> {
  if (operation.isTask) return operation.run(values, { ...workspace, onProgress });
  if (operation.draws?.(values)) (await import("../../sync/workers/engine.ts")).restartForIndexing();
  const { project, index } = workspace;
  return readSynced(project, index, { onProgress }, ({ skips }) => {
    Bun.unsafe.setJITPolicy(JIT_RELUCTANCE);
    return operation.run(values, { ...workspace, skips });
  });
}

/** A command ends before most of its code would repay being compiled, so only code this much hotter than usual is. */
const JIT_RELUCTANCE = 16;
