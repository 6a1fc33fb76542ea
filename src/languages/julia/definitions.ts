// Methods, types and lambdas, whose signatures are ordinary expressions.

import type { Node, Tree } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf } from "../shared/nodes.ts";

const WRAPPERS = /^(?:signature|where_expression|typed_expression)$/;

interface Field {
  readonly node: Node;
  readonly head: Node | null;
  readonly name: Node;
  readonly type: Node | null | undefined;
}

/** For each file, the number of fields of each of its structs. */
const structSizes = new WeakMap<Tree, Map<string, number>>();

export function* method(node: Node): Iterable<TokenMatch> {
  const parts = partsOf(node);
  let [head] = parts;
  let type: Node | null = null;
  for (; head && WRAPPERS.test(head.type); head = head.firstNamedChild ?? undefined) {
    if (head.type === "typed_expression") type = head.lastNamedChild;
    if (head.type === "where_expression") yield* typeParameters(head.lastNamedChild);
    yield match({ "expr.unknown": head });
  }
  if (!head) return;
  const body = parts.length > 1 ? parts.at(-1) : undefined;
  const value = body?.type === "block" ? partsOf(body).at(-1) : body;
  if (head.type !== "call_expression") {
    if (head.type === "identifier") yield match({ "definition.function": node, name: head }, { flags: "Declaration" });
    else if (head.type === "argument_list" || head.type === "tuple_expression") {
      yield match({ "expr.lambda": node });
      yield* parameters(head);
    }
    return;
  }
  const callee = head.firstNamedChild;
  const list = childOfType(head, "argument_list");
  const name = callee?.type === "parametrized_type_expression" ? callee.firstNamedChild : callee;
  const captures = { name, type, value: value?.type === "return_statement" ? null : value, body };
  yield match({ "expr.unknown": [head, callee?.type === "identifier" ? null : callee] });
  if (node.type === "macro_definition") yield match({ "definition.macro": node, ...captures }, { prefix: "@" });
  else if (name?.type === "parenthesized_expression") {
    // `(store::Store)(order)` makes the type's values callable.
    yield match({ "definition.function": node, ...captures }, { anonymous: null });
    yield* parameter(name.firstNamedChild, true);
  } else if (name !== callee) {
    // `Point{T}(x)` is never what a plain `Point(x)` calls.
    yield match({ "definition.constructor": node, ...captures }, { anonymous: null });
  } else if (node.parent?.parent?.type === "struct_definition") {
    yield match({ "definition.constructor": node, ...captures });
  } else if (isOuterConstructor(name, list)) {
    yield match({ "definition.constructor": node, ...captures, owner: name });
  } else yield match({ "definition.function": node, ...captures });
  yield* parameters(list);
}

/** One that may take a value for each field stays a function, so that a call is not credited to it over the default. */
function isOuterConstructor(name: Node | null, list: Node | undefined): boolean {
  if (!name || !/^_?\p{Lu}/u.test(name.text)) return false;
  const { tree } = name;
  const sizes = structSizes.get(tree) ?? new Map(tree.rootNode.descendantsOfType("struct_definition").map(sizeOf));
  structSizes.set(tree, sizes);
  const size = sizes.get(name.text);
  const taken = positionalIn(list);
  const required = taken.filter((each) => each.type !== "assignment" && each.type !== "splat_expression").length;
  const most = taken.at(-1)?.type === "splat_expression" ? Number.POSITIVE_INFINITY : taken.length;
  return size !== undefined && (size < required || size > most);
}

function sizeOf(struct: Node): [string, number] {
  const [name] = childOfType(struct, "type_head")?.descendantsOfType("identifier") ?? [];
  return [name?.text ?? "", fieldsIn(childOfType(struct, "block")).length];
}

/** What stands before the `;` of a list. */
function positionalIn(list: Node | undefined): Node[] {
  const children = list?.children ?? [];
  const end = children.findIndex((child) => child.type === ";");
  return (end < 0 ? children : children.slice(0, end)).filter((child) => child.isNamed && !child.isExtra);
}

export function* lambda(node: Node): Iterable<TokenMatch> {
  const heads = partsOf(node).slice(0, node.type === "do_clause" ? undefined : 1);
  yield match({ "expr.lambda": node });
  for (const head of heads) {
    if (head.type === "argument_list") yield* parameters(head);
    else if (head.type !== "block") yield* parameter(head, false);
  }
}

/** `Point{Int}(1)` makes a `Point`, by none of the constructors that have no parameters in braces. */
export function* construction(call: Node): Iterable<TokenMatch> {
  let head = call;
  while (head.parent && WRAPPERS.test(head.parent.type)) head = head.parent;
  const isSignature = head.type === "signature" || (head.parent?.type === "assignment" && !head.previousSibling);
  if (isSignature) return;
  const type = call.firstNamedChild?.firstNamedChild;
  yield match({ "expr.cast": call, type, "reference.instantiates": type }, { isType: null });
}

/** A `do` block is the first argument. */
export function* blockCall(call: Node): Iterable<TokenMatch> {
  const [value, list, block] = partsOf(call);
  const positional = positionalIn(list).filter((child) => child.type !== "assignment");
  yield match({ "expr.call": call, value, item: [block, ...positional] });
}

function* parameters(list: Node | undefined): Iterable<TokenMatch> {
  let isKeyword = false;
  for (const child of list?.children ?? []) {
    isKeyword ||= child.type === ";";
    if (child.isNamed && !child.isExtra) yield* parameter(child, isKeyword);
  }
}

/** A keyword parameter takes no part in dispatch, and so is only a variable. */
function* parameter(node: Node | null, isVariable: boolean): Iterable<TokenMatch> {
  const isOptional = node?.type === "assignment";
  const isRest = node?.type === "splat_expression";
  const head = isOptional || isRest ? node.firstNamedChild : node;
  const type = head?.type.endsWith("typed_expression") ? head.lastNamedChild : null;
  const name = head?.type === "typed_expression" ? head.firstNamedChild : type ? null : head;
  if (type) yield match({ "expr.unknown": head });
  if (isVariable) yield match({ binding: node, name, type });
  else yield match({ parameter: node, name, type }, isRest ? { rest: "Tuple" } : isOptional ? { optional: null } : {});
}

function* typeParameters(list: Node | null | undefined): Iterable<TokenMatch> {
  for (const each of list?.type === "curly_expression" ? partsOf(list) : [list]) {
    const isBounded = each?.type === "binary_expression";
    const [name, type] = isBounded ? [each.firstNamedChild, each.lastNamedChild] : [each];
    yield match({ typeParameter: each, name, type });
  }
}

export function* type(node: Node): Iterable<TokenMatch> {
  const head = childOfType(node, "type_head")?.firstNamedChild;
  const hasSupertype = head?.type === "binary_expression";
  const own = hasSupertype ? head.firstNamedChild : head;
  const isGeneric = own?.type === "parametrized_type_expression";
  const body = childOfType(node, "block");
  const role = node.type === "abstract_definition" ? "definition.type" : "definition.struct";
  yield match({ [role]: node, name: isGeneric ? own.firstNamedChild : own, body });
  if (isGeneric) yield* typeParameters(own.lastNamedChild);
  if (hasSupertype) yield match({ extends: head.lastNamedChild });
  for (const field of fieldsIn(body)) {
    yield match({ "definition.field": field.node, name: field.name, type: field.type });
    if (field.type) yield match({ "expr.unknown": field.head });
  }
}

function fieldsIn(body: Node | undefined): Field[] {
  const fields: Field[] = [];
  for (const each of partsOf(body)) {
    let field: Node | null = each;
    while (field && /^(?:const_statement|assignment|macrocall_expression|macro_argument_list)$/.test(field.type)) {
      field = field.type === "macrocall_expression" ? field.lastNamedChild : field.firstNamedChild;
    }
    const name = field?.type === "typed_expression" ? field.firstNamedChild : field;
    const declared = name === field ? null : field?.lastNamedChild;
    if (name?.type === "identifier") fields.push({ node: each, head: field, name, type: declared });
  }
  return fields;
}

export function* enumeration(call: Node): Iterable<TokenMatch> {
  const [head, ...rest] = partsOf(call.lastNamedChild);
  const nameOf = (node: Node | undefined): Node | null | undefined =>
    node?.type === "identifier" ? node : node?.firstNamedChild;
  yield match({ "definition.enum": call, name: nameOf(head) }, { flags: "Transparent" });
  const members = rest[0]?.type === "compound_statement" ? partsOf(childOfType(rest[0], "block")) : rest;
  for (const each of members) yield match({ "definition.variant": each, name: nameOf(each) });
}
