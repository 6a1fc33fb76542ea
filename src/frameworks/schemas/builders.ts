// Schemas and queries that are built by calls: Laravel, Knex, Kysely and Drizzle.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import { chainAfter } from "../shared/chains.ts";
import { itemsOf, literalOf, recordOf } from "../shared/literals.ts";
import { parentRange, unwrapped } from "../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { declareStored, offerColumn, useName } from "./tables.ts";

export const schemaBuilders: Framework = {
  id: "schema-builders",
  languages: [...SCRIPT_LANGUAGES, "php"],
  mayApply: (_, text) =>
    /Schema::|\.(?:create|alter)Table\(|schema\s*\.table\(|DB::table|From\(["']|insertInto\(|updateTable\(|knex\(/.test(
      text,
    ),
  read(file) {
    for (const call of file.calls) {
      const isDefinition = DEFINES.test(call.name) && /schema$/i.test(receiverText(file, call));
      if (isDefinition) readTable(file, call);
      else if (QUERIES.test(call.name) || (call.name === "table" && receiverText(file, call) === "DB"))
        readQuery(file, call);
    }
  },
};

export const drizzle: Framework = {
  id: "schema-drizzle",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => text.includes("drizzle-orm") && /able\(/.test(text),
  bind(file) {
    for (const { call, table } of drizzleTables(file)) file.standsFor(call, file.bridge(`table ${file.path} ${table}`));
  },
  read(file) {
    for (const { call, table, symbol } of drizzleTables(file)) {
      declareStored(file, table, symbol.index);
      const columns = unwrapped(file, call.args[1] ?? call);
      for (const { key, value } of recordOf(file, file.functionAt(columns)?.results[0] ?? columns).entries) {
        const entry = parentRange(value);
        if (!entry || entry.start < call.start || entry.end > call.end) continue;
        const field = file.define(entry, key, "field");
        declareStored(file, `${table}.${/^[\w.]+\(\s*["'](\w+)/.exec(file.text(value))?.[1] ?? key}`, field);
        offerColumn(file, `${file.path} ${table}`, [key], field);
      }
    }
  },
};

const DEFINES = /^(?:create|table|createTable|alterTable)$/;
const QUERIES = /^(?:selectFrom|insertInto|updateTable|deleteFrom|knex)$/;
/** The methods of a table that add a column. */
const ADDS_COLUMN =
  /^(?:addColumn|(?:unsigned)?(?:big|small|tiny|medium|long)?(?:integer|increments|text)|string|char|boolean|date(?:time(?:tz)?)?|time(?:stamp)?(?:tz)?|year|decimal|float|double|enum?|set|jsonb?|binary|uuid|ulid|id|ipAddress|foreign(?:id|uuid|ulid)|specificType)$/i;
const IMPLIED_COLUMNS = new Map([
  ["id", ["id"]],
  ["timestamps", ["created_at", "updated_at"]],
  ["softDeletes", ["deleted_at"]],
  ["rememberToken", ["remember_token"]],
]);
const TAKES_COLUMNS = /^(?:select|returning|pluck|groupBy)$/;
const TAKES_COLUMN = /^(?:(?:or|and)?where(?:Ref|In|NotIn|Null|NotNull)?|orderBy(?:Desc)?|increment|decrement)$/i;
const TAKES_ROW = /^(?:set|values|update|insert)$/;

function receiverText(file: FileView, { receiver }: CallView): string {
  return receiver ? file.text({ start: Math.max(receiver.start, receiver.end - 20), end: receiver.end }) : "";
}

function readTable(file: FileView, call: CallView): void {
  const table = literalOf(file, call.args[0]);
  // What undoes a migration declares nothing.
  if (!table || file.symbolAround(call.namePosition).name === "down") return;
  const isNew = call.name.startsWith("create");
  const range = { start: call.namePosition, end: (chainAfter(file, call).at(-1) ?? call).end };
  const symbol = file.define(range, table, isNew ? "table" : "extension");
  if (isNew) declareStored(file, table, symbol);
  else useName(file, [table], range.start);
  const inside = file.calls.filter(({ namePosition }) => namePosition > range.start && namePosition < range.end);
  for (const each of inside.sort((a, b) => a.namePosition - b.namePosition)) {
    const written = literalOf(file, each.args[each.name === "renameColumn" ? 1 : 0]);
    const isAdded = written && (ADDS_COLUMN.test(each.name) || each.name === "renameColumn");
    const names = isAdded ? [written] : each.args.length === 0 ? (IMPLIED_COLUMNS.get(each.name) ?? []) : [];
    if (chainAfter(file, each).some((next) => next.name === "change" || next.name === "alter")) {
      if (isAdded) useName(file, [`${table}.${written}`], each.namePosition);
      continue;
    }
    names.forEach((name, at) => {
      // The columns of one call each get a part of it.
      const start = each.namePosition + at;
      const field = file.define({ start, end: at === names.length - 1 ? each.end : start + 1 }, name, "field");
      declareStored(file, `${table}.${name}`, field);
      if (file.language === "php") offerColumn(file, table, [name], field);
    });
  }
}

function readQuery(file: FileView, call: CallView): void {
  const [table, alias] = literalOf(file, call.args[0])?.split(" as ") ?? [];
  if (!table) return;
  useName(file, [table], call.namePosition);
  const chain = chainAfter(file, call);
  // After a join, a bare name may be the other table's.
  const isGuess = chain.some(({ name }) => /join/i.test(name));
  const useColumn = (written: string | undefined, position: number): void => {
    const [, owner, column] = /^(?:(\w+)\.)?(\w+)(?: as \w+)?$/.exec(written ?? "") ?? [];
    const names = [`${owner && owner !== alias ? owner : table}.${column}`];
    if (column) useName(file, names, position, { isGuess: isGuess && !owner });
  };
  for (const { name, args, start, end } of chain) {
    const given = TAKES_COLUMNS.test(name) ? args : TAKES_COLUMN.test(name) ? args.slice(0, 1) : [];
    for (const item of given.flatMap((each) => itemsOf(file, each)))
      useColumn(literalOf(file, item), item.start >= start && item.start < end ? item.start : end - 1);
    for (const { key, value } of TAKES_ROW.test(name) ? recordOf(file, args[0]).entries : [])
      useColumn(key, value.start);
  }
}

function drizzleTables(file: FileView): { symbol: SymbolView; call: CallView; table: string }[] {
  return file.symbols.flatMap((symbol) => {
    const call = symbol.value && file.callAt(unwrapped(file, symbol.value));
    const table =
      call &&
      /^(?:pg|mysql|sqlite|create)Table$|^table$/.test(call.name) &&
      /^["'](\w+)/.exec(call.args[0] ? file.text(call.args[0]) : "")?.[1];
    return call && table ? { symbol, call, table } : [];
  });
}
