// The value that a variable was last given, for a router that is assigned again, as in `api = api.Group("/v2")`.

import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { fieldOf, parentOf, typeOf } from "./nodes.ts";

interface Assignment {
  readonly name: string;
  readonly value: TextRange;
  readonly block: TextRange;
}

const BY_NAME = new WeakMap<FileView, ReadonlyMap<string, readonly Assignment[]>>();

/** Of the assignments between a position and a use, the last that is in a block around the use, and so has run. */
export function lastAssigned(file: FileView, use: TextRange, since: number): TextRange | undefined {
  const byName = BY_NAME.get(file) ?? Map.groupBy(assignmentsIn(file), ({ name }) => name);
  BY_NAME.set(file, byName);
  return byName
    .get(file.text(use))
    ?.findLast(({ value, block }) => since < value.start && value.end <= use.start && use.end <= block.end)?.value;
}

function assignmentsIn(file: FileView): Assignment[] {
  return file.nodesOf("assignment_statement", "assignment_expression").flatMap((each) => {
    const [left, value, parent] = [fieldOf(each, "left"), fieldOf(each, "right"), parentOf(each)];
    const block = parent && typeOf(parent) === "expression_statement" ? parentOf(parent) : parent;
    return left && value && block ? [{ name: file.text(left), value, block }] : [];
  });
}
