// `spectra sync`: brings the index up to date, as every question also does.

import { renderChanges } from "../render/report.ts";
import { syncIndex } from "../sync/sync.ts";
import { defineCommand, FOLDER_ARGUMENT, PATH_FLAG, withWorkspace } from "./command.ts";
import { print } from "./terminal.ts";

export const sync = defineCommand({
  summary: "Bring the index up to date (every question does this too)",
  parameters: {
    folder: FOLDER_ARGUMENT,
    projectPath: PATH_FLAG,
    quiet: { type: "boolean", default: false, description: "Print nothing but errors" },
  },
  async run(values): Promise<void> {
    const changes = await withWorkspace(values, ({ project, index }, onProgress) =>
      syncIndex(project, index, { onProgress }),
    );
    if (!values.quiet) await print(renderChanges(changes));
  },
});
