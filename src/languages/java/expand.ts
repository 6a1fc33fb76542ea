// Reads binary expressions, whose long chains take quadratic time to match with patterns, and names inside strings.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";
import { groupRange } from "../shared/text.ts";

const METHOD = /^"(?:([\w.]+)#)?(\w+)(?:\(.*\))?"$/d;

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

/** `@MethodSource("carts")` names a method of the class around it, and `"shop.Samples#carts"` one of another. */
export function namedMethods(args: Node): TokenMatch[] {
  return args.descendantsOfType("string_literal").flatMap((string): TokenMatch[] => {
    const found = METHOD.exec(string.text);
    if (!found) return [];
    const [value, name] = [groupRange(found, 1, string.startIndex), groupRange(found, 2, string.startIndex)];
    const member = { captures: { "expr.member": name, value, name }, settings: { method: null, path: null } };
    return value ? [{ captures: { "expr.path": value }, settings: { source: "" } }, member] : [member];
  });
}
