// `spectra init`: indexes a project now, and reports what the index holds.

import { renderIndexReport } from "../render/report.ts";
import { summariseIndex } from "../store/summary.ts";
import { readSynced } from "../sync/sync.ts";
import { defineCommand, FOLDER_ARGUMENT, JSON_FLAG, PATH_FLAG, withWorkspace } from "./command.ts";
import { print } from "./terminal.ts";

export const init = defineCommand({
  summary: "Index a project now and report what the index holds",
  parameters: {
    folder: FOLDER_ARGUMENT,
    projectPath: PATH_FLAG,
    rebuild: { type: "boolean", default: false, description: "Discard the index and build it again" },
    force: { type: "boolean", default: false, description: "Accept a home folder or the root of the file system" },
    json: JSON_FLAG,
    noColor: { type: "boolean", default: false, description: "Has no effect, as the report is plain text" },
  },
  async run(values): Promise<void> {
    const started = performance.now();
    const report = await withWorkspace(values, ({ project, index }, onProgress) =>
      readSynced(project, index, { rebuild: values.rebuild, onProgress }, async ({ skips, ...sync }) => {
        const summary = summariseIndex(index);
        return { ...project, ...summary, sync, skipped: skips, elapsedMs: Math.round(performance.now() - started) };
      }),
    );
    await print(values.json ? JSON.stringify(report) : renderIndexReport(report));
  },
});
