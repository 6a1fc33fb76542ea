// Edges as the numbers of their table's columns, which are cheap to send between threads and to insert many at a time.

import type { EdgeKind, Evidence } from "../model/graph.ts";
import { EDGE_KIND_CODES, EVIDENCE_CODES } from "./schema.ts";

export interface EdgeRow {
  readonly kind: EdgeKind;
  readonly source: number;
  readonly target: number;
  readonly line: number;
  readonly evidence: Evidence;
}

export const EDGE_COLUMNS = 6;

const KIND_CODES = new Map(EDGE_KIND_CODES.map((kind, code) => [kind, code]));
const PROOF_CODES = new Map(EVIDENCE_CODES.map((evidence, code) => [evidence, code]));

/** Adds one file's edges, given in source order, to `cells`. */
export function appendEdges(cells: number[], edges: readonly EdgeRow[], firstSite = 0): number[] {
  let site = 0;
  let previous = -1;
  for (const { source, kind, target, line, evidence } of edges.toSorted((a, b) => a.source - b.source)) {
    site = source === previous ? site + 1 : firstSite;
    previous = source;
    cells.push(source, site, KIND_CODES.get(kind) as number, target, line, PROOF_CODES.get(evidence) as number);
  }
  return cells;
}
