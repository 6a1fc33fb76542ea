// What the statements of a module define: modules, functions of several clauses, types, structs and tests.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf, spanning } from "../shared/nodes.ts";
import { wordSet } from "../shared/words.ts";
import { argumentNodes, calledName, keysOf, operatorOf, optionOf } from "./syntax.ts";

const FUNCTION_FORM = /^def(?:delegate|(?:macro|guard|n)?p?)$/;
const TEST_FORMS = wordSet("test describe property setup setup_all");
const DECORATORS = wordSet("impl deprecated tag describetag decorate");
const COMPILER_ATTRIBUTES = wordSet(`
  compile dialyzer derive enforce_keys optional_callbacks before_compile after_compile external_resource moduletag on_load
`);

interface Head {
  readonly node: Node;
  readonly name: Node;
  readonly parameters: readonly Node[];
}

export function* statements(block: Node): Iterable<TokenMatch> {
  const nodes = partsOf(block).flatMap(outOfLoop);
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at] as Node;
    const form = calledName(node);
    if (form === undefined) {
      if (isAttribute(node)) yield* attribute(node);
    } else if (FUNCTION_FORM.test(form)) {
      const clauses = clausesFrom(nodes, at, form);
      yield* definition(form, nodes, at, clauses);
      at = clauses.at(-1) ?? at;
    } else yield* container(form, node);
  }
}

/** A `for` may generate some clauses of a function whose others stand around it. */
function outOfLoop(node: Node): Node[] {
  if (calledName(node) !== "for") return [node];
  return partsOf(childOfType(node, "do_block")).filter((each) => each.type !== "binary_operator");
}

function isAttribute(node: Node | undefined): boolean {
  return node?.type === "unary_operator" && operatorOf(node) === "@";
}

/** The name and parameters in `name(a, b) when guard` or `name(a, b) :: result`. */
function headOf(call: Node | null | undefined): Head | undefined {
  let node: Node | null | undefined = argumentNodes(call)[0];
  while (node && ["when", "::"].includes(operatorOf(node) ?? "")) node = node.childForFieldName("left");
  if (!node) return undefined;
  if (node.type === "identifier") return { node, name: node, parameters: [] };
  const isCall = calledName(node) !== undefined;
  const name = isCall ? node.firstNamedChild : node.childForFieldName("operator");
  return name ? { node, name, parameters: isCall ? argumentNodes(node) : partsOf(node) } : undefined;
}

function isSameFunction(a: Head, b: Head | undefined): boolean {
  return a.name.text === b?.name.text && a.parameters.length === b.parameters.length;
}

/** The positions of the clauses that follow one another with one name and arity. */
function clausesFrom(nodes: readonly Node[], first: number, form: string): number[] {
  const head = headOf(nodes[first]);
  const clauses = [first];
  for (let at = first + 1; head && at < nodes.length; at++) {
    if (isAttribute(nodes[at])) continue;
    if (calledName(nodes[at]) !== form || !isSameFunction(head, headOf(nodes[at]))) break;
    clauses.push(at);
  }
  return clauses;
}

function* definition(form: string, nodes: readonly Node[], at: number, clauses: number[]): Iterable<TokenMatch> {
  const first = nodes[at] as Node;
  const last = clauses.at(-1) ?? at;
  const head = headOf(first);
  if (!head) return;
  const { name, parameters } = head;
  const above = isAttribute(nodes[at - 1]) ? nodes[at - 1]?.lastNamedChild : null;
  const start = calledName(above) === "spec" ? (nodes[at - 1] as Node) : first;
  const body = childOfType(first, "do_block") ?? optionOf(first, "do");
  // Outside a protocol, a head without a body is followed by its clauses.
  const isAbstract = form === "def" && !body && last === at;
  const flags = form.endsWith("p") ? "Private" : isAbstract ? "Abstract" : undefined;
  const role = form.startsWith("defmacro") ? "definition.macro" : "definition.function";
  yield match({ [role]: spanning(start, nodes[last] as Node), name, body }, { flags });
  yield* parametersOf(parameters);
  for (const node of nodes.slice(at, last + 1)) {
    if (isAttribute(node)) yield* attribute(node);
    else if (form !== "defdelegate") yield match({ "expr.unknown": headOf(node)?.node });
  }
  if (form !== "defdelegate") return;
  const to = optionOf(first, "to");
  const target = keysOf(optionOf(first, "as"))[0]?.name ?? name;
  const item = parameters.map(({ startIndex }) => ({ start: startIndex, end: startIndex }));
  if (to?.type === "alias") yield match({ "expr.call": head.node, value: to, name: target, item }, { path: null });
  else yield match({ "expr.unknown": head.node });
}

function* parametersOf(parameters: readonly Node[]): Iterable<TokenMatch> {
  for (const parameter of parameters) {
    yield match({ parameter }, operatorOf(parameter) === "\\\\" ? { optional: null } : {});
  }
}

function* container(form: string, node: Node): Iterable<TokenMatch> {
  const [first] = argumentNodes(node);
  const body = childOfType(node, "do_block");
  if (form === "defstruct" || form === "defexception") {
    yield match({ "definition.struct": node }, { name: "__struct__" });
    for (const { item, name } of keysOf(first)) yield match({ "definition.field": item, name });
  } else if ((form === "defmodule" || form === "defprotocol") && first?.type === "alias") {
    yield match({ "definition.module": node, name: first, body }, { flags: "Open" });
  } else if (form === "defimpl" && first?.type === "alias") {
    const type = optionOf(node, "for");
    const name = type?.type === "alias" ? `${first.text}.${type.text}` : first.text;
    yield match({ "definition.module": node, body }, { name, anonymous: null });
    yield match({ implements: first });
  } else if (TEST_FORMS.has(form) && body) {
    const label = first?.type === "string" ? { name: first } : {};
    const settings = { anonymous: null, flags: "Test", name: label.name ? undefined : form };
    yield match({ "definition.function": node, ...label, body }, settings);
  }
}

function* attribute(node: Node): Iterable<TokenMatch> {
  const call = node.lastNamedChild;
  const key = calledName(call);
  if (!call || key === undefined || COMPILER_ATTRIBUTES.has(key)) return;
  if (key === "doc" || key === "typedoc") yield match({ comment: node });
  else if (key === "moduledoc") yield match({ doc: node });
  else if (key === "behaviour") yield match({ implements: argumentNodes(call)[0] });
  else if (DECORATORS.has(key)) yield match({ attribute: node });
  else if (/^(?:spec|typep?|opaque|(?:macro)?callback)$/.test(key)) yield* typespec(key, node, call);
  else yield match({ "definition.constant": node, name: spanning(node, call.firstNamedChild as Node) });
}

function* typespec(key: string, node: Node, call: Node): Iterable<TokenMatch> {
  const head = headOf(call);
  if (!head) return;
  yield match({ "expr.unknown": [call, head.node] });
  if (key === "spec") yield match({ attribute: node });
  else if (!key.endsWith("callback")) yield match({ "definition.type": node, name: head.name });
  else {
    yield match({ "definition.function": node, name: head.name }, { flags: "Abstract Declaration" });
    yield* parametersOf(head.parameters);
  }
  // A type is written like a call, or like a variable.
  const skipped = new Set([call.firstNamedChild?.id, head.name.id]);
  for (const part of call.descendantsOfType(["call", "dot", "identifier", "binary_operator"])) {
    if (part.type === "call") yield match({ "expr.unknown": part });
    else if (part.type === "binary_operator") {
      if (operatorOf(part) === "::") skipped.add(part.firstNamedChild?.id);
    } else if (!skipped.has(part.id)) {
      yield match({ reference: part }, { isType: null });
      if (part.type === "dot") skipped.add(part.lastNamedChild?.id);
      else yield match({ "expr.path": part });
    }
  }
}
