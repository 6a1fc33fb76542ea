// Tools for the languages that read parts of a syntax tree in code.

import type { Node } from "web-tree-sitter";
import type { Settings, TextRange, TokenMatch } from "../../model/language.ts";

type Captured = Node | TextRange | null | undefined;

/** What a query would capture, from nodes and ranges. */
export function match(captured: Record<string, Captured | readonly Captured[]>, settings?: Settings): TokenMatch {
  const captures: Record<string, TextRange[]> = {};
  for (const [name, parts] of Object.entries(captured)) {
    captures[name] = [parts].flat().flatMap((part) => (part ? [rangeOf(part)] : []));
  }
  return { captures, settings };
}

export function rangeOf(part: Node | TextRange): TextRange & { readonly node?: Node } {
  return "startIndex" in part ? { start: part.startIndex, end: part.endIndex, node: part } : part;
}

export function spanning(first: Node, last: Node): TextRange {
  return { start: first.startIndex, end: last.endIndex };
}

/** The named children that are no comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

export function childOfType(node: Node | null | undefined, type: string): Node | undefined {
  return node?.namedChildren.find((child) => child.type === type);
}

/** No function of these languages takes more. */
const MAX_ARITY = 255;

/** Stand-ins for the arguments of a function that is named with its arity, as in `save/2`. */
export function placeholders(arity: Node): TextRange[] {
  const length = Math.min(MAX_ARITY, Number(arity.text) || 0);
  return Array.from({ length }, () => ({ start: arity.startIndex, end: arity.startIndex }));
}
