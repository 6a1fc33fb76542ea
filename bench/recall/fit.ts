// Fits the ranker, writes it, and measures every question with a model that has not seen its repository.
// Usage: bun bench/recall/fit.ts FOLDER_OF_CHECKOUTS FOLDER_OF_MINED_TASKS [--issues FILE.jsonl]

import { join } from "node:path";
import { parseArgs } from "node:util";
import { FITTED, type RankingModel } from "../../src/select/rank/model.ts";
import { type DoubtCase, doubtCasesOf, fitDoubt } from "./learning/doubt.ts";
import { type Example, examplesOf } from "./learning/examples.ts";
import { fitFirst, fitRest } from "./learning/model.ts";
import { printScores, type Score, scoreTask } from "./scoring.ts";
import { chosenTasks, forEachTask, minedTasks, type Task } from "./tasks.ts";

const FOLDS = 4;
const SETS = "questions,applications,more-applications,mined-applications";

const { values, positionals } = parseArgs({ options: { issues: { type: "string" } }, allowPositionals: true });
const [folder = "", minedFolder] = positionals;
if (minedFolder === undefined)
  throw new Error("usage: FOLDER_OF_CHECKOUTS FOLDER_OF_MINED_TASKS [--issues FILE.jsonl]");
const mined = minedTasks(minedFolder);
const questions = chosenTasks({ sets: SETS, issues: values.issues });

// The first order shapes the other signals in every fold, so it is fitted on the mined projects alone.
const onMined = [...mined.filter(({ terms }) => terms), ...questions.filter(({ set }) => set === "mined-applications")];
const base = { ...FITTED, first: fitFirst(await examplesFrom(onMined, FITTED)) };
const examples = await examplesFrom([...mined, ...questions], base);
console.log(`${examples.length} examples from ${mined.length} mined tasks and ${questions.length} questions`);

const repos = [...new Set(questions.map(({ repo }) => repo))];
const foldOf = (repo: string): number => repos.indexOf(repo) % FOLDS;
const models = Array.from({ length: FOLDS }, (_, fold) =>
  fitRest(
    examples.filter(({ repo }) => foldOf(repo) !== fold),
    base,
  ),
);
const modelFor = ({ repo }: Task): RankingModel => models[foldOf(repo)] as RankingModel;

const asked = questions.filter(({ commit }) => commit === undefined);
const misplaced = asked.flatMap((task, at) => {
  const { repo, set } = asked[(at + 100) % asked.length] as Task;
  return at % 6 === 0 && repo !== task.repo
    ? { ...task, repo, set, gold: task.gold.map((gold) => ({ ...gold, path: "" })) }
    : [];
});
const doubt = fitDoubt(await casesFrom(asked), await casesFrom(misplaced));
await Bun.write(
  join(import.meta.dir, "../../src/select/rank/fitted.json"),
  `${JSON.stringify({ ...fitRest(examples, base), doubt })}\n`,
);

const scores: Score[] = [];
const whole = models.map((model) => ({ ...model, doubt }));
await forEachTask(
  folder,
  questions,
  async (task, workspace) => void scores.push(await scoreTask(task, workspace, whole[foldOf(task.repo)])),
);
console.log("With each repository left out of the fit:");
printScores(scores);

async function examplesFrom(tasks: readonly Task[], model: RankingModel): Promise<Example[]> {
  const made: Example[] = [];
  // The trees learn from the order that the sum gives.
  const withoutTrees = { ...model, trees: [] };
  await forEachTask(folder, tasks, (task, workspace) => void made.push(...examplesOf(task, workspace, withoutTrees)));
  return made;
}

async function casesFrom(tasks: readonly Task[]): Promise<DoubtCase[]> {
  const cases: DoubtCase[] = [];
  await forEachTask(
    folder,
    tasks,
    (task, workspace) => void cases.push(...doubtCasesOf(task, workspace, modelFor(task))),
  );
  return cases;
}
