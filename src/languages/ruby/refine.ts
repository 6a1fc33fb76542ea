// What a Ruby construct means by where it stands: in a class body, in `class << self`, in a method or in a block.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { amended, type Nested, nest, rangeOf, textOf } from "../matches.ts";
import { wordSet } from "../support.ts";
import { alias, expandMacro } from "./macros.ts";
import { RESULT, type YardType, yardTypesAbove } from "./yard.ts";

const CONTAINERS = wordSet("type singleton method block");
/** The blocks of a concern, whose code is the class body's. */
const CONCERN_BLOCK = /\b(?:included|class_methods)\s+$/;
const MAX_BLOCK_DEPTH = 20;

export function* refine(matches: readonly TokenMatch[], text: string): Iterable<TokenMatch> {
  const types = new Map<number, Map<string, YardType>>();
  for (const nested of nest(matches, CONTAINERS)) {
    const { match, tag, site } = nested;
    const name = textOf(text, rangeOf(match, "name"));
    if (tag === "type") yield* typeDefinition(nested, text);
    else if (tag === "block" && !isClassBody(nested, text)) yield match;
    else if (tag === "setter") yield amended(match, { "expr.call": site }, { name: `${name}=` });
    else if (tag === "super") yield* superCall(nested, text);
    else if (tag === "parameter") yield* typed(match, types.get(nested.parent?.site.start ?? -1)?.get(name));
    else if (tag === "method") {
      types.set(site.start, yardTypesAbove(text, site.start));
      yield* typed(method(nested, text), types.get(site.start)?.get(RESULT));
    } else if (tag !== "block") yield* inClassBody(nested, text);
  }
}

/** `class Shop::Order` is `Order` inside a part of `Shop`, which has to enclose it. */
function* typeDefinition({ match, site }: Nested, text: string): Iterable<TokenMatch> {
  const written = rangeOf(match, "name") as TextRange;
  const split = textOf(text, written).lastIndexOf("::");
  const name = split < 0 ? written : { start: written.start + split + 2, end: written.end };
  yield amended(match, { name });
  if (split <= 0) return;
  const outer = { start: written.start, end: written.start + split };
  const label = textOf(text, outer).split("::").filter(Boolean).join(".");
  yield { captures: { "expr.unknown": written } };
  yield {
    captures: { "definition.trait": { start: site.start, end: site.end + 1 }, name: outer, body: written },
    settings: { name: label, flags: "Open Declaration", shownAs: "module" },
  };
}

function method({ match, parent }: Nested, text: string): TokenMatch {
  const returning = amended(match, { return: match.captures.body });
  if (match.settings?.flags) return returning;
  // A top-level method is seen by the files that require this one.
  if (!parent) return amended(returning, {}, { flags: "Private" });
  return isStatic(parent, text) ? amended(returning, {}, { flags: "Static" }) : returning;
}

function* typed(match: TokenMatch, type: YardType | undefined): Iterable<TokenMatch> {
  yield type ? amended(match, { type: { start: type.start, end: type.end } }) : match;
  yield* type?.matches ?? [];
}

/** `super` calls the method of the same name above. Its first letter stands for the receiver. */
function* superCall({ site, parent }: Nested, text: string): Iterable<TokenMatch> {
  let around = parent;
  for (let depth = 0; around?.tag === "block" && depth < MAX_BLOCK_DEPTH; depth++) around = around.parent;
  if (around?.tag !== "method") return;
  const value = { start: site.start, end: site.start + 1 };
  yield { captures: { "expr.super": value } };
  yield {
    captures: { "expr.call": site, value, name: site },
    settings: { name: textOf(text, rangeOf(around.match, "name")) },
  };
}

function* inClassBody({ match, tag, site, parent }: Nested, text: string): Iterable<TokenMatch> {
  const isNested = parent?.tag === "singleton" || (parent?.tag === "block" && isClassBody(parent, text));
  const type = isNested ? parent.parent : parent;
  if (!parent || type?.tag !== "type") return;
  const name = textOf(text, rangeOf(match, "_macro"));
  const onType = isStatic(parent, text);
  if (tag === "mixin") yield { captures: { implements: site }, settings: name === "extend" ? {} : { first: null } };
  else if (tag === "alias") yield* alias(site, bare(match, "_new", text), bare(match, "_old", text), onType);
  else if (tag === "macro") {
    const written = rangeOf(type.match, "name") as TextRange;
    const split = textOf(text, written).lastIndexOf(":");
    const owner = { start: written.start + split + 1, end: written.end };
    yield* expandMacro({ name, site, args: rangeOf(match, "_arguments") as TextRange, isStatic: onType, owner }, text);
  }
}

function bare(match: TokenMatch, capture: string, text: string): TextRange {
  const { start, end } = rangeOf(match, capture) as TextRange;
  return { start: text[start] === ":" ? start + 1 : start, end };
}

/** The block of `Struct.new` or of a concern, whose methods are the type's. */
function isClassBody({ site, parent }: Nested, text: string): boolean {
  if (parent?.tag !== "type") return false;
  return rangeOf(parent.match, "body")?.start === site.start || CONCERN_BLOCK.test(textBefore(text, site));
}

function isStatic({ tag, site }: Nested, text: string): boolean {
  return tag === "singleton" || (tag === "block" && /\bclass_methods\s+$/.test(textBefore(text, site)));
}

function textBefore(text: string, { start }: TextRange): string {
  return text.slice(Math.max(0, start - 20), start);
}
