// Finds the syntax errors of a tree that cost more than their own lines, and where the parser went wrong in them.

import type { Node, Tree } from "web-tree-sitter";
import type { TextRange } from "../../model/language.ts";

/** Errors that follow each other closely. The later ones are mostly results of the first. */
export interface Breakdown extends TextRange {
  readonly errors: Node[];
}

/** Errors that are nearer to each other than this are one breakdown. */
const MAX_GAP = 150;
/** A shorter breakdown that leaves the braces paired is not worth another parse. */
const MIN_LENGTH = 400;
/** The state in which the parser reads the tokens that it skips. */
const ERROR_STATE = 0;

/** In source order. */
export function breakdownsOf(tree: Tree, text: string): Breakdown[] {
  const groups: { start: number; end: number; errors: Node[]; movesBraces: boolean }[] = [];
  let openBraces = 0;
  for (const error of outermostErrors(tree)) {
    let group = groups.at(-1);
    // Once a brace is skipped or made up, all that follows is in the wrong scope.
    if (!group || (openBraces === 0 && error.startIndex - group.end > MAX_GAP)) {
      group = { start: error.startIndex, end: 0, errors: [], movesBraces: false };
      groups.push(group);
    }
    group.errors.push(error);
    group.end = error.endIndex;
    if (error.isMissing && error.type === "}") group.start = Math.min(group.start, error.parent?.startIndex ?? 0);
    openBraces += error.isMissing ? -braceBalance(error.type) : braceBalance(text.slice(error.startIndex, group.end));
    group.movesBraces ||= openBraces !== 0;
  }
  const last = groups.at(-1);
  if (last && openBraces !== 0) last.end = text.length;
  return groups.filter(({ start, end, movesBraces }) => movesBraces || end - start >= MIN_LENGTH);
}

/** The end of the last token that the parser could use before it first failed at or after `from`. */
export function firstFailure(breakdowns: readonly Breakdown[], from: number): number | undefined {
  const error = breakdowns.flatMap(({ errors }) => errors).find((each) => each.endIndex >= from);
  return error && failureIn(error, from);
}

export function outermostErrors(tree: Tree): Node[] {
  const errors: Node[] = [];
  const pending = [tree.rootNode];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isError || node.isMissing) errors.push(node);
    else for (const child of node.children.toReversed()) if (child.hasError) pending.push(child);
  }
  return errors;
}

function braceBalance(text: string): number {
  return text.split("{").length - text.split("}").length;
}

/** An error node starts with the good code that the parser gave up, which may be all of the file so far. */
export function failureIn(error: Node, from: number): number {
  for (let node = error; ; ) {
    const { children } = node;
    const at = children.findIndex((child) =>
      child.hasError
        ? child.endIndex >= from
        : node.isError && child.startIndex >= from && child.parseState === ERROR_STATE,
    );
    const found = children[at];
    if (!found) return node.endIndex;
    // The token that did not fit was read before the parser changed its state.
    if (!found.hasError) return children[at - 2]?.endIndex ?? node.startIndex;
    node = found;
  }
}
