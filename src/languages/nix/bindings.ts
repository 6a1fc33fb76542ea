// Attribute sets and `let` blocks. Functions are always symbols; other bindings are down to a small depth.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf, spanning } from "../shared/nodes.ts";

/** A value inside more bindings than this is data. */
const MAX_SYMBOL_DEPTH = 2;
const HOLDERS = ["let_expression", "attrset_expression", "rec_attrset_expression"];

export function* bindings(file: Node): Iterable<TokenMatch> {
  const ends: number[] = [];
  for (const node of file.descendantsOfType([...HOLDERS, "binding", "binary_expression"])) {
    while ((ends.at(-1) ?? Number.POSITIVE_INFINITY) <= node.startIndex) ends.pop();
    if (node.type === "binding") ends.push(node.endIndex);
    else if (node.type !== "binary_expression") yield* holder(node, ends.length);
    // The right side of `//` wins, so it is asked first.
    else if (node.childForFieldName("operator")?.type === "//") {
      yield match({ "expr.all": node, item: partsOf(node).reverse() });
    }
  }
}

/** `a.b.c` is one node, and each attribute is a member of what stands before it. */
export function* selection(node: Node): Iterable<TokenMatch> {
  const head = node.childForFieldName("expression");
  const names = partsOf(node.childForFieldName("attrpath"));
  if (!head) return;
  let value: Node | TextRange = head;
  for (const name of names) {
    if (name.type === "interpolation") return;
    const member = spanning(head, name);
    yield match({ "expr.member": member, value, name });
    value = member;
  }
}

function* holder(node: Node, depth: number): Iterable<TokenMatch> {
  const isLet = node.type === "let_expression";
  const isRecursive = node.type === "rec_attrset_expression";
  const item: Node[] = [];
  for (const each of partsOf(childOfType(node, "binding_set"))) {
    if (each.type !== "binding") {
      const names = partsOf(each.childForFieldName("attrs"));
      item.push(...names);
      yield* inherited(names, each.childForFieldName("expression"), isLet || isRecursive);
      continue;
    }
    const name = each.childForFieldName("attrpath");
    const value = each.childForFieldName("expression");
    if (!name || !value) continue;
    item.push(each);
    if (value.type === "function_expression") {
      yield match({ "definition.function": each, name, value, body: value.childForFieldName("body") });
    } else if (depth < MAX_SYMBOL_DEPTH) {
      yield match({ [isLet ? "definition.constant" : "definition.property"]: each, name, value }, { symbol: null });
    } else {
      if (!isLet) yield match({ "expr.entry": each, name, value });
      if (isLet || isRecursive) yield match({ binding: each, name, value }, { early: null });
    }
  }
  if (isRecursive) yield match({ scope: childOfType(node, "binding_set") });
  if (!isLet) yield match({ "expr.record": node, item });
}

function* inherited(names: readonly Node[], from: Node | null, binds: boolean): Iterable<TokenMatch> {
  for (const name of names) {
    if (!from) yield match({ reference: name });
    else yield match({ "expr.member": name, value: from, name });
    if (from && binds) yield match({ binding: from, name, value: name }, { early: null });
  }
}
