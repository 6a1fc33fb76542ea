// `spectra autosync`: has Git's hooks sync the index, for trees where watching does not work.

import { hookStatus, installHooks, removeHooks } from "../project/hooks.ts";
import { programWords } from "../project/program.ts";
import { readSettings } from "../project/settings.ts";
import { renderHooks } from "../render/checks.ts";
import { defineCommand, FOLDER_ARGUMENT, JSON_FLAG, PATH_FLAG, rootOf } from "./command.ts";
import { print } from "./terminal.ts";

const ACTIONS = { install: installHooks, status: hookStatus, remove: removeHooks } as const;

export const autosync = defineCommand({
  summary: "Have Git's hooks sync the index after a commit, merge or checkout",
  parameters: {
    action: { type: "choice", choices: ["install", "status", "remove"], required: true, description: "What to do" },
    folder: FOLDER_ARGUMENT,
    projectPath: PATH_FLAG,
    json: JSON_FLAG,
  },
  async run(values): Promise<void> {
    const target = { root: rootOf(values), program: programWords(), dataDir: readSettings().dataDir };
    const report = await ACTIONS[values.action](target);
    await print(values.json ? JSON.stringify(report) : renderHooks(report));
  },
});
