// Relates types to each other: supertypes, the targets of extensions, and what type parameters must be.

import { ANY_OWNER, Flag, SELF_TYPE, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext, Supertype } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf } from "../unit.ts";
import {
  bindingsOf,
  either,
  type Foreign,
  isKnown,
  isOpaque,
  isSameType,
  parametersIn,
  substitute,
  type TypedValue,
  typed,
  UNKNOWN_VALUE,
  type Value,
} from "../values.ts";
import { additionsNamed } from "./additions.ts";
import { resultOfFunction, signatureOf } from "./calls.ts";
import { evaluate, instanceOf, settle } from "./evaluate.ts";
import { outerNamespace } from "./namespaces.ts";

/** How many types one search of a hierarchy visits. */
export const MAX_ANCESTORS = 100;
const MAX_UNIFY_DEPTH = 5;

export function directSupertypes(context: ResolveContext, type: TypedValue): readonly Value[] {
  context.step();
  const known = type.args.length === 0 && context.plainSupertypes.get(type.declaration);
  if (known) return known;
  const found: Value[] = [];
  for (const { value, extension } of declaredSupertypes(context, type.declaration)) {
    const match = extension && matchOwner(context, extension, type, type);
    if (extension && (!match || match.isDoubtful)) continue;
    const supertype = value();
    found.push(substitute(supertype, match?.bindings ?? ownBindings(type, supertype)));
  }
  if (type.args.length === 0) context.plainSupertypes.set(type.declaration, found);
  return found;
}

/** `class Repo(Base[T])` declares no type parameters, so `Repo[Order]` binds those of its supertypes. */
function ownBindings(type: TypedValue, supertype: Value): Map<string, Value> {
  if (type.declaration.typeParameters || type.args.length === 0) return bindingsOf(type);
  return new Map(Array.from(parametersIn(supertype), (name, at) => [name, type.args[at] ?? UNKNOWN_VALUE]));
}

function declaredSupertypes(context: ResolveContext, declaration: Declaration): readonly Supertype[] {
  const known = context.supertypes.get(declaration);
  if (known) return known;
  const supertypes: Supertype[] = [];
  context.supertypes.set(declaration, supertypes);
  const { name, namespace, unit } = declaration;
  context.repository.noteName(name);
  const add = (holder: Declaration, extension: Declaration | undefined): void => {
    for (const id of holder.supertypes ?? []) {
      supertypes.push({ value: () => instanceOf(context, evaluate(context, holder.unit, id)), extension });
    }
  };
  const parent = parentOf(declaration);
  if (declaration.kind === "variant" && parent) supertypes.push({ value: () => typed(parent), extension: undefined });
  if (namespace === undefined) add(declaration, undefined);
  else {
    const outer = outerNamespace(namespace);
    const units = new Set([
      unit,
      ...context.repository.unitsOffering(LookupKey.namespaceMember(unit.rules.family, outer, name)),
    ]);
    for (const each of units) for (const part of each.scopesIn(namespace)) add(part, undefined);
    // A `module ActiveRecord` of the repository reopens the prelude's, which keeps its members.
    const prelude = unit.rules.typesAreValues && !unit.isPrelude ? context.repository.prelude(unit.rules) : undefined;
    for (const part of prelude?.scopesIn(namespace) ?? [])
      if (part.category === "type") supertypes.push({ value: () => typed(part), extension: undefined });
  }
  for (const extension of additionsNamed(context, unit.rules, name)) add(extension, extension);
  return supertypes;
}

/** `type` seen as its ancestor `target`: an `ArrayList<Order>` as an `Iterable<Order>`. */
export function ancestorOf(
  context: ResolveContext,
  type: Value,
  target: Declaration,
  seen = new Set<Declaration>(),
): TypedValue | undefined {
  context.step();
  if (type.kind === "parameter") return ancestorOf(context, type.bound, target, seen);
  if (type.kind === "typed" && isSameType(type.declaration, target)) return type;
  if (type.kind === "typed" && (seen.has(type.declaration) || seen.size > MAX_ANCESTORS)) return undefined;
  if (type.kind === "typed") seen.add(type.declaration);
  for (const above of type.kind === "typed" ? directSupertypes(context, type) : type.kind === "all" ? type.items : []) {
    const found = ancestorOf(context, above, target, seen);
    if (found) return found;
  }
  return undefined;
}

/** What all these values are: the type of the first, or else its nearest ancestors that the others have too. */
export function commonSupertype(context: ResolveContext, values: readonly Value[]): Value {
  const types = values.filter((value) => value.kind !== "nothing");
  if (!types.every((type) => type.kind === "typed")) return either(types);
  const common: TypedValue[] = [];
  const pending = types.slice(0, 1);
  for (let at = 0; at < pending.length && at < MAX_ANCESTORS; at++) {
    const type = pending[at] as TypedValue;
    if (types.every((other) => ancestorOf(context, other, type.declaration))) common.push(type);
    else pending.push(...directSupertypes(context, type).filter((above) => above.kind === "typed"));
  }
  return common.length > 1 ? { kind: "all", items: common } : (common[0] ?? UNKNOWN_VALUE);
}

export interface OwnerMatch {
  readonly bindings: Map<string, Value>;
  /** As when `fun List<Order>.total()` is called on a list whose elements are not known. */
  readonly isDoubtful: boolean;
  /** The same for any type, where it only keeps the extension from hiding another. */
  readonly mayNotApply?: boolean;
}

/** Whether `holder` adds to this very type, and not to a namesake or to other type arguments. */
export function matchOwner(
  context: ResolveContext,
  holder: Declaration,
  type: TypedValue | Foreign,
  self: Value,
): OwnerMatch | undefined {
  const written = evaluate(context, holder.unit, holder.owner ?? UNKNOWN);
  const instance = instanceOf(context, self);
  if (type.kind === "typed" && type.declaration.category !== "type") {
    const isMeant =
      written.kind === "named" && written.candidates.some((each) => each.declaration === type.declaration);
    return isMeant ? { bindings: receiverBindings(holder, self, instance), isDoubtful: false } : undefined;
  }
  const declared = instanceOf(context, written);
  const bound = declared.kind === "parameter" ? declared.bound : undefined;
  const owner = bound?.kind === "all" ? (bound.items[0] as Value) : (bound ?? declared);
  const isForAny = bound && holder.ownerName === ANY_OWNER;
  // `impl Socket` is for both `#[cfg(unix)] struct Socket` and `#[cfg(windows)] struct Socket`.
  const target = owner.kind === "either" ? owner.items.find((each) => compareTypes(each, type) === "same") : owner;
  if (!isForAny && (!target || compareTypes(target, type) !== "same")) return undefined;
  const bindings = receiverBindings(holder, self, instance);
  if (declared.kind === "parameter") bindings.set(declared.name, instance);
  if (isForAny) return { bindings, isDoubtful: false };
  const { args } = target as TypedValue | Foreign;
  let isDoubtful = false;
  let mayNotApply = false;
  for (let at = 0; at < args.length; at++) {
    const pattern = args[at] as Value;
    // `fun <T : Item> Box<T>.price()` is for the same boxes as `fun Box<out Item>.price()`.
    const limit = pattern.kind === "parameter" && holder.flags & Flag.Scoped ? pattern.bound : undefined;
    const arg = limit?.kind === "typed" && !limit.declaration.unit.isPrelude ? limit : pattern;
    const given = type.args[at] ?? UNKNOWN_VALUE;
    // `fun List<Item>.total()` is also for a `List<Book>`.
    const isBelow =
      holder.flags & Flag.Scoped &&
      arg.kind === "typed" &&
      (arg.declaration.name === holder.unit.rules.rootType || ancestorOf(context, given, arg.declaration));
    const comparison = arg.kind === "parameter" || isBelow ? "same" : compareTypes(arg, given);
    mayNotApply ||= comparison === "unknown" && isKnown(arg);
    if (comparison === "different") return undefined;
    isDoubtful ||=
      comparison === "unknown" &&
      isKnown(arg) &&
      type.kind === "typed" &&
      type.declaration.unit.isPrelude &&
      !holder.unit.isPrelude;
    unify(context, pattern, given, bindings);
  }
  for (const name of holder.kind === "extension" ? (holder.typeParameters ?? []) : parametersIn(target as Value)) {
    if (!bindings.has(name)) bindings.set(name, UNKNOWN_VALUE);
  }
  return { bindings, isDoubtful, mayNotApply };
}

function receiverBindings(holder: Declaration, self: Value, instance: Value): Map<string, Value> {
  const bindings = new Map<string, Value>().set(SELF_TYPE, instance);
  return holder.flags & Flag.Scoped ? bindings.set(ANY_OWNER, self) : bindings;
}

/** Compares two types without their type arguments. */
export function compareTypes(a: Value, b: Value): "same" | "different" | "unknown" {
  if (a.kind === "typed" && b.kind === "typed") return isSameType(a.declaration, b.declaration) ? "same" : "different";
  if (!isDefinite(a) || !isDefinite(b)) return "unknown";
  // A related language's prelude may describe a library's type that this one knows only by name.
  const [ours, theirs] = [a, b].map(libraryNameOf);
  return ours !== undefined && ours === theirs ? "same" : "different";
}

function libraryNameOf(value: Value): string | undefined {
  if (value.kind === "foreign") return value.name;
  return value.kind === "typed" && value.declaration.unit.isPrelude ? value.declaration.name : undefined;
}

function isDefinite(value: Value): boolean {
  return value.kind === "typed" || (value.kind === "foreign" && !isOpaque(value));
}

/** Learns type parameters from a value: the pattern `List<T>` and a given `ArrayList<Order>` bind `T` to `Order`. */
export function unify(
  context: ResolveContext,
  pattern: Value,
  given: Value,
  bindings: Map<string, Value>,
  depth = 0,
): void {
  context.step();
  if (depth > MAX_UNIFY_DEPTH || pattern.kind === "unknown" || given.kind === "unknown") return;
  const actual = pattern.kind === "function" || pattern.kind === "parameter" ? given : settle(context, given);
  const pairwise = (patterns: readonly Value[], values: readonly Value[]): void =>
    patterns.forEach((each, at) => void unify(context, each, values[at] ?? UNKNOWN_VALUE, bindings, depth + 1));
  switch (pattern.kind) {
    case "parameter": {
      const settled = settle(context, actual);
      if (!isKnown(bindings.get(pattern.name)) && settled.kind !== "nothing") bindings.set(pattern.name, settled);
      unify(context, pattern.bound, actual, bindings, depth + 1);
      break;
    }
    case "typed": {
      if (pattern.args.length === 0) break;
      // `Order.class`, passed as a `Class<T>`, binds `T` to `Order`.
      const isToken = actual.kind === "typed" && actual.isType && pattern.declaration.unit.isPrelude;
      const ancestor = isToken ? undefined : ancestorOf(context, actual, pattern.declaration);
      if (isToken) unify(context, pattern.args[0] as Value, instanceOf(context, actual), bindings, depth + 1);
      else if (ancestor) pairwise(pattern.args, ancestor.args);
      else if (actual.kind === "function")
        unify(context, signatureOf(context, pattern) ?? UNKNOWN_VALUE, actual, bindings, depth + 1);
      break;
    }
    case "function":
      unifyResults(context, pattern, actual, bindings, depth);
      break;
    case "tuple":
      if (actual.kind === "tuple") pairwise(pattern.items, actual.items);
      break;
    case "all":
      for (const item of pattern.items) unify(context, item, actual, bindings, depth + 1);
  }
}

function unifyResults(
  context: ResolveContext,
  pattern: Value & { kind: "function" },
  actual: Value,
  bindings: Map<string, Value>,
  depth: number,
): void {
  const expected = resultOfFunction(context, pattern);
  const open = [...parametersIn(expected)].some((name) => !isKnown(bindings.get(name)));
  const signature = open && signatureOf(context, actual);
  if (signature) unify(context, expected, resultOfFunction(context, signature), bindings, depth + 1);
}

/** A supertype from outside the repository may supply any member. */
export function extendsForeign(context: ResolveContext, type: TypedValue): boolean {
  return directSupertypes(context, type).some((above) => above.kind === "foreign");
}
