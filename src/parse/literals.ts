// Asks a file's syntax trees whether a position lies in a literal, in a comment or in code. Grammars name these nodes
// much alike, so one set of patterns serves them all.

import type { Node, Tree } from "web-tree-sitter";
import { lastWhere } from "../model/bisect.ts";
import type { TextRange } from "../model/language.ts";
import { type Literal, type LiteralFinder, literalsByQuotes, rangeAt } from "../text/secrets/literals.ts";

/** The tree of the file or of code embedded in it, with the part of the file that it covers. */
export interface PlacedTree extends TextRange {
  readonly tree: Tree;
  /** What turns a position in the tree into one in the file. */
  readonly shift: number;
}

/** `trees` has outer code before the code embedded in it. */
export function literalsByTrees(text: string, trees: readonly PlacedTree[]): LiteralFinder {
  const byQuotes = literalsByQuotes(text);
  const treeAt = innermostOf(trees);
  const built = new Map<number, Literal>();
  const literalOf = (node: Node, kind: Literal["kind"], shift: number): Literal =>
    built.getOrInsertComputed(node.id, () => ({
      kind,
      ...rangeOf(node, shift),
      code: kind === "string" ? interpolationsOf(node, shift) : [],
    }));
  return (position) => {
    const placed = treeAt(position);
    const leaf = placed?.tree.rootNode.descendantForIndex(position - placed.shift, position - placed.shift + 1);
    if (!placed || !leaf) return byQuotes(position);
    let node: Node | null = leaf;
    for (let level = 0; node && level < MAX_LEVELS; level++, node = node.parent) {
      const kind = kindOf(node, text[node.startIndex + placed.shift] ?? "");
      if (node.isError) return byQuotes(position);
      if (!kind) continue;
      const literal = literalOf(node, kind, placed.shift);
      // `${PASSWORD:-…}` has a word in an interpolation, but that word was met first.
      return rangeAt(literal.code, position) ? undefined : literal;
    }
    // A node with children is met where the grammar saw a mask or skipped the text.
    return leaf.childCount > 0 || OPAQUE.test(leaf.type) ? byQuotes(position) : undefined;
  };
}

/** A quote, in a part of a string, in the string. */
const MAX_LEVELS = 3;
const STRING = /string|^(?:heredoc|nowdoc)(?:_body)?$|^(?:sigil|charlist|quoted_\w+|template_lit\w+)$|^str_lit/;
const STRING_PART =
  /content|fragment|escape|_start$|_end$|delimiter|quote$|_text$|chars|^template_literal$|^sigil_|^(?:nowdoc|heredoc)_|_open$|_close$|_prefix$|encoding/;
const NOT_A_STRING = /interpolation|_type$|^concatenated|^chained/;
const WORD = /^(?:word|generic_token|command_parameter)$/;
/** Text that its grammar does not look into. */
const OPAQUE = /^preproc_arg$|text$|^raw_|^html|content$|^shebang/;

/** A template may have thousands of trees, one for each expression. */
function innermostOf(trees: readonly PlacedTree[]): (position: number) => PlacedTree | undefined {
  const sorted = trees.toSorted((a, b) => a.start - b.start);
  const outers = new Map<PlacedTree, PlacedTree | undefined>();
  const around = (first: PlacedTree | undefined, position: number): PlacedTree | undefined => {
    let placed = first;
    while (placed && placed.end <= position) placed = outers.get(placed);
    return placed;
  };
  for (const [at, placed] of sorted.entries()) outers.set(placed, around(sorted[at - 1], placed.start));
  return (position) =>
    around(sorted[lastWhere(sorted.length, (at) => (sorted[at] as PlacedTree).start <= position)], position);
}

function kindOf(node: Node, firstCharacter: string): Literal["kind"] | undefined {
  if (!node.isNamed) return undefined;
  const { type } = node;
  if (/comment|haddock/.test(type)) return "comment";
  if (WORD.test(type)) return "word";
  if (/^(?:heredoc|nowdoc)_body$/.test(type)) return "string";
  if (STRING_PART.test(type) || NOT_A_STRING.test(type)) return undefined;
  return STRING.test(type) || (/["']/.test(firstCharacter) && /literal|char|^atom/.test(type)) ? "string" : undefined;
}

function interpolationsOf(node: Node, shift: number): TextRange[] {
  return node.namedChildren.flatMap((child) => {
    if (STRING_PART.test(child.type) || (STRING.test(child.type) && !NOT_A_STRING.test(child.type)))
      return interpolationsOf(child, shift);
    return [rangeOf(child, shift)];
  });
}

function rangeOf(node: Node, shift: number): TextRange {
  return { start: node.startIndex + shift, end: node.endIndex + shift };
}
