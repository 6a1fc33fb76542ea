// The decorators, annotations or attributes of a symbol, with their arguments, in any language.

import type { Node } from "web-tree-sitter";
import type { CallView, FileView, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { type ArgumentList, argumentsFrom, argumentsOf, type Entry } from "./literals.ts";
import { beside, childRanges, parentRange, typeOf } from "./nodes.ts";
import { perFile } from "./view.ts";

export interface Decorator extends TextRange {
  /** The last name, as `get` in `@router.get("/")`. */
  readonly name: string;
  /** The name as written, with its qualifiers. */
  readonly head: TextRange;
  readonly args: ArgumentList;
  /** Set where the language reads a decorator as a call. */
  readonly call: CallView | undefined;
}

const DECORATOR = /^(?:decorator|annotation|marker_annotation|attribute_item|attribute)$/;
const HOLDER = /^(?:modifiers|attribute_list|attribute_group|annotated_expression)$/;
const ARGUMENT_LIST = /arguments$|argument_list$|^token_tree$/;
const symbolsByStart = perFile(({ symbols }) => new Map(symbols.slice(1).map(({ start, index }) => [start, index])));

/** In source order. Also takes a parameter. */
export function decoratorsOf(file: FileView, symbol: SymbolView | TextRange): Decorator[] {
  const { node } = symbol;
  if (!node) return [];
  // A symbol's range starts at its decorators, its node perhaps after them.
  const shift = "nodeStart" in symbol ? symbol.nodeStart - node.startIndex : symbol.start - node.startIndex;
  const own = { start: node.startIndex + shift, end: node.endIndex + shift, node };
  const before: TextRange[] = [];
  for (let at: TextRange = own; at.start > symbol.start && at.node?.previousNamedSibling; ) {
    at = beside(own, at.node.previousNamedSibling);
    if (at.start >= symbol.start) before.unshift(at);
  }
  const nameStart = "nameStart" in symbol ? symbol.nameStart : symbol.end;
  const inside = nameStart > own.start ? childRanges(own).filter((part) => part.end <= nameStart) : [];
  return [...before, ...inside.filter((part) => typeOf(part) !== "attribute")]
    .flatMap(within)
    .map((range) => read(file, range));
}

/** The symbol that a call decorates, when the call is a decorator. */
export function decoratedBy(file: FileView, call: CallView): { readonly symbol: number } | undefined {
  const decorator = parentRange(call);
  if (!decorator || !DECORATOR.test(typeOf(decorator))) return undefined;
  const byStart = symbolsByStart(file);
  for (let at: TextRange | undefined = decorator; at; ) {
    const symbol = byStart.get(at.start);
    if (symbol !== undefined) return { symbol };
    const previous: Node | null | undefined = at.node?.previousNamedSibling;
    at = previous ? beside(decorator, previous) : undefined;
  }
  return undefined;
}

function within(range: TextRange): TextRange[] {
  const type = typeOf(range);
  return DECORATOR.test(type) ? [range] : HOLDER.test(type) ? childRanges(range).flatMap(within) : [];
}

function read(file: FileView, range: TextRange): Decorator {
  let parts = childRanges(range).filter((part) => typeOf(part) !== "use_site_target");
  const call = parts[0] && file.callAt(parts[0]);
  if (parts.length === 1 && /call|invocation|^attr_item$|^attribute$/.test(typeOf(parts[0] as TextRange))) {
    const inner = childRanges(parts[0] as TextRange);
    if (inner.some((part) => ARGUMENT_LIST.test(typeOf(part)))) parts = inner;
  }
  const head = parts[0] ?? range;
  const list = parts.find((part) => ARGUMENT_LIST.test(typeOf(part)));
  const name = /([\p{L}\p{N}_$]+)\s*(?:<.*)?$/su.exec(file.text(head))?.[1] ?? "";
  const args =
    list && typeOf(list) === "token_tree"
      ? argumentsInTokens(file, list)
      : argumentsOf(file, list ? childRanges(list) : []);
  return { ...range, name, head, args, call };
}

/** A macro's arguments are bare tokens, in which `key = value` is two of them. */
function argumentsInTokens(file: FileView, list: TextRange): ArgumentList {
  const tokens = childRanges(list);
  const positional: TextRange[] = [];
  const entries: Entry[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at] as TextRange, tokens[at + 1]];
    if (next && file.text({ start: token.end, end: next.start }).trim() === "=") {
      entries.push({ key: file.text(token), value: next });
      at++;
    } else positional.push(token);
  }
  return argumentsFrom(positional, entries);
}
