// Matches a URL's path against a route's pattern, however its framework spells parameters.

import { COMPUTED } from "./marks.ts";

const REST = /^(?:\*|\{\*|\[\[?\.\.\.|<path:|\(\.\*\)|\.[*+]$)|(?:\.\.\.\}|\.\.>|:path\}|[:{].*\*\}?|>\.[*+]\))$/;
const PARAMETER = /^[:$]|[{<[(]|.:\w/;
const OPTIONAL = /\?\}?$|^\[\[|^\((?!\?).*\)$/;
/** A slash inside the brackets of a regular expression parts nothing. */
const SEGMENT = /(?:\[\^[^\]]*\]|[^/])+/g;

/** How many literal segments agree, which is higher for the more specific route; nothing when the path does not fit. */
export function matchPath(pattern: string, path: string): number | undefined {
  const given = segmentsOf(path.replace(/[?#].*/, ""));
  if (!pattern.includes(COMPUTED)) return matchSegments(segmentsOf(pattern), given);
  // A computed prefix may be any number of segments, so only the rest is compared, and counts for less.
  const wanted = segmentsOf(pattern.replace(`/${COMPUTED}`, "/"));
  if (!pattern.startsWith(`/${COMPUTED}`) || wanted.some((segment) => segment.includes(COMPUTED))) return undefined;
  const best = Math.max(0, ...given.map((_, at) => matchSegments(wanted, given.slice(at)) ?? 0));
  return best >= 1 ? best - 0.75 : undefined;
}

/** The same for a path that follows an unknown base, and so is compared with the end of the pattern. */
export function matchEnd(pattern: string, path: string): number | undefined {
  const given = segmentsOf(path);
  const wanted = segmentsOf(pattern).slice(-given.length);
  return wanted.some((segment) => segment.includes(COMPUTED)) ? undefined : matchSegments(wanted, given);
}

/** The segments that are literals, by which routes can be grouped. */
export function literalsOf(pattern: string): string[] {
  return segmentsOf(pattern).flatMap((segment) => firstLiteral(segment) ?? []);
}

/** The first segment when it is a literal, by which routes can be grouped. */
export function firstLiteral(pattern: string): string | undefined {
  const [first = ""] = segmentsOf(pattern.replace(/(?<=\w)[?#].*/, ""));
  return REST.test(first) || PARAMETER.test(first) ? undefined : first.toLowerCase();
}

function matchSegments(wanted: readonly string[], given: readonly string[]): number | undefined {
  let literals = 0;
  for (const [at, segment] of wanted.entries()) {
    if (REST.test(segment)) return literals - 0.5;
    const actual = given[at];
    if (OPTIONAL.test(segment) && given.length < wanted.length) {
      const rest = matchSegments(wanted.slice(at + 1), given.slice(at));
      return rest === undefined ? undefined : literals + rest;
    }
    if (actual === undefined) return undefined;
    if (PARAMETER.test(segment)) continue;
    if (actual.toLowerCase() !== segment.replace(/\\|\?$/g, "").toLowerCase()) return undefined;
    literals++;
  }
  return given.length > wanted.length ? undefined : literals;
}

function segmentsOf(path: string): string[] {
  return path.replace(/^\/?\^|\/\?\$?$|\$$/g, "").match(SEGMENT) ?? [];
}
