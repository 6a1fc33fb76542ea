// Turns joined routes into the rows that the store keeps beside each file's own.

import type { Route, Routing } from "../../resolve/routes/routes.ts";
import type { EdgeRow } from "../../store/edge-rows.ts";
import { DERIVED_SLOT, symbolId } from "../../store/ids.ts";
import type { DerivedRows } from "../../store/writer.ts";
import { searchDocument } from "../../text/document.ts";

/** `idOf` gives the id of a file's symbol by its position in the facts. */
export function rowsOfRouting(
  { routes, requests }: Routing,
  fileIds: ReadonlyMap<string, number>,
  idOf: (path: string, position: number) => number,
): Map<number, DerivedRows> {
  const files = new Map<number, { symbols: DerivedRows["symbols"][number][]; edges: EdgeRow[] }>();
  const rowsOf = (path: string): NonNullable<ReturnType<typeof files.get>> => {
    const id = fileIds.get(path) as number;
    const rows = files.get(id) ?? { symbols: [], edges: [] };
    files.set(id, rows);
    return rows;
  };
  const ids = new Map<Route, number>();
  for (const route of routes) {
    const { symbols, edges } = rowsOf(route.path);
    const source = symbolId(fileIds.get(route.path) as number, DERIVED_SLOT + symbols.length);
    const name = `${route.method} ${route.pattern}`;
    const body = route.edges.map((edge) => edge.targetName).join(" ");
    ids.set(route, source);
    symbols.push({
      kind: "route",
      name,
      start: route.start,
      end: route.end,
      ...searchDocument({ name, owner: "", path: "", comment: "route endpoint", body }),
    });
    for (const { kind, targetPath, target, evidence } of route.edges)
      edges.push({ kind, source, target: idOf(targetPath, target), line: route.start, evidence });
  }
  for (const { path, source, line, route, evidence } of requests) {
    rowsOf(path).edges.push({
      kind: "calls",
      source: idOf(path, source),
      target: ids.get(route) as number,
      line,
      evidence,
    });
  }
  return files;
}
