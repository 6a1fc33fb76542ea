// Active Record: the tables of `schema.rb`, whose columns are the attributes of models, and the symbols that name them.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { plural, snakeCase } from "../../text/nouns.ts";
import { isMigration } from "../../text/paths.ts";
import { chainTo } from "../shared/chains.ts";
import { typeAround } from "../shared/channels.ts";
import { argumentsOf, literalOf } from "../shared/literals.ts";
import { methodOf } from "../shared/names.ts";
import { RUBY_LANGUAGES } from "../shared/ruby.ts";
import { textOfFile } from "../shared/written.ts";
import { attributeMethods, declareName, declareStored, inheritColumns, offerColumn, useName } from "./tables.ts";

export const activeRecord: Framework = {
  id: "schema-active-record",
  languages: RUBY_LANGUAGES,
  mayApply: (path, text) => /(?:^|\/)(?:app|db)\//.test(path) || /Record\b|\.(?:where|find_by)\b/.test(text),
  bind(file) {
    for (const model of mayHaveModels(file) ? file.symbols : [])
      for (const table of tablesOf(file, model)) inheritColumns(file, model, table);
  },
  read(file) {
    if (/(?:^|\/)db\/\w*schema\.rb$/.test(file.path)) return readSchema(file);
    if (isMigration(file.path)) return readMigration(file);
    for (const model of mayHaveModels(file) ? file.symbols : []) {
      const tables = tablesOf(file, model);
      if (tables.length === 0) continue;
      useName(file, tables, model.nameStart, { tiers: ["schema"] });
      for (const table of tables) declareName(file, "model", table, model.index);
    }
    const isInApp = /(?:^|\/)app\//.test(file.path);
    for (const call of isInApp ? file.calls : file.callsNamed((name) => NAMES_ATTRIBUTES.test(name))) {
      if (call.args.length > 0) readAttributeNames(file, call);
      else if (call.receiver && isInApp) guessColumn(file, call, call.receiver);
    }
  },
};

const NO_COLUMN = /^(?:index|check_constraint|foreign_key|unique_constraint|exclusion_constraint)$/;
const CHANGES_COLUMN = /^(?:add|change|remove|rename)_(?:column|reference)(?:_default|_null)?$/;
/** These take columns as keywords or symbols, and leave a relation of the same model. */
const QUERIES =
  /^(?:where|not|or|order|reorder|select|group|all|unscoped|distinct|limit|offset|joins|includes|preload|lock)$/;
const BY_KEYWORD =
  /^(?:where|not|order|reorder|find_by|find_or_(?:create|initialize)_by|exists\?|create|update_all)!?$/;
const BY_SYMBOL = /^(?:order|reorder|select|group|pluck|pick|sum|minimum|maximum|average|validates(?:_\w+_of)?)$/;
const ON_RECORD = /^(?:update|update_columns?|update_attribute|increment|decrement|toggle|touch|assign_attributes)!?$/;
const COMMON =
  /^(?:to_\w+|each\w*|map|first|last|any\?|nil\?|blank\?|present\?|empty\?|size|length|count|save!?|new|id)$/;

const NAMES_ATTRIBUTES = new RegExp([BY_KEYWORD, BY_SYMBOL, ON_RECORD].map(({ source }) => source).join("|"));

function mayHaveModels(file: FileView): boolean {
  return /< *[\w:]*Record\b/.test(textOfFile(file));
}

/** A class in a module may have the module's name before that of its table. */
function tablesOf(file: FileView, model: SymbolView): string[] {
  const [base] =
    model.kind === "class" ? model.supertypes.filter((each) => /Record(?:::Base)?$/.test(file.text(each))) : [];
  if (!base) return [];
  const body = file.text(model);
  const named = /^\s*self\.table_name = ["':](\w+)/m.exec(body)?.[1];
  if (named || /^\s*(?:self\.abstract_class|primary_abstract_class|self\.table_name)/m.test(body))
    return named ? [named] : [];
  const table = plural(snakeCase(model.name));
  return model.parent?.parent ? [`${snakeCase(model.parent.name).replaceAll(".", "_")}_${table}`, table] : [table];
}

/** Each `t.string "name"` with the table around it. */
function* columnsIn(file: FileView): Generator<{ table: string; column?: string; call: CallView }> {
  let open: { table: string; end: number } | undefined;
  for (const call of file.calls) {
    const name = literalOf(file, call.args[0]);
    if (!name) continue;
    if (call.name === "create_table" || call.name === "change_table") {
      open = { table: name, end: call.end };
      yield { table: name, call };
    } else if (
      open &&
      call.end < open.end &&
      call.receiver &&
      file.text(call.receiver) === "t" &&
      !NO_COLUMN.test(call.name)
    )
      yield { table: open.table, column: /^(?:references|belongs_to)$/.test(call.name) ? `${name}_id` : name, call };
  }
}

function readSchema(file: FileView): void {
  for (const { table, column, call } of columnsIn(file)) {
    const symbol = file.define(call, column ?? table, column ? "field" : "table");
    declareStored(file, column ? `${table}.${column}` : table, symbol);
    if (column) offerColumn(file, table, attributeMethods(column), symbol);
  }
}

function readMigration(file: FileView): void {
  for (const { table, column, call } of columnsIn(file))
    useName(file, [column ? `${table}.${column}` : table], call.namePosition, { tiers: ["schema"] });
  for (const { name, args, namePosition } of file.calls.filter((call) => CHANGES_COLUMN.test(call.name))) {
    const column = `${literalOf(file, args[name === "rename_column" ? 2 : 1])}${name.includes("reference") ? "_id" : ""}`;
    useName(file, [`${literalOf(file, args[0])}.${column}`], namePosition, { tiers: ["schema"] });
  }
}

/** `Story.where(score: 1)`, `validates :title` and `story.update(title:)` each name an attribute. */
function readAttributeNames(file: FileView, call: CallView): void {
  if (!NAMES_ATTRIBUTES.test(call.name)) return;
  const [isOnRecord, byKeyword, bySymbol] = [ON_RECORD, BY_KEYWORD, BY_SYMBOL].map((each) => each.test(call.name));
  const model = isOnRecord && call.receiver ? file.expressionAt(call.receiver) : modelOf(file, call);
  if (model === undefined) return;
  const { positional, entries } = argumentsOf(file, call.args);
  const refer = (name: string, { start }: TextRange): void =>
    file.refer("references", methodOf(file, model, name), start);
  for (const each of isOnRecord ? positional.slice(0, 1) : bySymbol ? positional : [])
    if (/^:\w+$/.test(file.text(each))) refer(file.text(each).slice(1), each);
  // In `where(users: { id: 1 })` the keyword is another table.
  for (const { key, value } of byKeyword || isOnRecord ? entries : []) if (!file.is(value, "record")) refer(key, value);
}

/** The constant at the head of a chain of queries, or without one the model around it. */
function modelOf(file: FileView, call: CallView): ExpressionId | undefined {
  const chain = chainTo(file, call);
  if (!chain.slice(0, -1).every(({ name }) => QUERIES.test(name))) return undefined;
  const head = chain[0]?.receiver;
  if (head && file.text(head) !== "self")
    return /^[A-Z][\w:]*$/.test(file.text(head)) ? file.expressionAt(head) : undefined;
  const own = typeAround(file, call.namePosition);
  return own && tablesOf(file, own).length > 0 ? file.symbol(own.index) : undefined;
}

/** Where the type of `story` is not known, `story.score` may be the column of `stories`. */
function guessColumn(file: FileView, call: CallView, receiver: TextRange): void {
  const written = file.text({ start: Math.max(receiver.start, receiver.end - 40), end: receiver.end });
  const noun = /(?:^|[@.])(?:current_)?([a-z][a-z_]+[^\Ws])$/.exec(written)?.[1];
  if (!noun || noun === "self" || COMMON.test(call.name)) return;
  const guard = { of: file.expressionAt(receiver), types: [] };
  useName(file, [`${plural(noun)}.${call.name.replace(/[?=]$/, "")}`], call.namePosition, { tiers: ["schema"], guard });
}
