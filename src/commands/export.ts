// `spectra export`: prints the whole graph as JSON Lines.

import { renderJsonLines } from "../render/export.ts";
import { dumpGraph } from "../store/dump.ts";
import { syncIndex } from "../sync/sync.ts";
import { defineCommand, PATH_FLAG, withWorkspace } from "./command.ts";
import { print } from "./terminal.ts";

export const exportGraph = defineCommand({
  summary: "Print every symbol and edge as JSON Lines",
  parameters: { projectPath: PATH_FLAG },
  run: (values): Promise<void> =>
    withWorkspace(values, async ({ project, index }, onProgress) => {
      await syncIndex(project, index, { onProgress });
      for (const lines of renderJsonLines(dumpGraph(index))) await print(lines);
    }),
});
