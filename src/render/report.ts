// Formats what `init`, `sync` and `status` tell a person, and the columns that such reports share.

import type { Skip } from "../model/graph.ts";

export interface Changes {
  readonly added: number;
  readonly changed: number;
  readonly removed: number;
}

export interface IndexReport {
  readonly root: string;
  readonly dataDir: string;
  readonly version: string | number;
  readonly files: number;
  readonly symbols: number;
  readonly edges: number;
  readonly bytes: number;
  readonly kinds: Readonly<Record<string, number>>;
  readonly languages: Readonly<Record<string, number>>;
  readonly filesWithSyntaxErrors: number;
  /** Both are absent from a report that is not about one sync. */
  readonly sync?: Changes;
  readonly elapsedMs?: number;
  readonly skipped: readonly Skip[];
}

type Row = readonly [label: string, text: string];

const SKIPS_SHOWN = 20;

export function renderIndexReport(report: IndexReport): string {
  const { filesWithSyntaxErrors: broken, elapsedMs, sync } = report;
  const lines = [
    `Indexed ${printable(report.root)}${elapsedMs === undefined ? "" : ` in ${(elapsedMs / 1000).toFixed(2)} s`}`,
    columns([
      ["Files", `${report.files}${broken > 0 ? ` (${broken} with syntax errors, indexed as far as they parse)` : ""}`],
      ["Symbols", `${report.symbols}`],
      ["Edges", `${report.edges}`],
      ["Languages", tally(report.languages)],
      ["Kinds", tally(report.kinds)],
      ["Index", `${(report.bytes / 1e6).toFixed(1)} MB in ${printable(report.dataDir)}, version ${report.version}`],
      ["Sync", sync ? renderChanges(sync) : "up to date"],
    ]),
  ];
  const { skipped } = report;
  if (skipped.length > 0) {
    lines.push(`Skipped ${skipped.length}`);
    lines.push(...skipped.slice(0, SKIPS_SHOWN).map((skip) => `  ${printable(`${skip.path}: ${skip.reason}`)}`));
    if (skipped.length > SKIPS_SHOWN) lines.push(`  and ${skipped.length - SKIPS_SHOWN} more, which --json lists`);
  }
  return lines.join("\n");
}

export function renderChanges({ added, changed, removed }: Changes): string {
  return added + changed + removed === 0 ? "up to date" : `${added} added, ${changed} changed, ${removed} removed`;
}

/** Indented rows whose texts line up. */
export function columns(rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`).join("\n");
}

function tally(counts: Readonly<Record<string, number>>): string {
  const largestFirst = Object.entries(counts).sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  return largestFirst.map(([name, count]) => `${name} ${count}`).join(", ") || "none";
}

/** A file's name can hold control characters, which would steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\uFFFD");
}
