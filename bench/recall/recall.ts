// Anchor recall and read recall with the model that is shipped. Also checks budgets with the real tokenizer.
// Usage: bun bench/recall/recall.ts FOLDER_OF_CHECKOUTS [--sets a,b] [--repos a,b] [--issues FILE.jsonl]

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { printScores, type Score, scoreTask } from "./scoring.ts";
import { forEachTask, readArguments } from "./tasks.ts";

const { folder, tasks } = readArguments();
const scores: Score[] = [];
await forEachTask(folder, tasks, async (task, workspace) => void scores.push(await scoreTask(task, workspace)));
printScores(scores);

const packets = scores.flatMap((score) => score.packets);
const sizes = packets.map(({ text }) => countTokens(`${text}\n`, { disallowedSpecial: new Set() }));
const overruns = packets.filter(({ budget }, at) => (sizes[at] as number) > budget).length;
const miscounts = packets.filter(({ text }, at) => !text.includes(`used=${sizes[at]}/`)).length;
console.log(`Of ${packets.length} packets, ${overruns} overran their budget and ${miscounts} misstated their size.`);
if (overruns > 0) process.exitCode = 1;
