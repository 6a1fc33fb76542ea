// Asks `spectra path` for each two consecutive gold definitions of every flow, and lists the steps that it cannot join:
// `bun bench/graph/joined-steps.ts CHECKOUTS QUESTIONS [--repos a,b] [--binary FILE]`.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkout, checkoutOf, type Pin } from "../checkouts.ts";
import questionProjects from "../recall/question-projects.json";
import { readTasks, type Task } from "../recall/tasks.ts";

type Definition = Task["gold"][number];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: "string" },
    binary: { type: "string", default: join(import.meta.dir, "../../dist/spectra") },
  },
});
const [folder, questions] = positionals;
if (!folder || !questions)
  throw new Error("usage: FOLDER_OF_CHECKOUTS FOLDER_OF_QUESTIONS [--repos a,b] [--binary FILE]");

const flows = readdirSync(questions)
  .filter(
    (name) => name.endsWith(".jsonl") && (values.repos?.split(",").includes(name.replace(/\.jsonl$/, "")) ?? true),
  )
  .sort()
  .flatMap((name) => readTasks(join(questions, name)))
  .filter(({ kind }) => kind === "flow");

const rows: Record<string, { joined: number; steps: number }> = {};
const all = { joined: 0, steps: 0 };
for (const [repo, tasks] of Map.groupBy(flows, (task) => task.repo)) {
  const pin = (questionProjects as Record<string, Pin>)[repo];
  const root = pin ? checkoutOf(folder, repo, pin) : checkout(folder, repo);
  const outcomes = tasks.flatMap(({ id, gold }) =>
    gold.slice(1).map((to, at) => {
      const from = gold[at] as Definition;
      const failure = failureOf(root, from, to);
      if (failure) console.log(`${id} ${failure}: ${from.symbol} ${anchorOf(from)} -> ${to.symbol} ${anchorOf(to)}`);
      return failure === undefined;
    }),
  );
  const row = { joined: outcomes.filter(Boolean).length, steps: outcomes.length };
  rows[repo] = row;
  all.joined += row.joined;
  all.steps += row.steps;
}
console.table({ ...rows, all });

/** Nothing when there is a path. */
function failureOf(root: string, from: Definition, to: Definition): string | undefined {
  const args = ["path", anchorOf(from), anchorOf(to), "--path", root, "--json"];
  const { status, stdout, stderr } = spawnSync(values.binary, args, { encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) return `failed (${stderr.trim()})`;
  const { outcome, paths, isComplete } = JSON.parse(stdout);
  if (outcome !== "found") return `end ${outcome}`;
  return paths.length > 0 ? undefined : isComplete === false ? "search cut off" : "no path";
}

function anchorOf({ path, start, end }: Definition): string {
  return `${path}:${start}-${end}`;
}
