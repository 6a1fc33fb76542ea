// Reads calls, members and subscripts. The grammar binds them more loosely than operators: `a + b.c` as `(a + b).c`.

import type { Node } from "web-tree-sitter";
import type { GrammarReader, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";

export const readers: GrammarReader["expand"] = { call, member, index };

const OPERATIONS = new Set([
  "expression",
  "binary_expression",
  "unary_expression",
  "update_expression",
  "ternary_expression",
  "assignment_expression",
  "augmented_assignment_expression",
]);

function* call(node: Node): Iterable<TokenMatch> {
  const children = node.namedChildren.flatMap((child) =>
    child.type === "revert_arguments" ? child.namedChildren : child,
  );
  const head = children.findLast((child) => child.type === "expression" || child.type === "identifier");
  if (!head) return;
  // Named arguments may come in any order, so their types say nothing by position.
  const item = children
    .filter((child) => child.type === "call_argument")
    .flatMap((child) => (child.firstNamedChild?.type === "call_struct_argument" ? child.namedChildren : child))
    .map((child) => rangeOf(child));
  const callee = operandOf(head);
  const made = callee.type === "struct_expression" ? operandOf(callee.childForFieldName("type") ?? callee) : callee;
  // Among a constructor's modifiers, a name with a capital is a base contract.
  const isBase =
    node.type === "modifier_invocation" && node.parent?.type === "constructor_definition" && /^[A-Z]/.test(made.text);
  const object = made.type === "member_expression" ? made.childForFieldName("object") : null;
  const isNew = isBase || (object ? operandOf(object) : made).type === "new_expression";
  const part = isNew ? "type" : made.type === "identifier" ? "name" : "value";
  yield { captures: { [isNew ? "expr.new" : "expr.call"]: rangeOf(node), [part]: rangeOf(made), item } };
}

function* member(node: Node): Iterable<TokenMatch> {
  const [object, name] = [node.childForFieldName("object"), node.childForFieldName("property")];
  if (object && name)
    yield { captures: { "expr.member": rangeOf(node), value: rangeOf(operandOf(object)), name: rangeOf(name) } };
}

function* index(node: Node): Iterable<TokenMatch> {
  const base = node.childForFieldName("base");
  if (base)
    yield { captures: { "expr.same": rangeOf(node), value: rangeOf(operandOf(base)) }, settings: { via: "_index" } };
}

/** The last operand of an operation that is not in parentheses. */
function operandOf(node: Node): Node {
  let operand = node;
  while (OPERATIONS.has(operand.type) && operand.lastNamedChild) operand = operand.lastNamedChild;
  return operand;
}
