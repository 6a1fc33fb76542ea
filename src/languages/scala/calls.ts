// Reads Scala's calls, with their several argument lists and the many ways to write a lambda.

import type { Node } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";
import { type NodeMatch, rangeOf, withoutComments } from "../shared/nodes.ts";

const PLACEHOLDER = /!?_[. ]/y;
/** Operators that are read from right to left, assign, belong to every value or are keywords. */
const NO_METHOD = /[:=]$|^(?:&&|\|\||->|with)$/;

export function callOf(node: Node, text: string): NodeMatch[] {
  const readings: NodeMatch[] = [];
  let callee = node.childForFieldName("function");
  const list = node.childForFieldName("arguments");
  let item = argumentsIn(list, text, readings);
  // A block after the parentheses is one more argument of the same call.
  if (callee?.type === "call_expression" && list?.type !== "arguments") {
    item = [...argumentsIn(callee.childForFieldName("arguments"), text, []), ...item];
    // The outer call is read first, so this takes the place of the inner one.
    readings.push([{ "expr.unknown": rangeOf(callee) }]);
    callee = callee.childForFieldName("function");
  }
  const labels = readings.flatMap(([captures]) => (captures["expr.labelled"] && captures.name) || []);
  if (labels.length > 0) readings.push(...keysOf(node, callee, labels));
  return [...readings, [{ "expr.call": rangeOf(node), value: rangeOf(callee), item }]];
}

/** The labels of `Order(id = 1)` and of `order.copy(id = 1)` name the class's parameters. */
function keysOf(call: Node, callee: Node | null, key: readonly TextRange[]): NodeMatch[] {
  if (callee?.childForFieldName("field")?.text === "copy") return [[{ key, owner: rangeOf(callee.firstNamedChild) }]];
  return [[{ key, owner: rangeOf(call) }, { memberwise: null }]];
}

export function infixOf(node: Node, text: string): NodeMatch[] {
  const [left, operator, right] = withoutComments(node.namedChildren);
  if (!left || !operator || !right) return [];
  const name = operator.text;
  // The grammar knows no precedence, so the left of another operator may not be this one's receiver.
  const isMixed =
    left.type === "infix_expression" &&
    operator.type !== "identifier" &&
    left.childForFieldName("operator")?.text !== name;
  if (isMixed || NO_METHOD.test(name)) {
    const names = [left, right].filter(({ type }) => type === "identifier");
    return [
      ...names.map((each): NodeMatch => [{ reference: rangeOf(each) }]),
      ...(isMixed ? [] : operatorOf(node, left, name, right)),
    ];
  }
  const readings: NodeMatch[] = [];
  const item = argumentsIn(right, text, readings);
  return [...readings, [{ "expr.call": rangeOf(node), value: rangeOf(left), name: rangeOf(operator), item }]];
}

/** `a += b` falls back on `+`, `a == b` calls `equals`, and `a +: b` is a method of `b`. */
function operatorOf(node: Node, left: Node, name: string, right: Node): NodeMatch[] {
  if (!/[:=]$/.test(name)) return [];
  const [value, item] = (name.endsWith(":") ? [right, left] : [left, right]).map((each) => rangeOf(each));
  const assigns = /^[^=]*[^=<>!]=$|^(?:<<|>>)=$/.test(name);
  const calls = name === "==" || name === "!=" ? `${name} | equals` : assigns ? `${name} | ${name.slice(0, -1)}` : name;
  return [[{ implicit: rangeOf(node), value, item }, { calls }]];
}

/** `cells(1) = cell` calls `update`, and not `apply`. */
export function updateOf(assignment: Node): NodeMatch[] {
  const [target, assigned] = [assignment.childForFieldName("left"), assignment.childForFieldName("right")];
  const indices = withoutComments(target?.childForFieldName("arguments")?.namedChildren ?? []);
  const item = [...indices, ...(assigned ? [assigned] : [])].map((each) => rangeOf(each));
  const whole = rangeOf(target);
  const value = rangeOf(target?.childForFieldName("function"));
  return [[{ "expr.unknown": whole }], [{ implicit: whole, value, item }, { calls: "update" }]];
}

/** A `for` without `yield` calls `foreach`. With one, the last generator calls `map` and the others `flatMap`. */
export function generatorsOf(loop: Node): NodeMatch[] {
  const { children } = loop;
  const yields = children.some(({ type }) => type === "yield");
  const generators = (children.find(({ type }) => type === "enumerators")?.namedChildren ?? []).flatMap((each) => {
    const arrow = each.children.find(({ type }) => type === "<-");
    return arrow ? [{ implicit: rangeOf(each), value: rangeOf(arrow.nextNamedSibling), item: rangeOf(arrow) }] : [];
  });
  return generators.map((captures, at) => [
    captures,
    { calls: yields ? (at === generators.length - 1 ? "map" : "flatMap") : "foreach" },
  ]);
}

/** The body of a lambda that opens a block goes on to the block's end. */
export function readBlockLambda(node: Node): NodeMatch[] {
  const { parent } = node;
  const whole = parent?.type === "block" && withoutComments(parent.namedChildren)[0]?.equals(node) ? parent : node;
  const last = whole.lastNamedChild;
  return [[{ "expr.lambda": rangeOf(whole), value: rangeOf(last?.equals(node) ? node.lastNamedChild : last) }]];
}

/** Adds what describes the arguments to `readings`. */
function argumentsIn(list: Node | null, text: string, readings: NodeMatch[]): TextRange[] {
  if (!list) return [];
  const whole = rangeOf(list);
  const children = withoutComments(list.namedChildren);
  const [first] = children;
  PLACEHOLDER.lastIndex = whole.start + 1;
  if (list.type === "colon_argument") {
    if (list.childForFieldName("lambda_start"))
      readings.push([{ "expr.lambda": whole, value: rangeOf(children.at(-1)) }]);
  } else if (list.type === "case_block") {
    readings.push(...casesAsLambda(whole, children));
  } else if (
    children.length === 1 &&
    text[whole.start] === "(" &&
    text[whole.end - 1] === ")" &&
    PLACEHOLDER.test(text)
  ) {
    readings.push([{ "expr.lambda": whole, value: rangeOf(first) }, { implicit: "_" }]);
  } else if (list.type === "arguments" || list.type === "tuple_expression") {
    for (const each of children.filter(({ type }) => type === "assignment_expression")) {
      readings.push([
        { "expr.labelled": rangeOf(each), name: rangeOf(each.firstChild), value: rangeOf(each.lastChild) },
      ]);
    }
    return children.map((each) => rangeOf(each));
  }
  return [whole];
}

/** The pattern of a single case takes the argument apart. */
function casesAsLambda(whole: TextRange, [only, ...others]: readonly Node[]): NodeMatch[] {
  const pattern = others.length === 0 ? only?.childForFieldName("pattern") : undefined;
  if (!pattern) return [[{ "expr.lambda": whole }]];
  const name = rangeOf(pattern);
  return [[{ "expr.lambda": whole, value: rangeOf(only?.lastNamedChild) }], [{ parameter: name, name }]];
}
