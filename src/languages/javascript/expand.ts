// Reads the nodes that patterns would make slow to compile, and the conditions that narrow a variable's type.

import type { Node } from "web-tree-sitter";
import type { GrammarReader, TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";

/** What `shared.scm` needs of any reader that includes it. */
export const scriptExpanders = { arrow, binary, conditional, loop } satisfies GrammarReader["expand"];

const GUARD_NAME = /^(?:is|has)[A-Z]/;
const LEAVES = /^(?:return|throw|continue|break)_statement$/;
const LOOP = { via: "_index", calls: "[Symbol.iterator] > next" };
const ASYNC_LOOP = { via: "_index", calls: "[Symbol.asyncIterator] | [Symbol.iterator] > next" };
const MAX_CONJUNCTS = 8;

function arrow(node: Node): TokenMatch[] {
  const lambda = { "expr.lambda": rangeOf(node), type: field(node, "return_type"), value: field(node, "body") };
  const name = field(node, "parameter");
  return name ? [{ captures: lambda }, { captures: { parameter: name, name } }] : [{ captures: lambda }];
}

function binary(node: Node): TokenMatch[] {
  const operator = node.childForFieldName("operator")?.type;
  const [left, right] = [field(node, "left"), field(node, "right")];
  if (!left || !right) return [];
  if (operator === "||" || operator === "??")
    return [{ captures: { "expr.either": rangeOf(node), item: [left, right] } }];
  const matches: TokenMatch[] = [left, right]
    .filter((side) => side.node.type === "identifier")
    .map((reference) => ({ captures: { reference } }));
  if (operator !== "&&") return matches;
  return [...matches, { captures: { "expr.same": rangeOf(node), value: right } }, ...narrowed(left.node, right)];
}

/** An `if` statement or a conditional expression. */
function conditional(node: Node): TokenMatch[] {
  const [condition, consequence] = [field(node, "condition"), field(node, "consequence")];
  if (!condition || !consequence) return [];
  const matches = narrowed(condition.node, consequence);
  if (node.type === "ternary_expression") {
    const item = [consequence, field(node, "alternative") ?? consequence];
    return [...matches, { captures: { "expr.either": rangeOf(node), item } }];
  }
  // After `if (!(x instanceof T)) return`, the rest of the block knows the type.
  const test = condition.node.firstNamedChild;
  const negated = test?.type === "unary_expression" && test.firstChild?.type === "!" && field(test, "argument");
  if (!negated) return matches;
  const last = consequence.node.type === "statement_block" ? consequence.node.lastNamedChild : consequence.node;
  if (!LEAVES.test(last?.type ?? "")) return matches;
  return narrowed(negated.node, { start: node.endIndex, end: node.parent?.endIndex ?? node.endIndex });
}

/** The types that variables have wherever `condition` holds. */
function narrowed(condition: Node | null, within: TextRange, depth = 0): TokenMatch[] {
  if (!condition || depth > MAX_CONJUNCTS) return [];
  const { type } = condition;
  if (type === "parenthesized_expression") return narrowed(condition.firstNamedChild, within, depth + 1);
  if (type === "call_expression") return guarded(condition, within);
  const operator = type === "binary_expression" && condition.childForFieldName("operator")?.type;
  if (operator !== "&&" && operator !== "instanceof") return [];
  const [left, right] = [field(condition, "left"), field(condition, "right")];
  if (operator === "&&") return [left, right].flatMap((side) => narrowed(side?.node ?? null, within, depth + 1));
  if (left?.node.type !== "identifier") return [];
  return [{ captures: { binding: rangeOf(condition), name: left, type: right, within }, settings: { shares: null } }];
}

/** `x.isStore()` gives `x` the type that it asserts. So does `isStore(x)`, unless `x` has one, which may be narrower. */
function guarded(call: Node, within: TextRange): TokenMatch[] {
  const [callee, list] = [call.childForFieldName("function"), field(call, "arguments")];
  const method = callee?.childForFieldName("property");
  const argument = list?.node.firstNamedChild;
  const subject = argument ?? (method && callee?.childForFieldName("object"));
  if (!list || subject?.type !== "identifier" || !GUARD_NAME.test((method ?? callee)?.text ?? "")) return [];
  // The two parentheses lend their ranges to expressions that are not in the text.
  const asserted = { start: list.start, end: list.start + 1 };
  const value = { start: list.end - 1, end: list.end };
  const name = rangeOf(subject);
  return [
    { captures: { "expr.same": asserted, value: rangeOf(call) }, settings: { via: "_asserted" } },
    { captures: { "expr.first": value, item: argument ? [name, asserted] : [asserted, name] } },
    { captures: { binding: rangeOf(call), name, value, within }, settings: { shares: null } },
  ];
}

/** `for … of` yields elements, and `for … in` keys. */
function loop(node: Node): TokenMatch[] {
  const whole = rangeOf(node);
  const value = node.childForFieldName("operator")?.type === "of" ? field(node, "right") : undefined;
  const settings = node.child(1)?.type === "await" ? ASYNC_LOOP : LOOP;
  return [{ captures: { scope: whole, binding: whole, implicit: whole, name: field(node, "left"), value }, settings }];
}

function field(node: Node, name: string): (TextRange & { node: Node }) | undefined {
  const child = node.childForFieldName(name);
  return child ? rangeOf(child) : undefined;
}
