// Fits the ranker's weights, and measures the recall of each repository's packets with weights fitted on the others.
// Usage: bun bench/recall/fit.ts FOLDER_OF_CHECKOUTS [--repos a,b] [--issues FILE.jsonl]

import { answerContext } from "../../src/operations/context/answer.ts";
import { type Example, exampleOf, fit } from "./model.ts";
import { anchorsIn, DEVELOPMENT, forEachTask, mean, readArguments, recallOf, type Task } from "./tasks.ts";

const { folder, tasks } = readArguments(DEVELOPMENT);
const examples: Example[] = [];
await forEachTask(folder, tasks, (task, workspace) => void examples.push(exampleOf(task, workspace)));

const outcomes: { task: Task; recall: number; firstFive: number }[] = [];
for (const [repo, unseen] of Map.groupBy(tasks, (task) => task.repo)) {
  const weights = fit(examples.filter(({ task }) => task.repo !== repo));
  await forEachTask(folder, unseen, async (task, workspace) => {
    const { text } = await answerContext(workspace, { query: task.query, tokenBudget: 600, intent: "auto", weights });
    const anchors = [...anchorsIn(text).values()];
    outcomes.push({ task, recall: recallOf(anchors, task), firstFive: recallOf(anchors.slice(0, 5), task) });
  });
}

const groups = [
  ["questions", outcomes.filter(({ task }) => !task.commit)] as const,
  ...Map.groupBy(outcomes, ({ task }) => task.kind),
];
console.log("With each repository left out of the fit in turn:");
console.table(
  groups.map(([kind, group]) => ({
    kind,
    recall: mean(group.map(({ recall }) => recall)).toFixed(3),
    "first 5": mean(group.map(({ firstFive }) => firstFive)).toFixed(3),
  })),
);
console.log("Weights fitted on everything, for src/select/weights.ts:", fit(examples));
