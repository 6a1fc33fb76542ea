// Reads a query that may be only anchors, such as `a.ts:3-9 b.ts:20-41`.

export interface AskedRange {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/**
 * A path may hold spaces, so "crash in a.ts:3-9" gives a range too, in a file that will not be found. One `path:line` alone
 * asks for the symbol there, and gives none.
 */
export function rangesIn(query: string): AskedRange[] | undefined {
  if (!/\d[\s,;]*$/.test(query.slice(-40)) || !/:\d+-\d/.test(query)) return undefined;
  const parts = query.trim().split(/(?<=:\d{1,9}(?:-\d{1,9})?)[\s,;]+/);
  const ranges = parts.filter(Boolean).map(rangeOf);
  return ranges.every((range) => range !== undefined) ? ranges : undefined;
}

function rangeOf(anchor: string): AskedRange | undefined {
  const [, path, start, end = start] = /^([^\n:]+):(\d{1,9})(?:-(\d{1,9}))?$/.exec(anchor) ?? [];
  if (path === undefined) return undefined;
  return { path: path.replaceAll("\\", "/").replace(/^\.\//, ""), start: Math.max(1, Number(start)), end: Number(end) };
}
