// Finds a member of a value: in its type, in what other files add to that type, and in its supertypes.

import type { Decoded } from "../../model/expressions.ts";
import { Flag, type Op, SELF_TYPE, Space } from "../../model/facts.ts";
import type { LookupRules } from "../../model/language.ts";
import type { ResolveContext } from "../context.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import {
  type Candidate,
  doubted,
  either,
  type Foreign,
  foreignPath,
  isKnown,
  type Lazy,
  type Named,
  OPAQUE,
  typed,
  UNKNOWN_VALUE,
  type Value,
} from "../values.ts";
import { findAddition } from "./additions.ts";
import { importedOffer, offeredOn } from "./bridges.ts";
import { declaredValueOf, partOf } from "./evaluate.ts";
import { memberOfNamespace } from "./namespaces.ts";
import { merged } from "./preference.ts";
import { builtinNamed, memberOfModule, submodule } from "./scopes.ts";
import { ancestorOf } from "./supertypes.ts";
import { suppliedOn } from "./supplies.ts";
import { throughBlanket } from "./traits.ts";
import { inTyped, newSearch, throughTraits, universalMember } from "./type-members.ts";

/** Bounds wrappers around wrappers, and names that stand for names. */
const MAX_HOPS = 8;

/** The member that a subscript or a position reads, which each prelude declares for its containers. */
export const SUBSCRIPT = "_index";

export interface MemberQuery {
  readonly name: string;
  readonly space: Space;
  readonly from: Unit;
  /** Whether a wildcard import asks, as `import Color.*` does for each name that its file uses. */
  readonly isWildcard: boolean;
  /** The implicit receivers of the place that asks, innermost first, where it is known. */
  readonly receivers: (() => readonly Value[]) | undefined;
  hops: number;
}

/** Nothing when the value is known to have no such member. */
export function memberOf(
  context: ResolveContext,
  object: Value,
  name: string,
  space: Space,
  from: Unit,
  receivers?: MemberQuery["receivers"],
): Value | undefined {
  return readMember(context, object, { name, space, from, isWildcard: false, receivers, hops: 0 });
}

/** A member as the asker's language reads it. In a template, `owner.name` may run `name()` or `getName()`. */
export function readMember(context: ResolveContext, object: Value, query: MemberQuery): Value | undefined {
  if (!query.from.rules.readingCalls || query.space !== Space.Value) return findMember(context, object, query);
  const getters = (query.from.rules.otherNames?.(query.name, query.space) ?? []).map((name) =>
    findMember(context, object, { ...query, name, space: Space.Call }),
  );
  const found = getters.find((each) => each?.kind === "named") ?? findMember(context, object, query);
  return found?.kind === "named"
    ? { ...found, candidates: found.candidates.map((each) => ({ ...each, isAccessor: true })) }
    : found;
}

export function findMember(context: ResolveContext, object: Value, query: MemberQuery): Value | undefined {
  const { name, space, from } = query;
  context.step();
  switch (object.kind) {
    case "unknown":
    case "nothing":
      return object;
    case "named":
      return hop(query, () => inNamed(context, object, query));
    case "foreign":
      return inForeign(context, object, query);
    case "module":
      return memberOfModule(context, object.declaration, name, space, from);
    case "namespace":
      return memberOfNamespace(context, object.rules, object.name, name, space, from) ?? outside(context, query);
    case "bridge":
      return offeredOn(context, object.channel, name) ?? { kind: "bridge", channel: `${object.channel}.${name}` };
    case "supplied":
      return suppliedOn(context, object.channels, query);
    case "folder":
      return submodule(context, object.from, { path: `${object.path}/`, inline: [] }, name) ?? foreignPath(name);
    case "typed":
      return inTyped(context, object, query);
    case "record":
      return inRecord(context, object, query);
    case "function":
      return universalMember(context, object, query) ?? OPAQUE;
    case "parameter":
      return inParameter(context, object, query);
    case "tuple":
      return isPosition(name) ? object.items[Number(name)] : name.startsWith("_") ? either(object.items) : OPAQUE;
    case "either":
      return inOptions(object.items.map((item) => findMember(context, item, query)));
    case "all":
      return inParts(
        context,
        object.items.map((item) => findMember(context, item, query)),
        from.rules,
      );
  }
}

/** Goes on to another value for the same member, unless the query has already passed through too many. */
export function hop(query: MemberQuery, next: () => Value | undefined): Value | undefined {
  if (query.hops >= MAX_HOPS) return UNKNOWN_VALUE;
  query.hops++;
  const found = next();
  query.hops--;
  return found;
}

/** Whether it starts with a digit, as the members of a tuple do. */
export function isPosition(name: string): boolean {
  return name.charCodeAt(0) <= 57 && name.charCodeAt(0) >= 48;
}

function inNamed(context: ResolveContext, object: Named, query: MemberQuery): Value | undefined {
  const results = object.candidates.map((candidate) => {
    const { declaration } = candidate;
    // `app.listen = function () {}` gives a variable or a function a method of its own.
    const takesAdditions =
      query.from.rules.typesAreValues && declaration.category !== "type" && declaration.category !== "module";
    return (
      (takesAdditions && findAddition(context, typed(declaration), query)) ||
      findMember(context, declaredValueOf(context, candidate), query)
    );
  });
  const found = inOptions(results);
  return found && object.isDoubtful && results.length === 1 ? doubted(found) : found;
}

/** For a `Cart | Error | undefined`, `.total` is `Cart`'s: the others lack it, or are foreign and assumed to. */
export function inOptions(results: readonly (Value | undefined)[]): Value | undefined {
  if (results.length === 1) return results[0];
  const found = results.filter((result) => result !== undefined);
  const own = found.filter((result) => result.kind !== "foreign");
  return own.some(isKnown) ? either(own) : (own[0] ?? found[0]);
}

/** Of the members that several supertypes give, the one that no other overrides. */
export function inParts(
  context: ResolveContext,
  results: readonly (Value | undefined)[],
  rules: LookupRules,
): Value | undefined {
  const names = results.filter((result) => result?.kind === "named");
  if (names.length === 0)
    return results.find(isKnown) ?? results.find((result) => result?.kind === "foreign") ?? results.find(Boolean);
  const bridged = names.filter((name) => name.isBridged);
  if (bridged.length > 0) return merged(bridged);
  const first = (name: Named): Declaration => (name.candidates[0] as Candidate).declaration;
  const isOverridden = (name: Named): boolean =>
    names.some((other) => {
      const [below, above] = [parentOf(first(other)), parentOf(first(name))];
      return (
        below?.category === "type" && above && below !== above && ancestorOf(context, typed(below), above) !== undefined
      );
    });
  // Own and concrete first, then abstract, then the standard library's, and the overridden last.
  const rank = (name: Named): number => {
    if (isOverridden(name)) return 3;
    if (first(name).unit.isPrelude && !rules.typesAreValues) return 2;
    return first(name).flags & Flag.Abstract ? 1 : 0;
  };
  const ordered = names.length > 1 ? names.toSorted((a, b) => rank(a) - rank(b)) : names;
  return rules.overloads && first(ordered[0] as Named).category === "callable" ? merged(ordered) : ordered[0];
}

function outside(context: ResolveContext, { name, space, from }: MemberQuery): Value {
  return builtinNamed(context, from.rules, name, space);
}

function inForeign(context: ResolveContext, object: Foreign, query: MemberQuery): Value {
  const addition =
    object.name === ""
      ? undefined
      : (findAddition(context, object, query) ?? importedOffer(context, query.from.rules, query.name, object.name));
  // `Array.prototype.last = …` in another file holds only if that file has run.
  if (addition)
    return query.from.rules.typesAreValues && addition.candidates[0]?.declaration.unit !== query.from
      ? doubted(addition)
      : addition;
  const provided = object.name !== "" && throughTraits(context, object, newSearch(object, query));
  if (provided) return provided;
  if (object.isPath) {
    if (object.args.length > 0) return { ...OPAQUE, args: object.args };
    return query.space === Space.Macro ? foreignPath(query.name) : outside(context, query);
  }
  const common = universalMember(context, object, query);
  const blanket = !common && object.name !== "" && throughBlanket(context, object, query);
  // A library's type may have such a method of its own.
  if (blanket) return doubted(blanket);
  if (common || object.args.length === 0) return common ?? OPAQUE;
  // With a library's `Lazy<Cart>`, `lazy.get().total()` may be `Cart.total`, and so may `lazy.total()` if it forwards.
  const mayPassOn =
    (object.name === "" || query.from.rules.forwardsTo) && !isCommon(context, query.from.rules, query.name);
  const inner = mayPassOn
    ? hop(query, () => inOptions(object.args.map((arg) => findMember(context, arg, query))))
    : undefined;
  return inner?.kind === "named" ? doubted(inner) : { ...OPAQUE, args: object.args };
}

/** Whether the standard library has a method of this name. */
export function isCommon(context: ResolveContext, rules: LookupRules, name: string): boolean {
  if (rules.commonMembers?.has(name)) return true;
  return !rules.everydayMembers?.has(name) && (context.repository.prelude(rules)?.named(name).length ?? 0) > 0;
}

export function inRecord(context: ResolveContext, record: Lazy<"record">, { name }: MemberQuery): Value | undefined {
  const { names, values } = record.unit.expression(record.expression) as Decoded<typeof Op.Record>;
  const id = values[names.lastIndexOf(name)];
  return id === undefined ? undefined : partOf(context, record, id);
}

function inParameter(
  context: ResolveContext,
  parameter: Value & { kind: "parameter" },
  query: MemberQuery,
): Value | undefined {
  const found = hop(query, () => findMember(context, parameter.bound, query));
  if (found?.kind !== "named") return universalMember(context, parameter, query) ?? found ?? UNKNOWN_VALUE;
  // With `T: Clone + Display`, `value.clone()` is a `T` again, not just a `Clone`.
  const candidates = found.candidates.map((each) => ({
    ...each,
    bindings: new Map(each.bindings).set(SELF_TYPE, parameter),
  }));
  return { ...found, candidates };
}
