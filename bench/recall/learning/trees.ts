// Boosts oblivious trees on what the weighted sum gets wrong.

import { At, SIGNALS, type Signal } from "../../../src/model/signals.ts";
import { type Tree, type Weights, weightOf } from "../../../src/select/rank/model.ts";
import { seeded } from "../../../test/support/random.ts";
import { differentiate, type Example, WIDTH } from "./examples.ts";
import { rounded, scoreRows } from "./linear.ts";

export const BOOSTING = { trees: 160, depth: 4, rate: 0.12, shrinkage: 40, signalShare: 0.5, rowsPerTree: 90_000 };
const BINS = 16;

export function fitTrees(examples: readonly Example[], linear: Weights, usable: readonly Signal[]): Tree[] {
  const offsets = [0];
  for (const { rows } of examples) offsets.push((offsets.at(-1) as number) + rows.length / WIDTH);
  const count = offsets.at(-1) as number;
  const scores = new Float64Array(count);
  const weights = Float64Array.from(SIGNALS, (signal) => weightOf(linear, signal));
  for (const [at, { rows }] of examples.entries()) scoreRows(rows, weights, scores, offsets[at] as number);
  const columns = usable.map((signal) => columnOf(examples, signal, count)).filter(({ edges }) => edges.length > 0);
  const [slopes, curvatures] = [new Float32Array(count), new Float32Array(count)];
  const random = seeded(2);
  return Array.from({ length: BOOSTING.trees }, () => {
    for (const [at, example] of examples.entries())
      differentiate(example, scores, offsets[at] as number, slopes, curvatures);
    const chosen = columns.filter(() => random.below(1000) < 1000 * BOOSTING.signalShare);
    const tests = chooseTests(
      chosen,
      sampleOf(slopes, curvatures, () => random.below(2 ** 20) / 2 ** 20),
    );
    const leafOf = new Uint8Array(count);
    for (const { column, bin } of tests) {
      const { bins } = column;
      for (let row = 0; row < count; row++)
        leafOf[row] = 2 * (leafOf[row] as number) + Number((bins[row] as number) > bin);
    }
    const sums = new Float64Array(2 << BOOSTING.depth);
    for (let row = 0; row < count; row++) {
      (sums[2 * (leafOf[row] as number)] as number) += slopes[row] as number;
      (sums[2 * (leafOf[row] as number) + 1] as number) += curvatures[row] as number;
    }
    const leaves = Array.from({ length: 1 << BOOSTING.depth }, (_, leaf) =>
      rounded((-BOOSTING.rate * (sums[2 * leaf] as number)) / ((sums[2 * leaf + 1] as number) + BOOSTING.shrinkage)),
    );
    for (let row = 0; row < count; row++) (scores[row] as number) += leaves[leafOf[row] as number] as number;
    return {
      signals: tests.map(({ column }) => column.signal),
      above: tests.map(({ column, bin }) => column.edges[bin] as number),
      leaves,
    };
  });
}

/** A signal by rows. A row's bin is the number of edges below its value. */
interface Column {
  readonly signal: Signal;
  readonly edges: readonly number[];
  readonly bins: Uint8Array;
}

/** Edges are quantiles among the answers, since that is where a threshold must be fine. */
function columnOf(examples: readonly Example[], signal: Signal, count: number): Column {
  const position = At[signal];
  const values = examples.flatMap(({ rows, answers }) => answers.map((row) => rows[row * WIDTH + position] as number));
  const positive = Float32Array.from(values.filter((value) => value > 0)).sort();
  const quantiles = Array.from(
    { length: BINS - 2 },
    (_, at) => positive[Math.floor(((at + 0.5) / (BINS - 2)) * positive.length)] ?? 0,
  );
  // Just below the value, so that a flag of 1 is above its edge.
  const edges =
    positive.length === 0 ? [] : [...new Set([0, ...quantiles.map((value) => Math.max(0, rounded(value - 0.001)))])];
  const bins = new Uint8Array(count);
  let row = 0;
  for (const { rows } of examples) {
    for (let at = position; at < rows.length; at += WIDTH) {
      let bin = 0;
      while (bin < edges.length && (rows[at] as number) > (edges[bin] as number)) bin++;
      bins[row++] = bin;
    }
  }
  return { signal, edges, bins };
}

interface Sample {
  readonly rows: Int32Array;
  readonly slopes: Float32Array;
  readonly curvatures: Float32Array;
}

/** Most rows are plainly wrong and have almost no slope. Those are drawn rarely, and count for more when they are. */
function sampleOf(slopes: Float32Array, curvatures: Float32Array, random: () => number): Sample {
  const scale = BOOSTING.rowsPerTree / slopes.reduce((sum, slope) => sum + Math.abs(slope), 0);
  const sample = { rows: [] as number[], slopes: [] as number[], curvatures: [] as number[] };
  for (let row = 0; row < slopes.length; row++) {
    const chance = Math.min(1, Math.abs(slopes[row] as number) * scale);
    if (random() >= chance) continue;
    sample.rows.push(row);
    sample.slopes.push((slopes[row] as number) / chance);
    sample.curvatures.push((curvatures[row] as number) / chance);
  }
  return {
    rows: Int32Array.from(sample.rows),
    slopes: Float32Array.from(sample.slopes),
    curvatures: Float32Array.from(sample.curvatures),
  };
}

function chooseTests(
  columns: readonly Column[],
  { rows, slopes, curvatures }: Sample,
): { column: Column; bin: number }[] {
  const sampled = columns.map(({ bins }) => {
    const own = new Uint8Array(rows.length);
    for (let at = 0; at < rows.length; at++) own[at] = bins[rows[at] as number] as number;
    return own;
  });
  const leafOf = new Uint8Array(rows.length);
  return Array.from({ length: BOOSTING.depth }, (_, level) => {
    let best = { gain: -1, column: 0, bin: 0 };
    sampled.forEach((bins, column) => {
      const sums = new Float64Array((2 * BINS) << level);
      for (let at = 0; at < bins.length; at++) {
        const cell = 2 * (BINS * (leafOf[at] as number) + (bins[at] as number));
        (sums[cell] as number) += slopes[at] as number;
        (sums[cell + 1] as number) += curvatures[at] as number;
      }
      gainsOf(sums)
        .slice(0, columns[column]?.edges.length)
        .forEach((gain, bin) => {
          if (gain > best.gain) best = { gain, column, bin };
        });
    });
    const bins = sampled[best.column] as Uint8Array;
    for (let at = 0; at < bins.length; at++)
      leafOf[at] = 2 * (leafOf[at] as number) + Number((bins[at] as number) > best.bin);
    return { column: columns[best.column] as Column, bin: best.bin };
  });
}

/** For each bin, what a cut above it gains over all leaves. `sums` has a slope and a curvature for each leaf and bin. */
function gainsOf(sums: Float64Array): Float64Array {
  const gains = new Float64Array(BINS);
  const gainOf = (slope: number, curvature: number): number => slope ** 2 / (curvature + BOOSTING.shrinkage);
  for (let start = 0; start < sums.length; start += 2 * BINS) {
    const running = sums.slice(start, start + 2 * BINS);
    for (let at = 2; at < running.length; at++) (running[at] as number) += running[at - 2] as number;
    const [slope, curvature] = [running.at(-2) as number, running.at(-1) as number];
    for (let bin = 0; bin < BINS; bin++) {
      const [below, curvatureBelow] = [running[2 * bin] as number, running[2 * bin + 1] as number];
      (gains[bin] as number) += gainOf(below, curvatureBelow) + gainOf(slope - below, curvature - curvatureBelow);
    }
  }
  return gains;
}
