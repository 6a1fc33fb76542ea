// The totals of an index.

import { INDEX_VERSION, type Index } from "./database.ts";

export interface IndexSummary {
  readonly version: number;
  readonly files: number;
  readonly symbols: number;
  /** As `spectra export` counts them: with containment. */
  readonly edges: number;
  readonly bytes: number;
  readonly kinds: Record<string, number>;
  readonly languages: Record<string, number>;
  readonly filesWithSyntaxErrors: number;
}

export function summariseIndex({ db }: Index): IndexSummary {
  const count = (sql: string): number => Number(db.query(sql).values()[0]?.[0]);
  const tally = (sql: string): Record<string, number> => Object.fromEntries(db.query(sql).values());
  const files = count("SELECT count(*) FROM files WHERE skip_reason IS NULL");
  const symbols = count("SELECT total(symbol_count) FROM files");
  return {
    version: INDEX_VERSION,
    files,
    symbols,
    edges: count("SELECT count(*) FROM edges") + symbols - files,
    bytes: count("PRAGMA page_count") * count("PRAGMA page_size"),
    kinds: tally("SELECT kind, count(*) FROM symbols GROUP BY 1 ORDER BY 2 DESC, 1"),
    languages: tally("SELECT language, count(*) FROM files WHERE skip_reason IS NULL GROUP BY 1 ORDER BY 2 DESC, 1"),
    filesWithSyntaxErrors: count("SELECT count(*) FROM files WHERE has_syntax_errors"),
  };
}
