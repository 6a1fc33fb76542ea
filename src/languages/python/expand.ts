// Reads what patterns match slowly or not at all: long lists of names, names in strings, and the reach of a type test.

import type { Node } from "web-tree-sitter";
import type { TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf } from "../shared/nodes.ts";

const LEAVES = /^(?:return|raise|continue|break)_statement$/;
const MAX_CONJUNCTS = 8;

export function readImportedNames(statement: Node): TokenMatch[] {
  const source = rangeOf(statement.childForFieldName("module_name"));
  const names = statement.childrenForFieldName("name").map((item): TokenMatch => {
    const alias = rangeOf(item.childForFieldName("alias"));
    return { captures: { import: rangeOf(item), name: rangeOf(alias ? item.childForFieldName("name") : item), alias } };
  });
  return [{ captures: { group: rangeOf(statement), source } }, ...names];
}

/** The strings in `__all__`. */
export function exportedNames(list: Node): TokenMatch[] {
  return list.descendantsOfType("string_content").map((name) => ({ captures: { reference: rangeOf(name) } }));
}

/** `"shop.cart.total"`, as `mock.patch` takes it, starts at a top-level package. */
export function dottedName(string: Node): TokenMatch[] {
  const [text, start, end] = [string.text.slice(1, -1), string.startIndex + 1, string.endIndex - 1];
  if (!/^\w+(?:\.\w+)+$/.test(text)) return [];
  const dot = start + text.indexOf(".");
  const path = { start: dot + 1, end };
  return [{ captures: { "expr.path": path, source: { start, end: dot } }, settings: { source: "" } }];
}

/** Gives `x` the type `T` wherever `isinstance(x, T)` is known to hold. */
export function narrowing(call: Node): TokenMatch[] {
  const [name, type] = (call.childForFieldName("arguments")?.namedChildren ?? []).map((each) => rangeOf(each));
  return reachOf(call, 0).map((within) => ({
    captures: { binding: rangeOf(call), name, type, within },
    settings: { shares: null },
  }));
}

function reachOf(test: Node, depth: number): (TextRange | undefined)[] {
  const { parent } = test;
  if (!parent || depth > MAX_CONJUNCTS) return [];
  switch (parent.type) {
    case "parenthesized_expression":
      return reachOf(parent, depth + 1);
    case "boolean_operator":
      if (parent.childForFieldName("operator")?.type !== "and") return [];
      return [{ start: test.endIndex, end: parent.endIndex }, ...reachOf(parent, depth + 1)];
    case "if_statement":
    case "elif_clause":
      return [rangeOf(parent.childForFieldName("consequence") ?? test)];
    case "assert_statement":
      return [restAfter(parent)];
    case "not_operator": {
      const statement = parent.parent;
      const last = statement?.type === "if_statement" && statement.childForFieldName("consequence")?.lastNamedChild;
      return statement && last && LEAVES.test(last.type) ? [restAfter(statement)] : [];
    }
    default:
      return [];
  }
}

function restAfter(statement: Node): TextRange {
  return { start: statement.endIndex, end: statement.parent?.endIndex ?? statement.endIndex };
}
