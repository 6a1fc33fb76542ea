// The whole graph as export records: sorted, and with ids that depend only on the source.

import { type EdgeKind, type Evidence, PROOFS, type SymbolKind } from "../model/graph.ts";
import type { Index } from "./database.ts";
import { symbolId } from "./ids.ts";
import { EDGE_KIND_CODES, EVIDENCE_CODES } from "./schema.ts";

export interface SymbolRecord {
  readonly type: "symbol";
  readonly id: string;
  readonly kind: SymbolKind;
  readonly name: string;
  readonly qualifiedName: string;
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly language: string;
}

export interface EdgeRecord {
  readonly type: "edge";
  readonly kind: EdgeKind;
  readonly from: string;
  readonly to: string;
  readonly line: number;
  readonly certain: boolean;
  readonly provider: string;
  readonly confidence: number;
  readonly evidence: Evidence;
}

type SymbolRow = [
  id: number,
  kind: SymbolKind,
  name: string,
  qualifiedName: string,
  parent: number | null,
  start: number,
  end: number,
  nameLine: number,
];

/** Symbols by path and position, then edges by their source in that order and by site. */
export function* dumpGraph({ db }: Index): Generator<SymbolRecord | EdgeRecord> {
  const files = db.query("SELECT id, path, language FROM files ORDER BY path").values() as [number, string, string][];
  const symbolsIn = db.query(`SELECT id, kind, name, qualified_name, parent, start_line, end_line, name_line
    FROM symbols WHERE id BETWEEN ? AND ? ORDER BY position`);
  const edgesFrom = db.query("SELECT kind, target, line, evidence FROM edges WHERE source = ? ORDER BY site");
  const rowsOf = (file: number): SymbolRow[] => symbolsIn.values(symbolId(file), symbolId(file + 1) - 1) as SymbolRow[];
  const ids = new Map<number, string>();
  for (const [file, path, language] of files) {
    const seen = new Map<string, number>();
    for (const [row, kind, name, qualifiedName, , start, end] of rowsOf(file)) {
      const key = `${kind} ${qualifiedName}`;
      const ordinal = seen.get(key) ?? 0;
      seen.set(key, ordinal + 1);
      const id = Bun.hash(`${path}\0${key}\0${ordinal}`).toString(16).padStart(16, "0");
      ids.set(row, id);
      yield { type: "symbol", id, kind, name, qualifiedName, path, start, end, language };
    }
  }
  const edge = (kind: EdgeKind, from: number, to: number, line: number, evidence: Evidence): EdgeRecord => {
    const { certain, confidence } = PROOFS[evidence];
    return {
      type: "edge",
      kind,
      from: ids.get(from) as string,
      to: ids.get(to) as string,
      line,
      certain,
      provider: "syntax",
      confidence,
      evidence,
    };
  };
  for (const [file] of files) {
    for (const [row, , , , parent, , , nameLine] of rowsOf(file)) {
      if (parent !== null) yield edge("contains", parent, row, nameLine, "nesting");
      for (const [kind, target, line, evidence] of edgesFrom.values(row) as [number, number, number, number][]) {
        yield edge(EDGE_KIND_CODES[kind] as EdgeKind, row, target, line, EVIDENCE_CODES[evidence] as Evidence);
      }
    }
  }
}
