// Formats what `doctor` and `autosync` tell a person.

import { columns, printable } from "./report.ts";

export interface Check {
  readonly subject: string;
  /** With a warning, answers are still right. */
  readonly level: "ok" | "warn" | "fail";
  readonly finding: string;
  readonly remedy?: string;
}

export function renderChecks(checks: readonly Check[]): string {
  const width = Math.max(...checks.map(({ subject }) => subject.length));
  return checks
    .flatMap(({ level, subject, finding, remedy }) => [
      `${level.padEnd(4)}  ${subject.padEnd(width)}  ${printable(finding)}`,
      ...(remedy ? [`${" ".repeat(width + 8)}-> ${printable(remedy)}`] : []),
    ])
    .join("\n");
}

export function renderHooks(report: {
  readonly folder: string;
  readonly hooks: readonly { readonly name: string; readonly state: string }[];
}): string {
  return `Hooks in ${printable(report.folder)}\n${columns(report.hooks.map(({ name, state }) => [name, state]))}`;
}
