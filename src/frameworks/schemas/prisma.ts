// Prisma: the tables behind its models, and the generated client, whose types and queries name models and fields.

import type { ExpressionId } from "../../model/facts.ts";
import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { itemsOf, recordOf } from "../shared/literals.ts";
import { SCRIPT_HOSTS } from "../shared/scripts.ts";
import { writtenIn } from "../shared/written.ts";
import { declareName, declareStored } from "./tables.ts";

export const prismaClient: Framework = {
  id: "schema-prisma",
  languages: [...SCRIPT_HOSTS, "prisma"],
  mayApply: (path, text) => path.endsWith(".prisma") || /prisma|\.find(?:Unique|Many|First)/i.test(text),
  bind(file) {
    if (file.language === "prisma") return;
    for (const { groups } of writtenIn(file, IMPORT))
      for (const [, name = "", alias = name] of groups[0]?.matchAll(/\b([A-Z]\w*)(?: as (\w+))?/g) ?? [])
        if (!name.startsWith("Prisma")) file.standsFor(alias, modelNamed(file, name));
    for (const call of file.callsNamed((name) => RETURNS_ONE.test(name))) {
      const model = modelOf(file, call);
      if (model !== undefined) file.standsFor(call, file.instance(model));
    }
  },
  read(file) {
    if (file.language === "prisma") return readSchema(file);
    for (const call of file.callsNamed((name) => QUERY.test(name))) {
      const model = modelOf(file, call);
      if (model === undefined) continue;
      file.refer("references", model, (call.receiver as TextRange).end - 1);
      readFields(file, call.args[0], file.instance(model), false, 0);
    }
  },
};

const IMPORT = /\bimport (?:type )?\{([^{}]{1,2000})\} from ["'][^"'\n]*prisma\/client["']/g;
const RETURNS_ONE = /^(?:find(?:Unique|First)(?:OrThrow)?|create|update|upsert|delete)$/;
const QUERY =
  /^(?:find(?:Unique|First|Many)(?:OrThrow)?|(?:create|update|delete)(?:Many)?|upsert|count|aggregate|groupBy)$/;
const DELEGATE = /(?:prisma\w*|\bdb|\btx|\btrx)\s*\.([a-z]\w*)$/i;
/** The keys below which the keys are fields, of the same model or of the relation around them. */
const OPERATOR =
  /^(?:where|select|omit|include|data|orderBy|cursor|create(?:Many)?|update(?:Many)?|upsert|connect(?:OrCreate)?|disconnect|some|every|none|is|isNot|AND|OR|NOT|_count|_sum|_avg|_min|_max)$/;
const MAX_DEPTH = 12;

function readSchema(file: FileView): void {
  let table = "";
  for (const symbol of file.symbols.slice(1)) {
    const { kind, name, index, parent } = symbol;
    if (parent?.index === 0) file.mark({ type: "offer", channel: "prisma", name, symbol: index });
    if (kind === "table" || kind === "view") {
      table = /@@map\((?:name: )?"(\w+)"/.exec(file.text(symbol))?.[1] ?? name;
      declareStored(file, table, index);
    } else if (parent?.kind === "table" || parent?.kind === "view") {
      declareStored(file, `${table}.${/@map\((?:name: )?"(\w+)"/.exec(file.text(symbol))?.[1] ?? name}`, index);
      declareName(file, "transfer", `${parent.name}.${name}`, index);
    }
  }
}

function modelNamed(file: FileView, name: string): ExpressionId {
  return file.member(file.bridge("prisma"), name, "type");
}

/** The model of `prisma.user.findMany()`. */
function modelOf(file: FileView, { receiver }: CallView): ExpressionId | undefined {
  const written = receiver ? file.text({ start: Math.max(receiver.start, receiver.end - 100), end: receiver.end }) : "";
  const name = DELEGATE.exec(written)?.[1];
  return name === undefined ? undefined : modelNamed(file, name.charAt(0).toUpperCase() + name.slice(1));
}

function readFields(
  file: FileView,
  value: TextRange | undefined,
  row: ExpressionId,
  areFields: boolean,
  depth: number,
): void {
  for (const item of depth < MAX_DEPTH ? itemsOf(file, value) : []) {
    for (const { key, value: inner } of recordOf(file, item).entries) {
      if (OPERATOR.test(key)) readFields(file, inner, row, true, depth + 1);
      else if (areFields) {
        const field = file.member(row, key);
        file.refer("references", field, inner.start);
        if (inner.end - inner.start > key.length) readFields(file, inner, field, true, depth + 1);
      }
    }
  }
}
