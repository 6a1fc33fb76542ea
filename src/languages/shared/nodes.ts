// Tools for the languages that read parts of a syntax tree in code.

import type { Node } from "web-tree-sitter";
import type { GrammarReader, PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";

type Captured = Node | TextRange | null | undefined;

export type Captures = TokenMatch["captures"];
export type NodeMatch = readonly [captures: Captures, settings?: PatternSettings];
export type NodeReader = (node: Node, text: string) => Iterable<NodeMatch>;

/** A `refine` hook for patterns with one capture, whose name picks the reader. */
export function refineWith(readers: Readonly<Record<string, NodeReader>>): NonNullable<GrammarReader["refine"]> {
  return function* (matches, text) {
    for (const { captures: whole, precedence } of matches) {
      const [[name, { node }]] = Object.entries(whole) as [[string, TextRange & { node: Node }]];
      const read = readers[name] as NodeReader;
      for (const [captures, settings] of read(node, text)) yield { captures, settings, precedence };
    }
  };
}

/** What a query would capture, from nodes and ranges. */
export function match(
  captured: Record<string, Captured | readonly Captured[]>,
  settings?: PatternSettings,
): TokenMatch {
  const captures: Record<string, TextRange[]> = {};
  for (const [name, parts] of Object.entries(captured)) {
    captures[name] = [parts].flat().flatMap((part) => (part ? [rangeOf(part)] : []));
  }
  return { captures, settings };
}

/** The range of a node, with the node, so that its children can be read. */
export function rangeOf(part: Node): TextRange & { readonly node: Node };
export function rangeOf(part: Node | TextRange): TextRange;
export function rangeOf(part: Captured): TextRange | undefined;
export function rangeOf(part: Captured): TextRange | undefined {
  if (!part) return undefined;
  return "startIndex" in part ? { start: part.startIndex, end: part.endIndex, node: part } : part;
}

export function rangesOf(nodes: readonly Node[]): TextRange[] {
  return nodes.map((node) => rangeOf(node));
}

export function spanning(first: Node, last: Node | undefined): TextRange;
export function spanning(first: Node | undefined, last: Node | undefined): TextRange | undefined;
export function spanning(first: Node | undefined, last: Node | undefined): TextRange | undefined {
  return first && { start: first.startIndex, end: (last ?? first).endIndex };
}

export function withoutComments(nodes: readonly Node[]): Node[] {
  return nodes.filter(({ type }) => !type.endsWith("comment"));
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
