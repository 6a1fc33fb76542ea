// Steps through the syntax tree from a captured range, for what no capture describes.

import type { Node } from "web-tree-sitter";
import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";

const LOOK_BACK = 200;
/** Ends in `=`, a continued line or a comment, or is blank. */
const MAY_FOLLOW_OPERATOR = /(?:^|[=\\/]|(?:\/\/|#).*)$/;

export function typeOf(range: TextRange): string {
  return range.node?.type ?? "";
}

/** The named children, with decorators and without comments. */
export function childRanges(range: TextRange): TextRange[] {
  const children = range.node?.namedChildren ?? [];
  return children.filter((child) => !child.type.endsWith("comment")).map((child) => beside(range, child));
}

export function parentRange(range: TextRange): TextRange | undefined {
  const parent = range.node?.parent;
  return parent ? beside(range, parent) : undefined;
}

export function fieldRange(range: TextRange, name: string): TextRange | undefined {
  const child = range.node?.childForFieldName(name);
  return child ? beside(range, child) : undefined;
}

/** Past the nodes that only wrap another of the same range. */
export function innermost(range: TextRange): TextRange {
  const only = range.node?.namedChildCount === 1 ? childRanges(range)[0] : undefined;
  return only && only.start === range.start && only.end === range.end ? innermost(only) : range;
}

/** The node of the value itself, past parentheses, awaits, casts and the nodes that only wrap it. */
export function unwrapped(file: FileView, range: TextRange): TextRange {
  return innermost(file.unwrap(range));
}

/** The left side of the assignment whose right side is this range. */
export function assignedTo(file: FileView, range: TextRange): TextRange | undefined {
  // Each step to a parent walks down from the root, so the text is asked first.
  if (!MAY_FOLLOW_OPERATOR.test(file.text({ start: Math.max(0, range.start - LOOK_BACK), end: range.start }).trimEnd()))
    return undefined;
  let parent = parentRange(range);
  while (parent && parent.start === range.start && parent.end === range.end) parent = parentRange(parent);
  const [left] = parent && file.is(parent, "assignment") ? childRanges(parent) : [];
  return left && left.end <= range.start ? innermost(left) : undefined;
}

export function descendantsOf(range: TextRange, ...types: string[]): TextRange[] {
  return range.node?.descendantsOfType(types).map((node) => beside(range, node)) ?? [];
}

/** The range of another node of the same tree, which may be that of an embedded fragment. */
export function beside(range: TextRange, node: Node): TextRange {
  const shift = range.start - (range.node?.startIndex ?? range.start);
  return { start: node.startIndex + shift, end: node.endIndex + shift, node };
}
