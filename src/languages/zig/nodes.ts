// Reads the nodes whose parts the grammar leaves unlabelled: declarations, calls, captures and functions that make types.

import type { Node } from "web-tree-sitter";
import type { GrammarReader, TextRange, TokenMatch } from "../../model/language.ts";
import { partsOf, rangeOf, rangesOf } from "../shared/nodes.ts";

export const readers: GrammarReader["expand"] = { variable, function: callable, container, call, payload, builtin };

const CONTAINERS: Readonly<Record<string, string>> = {
  struct_declaration: "struct",
  union_declaration: "struct",
  opaque_declaration: "struct",
  enum_declaration: "enum",
  error_set_declaration: "enum",
};
const DOTTED_NAME = /^\w+(?:\.\w+)+$/;
const IMPORT = /^@import\("([^"]*)"\)(?:\.(\w+(?:\.\w+)*))?$/;
const TYPE_NAME = /\b[A-Z]\w*[a-z]\w*$/;
const ALLOCATION = /(?:alloc\w*|arena|gpa|ally)(?:\(\))?\.(?:create|alloc)$/i;
const MAX_PATH_LENGTH = 200;

function* variable(node: Node): Iterable<TokenMatch> {
  const { children } = node;
  const keyword = children.findIndex(isKeyword);
  const equals = children.findIndex((child) => child.type === "=");
  const value = equals < 0 ? undefined : children.slice(equals).find((child) => child.isNamed && !child.isExtra);
  // The grammar reads an assignment as a declaration too.
  if (keyword < 0) {
    for (const child of children) if (child.type === "identifier") yield { captures: { reference: rangeOf(child) } };
    return;
  }
  const names = children.filter((_, at) => isKeyword(children[at - 1]));
  if (names.length > 1) {
    for (const name of names) yield { captures: { binding: rangeOf(name), name: rangeOf(name) } };
    return;
  }
  const [name, type] = [rangeOf(names[0]), node.childForFieldName("type")];
  const kind = value && CONTAINERS[value.type];
  const alias = value && children[keyword]?.type === "const" && !type && aliasIn(node, name, value);
  if (kind) {
    yield { captures: { [`definition.${kind}`]: rangeOf(node), name, body: rangeOf(value) } };
  } else if (alias) {
    yield alias;
    // The group keeps the path from being read as an expression as well.
    if (alias.captures.import) yield { captures: { group: rangeOf(value) } };
  } else {
    const role = children[keyword]?.type === "const" ? "definition.constant" : "definition.variable";
    yield { captures: { [role]: rangeOf(node), name, type: rangeOf(type), value: rangeOf(value) } };
    // In `const list: List = .init()`, the name is a member of the declared type.
    const callee = value?.type === "try_expression" ? value.firstNamedChild : value;
    const literal = callee?.childForFieldName("function") ?? callee;
    if (type && literal?.type === "field_expression" && !literal.childForFieldName("object")) {
      const captures = { "expr.member": rangeOf(literal), value: rangeOf(type), name: rangeOf(literal.lastNamedChild) };
      yield { captures, settings: { path: null }, precedence: -1 };
    }
  }
}

/** A constant that only gives a module, one of its members or the type around it another name. */
function aliasIn(node: Node, alias: TextRange | undefined, value: Node): TokenMatch | undefined {
  if (value.endIndex - value.startIndex > MAX_PATH_LENGTH) return undefined;
  const { text, startIndex, endIndex } = value;
  const [, file, members] = IMPORT.exec(text) ?? [];
  if (text !== "@This()" && file === undefined && !DOTTED_NAME.test(text)) return undefined;
  const isTopLevel = node.parent?.type === "source_file";
  if (text === "@This()") {
    const captures = {
      [isTopLevel ? "definition.type" : "binding"]: rangeOf(node),
      name: alias,
      value: rangeOf(value),
    };
    return { captures, settings: { early: null } };
  }
  if (!isTopLevel) return undefined;
  const start = file === undefined ? startIndex : endIndex - (members?.length ?? 0);
  const path = start < endIndex ? { start, end: endIndex } : undefined;
  return { captures: { import: rangeOf(node), alias, path }, settings: { source: file } };
}

function* callable(node: Node): Iterable<TokenMatch> {
  const [name, type, body] = ["name", "type", "body"].map((field) => node.childForFieldName(field));
  const made = typeMadeBy(node);
  const kind = made && CONTAINERS[made.type];
  const result = type?.text === "type" ? undefined : rangeOf(type);
  const role = `definition.${kind ?? "function"}`;
  yield { captures: { [role]: rangeOf(node), name: rangeOf(name), type: result, body: rangeOf(body) } };
  for (const parameter of node.namedChildren.find((child) => child.type === "parameters")?.namedChildren ?? []) {
    if (parameter.type !== "parameter") continue;
    const written = parameter.childForFieldName("type");
    const own = rangeOf(parameter.childForFieldName("name"));
    const isType = written?.text === "type";
    if (kind && isType && own) yield { captures: { typeParameter: own } };
    else {
      const captures = { name: own, type: isType ? undefined : rangeOf(written) };
      yield { captures: { [kind ? "binding" : "parameter"]: rangeOf(parameter), ...captures } };
    }
  }
}

/** A container that no declaration names keeps its members to itself. */
function* container(node: Node): Iterable<TokenMatch> {
  const { parent } = node;
  if (parent?.type === "variable_declaration" && parent.childForFieldName("type")?.id !== node.id) return;
  const block = parent?.type === "return_expression" ? parent.parent?.parent : undefined;
  if (block?.parent && typeMadeBy(block.parent)?.id === node.id) return;
  const kind = CONTAINERS[node.type];
  yield {
    captures: { [`definition.${kind}`]: rangeOf(node), body: rangeOf(node) },
    settings: { name: kind, anonymous: null },
  };
}

/** The container in a function's last statement, when that is its result. */
function typeMadeBy(node: Node): Node | undefined {
  if (node.type !== "function_declaration" || node.childForFieldName("type")?.text !== "type") return undefined;
  const statement = node.childForFieldName("body")?.lastNamedChild?.firstNamedChild;
  const result = statement?.type === "return_expression" ? statement.firstNamedChild : null;
  return result && CONTAINERS[result.type] ? result : undefined;
}

function* call(node: Node): Iterable<TokenMatch> {
  const [callee, ...item] = rangesOf(partsOf(node));
  const head = node.firstNamedChild;
  const text = head && head.endIndex - head.startIndex <= MAX_PATH_LENGTH ? head.text : "";
  if (TYPE_NAME.test(text)) {
    // By convention, a function with a type's name returns a type.
    const captures = { "expr.generic": rangeOf(node), type: callee, item, "reference.calls": callee };
    yield { captures, settings: { typeArguments: null } };
  } else if (ALLOCATION.test(text) && item[0]) {
    yield { captures: { "expr.cast": rangeOf(node), type: item[0], value: callee } };
  } else {
    yield { captures: { "expr.call": rangeOf(node), value: callee, item } };
  }
}

/** `|name|` takes its value from the condition or the sequences before it. */
function* payload(node: Node): Iterable<TokenMatch> {
  const { parent } = node;
  const isUnwrapping = /^(?:if|while|for)_/.test(parent?.type ?? "") && node.previousSibling?.type === ")";
  const sources = isUnwrapping
    ? (parent?.namedChildren.filter((child) => child.endIndex <= node.startIndex && child.type !== "block_label") ?? [])
    : [];
  for (const [at, name] of node.namedChildren.entries()) {
    yield { captures: { binding: rangeOf(name), name: rangeOf(name), value: rangeOf(sources[at]) } };
  }
}

function* builtin(node: Node): Iterable<TokenMatch> {
  const name = node.firstNamedChild?.text;
  const items = node.lastNamedChild?.namedChildren ?? [];
  const [whole, first] = [rangeOf(node), rangeOf(items[0])];
  if (name === "@import") {
    yield { captures: { "expr.module": whole, source: first } };
  } else if (name === "@as") {
    yield { captures: { "expr.cast": whole, type: first, value: rangeOf(items[1]) } };
  } else if (name !== "@This") {
    for (const item of items) if (item.type === "identifier") yield { captures: { reference: rangeOf(item) } };
  } else if (isInContainer(node)) {
    yield { captures: { "expr.self": whole } };
  } else {
    yield { captures: { "expr.module": whole }, settings: { source: "", edge: "references" } };
  }
}

function isInContainer(node: Node): boolean {
  let around = node.parent;
  while (around && !CONTAINERS[around.type]) around = around.parent;
  return around !== null;
}

function isKeyword(node: Node | undefined): boolean {
  return node?.type === "const" || node?.type === "var";
}
