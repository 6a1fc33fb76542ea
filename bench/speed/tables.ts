// The speed benchmark's figures as Markdown: medians for a repository, and geometric means of ratios over all.

/** By label, then by contender. */
export type Samples = Map<string, Map<string, number[]>>;

/** By repository. */
export type Results = ReadonlyMap<string, Samples>;

/** A peer's figure in times Spectra's. */
export interface Comparison {
  readonly mean: number;
  readonly least: { readonly repository: string; readonly ratio: number };
  /** How many repositories have both figures. */
  readonly count: number;
}

export const OURS = "Spectra";

/** `names` starts with Spectra. */
export function repositoryTable(title: string, names: readonly string[], samples: Samples): string {
  const rows = [...samples.keys()].map((label) => {
    const [ours = Number.NaN, ...theirs] = names.map((name) => medianOf(samples, label, name));
    const cells = theirs.map((value) => (Number.isNaN(value) ? "" : `${figure(value)} (${times(value / ours)})`));
    return [label, figure(ours), ...cells];
  });
  return markdown([title, ...names], rows);
}

export function summaryTable(peers: readonly string[], results: Results): string {
  const rows = labelsOf(results).map((label) => {
    const ours = [...results.values()].map((samples) => medianOf(samples, label, OURS));
    const theirs = peers.map((peer) => compare(results, label, peer)).map((found) => (found ? describe(found) : ""));
    return [label, figure(geometricMean(ours.filter((value) => !Number.isNaN(value)))), ...theirs];
  });
  return markdown([`Geometric means over ${results.size}`, OURS, ...peers], rows);
}

export function labelsOf(results: Results): string[] {
  return [...new Set([...results.values()].flatMap((samples) => [...samples.keys()]))];
}

export function compare(results: Results, label: string, peer: string): Comparison | undefined {
  const ratios = [...results]
    .map(([repository, samples]) => ({
      repository,
      ratio: medianOf(samples, label, peer) / medianOf(samples, label, OURS),
    }))
    .filter(({ ratio }) => !Number.isNaN(ratio))
    .sort((a, b) => a.ratio - b.ratio);
  const [least] = ratios;
  return least && { mean: geometricMean(ratios.map(({ ratio }) => ratio)), least, count: ratios.length };
}

export function describe({ mean, least, count }: Comparison): string {
  return `${times(mean)} over ${count} (least ${times(least.ratio)}, ${least.repository})`;
}

export function addSample(samples: Samples, label: string, name: string, value: number): void {
  samples.getOrInsert(label, new Map()).getOrInsert(name, []).push(value);
}

/** NaN where nothing was measured. */
export function medianOf(samples: Samples, label: string, name: string): number {
  return median(samples.get(label)?.get(name) ?? []);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export function markdown(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function figure(value: number): string {
  return value.toFixed(value < 100 && !Number.isInteger(value) ? 1 : 0);
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
