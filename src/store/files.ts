// What the index knows of each file's state on disk.

import type { Skip } from "../model/graph.ts";
import type { Index } from "./database.ts";

export interface StoredFile {
  readonly id: number;
  readonly stamp: string;
  readonly hash: string;
}

export function storedFiles({ db }: Index): Map<string, StoredFile> {
  const rows = db.query("SELECT path, id, stamp, hash FROM files").values() as [string, number, string, string][];
  return new Map(rows.map(([path, id, stamp, hash]) => [path, { id, stamp, hash }]));
}

/** The skipped files that a user would have expected in the index. Images and the like have an empty reason. */
export function storedSkips({ db }: Index): Skip[] {
  return db
    .query<Skip, []>("SELECT path, skip_reason AS reason FROM files WHERE skip_reason <> '' ORDER BY path")
    .all();
}
