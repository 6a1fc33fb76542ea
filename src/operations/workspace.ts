// Opens a project with its index, and answers questions from an index that has just been brought up to date.

import { type OpenOptions, openProject } from "../project/project.ts";
import { openIndex } from "../store/database.ts";
import { syncIndex } from "../sync/sync.ts";
import type { Answer, Operation, Workspace } from "./operation.ts";
import type { Parameters, Values } from "./parameters.ts";

export type Progress = (done: number, total: number) => void;

/** The caller closes the index. */
export async function openWorkspace(root: string, options?: OpenOptions): Promise<Workspace> {
  const project = await openProject(root, options);
  return { project, index: openIndex(project.dataDir) };
}

/** Calls on one workspace must not overlap. */
export async function ask(
  workspace: Workspace,
  operation: Operation,
  values: Values<Parameters>,
  onProgress: Progress,
): Promise<Answer> {
  await syncIndex(workspace.project, workspace.index, { onProgress });
  return operation.run(values, workspace);
}
