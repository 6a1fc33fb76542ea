// The value that a variable was last given, as in `api = api.Group("/v2")` or `router, err := routes()`.

import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { childRanges, fieldRange, parentRange, typeOf } from "./nodes.ts";
import { perFile } from "./view.ts";

interface Assignment {
  readonly name: string;
  readonly value: TextRange;
  readonly statement: TextRange;
  blockEnd?: number;
}

const DECLARES_ONE = /^[^\s,=]+\s*:=/;
const assignmentsByName = perFile((file) => Map.groupBy(assignmentsIn(file), ({ name }) => name));

/** Of the assignments between a position and a use, the last that is in a block around the use, and so has run. */
export function lastAssigned(file: FileView, use: TextRange, since: number): TextRange | undefined {
  return assignmentsByName(file)
    .get(file.text(use))
    ?.findLast((each) => since < each.value.start && each.value.end <= use.start && use.end <= blockEndOf(each))?.value;
}

/** Found on demand, since each step to a parent walks down from the root. */
function blockEndOf(assignment: Assignment): number {
  if (assignment.blockEnd !== undefined) return assignment.blockEnd;
  const parent = parentRange(assignment.statement);
  const block = parent && typeOf(parent) === "expression_statement" ? parentRange(parent) : parent;
  assignment.blockEnd = block?.end ?? -1;
  return assignment.blockEnd;
}

function assignmentsIn(file: FileView): Assignment[] {
  return file.nodesOf("assignment_statement", "assignment_expression", "short_var_declaration").flatMap((each) => {
    // A declaration of one name is that name's origin already.
    if (DECLARES_ONE.test(file.text(each))) return [];
    const [left, value] = [fieldRange(each, "left"), fieldRange(each, "right")];
    const [name] = left && typeOf(left) === "expression_list" ? childRanges(left) : [left];
    return name && value ? [{ name: file.text(name), value, statement: each }] : [];
  });
}
