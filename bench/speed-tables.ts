// The speed benchmark's figures as Markdown: medians for a repository, and geometric means of ratios over all.

import { LABELS } from "./speed-measures.ts";

/** By label, then by contender. */
export type Samples = Map<string, Map<string, number[]>>;

/** How many times Spectra's figure a peer's should be. Any other of CodeGraph's should be at least Spectra's. */
const TARGETS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  [LABELS.cold]: { CodeGraph: 6, Optave: 2 },
  [LABELS.memory]: { CodeGraph: 2 },
  [LABELS.disk]: { CodeGraph: 3 },
  [LABELS.cli]: { CodeGraph: 10 },
  [LABELS.mcp]: { CodeGraph: 10 },
  [LABELS.edit]: { CodeGraph: 10 },
  [LABELS.hub]: { CodeGraph: 10 },
};

/** `names` starts with Spectra. */
export function repositoryTable(title: string, names: readonly string[], samples: Samples): string {
  const rows = [...samples.keys()].map((label) => {
    const [ours = Number.NaN, ...theirs] = names.map((name) => medianOf(samples, label, name));
    const cells = theirs.map((value) => (Number.isNaN(value) ? "" : `${figure(value)} (${times(value / ours)})`));
    return [label, figure(ours), ...cells];
  });
  return markdown([title, ...names], rows);
}

export function summaryTable(names: readonly string[], results: ReadonlyMap<string, Samples>): string {
  const [us = "", ...peers] = names;
  const labels = new Set([...results.values()].flatMap((samples) => [...samples.keys()]));
  const rows = [...labels].map((label) => {
    const measured = [...results].filter(([, samples]) => !Number.isNaN(medianOf(samples, label, us)));
    const cells = peers.flatMap((peer) => {
      const ratios = measured
        .map(([name, samples]) => ({ name, ratio: medianOf(samples, label, peer) / medianOf(samples, label, us) }))
        .filter(({ ratio }) => !Number.isNaN(ratio))
        .sort((a, b) => a.ratio - b.ratio);
      const [worst] = ratios;
      if (worst === undefined) return ["", ""];
      const mean = geometricMean(ratios.map(({ ratio }) => ratio));
      const count = ratios.length < results.size ? `; ${ratios.length} of ${results.size} repositories` : "";
      const target = TARGETS[label]?.[peer] ?? (peer === "CodeGraph" ? 1 : undefined);
      // The cold index must also be slower on no repository.
      const mayPass = label !== LABELS.cold || worst.ratio >= 1;
      return [
        `${times(mean)} (least ${times(worst.ratio)}, ${worst.name}${count})`,
        target === undefined ? "" : verdict(`${target}x`, mayPass && mean >= target),
      ];
    });
    return [label, figure(geometricMean(measured.map(([, samples]) => medianOf(samples, label, us)))), ...cells];
  });
  return markdown([`Geometric means over ${results.size}`, us, ...peers.flatMap((peer) => [peer, "Target"])], rows);
}

export function addSample(samples: Samples, label: string, name: string, value: number): void {
  samples.getOrInsert(label, new Map()).getOrInsert(name, []).push(value);
}

/** NaN where nothing was measured. */
export function medianOf(samples: Samples, label: string, name: string): number {
  const sorted =
    samples
      .get(label)
      ?.get(name)
      ?.toSorted((a, b) => a - b) ?? [];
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

export function verdict(target: string, isMet: boolean): string {
  return `${target}: ${isMet ? "met" : "**missed**"}`;
}

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
