// Finds the files that may hold a word, by the keys of their words.

import type { TextFile } from "../model/word-search.ts";
import type { Index } from "./database.ts";

/** The files that have all the keys of any one of `alternatives`. With none, every file of text. */
export function filesWithKeys({ db }: Index, alternatives: readonly (readonly string[])[]): TextFile[] {
  const match = alternatives.map((keys) => `(${keys.join(" AND ")})`).join(" OR ");
  const sql = `SELECT id, path, language, role, skip_reason IS NULL FROM words CROSS JOIN files ON id = words.rowid`;
  const rows = match === "" ? db.query(sql).values() : db.query(`${sql} WHERE words MATCH ?`).values(match);
  return (rows as [number, string, string, TextFile["role"], number][]).map(
    ([id, path, language, role, hasSymbols]) => ({
      id,
      path,
      language,
      role,
      hasSymbols: hasSymbols === 1,
    }),
  );
}
