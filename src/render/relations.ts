// The answers of `callers`, `callees`, `references` and `path`.

import { type GraphSymbol, KIND_CATEGORIES } from "../model/graph.ts";
import type { Listing } from "../model/listing.ts";
import type { Relation } from "../select/graph/provenance.ts";
import type { Neighbour } from "../select/graph/relations.ts";
import type { Found, Miss } from "../select/lookup/lookup.ts";
import type { Unlinked } from "../select/uses/unlinked.ts";
import type { Callers, ListedReference, References } from "../select/uses/uses.ts";
import { renderMiss, renderProvenance, section, subjectLines, symbolLine } from "./symbols.ts";
import { renderOutsideCaller, renderUnlinked } from "./unlinked.ts";
import { counted, nameOf, numberedLine, oneLine, verbOf } from "./words.ts";

export interface CallersReport extends Found, Callers {}

export interface CalleesReport extends Found {
  readonly callees: Listing<Neighbour>;
}

export interface ReferencesReport extends Found, References {}

/** A name that the project does not define, and uses. `sought` is the word that was searched for. */
export type ForeignUsesReport = Miss & Unlinked & { readonly sought: string };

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

/** `limit` also bounds the lines that are named for each caller. */
export function renderCallers(report: CallersReport, limit: number): string {
  const { callers, hasProven } = report;
  const isType = report.symbols.some(({ kind }) => KIND_CATEGORIES[kind] === "type");
  const isUnused = callers.total === 0 && report.isComplete;
  return [
    ...subjectLines("Callers of", report, limit),
    ...(isUnused ? [`No callers, and no uncertain or unresolved calls of this name. ${UNSEEN}`] : []),
    ...(!isUnused && !hasProven ? ["No proven callers."] : []),
    ...(!hasProven && isType ? ["A type's callers are what constructs it; references lists its other uses."] : []),
    ...renderOutsideCaller(report.outsideCaller, { isUsed: hasProven }),
    ...section(hasProven ? "Callers" : "Uncertain callers", callers, (each) => neighbourLine(each, limit), RAISE),
    ...renderUnlinked(report, {
      title: "Unresolved calls of this name, which may be of something else",
      remedy: RAISE,
    }),
  ].join("\n");
}

export function renderCallees(report: CalleesReport, limit: number): string {
  return [
    ...subjectLines("Callees of", report, limit),
    ...section("Callees", report.callees, (each) => neighbourLine(each, limit), RAISE),
    ...(report.callees.total === 0 ? ["No callees in this project. Library and unresolved calls are not listed."] : []),
  ].join("\n");
}

export function renderReferences(report: ReferencesReport, limit: number): string {
  const { references, isComplete } = report;
  const none = isComplete ? `No references found. ${UNSEEN}` : "No proven references.";
  return [
    ...subjectLines("References to", report, limit),
    ...(references.total === 0 ? [none] : []),
    ...renderOutsideCaller(report.outsideCaller, { isUsed: references.total > 0 }),
    ...section("Uses", references, referenceLines, RAISE),
    ...renderUnlinked(report, UNRESOLVED_USES),
  ].join("\n");
}

export function renderForeignUses(report: ForeignUsesReport): string {
  const { sought, unresolved } = report;
  const wording = {
    title: `Unresolved uses of "${oneLine(sought)}", which may be a dependency's or made at run time`,
    remedy: RAISE,
  };
  // Where code uses the name, it is no slip, and the nearest names would mislead.
  const miss = unresolved.total > 0 && report.outcome === "unknown" ? { ...report, nearest: [] } : report;
  return [renderMiss(miss), ...renderUnlinked(report, wording)].join("\n");
}

function referenceLines(use: ListedReference): string {
  const { symbol, line, access, through, text, certain } = use;
  const verb = access ? `${access}${certain ? "" : "?"}` : verbOf(use);
  const head = symbolLine(
    symbol,
    verb,
    through && `through ${nameOf(through)}`,
    `on line ${line}`,
    renderProvenance(use),
  );
  return text === "" ? head : `${head}\n${numberedLine(line, text)}`;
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
export function neighbourLine(neighbour: Neighbour, limit = 0): string {
  const { symbol, lines, through } = neighbour;
  const verb = verbOf(neighbour);
  const shown = Math.max(MIN_LINES, limit);
  const sites = lines.slice(0, shown).join(",") + (lines.length > shown ? `,+${lines.length - shown}` : "");
  const notes = [verb !== "calls" && verb, through && `through ${nameOf(through)}`, sites && `line ${sites}`];
  return symbolLine(symbol, `(${notes.filter(Boolean).join(" ")})`);
}

const RAISE = "raise limit for more";
export const UNRESOLVED_USES = { title: "Unresolved uses of this name, which may be of something else", remedy: RAISE };
const UNSEEN = "Names that are computed, and uses outside the project, are not seen.";
const MIN_LINES = 5;
const MIN_SHARED_STEPS = 3;
