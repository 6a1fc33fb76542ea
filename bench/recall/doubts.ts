// How often a packet warns of a weak match: for a repository's own questions, and for those about other repositories.
// Usage: bun bench/recall/doubts.ts FOLDER_OF_CHECKOUTS [--repos a,b]

import { withSources } from "../../src/operations/workspace/sources.ts";
import { doubtsAbout } from "../../src/select/rank/doubts.ts";
import { rank } from "../../src/select/rank/rank.ts";
import { forEachTask, readArguments } from "./tasks.ts";

const { folder, tasks } = readArguments();
const repos = [...new Set(tasks.map(({ repo }) => repo))];
// Each question is also put to the next repository in the list.
const misplaced = tasks.map((task) => ({ ...task, repo: repos[(repos.indexOf(task.repo) + 1) % repos.length] ?? "" }));

for (const [title, asked] of Object.entries({ "Own repository": tasks, "Another repository": misplaced })) {
  let warned = 0;
  await forEachTask(folder, asked, ({ query }, workspace) => {
    warned += withSources(workspace, (sources) => doubtsAbout(sources.reader, rank(sources, query)).length);
  });
  console.log(`${title}: ${warned} of ${asked.length} warned`);
}
