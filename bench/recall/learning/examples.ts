// Turns tasks into rows of signals, with the rows that are answers.

import { At, SIGNALS } from "../../../src/model/signals.ts";
import type { Workspace } from "../../../src/operations/operation.ts";
import { withSources } from "../../../src/operations/workspace/sources.ts";
import type { RankingModel } from "../../../src/select/rank/model.ts";
import { rank } from "../../../src/select/rank/rank.ts";
import { TUNING } from "../../../src/select/tuning.ts";
import { finds, type Span, type Task } from "../tasks.ts";

export interface Example {
  readonly repo: string;
  readonly set: string;
  /** What it counts for in a fit. */
  readonly weight: number;
  /** `WIDTH` signals for each candidate. */
  readonly rows: Float32Array;
  /** The rows that are answers. */
  readonly answers: readonly number[];
}

export const WIDTH = SIGNALS.length;

/** A commit's message is terse and speaks the code's language, so a question counts for several. */
const WEIGHT_OF_SET: Readonly<Record<string, number>> = { mined: 1, issues: 3, questions: 5 };
const WEIGHT_OF_APPLICATION = 8;

/** One for the bare query and one for each set of terms, if the ranker has an answer among its candidates. */
export function examplesOf(task: Task, workspace: Workspace, model: RankingModel): Example[] {
  const { repo, set = "", query, gold } = task;
  const guesses = [task.terms, task.namingTerms && `${task.terms} ${task.namingTerms}`].filter(Boolean);
  return [undefined, ...guesses].flatMap((terms) => {
    const { ranked } = withSources(workspace, (sources) => rank(sources, query, { terms, model }));
    // No answer is a test or a document, so their weights are set and their rows would teach nothing true.
    // Where the guesses that name an answer were taken out, what a guess names is wrong by construction.
    const isFiltered = set !== "mined" && terms === task.terms && task.namingTerms !== "";
    const inSource = ranked.filter(
      ({ signals }) =>
        signals[At.test] === 0 && signals[At.aside] === 0 && !(isFiltered && (signals[At.guessNamed] as number) > 0.3),
    );
    const misfit = ({ start, end }: Span, wanted: Span): number =>
      Math.abs(start - wanted.start) + Math.abs(end - wanted.end);
    const right = gold.flatMap(
      (wanted) =>
        inSource
          .filter(({ symbol }) => finds(symbol, wanted))
          .sort((a, b) => misfit(a.symbol, wanted) - misfit(b.symbol, wanted))[0] ?? [],
    );
    const kept = inSource.filter(
      (each, at) => right.includes(each) || (at < TUNING.judged && !gold.some((wanted) => finds(each.symbol, wanted))),
    );
    if (right.length === 0) return [];
    const rows = new Float32Array(kept.length * WIDTH);
    for (const [at, { signals }] of kept.entries()) rows.set(signals, at * WIDTH);
    const weight =
      (WEIGHT_OF_SET[set] ?? WEIGHT_OF_APPLICATION) *
      (terms === undefined ? 1 : set === "mined" ? 2 : 1.25 / guesses.length);
    return { repo, set, weight, rows, answers: [...new Set(right)].map((each) => kept.indexOf(each)) };
  });
}

/**
 * Writes the slope and the curvature of the loss for each row, from `offset` on, and returns the loss. The answers should
 * share the softmax over the candidates.
 */
export function differentiate(
  { weight, answers, rows }: Example,
  scores: Float64Array,
  offset: number,
  slopes: Float32Array,
  curvatures: Float32Array,
): number {
  const end = offset + rows.length / WIDTH;
  let best = -Infinity;
  for (let at = offset; at < end; at++) best = Math.max(best, scores[at] as number);
  let total = 0;
  for (let at = offset; at < end; at++) {
    slopes[at] = Math.exp((scores[at] as number) - best);
    total += slopes[at] as number;
  }
  for (let at = offset; at < end; at++) {
    const share = (slopes[at] as number) / total;
    slopes[at] = weight * share;
    curvatures[at] = weight * share * (1 - share);
  }
  let loss = 0;
  for (const answer of answers) {
    (slopes[offset + answer] as number) -= weight / answers.length;
    loss += (Math.log(total) + best - (scores[offset + answer] as number)) / answers.length;
  }
  return weight * loss;
}
