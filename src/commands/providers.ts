// `spectra providers`, which lists them with their state, and `spectra adapter`, which is one.

import { defineCommand, JSON_FLAG, PATH_FLAG, withWorkspace } from "./command.ts";
import { print } from "./terminal.ts";

export const providers = defineCommand({
  summary: "List the languages, the reference providers and their state",
  parameters: { projectPath: PATH_FLAG, json: JSON_FLAG },
  async run(values): Promise<void> {
    const { surveyProviders } = await import("../providers/states.ts");
    const { renderProviders } = await import("../providers/report.ts");
    const { readSynced } = await import("../sync/sync.ts");
    const overview = await withWorkspace(values, ({ project, index }, onProgress) =>
      readSynced(project, index, { onProgress }, () => surveyProviders(project.root, index)),
    );
    await print(values.json ? JSON.stringify(overview) : renderProviders(overview));
  },
});

export const adapter = defineCommand({
  summary: "Act as a reference provider: a request on stdin, edges on stdout",
  parameters: {
    name: { type: "choice", choices: ["typescript", "pyright", "scip"], required: true, description: "The adapter" },
  },
  async run({ name }): Promise<void> {
    const { ADAPTERS } = await import("../providers/adapters/registry.ts");
    const { parseRequest } = await import("../providers/protocol.ts");
    const { renderJsonLines } = await import("../render/export.ts");
    const edges = await ADAPTERS[name](parseRequest(await Bun.stdin.text()));
    for (const lines of renderJsonLines(edges)) await print(lines);
  },
});
