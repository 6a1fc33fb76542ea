// Reads of the index that go by name and not by the graph: all names, and the sites that use one.

import { type Expression, Op } from "../model/facts.ts";
import type { NamedSite, NameReader } from "../select/unlinked.ts";
import type { Index } from "./database.ts";
import { symbolId } from "./ids.ts";
import { unpackFacts } from "./packing.ts";

/** Use it inside `readIndex`, to share that snapshot. */
export function nameReader({ db }: Index): NameReader {
  return {
    names: () => db.query("SELECT DISTINCT name FROM symbols").values().flat() as string[],
    sitesNaming(fileId, names): NamedSite[] {
      const row = db
        .query<{ slots: Uint8Array; packed: Uint8Array }, [number]>("SELECT slots, packed FROM facts WHERE file = ?")
        .get(fileId);
      if (row === null) return [];
      const slots = new Int32Array(row.slots.slice().buffer);
      const { expressions, references, aliases } = unpackFacts(row.packed);
      const imported = new Set(aliases.map((alias) => alias.name));
      return references.flatMap(([kind, id, position, line]): NamedSite[] => {
        const head = headOf(expressions, id);
        if (head[0] !== Op.Name && head[0] !== Op.Member && head[0] !== Op.Within) return [];
        const name = head[1];
        if (!names.has(name)) return [];
        const form = head[0] !== Op.Name ? "member" : imported.has(name) ? "imported" : "bare";
        return [{ kind, name, form, line, source: symbolId(fileId, slots[position] ?? position) }];
      });
    },
  };
}

/** What is called or made, without its arguments. */
function headOf(expressions: readonly Expression[], id: number): Expression {
  let head = expressions[id] as Expression;
  if (head[0] === Op.Call || head[0] === Op.New) head = expressions[head[1]] as Expression;
  while (head[0] === Op.Apply || head[0] === Op.Instance) head = expressions[head[1]] as Expression;
  return head;
}
