// Where Python names a model's fields or a table's columns without reading them: Django's queries, forms and
// migrations, and Alembic.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { chainTo } from "../shared/chains.ts";
import { argumentsOf, itemsOf, literalOf } from "../shared/literals.ts";
import { useName } from "./tables.ts";

export const pythonFields: Framework = {
  id: "schema-python",
  languages: ["python"],
  mayApply: (_, text) => /\.objects\.|class Meta|\bop\.\w+\(|migrations\.\w+\(/.test(text),
  read(file) {
    const app = /(\w+)\/migrations\//.exec(file.path)?.[1];
    let table: { name: string; end: number } | undefined;
    for (const call of file.callsNamed((name) => QUERIES.test(name) || CHANGES.test(name))) {
      if (QUERIES.test(call.name)) readQuery(file, call);
      if (!CHANGES.test(call.name)) continue;
      const { positional, get } = argumentsOf(file, call.args);
      const [first, second] = positional.slice(0, 2).map((each) => literalOf(file, each));
      const use = (name: string): void => useName(file, [name], call.namePosition);
      if (call.name.endsWith("Field"))
        use(`${app}_${literalOf(file, get("model_name"))}.${literalOf(file, get("name"))}`);
      else if (call.name === "Column" && table && call.end <= table.end) use(`${table.name}.${first}`);
      else if (call.name !== "Column" && first) {
        table = { name: first, end: call.end };
        use(second ? `${first}.${second}` : first);
      }
    }
    readMeta(file);
  },
};

const QUERIES =
  /^(?:filter|exclude|get|create|update|get_or_create|update_or_create|order_by|values|values_list|only|defer|select_related|prefetch_related|all|distinct|annotate)$/;
const CHANGES = /^(?:(?:Add|Alter)Field|create_table|(?:add|alter|drop)_column|Column)$/;

/** `Book.objects.filter(title__icontains=…).order_by("-added")`. */
function readQuery(file: FileView, call: CallView): void {
  const chain = chainTo(file, call);
  const manager = chain[0]?.receiver && file.memberAt(chain[0].receiver);
  if (manager?.name !== "objects" || !manager.object || call.name === "annotate") return;
  if (!chain.every(({ name }) => QUERIES.test(name))) return;
  const { positional, entries } = argumentsOf(file, call.args);
  for (const { key, value } of entries) referToField(file, manager.object, key, value);
  for (const each of positional)
    if (file.is(each, "string")) referToField(file, manager.object, literalOf(file, each), each);
}

/** The `fields` of a form, a serializer or a filter. */
function readMeta(file: FileView): void {
  let model: { owner: number; value: TextRange } | undefined;
  for (const { name, value, parent } of file.symbols) {
    if (parent?.name !== "Meta" || !value) continue;
    if (name === "model") model = { owner: parent.index, value };
    else if (model?.owner === parent.index && /^(?:fields|exclude|read_only_fields)$/.test(name))
      for (const item of itemsOf(file, value)) referToField(file, model.value, literalOf(file, item), item);
  }
}

function referToField(file: FileView, model: TextRange, lookup: string | undefined, { start }: TextRange): void {
  const name = lookup?.replace(/^-/, "").split("__")[0];
  if (name) file.refer("references", file.member(file.instance(file.expressionAt(model)), name), start);
}
