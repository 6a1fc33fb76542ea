// The answers of `impact` and `changes`.

import type { Listing } from "../model/listing.ts";
import type { ChangedFile, ChangedSymbol } from "../select/change/diff.ts";
import type { Affected, Impact, RankedTest } from "../select/change/impact.ts";
import type { Removed } from "../select/change/removals.ts";
import type { Found } from "../select/lookup/lookup.ts";
import type { Unresolved } from "../select/lookup/unlinked.ts";
import { renderUnresolved } from "./relations.ts";
import { printable } from "./report.ts";
import { renderProvenance, section, subjectLines, symbolLine } from "./symbols.ts";
import { counted, nameOf, oneLine, verbOf } from "./words.ts";

export interface ImpactReport extends Found, Impact {
  readonly verify: readonly string[];
  readonly unresolved: Unresolved;
}

export interface ChangesReport extends Impact {
  readonly outcome: "changed";
  /** The revision, or null when paths were given without one. */
  readonly base: string | null;
  readonly fileCount: number;
  /** Files that no symbol can stand for: deleted, renamed or not indexed. */
  readonly files: Listing<ChangedFile>;
  readonly changed: Listing<ChangedSymbol>;
  readonly removed: Listing<Removed>;
  /** Sites that use a removed name and are linked to nothing. */
  readonly dangling: Unresolved;
  readonly includesTests: boolean;
  readonly verify: readonly string[];
}

export function renderImpact(report: ImpactReport): string {
  const line = (affected: Affected): string => affectedLine(affected, renderProvenance(affected.reason));
  return [
    ...subjectLines("Impact of", report),
    ...consequenceLines({ ...report, includesTests: true }, line, "raise limit for more"),
    ...renderUnresolved(report.unresolved),
  ].join("\n");
}

export function renderChangeReport(report: ChangesReport): string {
  const { base, fileCount, files, changed, removed, dangling } = report;
  const since = base === null ? "" : ` since ${oneLine(base.slice(0, MAX_REVISION))}`;
  if (fileCount === 0) return `No changes${since}.`;
  return [
    `${counted(fileCount, "file")} ${base === null ? "given" : `changed${since}`}`,
    ...section("Files", files, ({ status, path, previousPath }) =>
      printable(`${status} ${previousPath ? `${previousPath} to ` : ""}${path}`),
    ),
    ...section("Changed", changed, ({ symbol, status }) => symbolLine(symbol, status === "added" && "(added)")),
    ...section("Removed", removed, ({ name, path }) => printable(`${oneLine(name)} from ${path}`)),
    ...section("Unresolved uses of removed names", dangling, ({ symbol, name, line }) =>
      symbolLine(symbol, `(${oneLine(name)} on line ${line})`),
    ),
    ...(dangling.isComplete ? [] : ["Not everything was checked for removed names."]),
    ...consequenceLines(report, (affected) => affectedLine(affected)),
  ].join("\n");
}

/** Long enough for a commit's id, and short enough for the smallest budget. */
const MAX_REVISION = 40;

function consequenceLines(
  report: Impact & Pick<ChangesReport, "verify" | "includesTests">,
  line: (affected: Affected) => string,
  remedy?: string,
): string[] {
  const { routes, dependents, tests, verify, isComplete } = report;
  return [
    ...section("Public routes", routes, line, remedy),
    ...section("Dependents", dependents, line, remedy),
    ...(dependents.total + routes.total === 0 ? ["No other dependents found outside tests."] : []),
    ...section("Tests", tests, testLine),
    ...(tests.total === 0 && report.includesTests ? ["No tests found."] : []),
    ...verify.map((command) => printable(`Run: ${command}`)),
    ...(isComplete ? [] : ["The trace met its bound; more may be affected."]),
  ];
}

function affectedLine({ symbol, depth, certain, reason }: Affected, provenance?: string): string {
  const distance = depth > 1 && `(depth ${depth}${certain || !reason.certain ? "" : "?"})`;
  return symbolLine(symbol, `-${verbOf(reason)}-> ${nameOf(reason.on)}`, distance, provenance);
}

function testLine({ file, tests: { items, total } }: RankedTest): string {
  const [first] = items;
  if (first === undefined) return symbolLine(file, "(by name or import)");
  // Tests that live beside the code cannot be found by their file.
  if (total === 1 || file.role !== "test") return symbolLine(first, total > 1 && `(+${total - 1} in its file)`);
  return symbolLine(file, `(${oneLine(first.name)} +${total - 1})`);
}
