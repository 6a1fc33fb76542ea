// Finds a member of a declared type: its own, its companion's, its supertypes' and what it wraps.

import { ANY_OWNER, Flag, SELF_TYPE, Space, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { additionHolder, type Declaration, parentOf, type Unit } from "../unit.ts";
import {
  bindingsOf,
  either,
  type Foreign,
  isSameType,
  type Named,
  NO_BINDINGS,
  named,
  OPAQUE,
  substitute,
  type TypedValue,
  typed,
  UNKNOWN_VALUE,
  type Value,
} from "../values.ts";
import { additionsNamed, findAddition } from "./additions.ts";
import { importedOffer, isImportedBy, offersOn } from "./bridges.ts";
import { evaluate, instanceOf, settle } from "./evaluate.ts";
import { parametersOf } from "./fit.ts";
import {
  findMember,
  hop,
  inOptions,
  inParts,
  inRecord,
  isPosition,
  type MemberQuery,
  memberOf,
  SUBSCRIPT,
} from "./members.ts";
import { declaredInNamespace } from "./namespaces.ts";
import { bestDeclarations, merged } from "./preference.ts";
import { builtinNamed } from "./scopes.ts";
import { directSupertypes, MAX_ANCESTORS, matchOwner } from "./supertypes.ts";
import { namesTrait, throughBlanket } from "./traits.ts";

const ANY_TYPE: Foreign = { ...OPAQUE, name: ANY_OWNER };

interface HierarchySearch {
  readonly self: Value;
  readonly query: MemberQuery;
  readonly seen: Set<Declaration>;
  /** Whether a type on the way has members that the repository does not declare. */
  isOpen: boolean;
}

export function newSearch(self: Value, query: MemberQuery): HierarchySearch {
  return { self, query, seen: new Set(), isOpen: false };
}

export function inTyped(context: ResolveContext, object: TypedValue, query: MemberQuery): Value | undefined {
  const { declaration } = object;
  const { rules } = declaration.unit;
  const search = newSearch(object, query);
  const companion = object.isType ? companionOf(declaration) : undefined;
  const found =
    (companion && inHierarchy(context, typed(companion), newSearch(typed(companion), query))) ??
    inHierarchy(context, asAskerKnowsIt(context, object, query.from), search) ??
    inUnderlying(context, object, query) ??
    universalMember(context, object, query) ??
    underOtherName(context, object, query);
  if (found) return found;
  const model = forwardedType(context, object, query.from);
  if (model) {
    const onType = hop(query, () => findMember(context, model, query));
    return onType?.kind === "named" ? onType : UNKNOWN_VALUE;
  }
  const isValueType = declaration.kind === "struct" || declaration.kind === "enum";
  if (isValueType && !object.isType && rules.unwrappingMembers?.has(query.name)) return object;
  const positional =
    isPosition(query.name) && !declaration.unit.isPrelude && constructorParameter(context, object, query);
  if (positional) return positional;
  const through = isPosition(query.name) ? SUBSCRIPT : rules.forwardsTo;
  const inner =
    through && inHierarchy(context, object, newSearch(object, { ...query, name: through, space: Space.Value }));
  if (inner && through === SUBSCRIPT) return inner;
  // On a `Box<Cart>`, `boxed.total()` is the cart's, and `Box::total` is nothing.
  const passed =
    inner && !object.isType ? hop(query, () => findMember(context, instanceOf(context, inner), query)) : undefined;
  const blanket = !object.isType && (!passed || passed.kind === "foreign") && throughBlanket(context, object, query);
  if (blanket || (inner && !object.isType)) return blanket || passed;
  return search.isOpen ? { ...OPAQUE, args: object.args.filter(holdsOwnType) } : undefined;
}

/** `Story` for `Story.where(…)`, which has the class methods of `Story` and makes stories with `new`. */
export function forwardedType(context: ResolveContext, object: TypedValue, from: Unit): Value | undefined {
  const { rules, isPrelude } = object.declaration.unit;
  const name = isPrelude && !object.isType && rules.forwardsToType;
  if (!name) return undefined;
  const query = { name, space: Space.Value, from, isWildcard: false, receivers: undefined, hops: 0 };
  const member = declaredIn(context, object, { self: object, query });
  if (!member) return undefined;
  const asType = (value: Value): Value => (value.kind === "typed" ? { ...value, isType: true } : UNKNOWN_VALUE);
  const model = settle(context, member);
  return model.kind === "either" ? either(model.items.map(asType)) : asType(model);
}

function constructorParameter(
  context: ResolveContext,
  object: TypedValue,
  { name, from }: MemberQuery,
): Value | undefined {
  const { destructuringMethod } = object.declaration.unit.rules;
  if (!destructuringMethod || memberOf(context, object, destructuringMethod, Space.Call, from)?.kind === "named")
    return undefined;
  const [first] = constructorsOf(context, object, from)?.candidates ?? [];
  return first && parametersOf(context, first)[Number(name)];
}

/** `object Order` beside `class Order`, or the `companion object` in it. */
export function companionOf(type: Declaration): Declaration | undefined {
  const parent = parentOf(type);
  const beside = parent && type.unit.membersNamed(parent, type.name).find(({ kind }) => kind === "object");
  return beside ?? type.unit.companionIn(type);
}

/** The members that every value has: the root type's, and additions to any type. */
export function universalMember(context: ResolveContext, self: Value, query: MemberQuery): Named | undefined {
  const { rules } = query.from;
  const root = rules.rootType
    ? instanceOf(context, builtinNamed(context, rules, rules.rootType, Space.Type))
    : undefined;
  if (root?.kind !== "typed") return undefined;
  return declaredIn(context, root, { self, query }) ?? findAddition(context, ANY_TYPE, query, self);
}

/** The constructors of a type, its own or inherited. */
export function constructorsOf(context: ResolveContext, type: TypedValue, from: Unit): Named | undefined {
  const { unit, name } = type.declaration;
  const { constructorName, overloads } = unit.rules;
  if (isImportedBy(from.rules, type.declaration))
    return from.rules.constructorName
      ? importedOffer(context, from.rules, from.rules.constructorName, name)
      : undefined;
  if (overloads) {
    const key = constructorName ?? name.replace(/`.*/, "");
    const { namespace } = type.declaration;
    context.repository.noteName(key);
    const own =
      namespace === undefined
        ? unit.membersNamed(type.declaration, key)
        : declaredInNamespace(context, unit.rules, namespace, key, unit);
    const outside = additionsNamed(context, unit.rules, name, key).filter((each) => isOwnedBy(context, each, type));
    const constructors = [...new Set([...outside, ...own])].filter((each) => each.category === "callable");
    return constructors.length > 0 ? named(constructors, bindingsOf(type)) : undefined;
  }
  const found =
    constructorName && memberOf(context, typed(type.declaration, type.args), constructorName, Space.Call, from);
  return found && found.kind === "named" ? found : undefined;
}

/** A `List` that a related language returns has the members of the asker's own `List`, such as `first()`. */
function asAskerKnowsIt(context: ResolveContext, type: TypedValue, { rules }: Unit): TypedValue {
  const { unit, name } = type.declaration;
  if (!unit.isPrelude || unit.rules.prelude === rules.prelude) return type;
  const own = instanceOf(context, builtinNamed(context, rules, name, Space.Type));
  return own.kind === "typed" ? { ...type, declaration: own.declaration } : type;
}

/** `user.name` for a related language's `getName()`, and the other way round. */
function underOtherName(context: ResolveContext, object: TypedValue, query: MemberQuery): Named | undefined {
  const space = query.space === Space.Call ? Space.Value : Space.Call;
  for (const name of query.from.rules.otherNames?.(query.name, query.space) ?? []) {
    const found = inHierarchy(context, object, newSearch(object, { ...query, name, space }));
    // Within one language, a field has accessors only if they are generated.
    const { unit, flags } = (found?.kind === "named" && found.candidates[0]?.declaration) || object.declaration;
    const isOwn = query.from.rules.generatesAccessors && unit.rules === query.from.rules;
    if (found?.kind === "named" && (!isOwn || flags & Flag.Accessed))
      return { ...found, candidates: found.candidates.map((each) => ({ ...each, isAccessor: true })) };
  }
  return undefined;
}

function holdsOwnType(value: Value): boolean {
  return value.kind === "typed" && (!value.declaration.unit.isPrelude || value.args.some(holdsOwnType));
}

/** Looks in `[]Order` for `type Orders []Order`, and in the tuple for `struct Id(u32)`. */
function inUnderlying(context: ResolveContext, object: TypedValue, query: MemberQuery): Value | undefined {
  const { declaration } = object;
  if (declaration.value === undefined || declaration.category === "callable") return undefined;
  const underlying = substitute(
    instanceOf(context, evaluate(context, declaration.unit, declaration.value)),
    bindingsOf(object),
  );
  return underlying.kind === "tuple" && !isPosition(query.name)
    ? undefined
    : hop(query, () => findMember(context, underlying, query));
}

function inHierarchy(context: ResolveContext, type: Value, search: HierarchySearch): Value | undefined {
  context.step();
  if (type.kind === "either" || type.kind === "all") {
    const results = type.items.map((item) => inHierarchy(context, item, search));
    return type.kind === "all" ? inParts(context, results, search.query.from.rules) : inOptions(results);
  }
  if (type.kind === "record") return inRecord(context, type, search.query);
  if (type.kind === "bridge") return inheritedOffer(context, type.channel, search);
  if (type.kind !== "typed") {
    search.isOpen ||= type.kind === "foreign";
    return type.kind === "foreign"
      ? (findAddition(context, type, search.query, search.self) ?? throughTraits(context, type, search))
      : undefined;
  }
  const { declaration } = type;
  if (search.seen.has(declaration) || search.seen.size > MAX_ANCESTORS) return undefined;
  search.seen.add(declaration);
  search.isOpen ||= declaration.unit.isPrelude;
  const { rules } = declaration.unit;
  const declared = declaredIn(context, type, search);
  const own = declared && isOutOfScope(context, declaration, declared, search) ? undefined : declared;
  const category = own?.candidates[0]?.declaration.category;
  const isCallable = category === "callable";
  // An own `save(int)` does not hide an inherited `save(String)`.
  const mayOverload = rules.overloads && (isCallable || (search.query.space === Space.Call && category === "value"));
  if (own && !mayOverload) return own;
  const inherited = inSupertypes(context, type, search);
  if (!own || inherited?.kind !== "named" || inherited.candidates[0]?.declaration.category !== "callable")
    return own ?? inherited;
  return isCallable ? merged([own, inherited]) : inherited;
}

/** What a framework gives a type's instances, as a table gives a model its columns. */
function inheritedOffer(context: ResolveContext, channel: string, { self, query }: HierarchySearch): Named | undefined {
  const isMethod = query.space === Space.Call && query.from.rules.methodsAreNotValues;
  return isMethod || (self.kind === "typed" && self.isType) ? undefined : offersOn(context, channel, query.name);
}

function inSupertypes(context: ResolveContext, type: TypedValue, search: HierarchySearch): Value | undefined {
  let results: Value[] | undefined;
  for (const above of directSupertypes(context, type)) {
    const found = inHierarchy(context, above, search);
    if (found) results = results ? [...results, found] : [found];
  }
  return results && inParts(context, results, type.declaration.unit.rules);
}

/** After `impl Slug for String {}`, a `String` has the default methods of `Slug`. */
export function throughTraits(context: ResolveContext, type: Foreign, search: HierarchySearch): Named | undefined {
  const { rules } = search.query.from;
  if (!rules.scopedTraits || search.query.space !== Space.Call) return undefined;
  const results = additionsNamed(context, rules, type.name).flatMap((extension) => {
    if (search.seen.has(extension) || !matchOwner(context, extension, type, search.self)) return [];
    search.seen.add(extension);
    const traits = (extension.supertypes ?? []).map((id) => instanceOf(context, evaluate(context, extension.unit, id)));
    return traits.map((trait) => inHierarchy(context, trait, search));
  });
  const found = inParts(context, results, rules);
  return found?.kind === "named" && !found.candidates[0]?.declaration.unit.isPrelude ? found : undefined;
}

/** A value that is known to have the trait, such as a `dyn Read`, has its methods in any file. */
function isOutOfScope(
  context: ResolveContext,
  trait: Declaration,
  found: Named,
  { self, query }: HierarchySearch,
): boolean {
  const { from, space } = query;
  if (!from.rules.scopedTraits || trait.kind !== "trait" || trait.unit.isPrelude) return false;
  if (
    space !== Space.Call ||
    (self.kind === "typed" && self.declaration.kind === "trait" && !self.declaration.unit.isPrelude)
  )
    return false;
  // What `impl<T: Read> Lines for T` adds is of `Lines`.
  return found.candidates.some((each) => parentOf(each.declaration) === trait) && !namesTrait(context, from, trait);
}

/** The members that a type declares itself, or is given from outside. */
function declaredIn(
  context: ResolveContext,
  type: TypedValue,
  { self, query }: Pick<HierarchySearch, "self" | "query">,
): Named | undefined {
  const { declaration } = type;
  const { unit, namespace } = declaration;
  context.repository.noteName(query.name);
  const offered =
    query.space === Space.Call &&
    isImportedBy(query.from.rules, declaration) &&
    importedOffer(context, query.from.rules, query.name, declaration.name);
  if (offered) {
    const bindings = new Map([[SELF_TYPE, instanceOf(context, self)]]);
    const own = { ...offered, candidates: offered.candidates.map((each) => ({ ...each, bindings })) };
    const addition = query.from.rules.overloads && findAddition(context, type, query, self);
    return addition ? merged([own, addition]) : own;
  }
  const all =
    namespace === undefined
      ? unit.membersNamed(declaration, query.name)
      : declaredInNamespace(context, unit.rules, namespace, query.name, unit);
  const isOnType = self.kind === "typed" && self.isType;
  // `table.index()` does not mean the `fun Column.index()` that `Table` declares.
  const plain = query.receivers ? all.filter(({ ownerName }) => ownerName === undefined) : all;
  // `Cart::total` is the method, also where a field has its name.
  const meant = isOnType && unit.rules.exactParameters ? plain.filter(({ kind }) => kind !== "field") : plain;
  let members = bestDeclarations(context, meant, query.space, unit.rules);
  const isStrict = unit.rules.separateStatics && declaration.kind !== "trait" && members[0]?.category === "callable";
  if (members.length > 1 || isStrict) {
    const onSameSide = members.filter(({ flags }) => ((flags & Flag.Static) !== 0) === isOnType);
    if (isStrict || (onSameSide.length > 0 && !unit.rules.overloads)) members = onSameSide;
  }
  const bindings = members.length > 0 ? bindingsOf(type).set(SELF_TYPE, instanceOf(context, self)) : NO_BINDINGS;
  const own: Named | undefined =
    members.length > 0
      ? {
          kind: "named",
          candidates: members.map((member) => ({ declaration: member, bindings })),
          isDoubtful: false,
          isOnType,
        }
      : undefined;
  const mayOverload = query.from.rules.overloads && (query.space === Space.Call || members[0]?.category === "callable");
  if (own && !mayOverload && !members.some(({ flags }) => flags & Flag.Declaration)) return own;
  const addition = findAddition(context, type, query, self);
  if (!own || !addition || !mayOverload) return addition ?? own;
  return members[0]?.category === "callable" ? merged([own, addition]) : addition;
}

function isOwnedBy(context: ResolveContext, addition: Declaration, type: TypedValue): boolean {
  const { unit } = addition;
  const value = settle(context, evaluate(context, unit, additionHolder(addition, unit.declarations)?.owner ?? UNKNOWN));
  return value.kind === "typed" && isSameType(value.declaration, type.declaration);
}
