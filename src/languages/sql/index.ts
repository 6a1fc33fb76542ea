// SQL, in the dialects of PostgreSQL, MySQL, SQLite, SQL Server and Oracle.

import type { Language } from "../../model/language.ts";
import { tokenizeSql } from "./tokenize.ts";

export const sql: Language = {
  id: "sql",
  title: "SQL",
  extensions: [".sql", ".ddl", ".pgsql", ".psql", ".pks", ".pkb"],
  reader: { tokenize: tokenizeSql },
  syntax: { namePattern: /^.+$/, canonicalName: (name) => name.toLowerCase(), namespaceOf: () => "" },
  lookup: { family: "sql", separateTypes: true },
};
