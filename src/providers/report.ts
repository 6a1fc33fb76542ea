// Formats what `index` and `providers` tell.

import { type Changes, columns, printable, renderChanges } from "../render/report.ts";
import type { ProviderOutcome } from "./runner.ts";
import type { ProviderOverview } from "./states.ts";

export interface IndexRun {
  readonly files: number;
  readonly symbols: number;
  readonly edges: number;
  readonly sync: Changes;
  readonly providers: readonly ProviderOutcome[];
}

export function renderIndexRun({ files, symbols, edges, sync, providers }: IndexRun): string {
  return [
    `${files} files, ${symbols} symbols, ${edges} edges; ${renderChanges(sync)}`,
    ...providers.map((outcome) => `provider ${outcome.label}: ${renderOutcome(outcome)}`),
    ...(providers.length === 0 ? ['No provider applies to this project; see "spectra providers".'] : []),
  ].join("\n");
}

export function renderProviders({ config, providers, languages }: ProviderOverview): string {
  const states = providers.map(({ label, kind, state, edges, detail }) => {
    const text = `${state} (${kind}), ${edges} edges${detail ? `; ${printable(detail)}` : ""}`;
    return [label, text] as const;
  });
  const present = languages.filter(({ files }) => files > 0).sort((a, b) => b.files - a.files);
  const absent = languages.filter(({ files }) => files === 0).map(({ id }) => id);
  return [
    `Providers, from ${printable(config)}`,
    columns([...states, ["syntax", "built in, always current"]]),
    ...(present.length > 0
      ? [
          "Languages in this project",
          columns(present.map(({ id, files, providers }) => [id, `${files} files: ${providers.join(", then ")}`])),
        ]
      : []),
    `Other languages: ${absent.join(", ")}`,
  ].join("\n");
}

function renderOutcome(outcome: ProviderOutcome): string {
  if ("error" in outcome) return `failed, and changed nothing: ${outcome.error}`;
  const { edges, external, unmatched, firstUnmatched } = outcome;
  const skipped = unmatched > 0 ? `; ${unmatched} skipped, such as ${firstUnmatched}` : "";
  return `${edges} edges, ${external} uses of code outside the repository${skipped}`;
}
