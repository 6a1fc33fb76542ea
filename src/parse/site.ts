// A site is one match of a language's query: a role, the range that has it and the ranges of its parts.

import type { Node } from "web-tree-sitter";
import type { Settings, SyntaxRules, TextRange } from "../model/language.ts";

/** A captured range. Ranges are compared by position, so a node that only wraps another is that other. */
export interface Span extends TextRange {
  /** Absent when a tokenizer made the span. */
  readonly node?: Node;
  /** The pieces of a name that is not one range, each followed by `suffix`. The span itself is the first. */
  readonly pieces?: { readonly ranges: TextRange[]; readonly suffix: string };
}

const PARTS = [
  "name",
  "type",
  "value",
  "body",
  "owner",
  "source",
  "path",
  "alias",
  "within",
  "items",
  "typeArguments",
] as const;
export type Part = (typeof PARTS)[number];

export const ROLES = [
  "scope",
  "branch",
  "wrapper",
  "definition",
  "group",
  "import",
  "export",
  "namespace",
  "binding",
  "parameter",
  "typeParameter",
  "bound",
  "extends",
  "implements",
  "return",
  "expr",
  "pattern",
  "reference",
  "attribute",
  "comment",
  "doc",
  "ignore",
  "embed",
] as const;
export type SiteRole = (typeof ROLES)[number];

export type Parts = { [part in Part]: Span | undefined } & { item: Span[] | undefined };

export interface Site extends TextRange {
  readonly role: SiteRole;
  /** What follows the dot in the capture's name: a kind of symbol, expression, pattern or edge. */
  readonly variant: string;
  readonly span: Span;
  readonly parts: Parts;
  readonly settings: Settings;
  /** Of two patterns that match the same thing, the lower wins. */
  readonly precedence: number;
  /** Sites with equal ranges nest in the order of `ROLES`. */
  readonly depth: number;
  readonly syntax: SyntaxRules;
}

export type Capture =
  | { readonly part: Part | "item" | "namePart" }
  | { readonly expand: string }
  | { readonly role: SiteRole; readonly variant: string; readonly depth: number };

/** What a capture's name means; nothing for one that starts with `_`, which only serves a predicate. */
export function captureNamed(name: string): Capture | undefined {
  if (name.startsWith("_")) return undefined;
  if (name.startsWith("expand.")) return { expand: name.slice("expand.".length) };
  if (name === "item" || name === "namePart") return { part: name };
  if (PARTS.includes(name as Part)) return { part: name as Part };
  const [role, variant = ""] = name.split(".") as [SiteRole, string?];
  const depth = ROLES.indexOf(role);
  if (depth < 0) throw new Error(`unknown capture @${name}`);
  return { role, variant, depth };
}

export function emptyParts(): Parts {
  return {
    name: undefined,
    type: undefined,
    value: undefined,
    body: undefined,
    owner: undefined,
    source: undefined,
    path: undefined,
    alias: undefined,
    within: undefined,
    items: undefined,
    typeArguments: undefined,
    item: undefined,
  };
}

/** Whether the pattern has `(#set! key)`, with or without a value. */
export function isSet(site: Site, key: string): boolean {
  return site.settings[key] !== undefined;
}

/** A map key for a range. Files are smaller than 2^24 units. */
export function rangeKey(range: TextRange): number {
  return range.start + (range.end - range.start) * 2 ** 24;
}

export function sameRange(a: TextRange, b: TextRange): boolean {
  return a.start === b.start && a.end === b.end;
}

/** The named children of a span, placed in the file even when the span is in an embedded fragment. */
export function childrenOf(span: Span): Span[] {
  const { node } = span;
  if (!node) return [];
  const shift = span.start - node.startIndex;
  return node.namedChildren.map((child) => spanOf(child, shift));
}

export function spanOf(node: Node, shift: number): Span {
  return { start: node.startIndex + shift, end: node.endIndex + shift, node };
}
