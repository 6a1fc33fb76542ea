// `spectra export`: prints the whole graph as JSON Lines.

import { Failure } from "../model/errors.ts";
import { renderJsonLines } from "../render/export.ts";
import { dumpGraph } from "../store/dump.ts";
import { readSynced } from "../sync/sync.ts";
import { defineCommand, PATH_FLAG, withWorkspace } from "./command.ts";
import { print } from "./terminal.ts";

export const exportGraph = defineCommand({
  summary: "Print every symbol and edge as JSON Lines",
  parameters: { projectPath: PATH_FLAG },
  run: (values): Promise<void> =>
    withWorkspace(values, async ({ project, index }, onProgress) => {
      let hasPrinted = false;
      await readSynced(project, index, { onProgress }, async () => {
        // What is printed cannot be taken back.
        if (hasPrinted) throw new Failure("the index was damaged and has been rebuilt; export again");
        for (const lines of renderJsonLines(dumpGraph(index))) {
          await print(lines);
          hasPrinted = true;
        }
      });
    }),
});
