// Lombok: a call of a generated getter, setter or builder method is a use of the field behind it.

import { Flag } from "../../model/facts.ts";
import type { Framework, SymbolView } from "../../model/framework.ts";
import { chainTo } from "../shared/chains.ts";
import { headOf } from "../shared/native.ts";
import { textOfFile } from "../shared/written.ts";

export const lombok: Framework = {
  id: "lombok",
  languages: ["java"],
  mayApply: (_, text) => text.includes("lombok") || text.includes(".builder()"),
  bind(file) {
    const types = new Map<SymbolView, boolean>();
    const generates = (symbol: SymbolView): boolean => GENERATES.test(headOf(file, symbol));
    for (const field of textOfFile(file).includes("lombok.") ? file.symbols : []) {
      if (
        field.kind === "field" &&
        field.parent &&
        (types.getOrInsertComputed(field.parent, generates) || generates(field))
      )
        file.addFlags(field, Flag.Accessed);
    }
    for (const call of file.callsNamed((name) => name === "build")) {
      const [head, ...setters] = chainTo(file, call).slice(0, -1);
      const type = head?.name === "builder" && head.args.length === 0 ? head.receiver : undefined;
      if (!type) continue;
      file.adapt(call, (own) => {
        const made = file.instance(file.expressionAt(type));
        for (const { name, namePosition } of setters) {
          const field = file.member(made, `builder ${name.charAt(0).toUpperCase()}${name.slice(1)}`, "callee");
          file.refer("references", field, namePosition);
        }
        return file.first([own, made]);
      });
    }
  },
};

const GENERATES = /@(?:lombok\.(?:experimental\.)?)?(?:Data|Value(?!\(")|Getter|Setter|With|Builder|SuperBuilder)\b/;
