// Matches a URL's path against a route's pattern, however its framework spells parameters.

import { COMPUTED } from "./marks.ts";

const REST = /^(?:\*|\{\*|\[\[?\.\.\.|<path:|\(\.\*\))|(?:\.\.\.\}|\.\.>|:path\}|[:{].*\*\}?)$/;
const PARAMETER = /^[:$]|[{<[(]/;
const OPTIONAL = /\?\}?$|^\[\[|^\(.*\)$/;

/** How many literal segments agree, which is higher for the more specific route; nothing when the path does not fit. */
export function matchPath(pattern: string, path: string): number | undefined {
  const wanted = segmentsOf(pattern);
  const given = segmentsOf(path.replace(/[?#].*/, ""));
  let literals = 0;
  for (const [at, segment] of wanted.entries()) {
    if (segment.includes(COMPUTED)) return undefined;
    if (REST.test(segment)) return literals - 0.5;
    const actual = given[at];
    if (actual === undefined && !OPTIONAL.test(segment)) return undefined;
    if (PARAMETER.test(segment)) continue;
    if (actual?.toLowerCase() !== segment.toLowerCase()) return undefined;
    literals++;
  }
  return given.length > wanted.length ? undefined : literals;
}

/** The first segment when it is a literal, by which routes can be grouped. */
export function firstLiteral(pattern: string): string | undefined {
  const [first = ""] = segmentsOf(pattern.replace(/[?#].*/, ""));
  return REST.test(first) || PARAMETER.test(first) ? undefined : first.toLowerCase();
}

function segmentsOf(path: string): string[] {
  return path
    .replace(/^\/?\^|\$$/g, "")
    .split("/")
    .filter(Boolean);
}
