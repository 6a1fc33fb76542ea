// What a Ruby construct means by where it stands: in a class body, in `class << self`, in a method or in a block.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { amended, captureOf, childrenOf, fieldOf, type Nested, nest } from "../shared/matches.ts";
import { rangeOf } from "../shared/nodes.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { isConstant, readRubyCall } from "./calls.ts";
import { alias, CLASS_MACRO, expandMacro } from "./macros.ts";
import { RESULT, type YardType, yardTypesAbove } from "./yard.ts";

const CONTAINERS = wordSet("type singleton method block");
/** The blocks of a concern, whose code is the class body's. */
const CONCERN_BLOCK = /\b(?:included|class_methods)\s+$/;
const MIXINS = wordSet("include prepend extend");
const UNLESS_VARIABLE = { unlessVariable: null };
/** How the prelude gives a class a type parameter. */
const GENERIC = / # @generic (\w+)/dy;
/** The prelude's members that are read and not called. */
const GETTERS = wordSet("_element _model _many");
const MAX_BLOCK_DEPTH = 20;
const operatorCalls = new Map<string, PatternSettings>();

export function* refine(matches: readonly TokenMatch[], text: string): Iterable<TokenMatch> {
  const types = new Map<number, Map<string, YardType>>();
  /** The starts of the identifiers that name a method. Each is met after the match that it is part of. */
  const methodNames = new Set<number | undefined>();
  const variables = new Set<string>();
  for (const nested of nest(matches, CONTAINERS)) {
    const { match, tag, site } = nested;
    const name = captureOf(match, "name");
    switch (tag) {
      case "name":
        if (!methodNames.has(site.start)) yield { ...bareName(site, text), precedence: match.precedence };
        break;
      case "call":
        methodNames.add(name?.start);
        yield* inClassBody(nested, text);
        yield* readRubyCall(match, site, text);
        break;
      case "method":
        methodNames.add(name?.start);
        types.set(site.start, yardTypesAbove(text, site.start));
        yield* typed(method(nested, text), types.get(site.start)?.get(RESULT));
        break;
      case "alias":
        methodNames.add(captureOf(match, "_new")?.start).add(captureOf(match, "_old")?.start);
        yield* inClassBody(nested, text);
        break;
      case "parameter":
        variables.add(`${nested.parent?.site.start} ${textOf(text, name)}`);
        yield* typed(match, types.get(nested.parent?.site.start ?? -1)?.get(textOf(text, name)));
        break;
      case "variable":
        yield declare(nested, textOf(text, name), variables) ? match : amended(match, {}, { assigns: null });
        break;
      case "invocation":
        yield amended(match, { "expr.call": site, value: fieldOf(site, "receiver") }, { name: "call" });
        break;
      case "binary":
        yield* binary(nested, text);
        break;
      case "type":
        yield* typeDefinition(nested, text);
        break;
      case "super":
        yield* superCall(nested, text);
        break;
      case "block":
        if (!isClassBody(nested, text)) yield match;
    }
  }
}

/** Notes a new variable. A block that assigns one of the code around it declares none. */
function declare({ parent }: Nested, name: string, variables: Set<string>): boolean {
  let around = parent;
  for (let depth = 0; around?.tag === "block" && around.parent && depth < MAX_BLOCK_DEPTH; depth++) {
    around = around.parent;
    if (variables.has(`${around.site.start} ${name}`)) return false;
  }
  variables.add(`${parent?.site.start} ${name}`);
  return true;
}

/** A bare name is a local variable, or else a call. */
function bareName(site: TextRange, text: string): TokenMatch {
  if (textOf(text, site) === "new") return { captures: { "expr.new": site, type: site } };
  return { captures: { "expr.call": site, name: site }, settings: UNLESS_VARIABLE };
}

function* binary({ site }: Nested, text: string): Iterable<TokenMatch> {
  const [left, right] = [site.node?.childForFieldName("left"), site.node?.childForFieldName("right")];
  if (!left || !right) return;
  const item = [rangeOf(left), rangeOf(right)] as const;
  const operator = text.slice(item[0].end, item[1].start).trim();
  if (operator === "||" || operator === "or") yield { captures: { "expr.either": site, item } };
  else if (operator === "&&" || operator === "and") yield { captures: { "expr.same": site, value: item[1] } };
  else yield { captures: { implicit: site, value: item[0] }, settings: operatorCall(operator) };
  for (const reference of item) if (reference.node?.type === "constant") yield { captures: { reference } };
}

function operatorCall(operator: string): PatternSettings {
  return operatorCalls.getOrInsertComputed(operator, () => ({ calls: operator === "!=" ? "!= | ==" : operator }));
}

/** `class Shop::Order` is `Order` inside a part of `Shop`, which has to enclose it. */
function* typeDefinition({ match, site }: Nested, text: string): Iterable<TokenMatch> {
  const written = captureOf(match, "name") as TextRange;
  const split = textOf(text, written).lastIndexOf("::");
  const name = split < 0 ? written : { start: written.start + split + 2, end: written.end };
  yield amended(match, { name });
  GENERIC.lastIndex = written.end;
  const generic = GENERIC.exec(text);
  if (generic) yield { captures: { typeParameter: groupRange(generic, 1) } };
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
  if (GETTERS.has(textOf(text, captureOf(match, "name"))))
    return amended(returning, {}, { flags: match.settings?.flags ? "Static Getter" : "Getter" });
  if (match.settings?.flags) return returning;
  // A top-level method is seen by the files that require this one.
  if (!parent) return amended(returning, {}, { flags: "Private" });
  const object = captureOf(parent.match, "_object");
  if (object && isConstant(object)) return amended(returning, { owner: object }, { flags: "Static" });
  // One object's own method belongs to nothing that has a name.
  if (object && (textOf(text, object) !== "self" || !parent.parent)) return amended(returning, {}, { anonymous: null });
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
    settings: { name: textOf(text, captureOf(around.match, "name")) },
  };
}

function* inClassBody({ match, tag, site, parent }: Nested, text: string): Iterable<TokenMatch> {
  const isNested = parent?.tag === "singleton" || (parent?.tag === "block" && isClassBody(parent, text));
  const type = isNested ? parent.parent : parent;
  if (!parent || type?.tag !== "type" || match.captures.value) return;
  const name = textOf(text, captureOf(match, "name"));
  const args = captureOf(match, "items");
  const onType = isStatic(parent, text);
  if (tag === "alias") yield* alias(site, bare(match, "_new", text), bare(match, "_old", text), onType);
  else if (MIXINS.has(name)) {
    const settings = name === "extend" ? {} : { first: null };
    for (const mixin of childrenOf(args).filter(isConstant)) yield { captures: { implements: mixin }, settings };
  } else if (args && CLASS_MACRO.test(name)) {
    const written = captureOf(type.match, "name") as TextRange;
    const owner = { start: written.start + textOf(text, written).lastIndexOf(":") + 1, end: written.end };
    const isTopLevel = !type.parent && owner.start === written.start;
    yield* expandMacro({ name, site, args, isStatic: onType, owner, isTopLevel }, text);
  }
}

function bare(match: TokenMatch, capture: string, text: string): TextRange {
  const { start, end } = captureOf(match, capture) as TextRange;
  return { start: text[start] === ":" ? start + 1 : start, end };
}

/** The block of `Struct.new` or of a concern, whose methods are the type's. */
function isClassBody({ site, parent }: Nested, text: string): boolean {
  if (parent?.tag !== "type") return false;
  return captureOf(parent.match, "body")?.start === site.start || CONCERN_BLOCK.test(textBefore(text, site));
}

function isStatic({ tag, site }: Nested, text: string): boolean {
  return tag === "singleton" || (tag === "block" && /\bclass_methods\s+$/.test(textBefore(text, site)));
}

function textBefore(text: string, { start }: TextRange): string {
  return text.slice(Math.max(0, start - 20), start);
}
