// Tools for languages whose grammars scatter the parts of one thing, so that they are read from its node.

import type { Node } from "web-tree-sitter";
import type { GrammarReader, Settings, TextRange, TokenMatch } from "../model/language.ts";

export type Captures = TokenMatch["captures"];
export type Reading = readonly [captures: Captures, settings?: Settings];
export type NodeReader = (node: Node, text: string) => Iterable<Reading>;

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

/** From the start of one node to the end of another. */
export function rangeOf(first: Node, last?: Node): TextRange;
export function rangeOf(first: Node | null | undefined, last?: Node): TextRange | undefined;
export function rangeOf(first: Node | null | undefined, last?: Node): TextRange | undefined {
  return first ? { start: first.startIndex, end: (last ?? first).endIndex } : undefined;
}

export function rangesOf(nodes: readonly Node[]): TextRange[] {
  return nodes.map((node) => rangeOf(node));
}

export function withoutComments(nodes: readonly Node[]): Node[] {
  return nodes.filter(({ type }) => !type.endsWith("comment"));
}
