// Fits the ranker's weights: each gold definition should win a softmax over its task's other candidates.

import type { Workspace } from "../../src/operations/operation.ts";
import { withSources } from "../../src/operations/workspace/sources.ts";
import { rank } from "../../src/select/rank/rank.ts";
import { SIGNALS } from "../../src/select/rank/signals.ts";
import { type Signal, type Signals, WEIGHTS } from "../../src/select/weights.ts";
import { finds, type Task } from "./tasks.ts";

export interface Example {
  readonly task: Task;
  /** Each candidate's signals, in the order of `SIGNALS`. */
  readonly rows: readonly Float64Array[];
  /** For each gold definition, the candidates that find it. */
  readonly answers: readonly (readonly number[])[];
}

export function exampleOf(task: Task, workspace: Workspace): Example {
  const { ranked } = withSources(workspace, (sources) => rank(sources, task.query));
  return {
    task,
    rows: ranked.map(({ signals }) => Float64Array.from(SIGNALS, (signal) => signals[signal])),
    answers: task.gold.map((gold) => ranked.flatMap(({ symbol }, at) => (finds(symbol, gold) ? [at] : []))),
  };
}

/** Few answers are tests, types or values, but users do ask for them: these weights are set, not fitted. */
const SET: readonly Signal[] = [
  "quote",
  "named",
  "cited",
  "fault",
  "setting",
  "script",
  "exact",
  "type",
  "value",
  "member",
  "module",
  "test",
  "aside",
];
const FIXED: Partial<Signals> = Object.fromEntries(SET.map((signal) => [signal, WEIGHTS[signal]]));
/** Issues come from one language and mostly one repository, so each counts for less than a question. */
const ISSUE_WEIGHT = 0.5;
const STEPS = 100;

export function fit(examples: readonly Example[], shrinkage = 0.15, fixed = FIXED): Signals {
  const weights = Float64Array.from(SIGNALS, (signal) => fixed[signal] ?? 0);
  const momentum = new Float64Array(weights.length);
  const scale = new Float64Array(weights.length);
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight) => shrinkage * weight);
    for (const example of examples) addGradient(gradient, example, weights);
    // Adam, with a rate that falls to nothing.
    gradient.forEach((slope, at) => {
      if ((SIGNALS[at] as string) in fixed) return;
      momentum[at] = 0.8 * (momentum[at] as number) + 0.2 * slope;
      scale[at] = 0.95 * (scale[at] as number) + 0.05 * slope ** 2;
      const size = Math.sqrt((scale[at] as number) / (1 - 0.95 ** step)) + 1e-9;
      (weights[at] as number) -= (0.3 * (1 - step / STEPS) * (momentum[at] as number)) / size;
    });
  }
  return Object.fromEntries(SIGNALS.map((signal, at) => [signal, Number(weights[at]?.toFixed(2))])) as Signals;
}

export function scoresOf({ rows }: Example, weights: Float64Array): number[] {
  return rows.map((row) => {
    let score = 0;
    for (let at = 0; at < row.length; at++) score += (row[at] as number) * (weights[at] as number);
    return score;
  });
}

function addGradient(gradient: Float64Array, example: Example, weights: Float64Array): void {
  const { task, rows, answers } = example;
  const odds = scoresOf(example, weights).map(Math.exp);
  const right = new Set(answers.flat());
  const wrongOdds = odds.reduce((sum, value, at) => (right.has(at) ? sum : sum + value), 0);
  const share = (task.commit ? ISSUE_WEIGHT : 1) / answers.length;
  const pulls = new Float64Array(rows.length);
  let wrongPull = 0;
  for (const answer of answers.filter((candidates) => candidates.length > 0)) {
    const own = answer.reduce((sum, at) => sum + (odds[at] as number), 0);
    wrongPull += 1 / (own + wrongOdds);
    for (const at of answer) (pulls[at] as number) += 1 / (own + wrongOdds) - 1 / own;
  }
  rows.forEach((row, at) => {
    const pull = share * (odds[at] as number) * (right.has(at) ? (pulls[at] as number) : wrongPull);
    for (let signal = 0; signal < row.length; signal++) (gradient[signal] as number) += pull * (row[signal] as number);
  });
}
