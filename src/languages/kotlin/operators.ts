// The methods that Kotlin's operators and destructuring declarations call.

import type { Node } from "web-tree-sitter";
import type { TokenMatch } from "../../model/language.ts";
import { childOfType, match, partsOf } from "../shared/nodes.ts";

const ARITHMETIC = { "+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem" };
const UNARY = { prefix: "unary " };

export const KOTLIN_OPERATORS: Readonly<Record<string, string>> = {
  ...ARITHMETIC,
  ...Object.fromEntries(Object.entries(ARITHMETIC).map(([sign, name]) => [`${sign}=`, `${name}Assign | ${name}`])),
  ...Object.fromEntries(["<", "<=", ">", ">="].map((sign) => [sign, "compareTo"])),
  "==": "equals",
  "!=": "equals",
  "..": "rangeTo",
  "..<": "rangeUntil",
  "unary +": "unaryPlus",
  "unary -": "unaryMinus",
  "unary !": "not",
  "unary ++": "inc",
  "unary --": "dec",
};

/** The grammar reads `-a.b` as `(-a).b`, where the operand is not `a`. */
export function unary(node: Node): TokenMatch[] {
  const name = node.childForFieldName("operator");
  const { parent } = node;
  const isHead = parent?.startIndex === node.startIndex && /^(?:navigation|call|index)_/.test(parent.type);
  if (isHead && name?.startIndex === node.startIndex) return [];
  return [match({ implicit: node, name, value: node.childForFieldName("argument") }, UNARY)];
}

/** `val (id, _, total) = order` calls `component1` and `component3`. */
export function components(declaration: Node): TokenMatch[] {
  const names = partsOf(childOfType(declaration, "multi_variable_declaration"));
  const calls = names.flatMap(({ text }, at) => (text === "_" ? [] : `component${at + 1}`)).join(", ");
  return [match({ implicit: declaration, value: partsOf(declaration).at(-1) }, { calls })];
}
