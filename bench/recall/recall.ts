// Anchor recall: the share of gold definitions that one default packet finds. Also checks budgets with the real tokenizer.
// Usage: bun bench/recall/recall.ts FOLDER_OF_CHECKOUTS [--repos a,b] [--issues FILE.jsonl]

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { answerContext } from "../../src/operations/context/answer.ts";
import { anchorsIn, finds, forEachTask, HELD_OUT, mean, readArguments, recallOf, type Task } from "./tasks.ts";

interface Outcome {
  readonly task: Task;
  readonly recall: number;
  readonly firstFive: number;
  readonly joined: boolean;
  readonly tokens: number;
}

const BUDGETS = [128, 600, 2000];
const { folder, tasks } = readArguments();
const outcomes: Outcome[] = [];
let overruns = 0;
let miscounts = 0;

await forEachTask(folder, tasks, async (task, workspace) => {
  for (const tokenBudget of BUDGETS) {
    const { text } = await answerContext(workspace, { query: task.query, tokenBudget, intent: "auto" });
    const tokens = countTokens(`${text}\n`, { disallowedSpecial: new Set() });
    overruns += Number(tokens > tokenBudget);
    miscounts += Number(!text.includes(`used=${tokens}/`));
    if (tokenBudget !== 600) continue;
    const anchors = [...anchorsIn(text).values()];
    const firstFive = recallOf(anchors.slice(0, 5), task);
    outcomes.push({ task, recall: recallOf(anchors, task), firstFive, joined: joinsGold(text, task), tokens });
  }
});

for (const [title, set] of Map.groupBy(outcomes, ({ task }) => setOf(task))) {
  const groups = [
    [title, set] as const,
    ...(title !== "issues" ? Map.groupBy(set, ({ task }) => task.kind) : []),
    ...Map.groupBy(set, ({ task }) => task.repo),
  ];
  console.table(Object.fromEntries(groups.map(([name, group]) => [name, summarise(group)])));
  const flows = set.filter(({ task }) => task.kind === "flow");
  const joined = flows.filter((outcome) => outcome.joined).length;
  if (flows.length > 0) console.log(`${joined} of ${flows.length} flows show a chain through two gold definitions`);
}
console.log(
  `Of ${tasks.length * BUDGETS.length} packets, ${overruns} overran their budget and ${miscounts} misstated their size`,
);
if (overruns > 0) process.exitCode = 1;

function setOf({ commit, repo }: Task): string {
  return commit ? "issues" : HELD_OUT.split(",").includes(repo) ? "held out" : "questions";
}

function summarise(group: readonly Outcome[]): object {
  return {
    tasks: group.length,
    recall: mean(group.map(({ recall }) => recall)).toFixed(3),
    "first 5": mean(group.map(({ firstFive }) => firstFive)).toFixed(3),
    tokens: Math.round(mean(group.map(({ tokens }) => tokens))),
  };
}

/** Whether one `flow` line passes through the anchors of two gold definitions. */
function joinsGold(text: string, { gold }: Task): boolean {
  const anchors = anchorsIn(text);
  return (text.match(/^flow .*/gm) ?? []).some((line) => {
    const steps = line.split(" ").flatMap((word) => anchors.get(word) ?? []);
    return gold.filter((definition) => steps.some((step) => finds(step, definition))).length >= 2;
  });
}
