// Reads the declarations and calls whose parts the grammar scatters among siblings.

import type { Node } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";
import { type NodeMatch, rangeOf, rangesOf, refineWith } from "../shared/nodes.ts";

const DEFAULT_VALUE = /\s*=/y;
const OPERAND = /^(?:simple_identifier|(?:navigation|call|self)_expression)$/;
const OPERATION = { calls: ".$ | ::$" };
const INEQUALITY = { calls: ".!= | .== | ::==" };
/** Its labels may be those of a memberwise initialiser, which are the names of fields. */
const TYPE_NAME = /(?:^|\.)[A-Z]\w*(?:\.init)?$/;
const ENVIRONMENT = /^@(?:Environment|Dependency)\([\w.]+\.self\)$/;
const MAX_NAME = 100;
const MEMBERWISE = { memberwise: null };
const EXTENDED = /^(?:user|array|dictionary)_type$/;

export const refine = refineWith({
  _type: typeAt,
  "definition.function": functionAt,
  "definition.property": propertiesAt,
  parameter: parameterAt,
  _index: unlabelledAt,
  _operation: operationAt,
  "expr.call": callAt,
  "expr.new": (node) => [[{ "expr.new": rangeOf(node), type: rangeOf(node.firstChild), item: argumentsOf(node) }]],
  "expr.member": memberAt,
});

/** One node stands for a class, actor, struct, enum or extension. */
function typeAt(node: Node): NodeMatch[] {
  const keyword = node.childForFieldName("declaration_kind")?.type;
  const [name, body] = [rangeOf(node.childForFieldName("name")), rangeOf(node.childForFieldName("body"))];
  if (!keyword || !name || !body) return [];
  const captures = { [`definition.${keyword === "actor" ? "class" : keyword}`]: rangeOf(node), name, body };
  if (keyword !== "extension") return [[captures]];
  return EXTENDED.test(name.node?.type ?? "") ? [[{ ...captures, owner: name }]] : [];
}

function functionAt(node: Node, text: string): NodeMatch[] {
  const { children } = node;
  const after = (token: string): Node[] => {
    const at = children.findIndex(({ type }) => type === token);
    return at < 0 ? [] : children.slice(at + 1);
  };
  const body = children.find(({ type }) => type === "function_body");
  const captures = {
    "definition.function": rangeOf(node),
    name: rangeOf(after("func")[0]),
    type: rangeOf(after("->").find(({ type }) => type !== "type_modifiers")),
    body: rangeOf(body),
  };
  const isOperator = captures.name?.node?.type !== "simple_identifier";
  const operands = isOperator ? children.filter(({ type }) => type === "parameter") : [];
  return [[captures, body ? {} : { flags: "Abstract" }], ...operands.flatMap((each) => unlabelledAt(each, text))];
}

/** One declaration may have several names, each followed by its own type and value. */
function propertiesAt(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  let [captures, settings]: [Record<string, TextRange | undefined>, Record<string, string>] = [{}, {}];
  let previous = "";
  for (const child of node.children) {
    const { type } = child;
    if (type === "pattern") {
      const name = child.childForFieldName("bound_identifier");
      [captures, settings] = [
        { [name ? "definition.property" : "binding"]: rangeOf(node), name: rangeOf(name ?? child) },
        {},
      ];
      readings.push([captures, settings]);
      if (!name) readings.push([{ "pattern.tuple": rangeOf(child), item: rangesOf(child.namedChildren) }]);
    } else if (type === "type_annotation") {
      captures.type = rangeOf(child);
    } else if (type === "computed_property") {
      captures.body = rangeOf(child);
      settings.flags = "Getter";
    } else if (previous === "=") {
      captures.value = rangeOf(child);
      if (captures.type) readings.push(...impliedBy(captures.type, child));
    }
    previous = type;
  }
  if (!captures.type && !captures.value) captures.type = environmentTypeOf(node);
  return readings;
}

/** `@Environment(Basket.self) var basket` is a `Basket`. */
function environmentTypeOf(property: Node): TextRange | undefined {
  const attribute = property.firstChild?.type === "modifiers" ? property.firstChild.firstChild : undefined;
  const argument = attribute && ENVIRONMENT.test(attribute.text) ? attribute.lastNamedChild : undefined;
  return argument ? rangeOf(argument.firstNamedChild) : undefined;
}

/** In `let mode: Mode = .fast` the declared type stands before the dot. */
function impliedBy(type: TextRange, value: Node): NodeMatch[] {
  const head = value.type === "call_expression" ? value.firstChild : value;
  if (head?.type !== "prefix_expression" || head.firstChild?.type !== ".") return [];
  const name = head.lastChild;
  if (name?.text === "init") return [[{ "expr.same": rangeOf(head), value: type }]];
  return [[{ "expr.member": rangeOf(head), value: type, name: rangeOf(name) }, { path: null }]];
}

function parameterAt(node: Node, text: string): NodeMatch[] {
  const parameter = rangeOf(node);
  const children = node.namedChildren;
  const names = children.filter(({ type }) => type === "simple_identifier");
  const captures = {
    parameter,
    alias: rangeOf(names[0]),
    name: rangeOf(names.at(-1)),
    type: rangeOf(children.at(-1)),
  };
  DEFAULT_VALUE.lastIndex = parameter.end;
  const rest = text.endsWith("...", parameter.end) ? "Array" : undefined;
  return [[captures, { labelled: null, rest, optional: DEFAULT_VALUE.test(text) ? null : undefined }]];
}

/** A parameter of an operator or a subscript has a label only if it has two names. */
function unlabelledAt(node: Node, text: string): NodeMatch[] {
  return parameterAt(node, text).map(([captures, settings]) => {
    const [alias, name] = [captures.alias, captures.name] as (TextRange | undefined)[];
    return [captures, alias?.start === name?.start ? { ...settings, labelled: undefined } : settings];
  });
}

function callAt(node: Node, text: string): NodeMatch[] {
  const whole = rangeOf(node);
  const callee = node.firstNamedChild as Node;
  const opener = text[(node.lastChild as Node).startIndex];
  const value = rangeOf(callee);
  if (node.type === "macro_invocation")
    return [[{ "expr.call": whole, value, item: argumentsOf(node) }, { macro: null }]];
  if (opener === "[")
    return [
      [{ "expr.same": whole, value }, { via: "subscript()" }],
      [{ implicit: whole, value, item: argumentsOf(node) }, { calls: "subscript" }],
    ];
  if (callee.type === "array_literal") {
    return [[{ "expr.generic": whole, item: rangesOf(callee.namedChildren) }, { type: "Array" }]];
  }
  // Closures after the parentheses are sometimes parsed as a call of the call.
  if (opener === "{" && callee.type === "call_expression" && text[value.end - 1] === ")") {
    const item = [...argumentsOf(callee), ...argumentsOf(node)];
    return [[{ "expr.unknown": value }], [{ "expr.call": whole, value: rangeOf(callee.firstNamedChild), item }]];
  }
  const item = argumentsOf(node);
  const keys = TYPE_NAME.test(text.slice(Math.max(value.start, value.end - MAX_NAME), value.end)) ? labelsIn(item) : [];
  return [[{ "expr.call": whole, value, item }], ...keys.map((key): NodeMatch => [{ key, owner: whole }, MEMBERWISE])];
}

function labelsIn(args: readonly TextRange[]): TextRange[] {
  return rangesOf(
    args.flatMap(({ node }) => (node?.firstChild?.type === "value_argument_label" ? node.firstChild : [])),
  );
}

/** An operator is a static member or a free function. `!=` is derived from `==`. */
function operationAt(node: Node): NodeMatch[] {
  const [value, name, item] = ["lhs", "op", "rhs"].map((field) => rangeOf(node.childForFieldName(field)));
  // An operation stands for its last operand, so it tells nothing as the first of another.
  if (!OPERAND.test(value?.node?.type ?? "")) return [];
  return [[{ implicit: name, value, name, item }, name?.node?.text === "!=" ? INEQUALITY : OPERATION]];
}

/** Those in the parentheses, and then the closures without their labels. */
function argumentsOf(call: Node): TextRange[] {
  return (call.lastChild as Node).namedChildren
    .flatMap((child) => (child.type === "value_arguments" ? child.namedChildren : [child]))
    .filter(({ type }) => type === "value_argument" || type === "lambda_literal")
    .map((node) => rangeOf(node));
}

function memberAt(node: Node, text: string): NodeMatch[] {
  const value = rangeOf(node.firstNamedChild);
  const name = rangeOf(node.lastChild?.lastChild);
  const word = name && text.slice(name.start, name.end);
  return [
    [
      word === "init" || word === "self"
        ? { "expr.same": rangeOf(node), value }
        : { "expr.member": rangeOf(node), value, name },
    ],
  ];
}
