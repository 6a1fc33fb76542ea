// The object systems: S4's classes, generics and methods, reference classes, R6 and ggproto.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { match, spanning } from "../shared/nodes.ts";
import { wordSet } from "../shared/words.ts";

const MEMBER_LISTS = wordSet("public private active methods fields slots representation");
const SUPERTYPE_KEYS = wordSet("inherit contains");

interface Argument {
  readonly node: Node;
  readonly key: Node | null;
  readonly value: Node | null;
}

/** `Store <- R6Class("Store", inherit = Base, public = list(...))`. */
export function* members(assignment: Node): Iterable<TokenMatch> {
  const call = assignment.childForFieldName("rhs");
  const all = argumentsOf(call);
  if (calleeOf(call) !== "ggproto") return yield* classParts(all);
  if (all[1]?.value?.type !== "null") yield match({ extends: all[1]?.value });
  for (const each of all.slice(2)) yield* member(each, "");
}

export function* formal(call: Node): Iterable<TokenMatch> {
  const callee = calleeOf(call);
  const all = argumentsOf(call);
  const [name] = stringsIn(all[0]?.value);
  if (!name) return;
  const value = all.findLast((each) => each.value?.type === "function_definition")?.value;
  const body = value?.childForFieldName("body");
  if (callee === "setGeneric") {
    yield match({ "definition.function": call, name, value, body });
  } else if (callee === "setMethod" || callee === "setReplaceMethod") {
    const signature = all.find((each) => each.key?.text === "signature") ?? all[1];
    const [owner] = stringsIn(signature?.value);
    const label = callee === "setMethod" ? name.text : `${name.text}<-`;
    const settings = owner ? { name: label } : { name: label, anonymous: null };
    yield match({ "definition.method": call, name, owner, value, body }, settings);
    if (callee === "setMethod") yield match({ "reference.implements": name });
  } else {
    yield* namedClass(call, name);
    if (callee !== "setClassUnion") yield* classParts(all);
  }
}

/** A class that is named by a string, and whose generator may be assigned to a variable of another name. */
function* namedClass(call: Node, name: Node): Iterable<TokenMatch> {
  const { parent } = call;
  const operator = parent?.type === "binary_operator" ? parent.childForFieldName("operator") : null;
  const generator = operator && parent?.firstNamedChild;
  const isRenamed = generator && generator.text !== name.text;
  const whole = spanning(isRenamed ? operator : (generator ?? call), call);
  // A call of this name means the constructor function that is often written beside the class.
  yield match({ "definition.class": whole, name }, { flags: "Declaration" });
  if (isRenamed) yield match({ "definition.variable": generator, name: generator, value: whole });
  else yield match({ binding: generator, name: generator });
}

function* classParts(all: readonly Argument[]): Iterable<TokenMatch> {
  for (const { key, value } of all) {
    const list = key?.text ?? calleeOf(value);
    if (SUPERTYPE_KEYS.has(list)) {
      const isName = value?.type === "identifier" || value?.type === "namespace_operator";
      yield match({ extends: isName ? value : stringsIn(value) });
    } else if (MEMBER_LISTS.has(list)) {
      for (const each of argumentsOf(value)) yield* member(each, list);
    }
  }
}

function* member({ node, key: name, value }: Argument, list: string): Iterable<TokenMatch> {
  if (!name) {
    if (list === "representation") yield match({ extends: stringsIn(value) });
  } else if (value?.type === "function_definition") {
    const body = value.childForFieldName("body");
    yield match({ "definition.method": node, name, value, body }, list === "active" ? { flags: "Getter" } : {});
  } else {
    const type =
      value?.type === "string" && /^(?:fields|slots|representation)$/.test(list) ? value.firstNamedChild : null;
    yield match({ "definition.field": node, name, type, value });
  }
}

function calleeOf(call: Node | null): string {
  return call?.type === "call" ? (call.firstNamedChild?.text.replace(/^\w+::/, "") ?? "") : "";
}

function argumentsOf(call: Node | null | undefined): Argument[] {
  const nodes = call?.type === "call" ? call.childForFieldName("arguments")?.childrenForFieldName("argument") : [];
  return (nodes ?? []).map((node) => ({
    node,
    key: node.childForFieldName("name"),
    value: node.childForFieldName("value"),
  }));
}

/** The text of a string, or of each string in `c(...)` or `signature(...)`. */
function stringsIn(value: Node | null | undefined): Node[] {
  const values = value?.type === "call" ? argumentsOf(value).map((each) => each.value) : [value];
  return values.flatMap((each) => (each?.type === "string" ? (each.childForFieldName("content") ?? []) : []));
}
