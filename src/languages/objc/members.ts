// Reads the nodes whose name is spread over several children: methods, messages, properties and block parameters.

import type { Node } from "web-tree-sitter";
import type { GrammarReader, TextRange, TokenMatch } from "../../model/language.ts";
import { declaredAs } from "../c/declarations.ts";
import { rangeOf } from "../shared/nodes.ts";

export const readers: GrammarReader["expand"] = { method, message, property, variable, block, selector };

function* method(node: Node): Iterable<TokenMatch> {
  const children = node.namedChildren;
  const parameters = children.filter((child) => child.type === "method_parameter");
  const first = children.find((child) => child.type === "identifier");
  if (!first) return;
  const labels = parameters.map(({ previousSibling }) =>
    previousSibling?.type === "identifier" ? previousSibling.text : "",
  );
  const body = children.find((child) => child.type === "compound_statement");
  const isRequirement = !body && node.parent?.type !== "class_interface";
  const flags = [node.firstChild?.type === "+" && "Static", !body && (isRequirement ? "Abstract" : "Declaration")];
  yield {
    captures: { "definition.method": rangeOf(node), name: rangeOf(first), type: typeIn(children), body: rangeOf(body) },
    settings: { name: labels.length > 0 ? `${labels.join(":")}:` : first.text, flags: flags.filter(Boolean).join(" ") },
  };
  for (const parameter of parameters) {
    const parts = parameter.namedChildren;
    const name = parts.find((part) => part.type === "identifier");
    yield { captures: { parameter: rangeOf(parameter), name: rangeOf(name), type: typeIn(parts) } };
  }
}

function* message(node: Node): Iterable<TokenMatch> {
  const receiver = rangeOf(node.childForFieldName("receiver"));
  const labels = node.childrenForFieldName("method");
  const [first] = labels;
  if (!first || !receiver) return;
  const hasArguments = first.nextSibling?.type === ":";
  const name = hasArguments ? labels.map((label) => `${label.text}:`).join("") : first.text;
  if (name === "alloc" || name === "new") {
    yield { captures: { "expr.new": rangeOf(node), type: receiver } };
    return;
  }
  const captures = { value: receiver, name: rangeOf(first) };
  if (hasArguments) {
    const item = labels.flatMap((label) => rangeOf(label.nextNamedSibling) ?? []);
    yield { captures: { ...captures, "expr.call": rangeOf(node), item }, settings: { name } };
  } else {
    // The result is that of a method, or the value of a property.
    yield { captures: { ...captures, "expr.call": rangeOf(first) } };
    yield {
      captures: { "expr.same": rangeOf(node), value: receiver },
      settings: { via: `${name}()|${name}`, asValue: null },
    };
  }
}

/** `@selector(…)` is taken to mean a method of the class that it stands in. */
function* selector(node: Node): Iterable<TokenMatch> {
  const name = /\((.*)\)/s.exec(node.text)?.[1]?.replace(/\s/g, "");
  if (name) yield { captures: { "expr.member": rangeOf(node), name: rangeOf(node) }, settings: { name } };
}

function* property(node: Node): Iterable<TokenMatch> {
  const isOnClass = /\bclass\b/.test(
    node.firstNamedChild?.type === "property_attributes_declaration" ? node.firstNamedChild.text : "",
  );
  for (const match of declared("definition.property", node))
    yield { ...match, settings: isOnClass ? { flags: "Static" } : undefined };
}

function variable(node: Node): Iterable<TokenMatch> {
  return declared("definition.field", node);
}

function* declared(role: string, node: Node): Iterable<TokenMatch> {
  const parts = node.namedChildren.find((child) => child.type === "struct_declaration")?.namedChildren ?? [];
  const type = parts.find((part) => part.type !== "type_qualifier" && part.type !== "comment") ?? null;
  for (const part of parts)
    if (part.type === "struct_declarator") yield declaredAs(role, node, type, part.firstNamedChild);
}

function* block(node: Node): Iterable<TokenMatch> {
  yield { captures: { "expr.lambda": rangeOf(node) } };
  const [head] = node.namedChildren;
  const list = head?.type === "type_name" ? head.descendantsOfType("parameter_list")[0] : head;
  for (const parameter of list?.type === "parameter_list" ? list.namedChildren : []) {
    yield declaredAs(
      "parameter",
      parameter,
      parameter.childForFieldName("type"),
      parameter.childForFieldName("declarator"),
    );
  }
}

function typeIn(children: readonly Node[]): TextRange | undefined {
  return rangeOf(children.find((child) => child.type === "method_type")?.lastNamedChild);
}
