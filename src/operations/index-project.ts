// `index`: syncs or rebuilds a project's index, then runs the user's providers on it.

import { defineOperation } from "./operation.ts";

export const index = defineOperation({
  name: "index",
  summary: "Sync or rebuild the index, and run your reference providers",
  description: "Runs the user's compiler-grade reference providers, which may take minutes. Other tools never need it.",
  parameters: {
    rebuild: { type: "boolean", default: false, description: "Discard the index and build it again" },
  },
  isTask: true,
  async run({ rebuild }, { project, index, onProgress }) {
    const { syncIndex } = await import("../sync/sync.ts");
    const { runProviders } = await import("../providers/run.ts");
    const { summariseIndex } = await import("../store/summary.ts");
    const { renderIndexRun } = await import("../providers/report.ts");
    const { added, changed, removed } = await syncIndex(project, index, { rebuild, onProgress });
    const providers = await runProviders(project, index);
    const { files, symbols, edges } = summariseIndex(index);
    const report = { files, symbols, edges, sync: { added, changed, removed }, providers };
    return { text: renderIndexRun(report), json: report, isFailure: providers.some((each) => "error" in each) };
  },
});
