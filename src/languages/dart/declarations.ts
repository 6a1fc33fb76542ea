// Reads Dart's directives and declarations. A function's signature and its body are siblings.

import type { Node } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";
import { type NodeMatch, rangeOf, spanning, withoutComments } from "../shared/nodes.ts";
import { valueAfter } from "./expressions.ts";
import { typeIn, typesIn } from "./types.ts";

const VARIABLE_LISTS = new Set(["initialized_identifier_list", "static_final_declaration_list"]);
const ENDS_DECLARATION =
  /^(?:;|\{|,|function_body|annotation|enum_constant|ERROR|import_or_export|library_name)$|_(?:definition|declaration|directive|alias)$/;

export function directiveOf(node: Node): NodeMatch[] {
  const whole = rangeOf(node);
  const source = rangeOf(node.descendantsOfType("uri")[0]);
  if (!source) return [];
  if (node.type === "part_of_directive") return [[{ import: whole, source }, { bindsNothing: null }]];
  const children = node.namedChildren;
  const alias = rangeOf(children.find(({ type }) => type === "identifier"));
  if (alias) return [[{ import: whole, source, alias }]];
  const flags = node.type === "import_specification" ? undefined : "Exported";
  const shown = children.find((child) => child.type === "combinator" && child.firstChild?.type === "show");
  if (!shown)
    return [
      [
        { import: whole, source },
        { glob: null, flags },
      ],
    ];
  return withoutComments(shown.namedChildren).map((name) => [
    { import: rangeOf(name), source, name: rangeOf(name) },
    { flags },
  ]);
}

export function readExtension(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const [name, body] = ["name", "body"].map((field) => rangeOf(node.childForFieldName(field)));
  const owner = typeIn(node.children, readings);
  return [...readings, [{ "definition.extension": rangeOf(node), name, owner, body }]];
}

export function aliasOf(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const { children } = node;
  const equals = children.findIndex(({ type }) => type === "=");
  // In the old form, the result comes before the name.
  const name = (equals < 0 ? children : children.slice(0, equals)).findLast(({ type }) => type === "type_identifier");
  const value = equals < 0 ? undefined : typeIn(children.slice(equals), readings);
  return [...readings, [{ "definition.type": rangeOf(node), name: rangeOf(name), value }]];
}

export function readSupertypes(clause: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const role = clause.type === "interfaces" ? "implements" : "extends";
  // The last mixin is asked first, and all before the superclass.
  const settings = clause.type === "mixins" ? { first: null } : {};
  for (const type of typesIn(clause.children, readings)) readings.push([{ [role]: type }, settings]);
  return readings;
}

/** The functions and variables directly in a file or a type. */
export function membersOf(container: Node, text: string): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const children = withoutComments(container.children);
  let first = 0;
  children.forEach((child, at) => {
    const { type } = child;
    const isWrapped = type === "declaration" || type === "method_signature";
    if (!isWrapped && !type.endsWith("_signature") && !VARIABLE_LISTS.has(type)) {
      if (ENDS_DECLARATION.test(type)) first = at + 1;
      return;
    }
    const parts = isWrapped ? child.children : children.slice(first, at + 1);
    const body = children[at + 1]?.type === "function_body" ? children[at + 1] : undefined;
    const whole = spanning(parts[0], body ?? child) ?? rangeOf(child);
    const signature = parts.find((part) => part.type.endsWith("_signature"));
    if (signature) readFunction(signature, whole, body, text, readings);
    else readVariables(parts, whole, readings);
  });
  return readings;
}

export function parameterOf(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const { children } = node;
  const forwarded = children.find(({ type }) => type === "constructor_param" || type === "super_formal_parameter");
  const name = rangeOf((forwarded?.children ?? children).findLast(({ type }) => type === "identifier"));
  const isFunction = children.some(({ type }) => type === "formal_parameter_list");
  const type = typeIn(children, readings);
  const { parent } = node;
  // A function-typed parameter's own parameters are not the enclosing function's.
  if (parent?.parent?.type === "formal_parameter") return [];
  const settings = { labelled: null, optional: parent?.type === "optional_formal_parameters" ? null : undefined };
  // `this.name` leaves the name to the field.
  const captures = forwarded ? { alias: name } : { name, type: isFunction ? undefined : type };
  return [...readings, [{ parameter: rangeOf(node), ...captures }, settings]];
}

/** A local variable, or the variable of a `for … in`. */
export function localOf(node: Node): NodeMatch[] {
  const readings: NodeMatch[] = [];
  const { children } = node;
  const binding = rangeOf(node);
  const type = typeIn(children, readings);
  const element = valueAfter(children, "in");
  const name = rangeOf(node.childForFieldName("name") ?? children.find((child) => child.type.endsWith("_pattern")));
  if (name)
    readings.push([
      { binding, name, type, value: element ?? valueAfter(children, "=") },
      element && { via: "_element" },
    ]);
  if (element) readings.push([{ implicit: binding, value: element }, { calls: "iterator" }]);
  for (const { children: more } of children.filter((child) => child.type === "initialized_identifier")) {
    readings.push([{ binding, name: rangeOf(more[0]), type, value: valueAfter(more, "=") }]);
  }
  return readings;
}

function readFunction(
  signature: Node,
  whole: TextRange,
  body: Node | undefined,
  text: string,
  readings: NodeMatch[],
): void {
  const kind = signature.type;
  const { children } = signature;
  const names = children.filter(({ type }) => type === "identifier");
  const value = body && valueAfter(body.children, "=>");
  if (kind.includes("constructor")) {
    const [type, name] = names.map((each) => rangeOf(each));
    const captures = { "definition.constructor": whole, name: name ?? type, type: name && type, body: rangeOf(body) };
    readings.push([captures, name ? {} : { name: "new" }]);
    const target = kind.startsWith("redirecting") ? typeIn(children, readings) : undefined;
    if (target) readings.push([{ "expr.call": { start: target.start - 1, end: target.end }, value: target }]);
    return;
  }
  const operator = children.findIndex(({ type }) => type === "operator");
  const name = rangeOf(operator < 0 ? names[0] : children[operator + 1]);
  const type = typeIn(children, readings);
  const isAbstract = !body && !text.startsWith("external", whole.start);
  const flags = [kind === "getter_signature" && "Getter", isAbstract && "Abstract"].filter(Boolean).join(" ");
  readings.push([{ "definition.function": whole, name, type, body: rangeOf(body) }, flags ? { flags } : {}]);
  if (value) readings.push([{ return: rangeOf(body), value }]);
}

function readVariables(parts: readonly Node[], whole: TextRange, readings: NodeMatch[]): void {
  const type = typeIn(parts, readings);
  const role = parts.some((part) => part.type === "const_builtin") ? "definition.constant" : "definition.variable";
  const list = parts.find((part) => VARIABLE_LISTS.has(part.type));
  for (const { children } of withoutComments(list?.namedChildren ?? [])) {
    readings.push([{ [role]: whole, name: rangeOf(children[0]), type, value: valueAfter(children, "=") }]);
  }
}
