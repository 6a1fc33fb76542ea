// The value that a variable was last given, as in `api = api.Group("/v2")` or `router, err := routes()`.

import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { fieldOf, parentOf, partsOf, typeOf } from "./nodes.ts";
import { perFile } from "./view.ts";

interface Assignment {
  readonly name: string;
  readonly value: TextRange;
  readonly block: TextRange;
}

const assignmentsByName = perFile((file) => Map.groupBy(assignmentsIn(file), ({ name }) => name));

/** Of the assignments between a position and a use, the last that is in a block around the use, and so has run. */
export function lastAssigned(file: FileView, use: TextRange, since: number): TextRange | undefined {
  return assignmentsByName(file)
    .get(file.text(use))
    ?.findLast(({ value, block }) => since < value.start && value.end <= use.start && use.end <= block.end)?.value;
}

function assignmentsIn(file: FileView): Assignment[] {
  return file.nodesOf("assignment_statement", "assignment_expression", "short_var_declaration").flatMap((each) => {
    const [left, value, parent] = [fieldOf(each, "left"), fieldOf(each, "right"), parentOf(each)];
    const block = parent && typeOf(parent) === "expression_statement" ? parentOf(parent) : parent;
    const [name, second] = left && typeOf(left) === "expression_list" ? partsOf(left) : [left];
    // A declaration of one name is that name's origin already.
    if (!second && typeOf(each) === "short_var_declaration") return [];
    return name && value && block ? [{ name: file.text(name), value, block }] : [];
  });
}
