// The whole graph as export records: sorted, and with ids that depend only on the source.

import { type EdgeKind, type Evidence, PROOFS, type SymbolKind } from "../model/graph.ts";
import { IS_PROVIDED, testimoniesOf } from "./claims.ts";
import type { Index } from "./database.ts";
import { idsOf } from "./ids.ts";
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
  readonly evidence: string;
}

export interface IdentifiedSymbol {
  readonly record: SymbolRecord;
  /** Its id and its parent's in the index. */
  readonly row: number;
  readonly parent: number | null;
  readonly nameLine: number;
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
type EdgeRow = [kind: number, target: number, line: number, evidence: number, isProvided: number];

/** Symbols by path and position, then edges by their source in that order and by site. */
export function* dumpGraph(index: Index): Generator<SymbolRecord | EdgeRecord> {
  const { db } = index;
  const edgesFrom = db.query(`SELECT kind, target, line, evidence, ${IS_PROVIDED} FROM edges
    WHERE source = ? ORDER BY site`);
  const ids = new Map<number, string>();
  const sources: [row: number, parent: number | null, nameLine: number][] = [];
  for (const { record, row, parent, nameLine } of identifiedSymbols(index)) {
    ids.set(row, record.id);
    sources.push([row, parent, nameLine]);
    yield record;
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
  for (const [source, parent, nameLine] of sources) {
    if (parent !== null) yield edge("contains", parent, source, nameLine, "nesting");
    for (const [code, target, line, evidence, isProvided] of edgesFrom.values(source) as EdgeRow[]) {
      const kind = EDGE_KIND_CODES[code] as EdgeKind;
      const record = edge(kind, source, target, line, EVIDENCE_CODES[evidence] as Evidence);
      if (!isProvided) yield record;
      // The label is part of an edge's identity: providers that agree each have their own.
      else for (const testimony of testimoniesOf(db, { source, line, kind, target })) yield { ...record, ...testimony };
    }
  }
}

/** By path and position. */
export function* identifiedSymbols({ db }: Index): Generator<IdentifiedSymbol> {
  const files = db.query("SELECT id, path, language FROM files ORDER BY path").values() as [number, string, string][];
  const symbolsIn = db.query(`SELECT id, kind, name, qualified_name, parent, start_line, end_line, name_line
    FROM symbols WHERE id BETWEEN ? AND ? ORDER BY position`);
  for (const [file, path, language] of files) {
    const seen = new Map<string, number>();
    const rows = symbolsIn.values(...idsOf(file)) as SymbolRow[];
    for (const [row, kind, name, qualifiedName, parent, start, end, nameLine] of rows) {
      const key = `${kind} ${qualifiedName}`;
      const ordinal = seen.get(key) ?? 0;
      seen.set(key, ordinal + 1);
      const id = Bun.hash(`${path}\0${key}\0${ordinal}`).toString(16).padStart(16, "0");
      yield {
        record: { type: "symbol", id, kind, name, qualifiedName, path, start, end, language },
        row,
        parent,
        nameLine,
      };
    }
  }
}
