// Matches a URL's path against a route's pattern, however its framework spells parameters.

import { COMPUTED } from "./marks.ts";

/** A route's pattern, read once for any number of paths. */
export type Pattern = readonly Segment[];

interface Segment {
  /** Nothing for a parameter. */
  readonly literal: string | undefined;
  readonly isOptional: boolean;
  /** Whether it takes all that is left of the path. */
  readonly isRest: boolean;
  readonly isComputed: boolean;
}

const REST = /^(?:\*|\{\*|\[\[?\.\.\.|<path:|\(\.\*\)|\.[*+]$)|(?:\.\.\.\}|\.\.>|:path\}|[:{].*\*\}?|>\.[*+]\))$/;
const PARAMETER = /^[:$]|[{<[(]|.:\w/;
const OPTIONAL = /\?\}?$|^\[\[|^\((?!\?).*\)$/;
/** A slash inside the brackets of a regular expression parts nothing. */
const SEGMENT = /(?:\[\^[^\]]*\]|[^/])+/g;

/** Each is less than one literal, and so only orders routes that agree in as many. */
const REST_PENALTY = 0.5;
const COMPUTED_PREFIX_PENALTY = 0.75;

/** How many literal segments agree, which is higher for the more specific route; nothing when the path does not fit. */
export function matchPath(pattern: string, path: string): number | undefined {
  return matchWhole(patternOf(pattern), stepsOf(path));
}

export function patternOf(text: string): Pattern {
  return segmentsOf(text).map((segment) => ({
    literal: PARAMETER.test(segment) ? undefined : segment.replace(/\\|\?$/g, "").toLowerCase(),
    isOptional: OPTIONAL.test(segment),
    isRest: REST.test(segment),
    isComputed: segment.includes(COMPUTED),
  }));
}

/** The segments of a URL's path, as they are compared. */
export function stepsOf(path: string): string[] {
  return segmentsOf(path.replace(/[?#].*/, "").toLowerCase());
}

/** As `matchPath`. */
export function matchWhole(pattern: Pattern, steps: readonly string[]): number | undefined {
  const last = pattern.findLastIndex(({ isComputed }) => isComputed);
  if (last < 0) return matchSegments(pattern, steps);
  if (last > 0) return undefined;
  // A computed prefix may be any number of segments, so only the rest is compared, and counts for less.
  const rest = pattern.slice(1);
  const best = Math.max(0, ...steps.map((_, at) => matchSegments(rest, steps.slice(at)) ?? 0));
  return best >= 1 ? best - COMPUTED_PREFIX_PENALTY : undefined;
}

/** The same for a path that follows an unknown base, and so is compared with the end of the pattern. */
export function matchEnd(pattern: Pattern, steps: readonly string[]): number | undefined {
  const end = pattern.slice(-steps.length);
  return end.some(({ isComputed }) => isComputed) ? undefined : matchSegments(end, steps);
}

function matchSegments(wanted: Pattern, given: readonly string[]): number | undefined {
  let literals = 0;
  for (let at = 0; at < wanted.length; at++) {
    const { literal, isOptional, isRest } = wanted[at] as Segment;
    if (isRest) return literals - REST_PENALTY;
    if (isOptional && given.length < wanted.length) {
      const rest = matchSegments(wanted.slice(at + 1), given.slice(at));
      return rest === undefined ? undefined : literals + rest;
    }
    if (at >= given.length || (literal !== undefined && literal !== given[at])) return undefined;
    if (literal !== undefined) literals++;
  }
  return given.length > wanted.length ? undefined : literals;
}

function segmentsOf(path: string): string[] {
  return path.replace(/^\/?\^|\/\?\$?$|\$$/g, "").match(SEGMENT) ?? [];
}
