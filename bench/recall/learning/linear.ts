// Fits the weighted sums of the ranker, and a logistic model, by Adam.

import { At, SIGNALS, type Signal } from "../../../src/model/signals.ts";
import { SET_WEIGHTS, type Weights } from "../../../src/select/rank/model.ts";
import { seeded } from "../../../test/support/random.ts";
import { differentiate, type Example, WIDTH } from "./examples.ts";

const STEPS = 260;
const BATCH = 250;
const SHRINKAGE = 0.0015;

/** Only the signals in `free` get a weight, beside those that are set. */
export function fitLinear(examples: readonly Example[], free: readonly Signal[]): Weights {
  const fitted = free.filter((signal) => SET_WEIGHTS[signal] === undefined);
  const weights = Float64Array.from(SIGNALS, (signal) => SET_WEIGHTS[signal] ?? 0);
  const [scores, slopes, curvatures] = [new Float64Array(512), new Float32Array(512), new Float32Array(512)];
  const random = seeded(1);
  const inAll = examples.reduce((sum, { weight }) => sum + weight, 0);
  // Drawn by weight, so each counts as one.
  const urn = examples.flatMap((example) =>
    Array.from({ length: Math.round(example.weight) }, () => ({ ...example, weight: 1 })),
  );
  descend(
    weights,
    fitted.map((signal) => At[signal]),
    inAll > 0 ? STEPS : 0,
    (gradient) => {
      for (let drawn = 0; drawn < BATCH; drawn++) {
        const example = random.pick(urn);
        scoreRows(example.rows, weights, scores, 0);
        differentiate(example, scores, 0, slopes, curvatures);
        const { rows } = example;
        for (let row = 0, at = 0; at < rows.length; row++) {
          const slope = (slopes[row] as number) / BATCH;
          for (let signal = 0; signal < WIDTH; signal++) (gradient[signal] as number) += slope * (rows[at++] as number);
        }
      }
    },
  );
  return Object.fromEntries(fitted.map((signal) => [signal, rounded(weights[At[signal]] as number)]));
}

export function scoreRows(rows: Float32Array, weights: Float64Array, scores: Float64Array, offset: number): void {
  for (let row = offset, at = 0; at < rows.length; row++) {
    let score = 0;
    for (let signal = 0; signal < WIDTH; signal++) score += (rows[at++] as number) * (weights[signal] as number);
    scores[row] = score;
  }
}

export function fitLogistic(
  cases: readonly { readonly signs: Readonly<Record<string, number>>; readonly isTrue: boolean }[],
): Record<string, number> {
  const names = Object.keys(cases[0]?.signs ?? {});
  const weights = new Float64Array(names.length);
  const rows = cases.map(({ signs }) => names.map((name) => signs[name] as number));
  descend(weights, [...names.keys()], 600, (gradient) => {
    rows.forEach((row, at) => {
      const logit = row.reduce((sum, value, sign) => sum + value * (weights[sign] as number), 0);
      const error = 1 / (1 + Math.exp(-logit)) - Number(cases[at]?.isTrue);
      for (const [sign, value] of row.entries()) (gradient[sign] as number) += (error * value) / rows.length;
    });
  });
  return Object.fromEntries(names.map((name, at) => [name, rounded(weights[at] as number)]));
}

export function rounded(value: number): number {
  return Number(value.toFixed(3));
}

/** With a rate that falls to nothing. */
function descend(
  weights: Float64Array,
  free: readonly number[],
  steps: number,
  addGradient: (gradient: Float64Array) => void,
): void {
  const momentum = new Float64Array(weights.length);
  const scale = new Float64Array(weights.length);
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight) => SHRINKAGE * weight);
    addGradient(gradient);
    for (const at of free) {
      const slope = gradient[at] as number;
      momentum[at] = 0.9 * (momentum[at] as number) + 0.1 * slope;
      scale[at] = 0.98 * (scale[at] as number) + 0.02 * slope ** 2;
      const size = Math.sqrt((scale[at] as number) / (1 - 0.98 ** step)) + 1e-9;
      (weights[at] as number) -= (0.12 * (1 - step / steps) * (momentum[at] as number)) / size;
    }
  }
}
