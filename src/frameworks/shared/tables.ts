// A call in a loop over a literal table, as `table.forEach((row) => app.use(row.path, row.router))`, is one call a row.

import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { givenValue, itemsOf, recordOf } from "./literals.ts";
import { childRanges, fieldRange, parentRange, typeOf } from "./nodes.ts";

/** How many nodes lie between a call and the loop whose statement it is. */
const MAX_DEPTH = 4;

/** The call's arguments for each row, or as they are outside such a loop. */
export function unrolled(file: FileView, call: CallView): (readonly TextRange[])[] {
  const loop = loopAround(file, call);
  if (!loop || typeOf(givenValue(file, loop.table)) !== "array") return [call.args];
  const { variable, table } = loop;
  const name = file.text(variable);
  const fields = typeOf(variable) === "object_pattern" ? childRanges(variable).map((each) => file.text(each)) : [];
  return itemsOf(file, table).map((row) =>
    call.args.map((argument) => {
      const text = file.text(argument);
      const key = text.startsWith(`${name}.`) ? text.slice(name.length + 1) : fields.find((field) => field === text);
      return text === name ? row : ((key === undefined ? undefined : recordOf(file, row).get(key)) ?? argument);
    }),
  );
}

function loopAround(file: FileView, call: CallView): { variable: TextRange; table: TextRange } | undefined {
  let at = parentRange(call);
  for (let depth = 0; at && depth < MAX_DEPTH; depth++, at = parentRange(at)) {
    if (typeOf(at) === "for_in_statement") return pair(fieldRange(at, "left"), fieldRange(at, "right"));
    const lambda = file.functionAt(at);
    if (!lambda) continue;
    const list = parentRange(at);
    const outer = list && parentRange(list);
    const loop = outer && file.callAt(outer);
    const [parameter] = lambda.parameters;
    const variable = parameter && (fieldRange(parameter, "pattern") ?? parameter);
    return loop?.name === "forEach" || loop?.name === "map" ? pair(variable, loop.receiver) : undefined;
  }
  return undefined;
}

function pair(variable: TextRange | undefined, table: TextRange | undefined): ReturnType<typeof loopAround> {
  return variable && table && { variable, table };
}
