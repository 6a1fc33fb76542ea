// The answers of `callers`, `callees`, `references` and `path`.

import { type GraphSymbol, KIND_CATEGORIES } from "../model/graph.ts";
import type { Listing } from "../model/listing.ts";
import type { Relation } from "../select/graph/provenance.ts";
import type { Neighbour, SymbolUse } from "../select/graph/relations.ts";
import type { Found } from "../select/lookup/lookup.ts";
import type { Unresolved } from "../select/lookup/unlinked.ts";
import { renderProvenance, section, subjectLines, symbolLine } from "./symbols.ts";
import { counted, nameOf, verbOf } from "./words.ts";

export interface CallersReport extends Found {
  readonly callers: Listing<Neighbour>;
  readonly hasProven: boolean;
  readonly unresolved: Unresolved;
}

export interface CalleesReport extends Found {
  readonly callees: Listing<Neighbour>;
}

export interface ReferencesReport extends Found {
  readonly references: Listing<SymbolUse>;
  readonly unresolved: Unresolved;
}

export interface PathReport {
  readonly outcome: "found";
  readonly from: readonly GraphSymbol[];
  readonly to: readonly GraphSymbol[];
  readonly mode: string;
  readonly maxHops: number;
  /** `via` leads to a step from the one before. */
  readonly paths: readonly (readonly { readonly symbol: GraphSymbol; readonly via?: Relation }[])[];
  /** False when the search met its bound. */
  readonly isComplete: boolean;
  /** Asked only when there is no path. */
  readonly leadsBack: boolean;
}

export function renderCallers(report: CallersReport): string {
  const { callers, hasProven, unresolved } = report;
  const isType = report.symbols.some(({ kind }) => KIND_CATEGORIES[kind] === "type");
  const isUnused = callers.total + unresolved.total === 0 && unresolved.isComplete;
  return [
    ...subjectLines("Callers of", report),
    ...(isUnused ? [`No callers, and no uncertain or unresolved calls of this name. ${UNSEEN}`] : []),
    ...(!isUnused && !hasProven ? ["No proven callers."] : []),
    ...(!hasProven && isType ? ["A type's callers are what constructs it; references lists its other uses."] : []),
    ...section(hasProven ? "Callers" : "Uncertain callers", callers, neighbourLine, RAISE),
    ...renderUnresolved(unresolved),
  ].join("\n");
}

export function renderCallees(report: CalleesReport): string {
  return [
    ...subjectLines("Callees of", report),
    ...section("Callees", report.callees, neighbourLine, RAISE),
    ...(report.callees.total === 0 ? ["No callees in this project. Library and unresolved calls are not listed."] : []),
  ].join("\n");
}

export function renderReferences(report: ReferencesReport): string {
  const { references, unresolved } = report;
  const line = (use: SymbolUse): string =>
    symbolLine(use.symbol, `${verbOf(use)} on line ${use.line}`, renderProvenance(use));
  return [
    ...subjectLines("References to", report),
    ...(references.total === 0 ? [`No references found. ${UNSEEN}`] : section("Uses", references, line, RAISE)),
    ...renderUnresolved(unresolved),
  ].join("\n");
}

export function renderPaths({ from, to, mode, maxHops, paths, isComplete, leadsBack }: PathReport): string {
  const cut = isComplete ? [] : ["The search met its bound, so other paths may exist."];
  if (paths.length === 0) {
    const advice = leadsBack ? "One leads the other way." : "Unresolved and dynamic calls are not followed.";
    const ends = [
      subjectLines("From", { symbols: from, passedOver: 0 }),
      subjectLines("To", { symbols: to, passedOver: 0 }),
    ];
    return [`No ${mode} path within ${counted(maxHops, "hop")}. ${advice}`, ...ends.flat(), ...cut].join("\n");
  }
  const lines = paths.flatMap((steps, at) => {
    const isProven = steps.every(({ via }) => via?.certain ?? true);
    const shared = at === 0 ? 0 : steps.findIndex(({ symbol }, step) => symbol !== paths[0]?.[step]?.symbol);
    const fork = shared >= MIN_SHARED_STEPS ? steps[shared - 1] : undefined;
    return [
      `Path ${at + 1} (${counted(steps.length - 1, "hop")}${isProven ? "" : ", not proven"}):`,
      ...(fork ? [`as path 1 up to ${symbolLine(fork.symbol)}`] : []),
      ...steps.slice(fork ? shared : 0).map(({ symbol, via }) => {
        const site = via?.kind === "dispatch" ? "" : `line ${via?.line} `;
        return (via ? `${site}-${verbOf(via)}-> ` : "") + symbolLine(symbol);
      }),
    ];
  });
  return [...lines, ...cut].join("\n");
}

/** A proven call needs no verb. */
export function neighbourLine(neighbour: Neighbour): string {
  const { symbol, lines, through } = neighbour;
  const verb = verbOf(neighbour);
  const sites = lines.slice(0, MAX_LINES).join(",") + (lines.length > MAX_LINES ? `,+${lines.length - MAX_LINES}` : "");
  const notes = [verb !== "calls" && verb, through && `through ${nameOf(through)}`, sites && `line ${sites}`];
  return symbolLine(symbol, `(${notes.filter(Boolean).join(" ")})`);
}

export function renderUnresolved(unresolved: Unresolved): string[] {
  const title = "Unresolved calls of this name, which may be of something else";
  return [
    ...section(title, unresolved, ({ symbol, line }) => symbolLine(symbol, `(line ${line})`)),
    ...(unresolved.isComplete ? [] : ["Too many files have unresolved uses of this name to check them all."]),
  ];
}

const RAISE = "raise limit for more";
const UNSEEN = "Reflection and uses outside the project are not seen.";
const MAX_LINES = 5;
const MIN_SHARED_STEPS = 3;
