// Reads binary expressions, whose long chains take quadratic time to match with patterns.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";

/** The names on either side, and the type of a concatenation, by which overloads differ. */
export function binary(node: Node): TokenMatch[] {
  const [left, right] = [node.childForFieldName("left"), node.childForFieldName("right")];
  if (!left || !right) return [];
  const matches = [left, right]
    .filter((side) => side.type === "identifier")
    .map((side): TokenMatch => ({ captures: { reference: rangeOf(side) } }));
  if (node.childForFieldName("operator")?.type !== "+") return matches;
  if (left.type === "string_literal" || right.type === "string_literal")
    matches.push({ captures: { "expr.literal": rangeOf(node) }, settings: { type: "String" } });
  else if (left.type === "binary_expression")
    matches.push({ captures: { "expr.same": rangeOf(node), value: rangeOf(left) } });
  return matches;
}
