// Reads of the index that go by name and not by the graph: all names, and the sites that use one.

import { type Expression, type FactList, Op } from "../model/facts.ts";
import type { NamedSite, NameReader } from "../select/unlinked.ts";
import type { Index } from "./database.ts";
import { symbolId } from "./ids.ts";
import { unpackFacts } from "./packing.ts";

/** Use it inside `readIndex`, to share that snapshot. */
export function nameReader({ db }: Index): NameReader {
  return {
    names: () => db.query("SELECT DISTINCT name FROM symbols").values().flat() as string[],
    filesAsking: (key) =>
      db.query("SELECT rowid FROM lookups WHERE lookups MATCH ?").values(String(key)).flat() as number[],
    sitesNaming(fileId, names): NamedSite[] {
      const row = db
        .query<{ slots: Uint8Array; packed: Uint8Array }, [number]>("SELECT slots, packed FROM facts WHERE file = ?")
        .get(fileId);
      if (row === null) return [];
      const slots = new Int32Array(row.slots.slice().buffer);
      const { expressions, references, aliases } = unpackFacts(row.packed);
      const imported = new Set(aliases.map((alias) => alias.name));
      return [...references].flatMap(([kind, id, position, line]): NamedSite[] => {
        const head = headOf(expressions, id);
        if (head[0] !== Op.Name && head[0] !== Op.Member && head[0] !== Op.Within) return [];
        const name = head[1];
        if (!names.has(name)) return [];
        const form = head[0] !== Op.Name ? "member" : imported.has(name) ? "imported" : "bare";
        const qualifier = head[0] === Op.Member ? lastNameOf(expressions, head[3]) : undefined;
        return [{ kind, name, form, qualifier, line, source: symbolId(fileId, slots[position] ?? position) }];
      });
    },
  };
}

/** What is called or made, without its arguments. */
function headOf(expressions: FactList<Expression>, id: number): Expression {
  let head = expressions.at(id) as Expression;
  if (head[0] === Op.Call || head[0] === Op.New) head = expressions.at(head[1]) as Expression;
  while (head[0] === Op.Apply || head[0] === Op.Instance) head = expressions.at(head[1]) as Expression;
  return head;
}

/** Undefined unless the expression is a name with nothing but members after it. */
function lastNameOf(expressions: FactList<Expression>, id: number): string | undefined {
  const expression = expressions.at(id) as Expression;
  if (expression[0] === Op.Apply) return lastNameOf(expressions, expression[1]);
  if (expression[0] === Op.Member) return lastNameOf(expressions, expression[3]) && expression[1];
  return expression[0] === Op.Name || expression[0] === Op.Within ? expression[1] : undefined;
}
