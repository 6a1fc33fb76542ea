// Fits the warning of a weak match, on rankings of repositories that their models had not seen.

import type { Workspace } from "../../../src/operations/operation.ts";
import { withSources } from "../../../src/operations/workspace/sources.ts";
import { signsOfDoubt } from "../../../src/select/rank/doubts.ts";
import type { RankingModel } from "../../../src/select/rank/model.ts";
import { rank } from "../../../src/select/rank/rank.ts";
import { recallOf, type Task } from "../tasks.ts";
import { fitLogistic, rounded } from "./linear.ts";

export interface DoubtCase {
  readonly signs: Readonly<Record<string, number>>;
  /** Whether the anchors of a packet hold nothing useful. */
  readonly isTrue: boolean;
}

/** About as many as a packet lists, without terms and with them. */
const ANCHORS = { bare: 20, guided: 10 };
/** The share of useless answers to warn of. */
const COVERAGE = 0.69;

export function doubtCasesOf(task: Task, workspace: Workspace, model: RankingModel): DoubtCase[] {
  return [undefined, ...(task.terms ? [task.terms] : [])].map((terms) =>
    withSources(workspace, (sources) => {
      const ranking = rank(sources, task.query, { terms, model });
      const anchors = ranking.ranked.slice(0, terms ? ANCHORS.guided : ANCHORS.bare).map(({ symbol }) => symbol);
      return { signs: signsOfDoubt(sources.reader, ranking).signs, isTrue: recallOf(anchors, task) === 0 };
    }),
  );
}

/** `misplaced` are questions that were put to another repository. They teach the weights, and do not set the threshold. */
export function fitDoubt(own: readonly DoubtCase[], misplaced: readonly DoubtCase[]): RankingModel["doubt"] {
  const weights = fitLogistic([...own, ...misplaced]);
  const logitOf = ({ signs }: DoubtCase): number =>
    Object.entries(signs).reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), 0);
  const logits = own
    .filter(({ isTrue, signs }) => isTrue && signs.hasTerms === 0)
    .map(logitOf)
    .sort((a, b) => b - a);
  const threshold = logits[Math.floor(COVERAGE * logits.length)] ?? 0;
  return { ...weights, constant: rounded((weights.constant ?? 0) - threshold) };
}
