// What the signals are worth. A score is a weighted sum, corrected by boosted trees, and a symbol's odds of being an answer
// are e to that score. `bench/recall/fit.ts` writes fitted.json.

import { SIGNALS, type Signal, type Signals } from "../../model/signals.ts";
import fitted from "./fitted.json";

export interface RankingModel {
  /** For the first order, before the graph is read. */
  readonly first: Weights;
  readonly linear: Weights;
  readonly trees: readonly Tree[];
  /** For the logit of "nothing in the packet is useful", by the names in doubts.ts. */
  readonly doubt: Readonly<Record<string, number>>;
}

export type Weights = Readonly<Partial<Record<string, number>>>;

/** Every node of a level makes the same test, so the answers are the bits of a leaf's number, the first one highest. */
export interface Tree {
  readonly signals: readonly string[];
  readonly above: readonly number[];
  readonly leaves: readonly number[];
}

export const FITTED: RankingModel = fitted;

/** Set by hand, because tasks from history have no look-ups, no stack traces and no answers among the tests. */
export const SET_WEIGHTS: Readonly<Partial<Record<Signal, number>>> = {
  exact: 10,
  named: 1.5,
  cited: 2,
  citedFile: 1.8,
  fault: 6,
  setting: 5,
  quote: 2,
  literal: 5,
  usesLabel: 4.5,
  usesLiteral: 1.5,
  guessNamed: 2,
  guessNear: 0.5,
  test: -5,
  aside: -4,
};

/** A model in the form that scores quickly. */
export interface Scorer {
  first(signals: Signals): number;
  linear(signals: Signals): number;
  trees(signals: Signals): number;
}

const scorers = new WeakMap<RankingModel, Scorer>();

export function scorerOf(model: RankingModel): Scorer {
  return scorers.getOrInsertComputed(model, ({ first, linear, trees }) => ({
    first: weigher(first),
    linear: weigher(linear),
    trees: forest(trees),
  }));
}

export function weightOf(weights: Weights, signal: Signal): number {
  return SET_WEIGHTS[signal] ?? weights[signal] ?? 0;
}

function weigher(weights: Weights): (signals: Signals) => number {
  const vector = Float32Array.from(SIGNALS, (signal) => weightOf(weights, signal));
  return (signals) => {
    let score = 0;
    for (let at = 0; at < vector.length; at++) score += (signals[at] as number) * (vector[at] as number);
    return score;
  };
}

function forest(trees: readonly Tree[]): (signals: Signals) => number {
  const depth = trees[0]?.signals.length ?? 0;
  const positions = new Map<string, number>(SIGNALS.map((signal, at) => [signal, at]));
  const tested = new Uint8Array(trees.length * depth);
  const above = new Float32Array(tested.length);
  const leaves = new Float32Array(trees.length << depth);
  trees.forEach((tree, at) => {
    tested.set(
      tree.signals.map((signal) => positions.get(signal) as number),
      at * depth,
    );
    above.set(tree.above, at * depth);
    leaves.set(tree.leaves, at << depth);
  });
  return (signals) => {
    let score = 0;
    for (let tree = 0, test = 0; test < tested.length; tree++) {
      let leaf = tree;
      for (const end = test + depth; test < end; test++)
        leaf = 2 * leaf + Number((signals[tested[test] as number] as number) > (above[test] as number));
      score += leaves[leaf] as number;
    }
    return score;
  };
}
