// Writes what each word of prose is worth, from the mined tasks and the questions on further applications.
// Usage: bun bench/recall/fit-words.ts FOLDER_OF_CHECKOUTS FOLDER_OF_MINED_TASKS

import { join } from "node:path";
import { fitWords, type Sighting, sightingsOf } from "./learning/words.ts";
import { chosenTasks, forEachTask, minedTasks } from "./tasks.ts";

const [folder, mined] = process.argv.slice(2);
if (folder === undefined || mined === undefined) throw new Error("usage: FOLDER_OF_CHECKOUTS FOLDER_OF_MINED_TASKS");
const sightings: Sighting[] = [];
const tasks = [...minedTasks(mined), ...chosenTasks({ sets: "more-applications,mined-applications" })];
await forEachTask(folder, tasks, (task, workspace) => {
  // Questions are few, and have framing words of their own, such as "reach the database".
  const times = task.set === "mined" ? 1 : 5;
  for (const sighting of sightingsOf(task, workspace)) sightings.push(...Array<Sighting>(times).fill(sighting));
});
const weights = fitWords(sightings);
await Bun.write(join(import.meta.dir, "../../src/select/query/word-weights.json"), `${JSON.stringify(weights)}\n`);
console.log(`${Object.keys(weights).length} words from ${sightings.length} sightings`);
