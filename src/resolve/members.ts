// Finds a member of a value: in its type, in what other files add to that type, and in its supertypes.

import { ANY_OWNER, type Expression, Flag, type Op, SELF_TYPE, Space } from "../model/facts.ts";
import type { LookupRules } from "../model/language.ts";
import { evaluate, instanceOf, meaningOf, partOf, settle } from "./evaluate.ts";
import { Key } from "./keys.ts";
import { merged, pick } from "./preference.ts";
import type { Run } from "./run.ts";
import {
  builtinNamed,
  declaredInNamespace,
  lookUpName,
  memberOfModule,
  memberOfNamespace,
  nearest,
  submodule,
} from "./scopes.ts";
import { ancestorOf, directSupertypes, matchOwner } from "./supertypes.ts";
import { additionHolder, type Declaration, parentOf, type Unit } from "./unit.ts";
import {
  bindingsOf,
  type Candidate,
  doubted,
  either,
  type Foreign,
  foreignPath,
  isKnown,
  isSameType,
  type Lazy,
  type Named,
  NO_BINDINGS,
  named,
  OPAQUE,
  substitute,
  type TypedValue,
  typed,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

/** The member that a prelude's container gives for any position. */
const ELEMENT = "_index";
/** Bounds wrappers around wrappers, and names that stand for names. */
const MAX_HOPS = 8;

const ANY_TYPE: Foreign = { ...OPAQUE, name: ANY_OWNER };

interface Query {
  readonly name: string;
  readonly space: Space;
  readonly from: Unit;
  hops: number;
}

/** Nothing when the value is known to have no such member. */
export function memberOf(run: Run, object: Value, name: string, space: Space, from: Unit): Value | undefined {
  return find(run, object, { name, space, from, hops: 0 });
}

function find(run: Run, object: Value, query: Query): Value | undefined {
  const { name, space, from } = query;
  switch (object.kind) {
    case "unknown":
    case "nothing":
      return object;
    case "named":
      return hop(query, () => inNamed(run, object, query));
    case "foreign":
      return inForeign(run, object, query);
    case "module":
      return memberOfModule(run, object.declaration, name, space, from);
    case "namespace":
      return memberOfNamespace(run, object.rules, object.name, name, space, from) ?? outside(run, query);
    case "bridge":
      return offeredOn(run, object.channel, name) ?? { kind: "bridge", channel: `${object.channel}.${name}` };
    case "folder":
      return submodule(run, object.from, { path: `${object.path}/`, inline: [] }, name) ?? foreignPath(name);
    case "typed":
      return inTyped(run, object, query);
    case "record":
      return inRecord(run, object, query);
    case "function":
      return universal(run, object, query) ?? OPAQUE;
    case "parameter":
      return inParameter(run, object, query);
    case "tuple":
      return isPosition(name) ? object.items[Number(name)] : name.startsWith("_") ? either(object.items) : OPAQUE;
    case "either":
      return inOptions(object.items.map((item) => find(run, item, query)));
    case "all":
      return inParts(
        run,
        object.items.map((item) => find(run, item, query)),
        from.rules,
      );
  }
}

function offeredOn(run: Run, channel: string, name: string): Named | undefined {
  run.repository.noteName(name);
  const declarations = run.repository
    .unitsOffering(Key.bridge(channel, name))
    .flatMap((unit) =>
      unit.marks.flatMap(
        (mark) =>
          (mark.type === "offer" && mark.channel === channel && mark.name === name && unit.declarations[mark.symbol]) ||
          [],
      ),
    );
  return declarations.length > 0 ? { ...named([...new Set(declarations)]), isBridged: true } : undefined;
}

function hop(query: Query, next: () => Value | undefined): Value | undefined {
  if (query.hops >= MAX_HOPS) return UNKNOWN_VALUE;
  query.hops++;
  const found = next();
  query.hops--;
  return found;
}

function isPosition(name: string): boolean {
  return name.charCodeAt(0) <= 57 && name.charCodeAt(0) >= 48;
}

function inNamed(run: Run, object: Named, query: Query): Value | undefined {
  const results = object.candidates.map((candidate) => {
    const { declaration } = candidate;
    // A variable or function may be given methods of its own.
    const takesAdditions =
      query.from.rules.typesAreValues && declaration.category !== "type" && declaration.category !== "module";
    return (takesAdditions && added(run, typed(declaration), query)) || find(run, meaningOf(run, candidate), query);
  });
  const found = inOptions(results);
  return found && object.isDoubtful && results.length === 1 ? doubted(found) : found;
}

/** An option that lacks the member cannot be the one meant, and a foreign one is assumed to lack it. */
function inOptions(results: readonly (Value | undefined)[]): Value | undefined {
  if (results.length === 1) return results[0];
  const found = results.filter((result) => result !== undefined);
  const own = found.filter((result) => result.kind !== "foreign");
  return own.some(isKnown) ? either(own) : (own[0] ?? found[0]);
}

/** Of the members that several supertypes give, the one that no other overrides. */
function inParts(run: Run, results: readonly (Value | undefined)[], rules: LookupRules): Value | undefined {
  const names = results.filter((result) => result?.kind === "named");
  if (names.length === 0)
    return results.find(isKnown) ?? results.find((result) => result?.kind === "foreign") ?? results.find(Boolean);
  const first = (name: Named): Declaration => (name.candidates[0] as Candidate).declaration;
  const isOverridden = (name: Named): boolean =>
    names.some((other) => {
      const [below, above] = [parentOf(first(other)), parentOf(first(name))];
      return (
        below?.category === "type" && above && below !== above && ancestorOf(run, typed(below), above) !== undefined
      );
    });
  const rank = (name: Named): number =>
    isOverridden(name) ? 3 : first(name).unit.isPrelude ? 2 : first(name).flags & Flag.Abstract ? 1 : 0;
  const ordered = names.length > 1 ? names.toSorted((a, b) => rank(a) - rank(b)) : names;
  return rules.overloads && first(ordered[0] as Named).category === "callable" ? merged(ordered) : ordered[0];
}

function outside(run: Run, { name, space, from }: Query): Value {
  return builtinNamed(run, from.rules, name, space);
}

function inForeign(run: Run, object: Foreign, query: Query): Value {
  const addition = object.name === "" ? undefined : added(run, object, query);
  // A patch of a foreign object holds only where it has run.
  if (addition)
    return query.from.rules.typesAreValues && addition.candidates[0]?.declaration.unit !== query.from
      ? doubted(addition)
      : addition;
  const provided =
    object.name !== "" && throughTraits(run, object, { self: object, query, seen: new Set(), isOpen: false });
  if (provided) return provided;
  if (object.isPath)
    return object.args.length > 0
      ? { ...OPAQUE, args: object.args }
      : query.space === Space.Macro
        ? foreignPath(query.name)
        : outside(run, query);
  const common = universal(run, object, query);
  if (common || object.args.length === 0) return common ?? OPAQUE;
  // What a foreign container yields, or a foreign wrapper passes on, may be what was put into it.
  const mayPassOn = (object.name === "" || query.from.rules.forwardsTo) && !isCommon(run, query.from.rules, query.name);
  const inner = mayPassOn ? hop(query, () => inOptions(object.args.map((arg) => find(run, arg, query)))) : undefined;
  return inner?.kind === "named" ? doubted(inner) : { ...OPAQUE, args: object.args };
}

/** Whether the standard library has a method of this name. */
export function isCommon(run: Run, rules: LookupRules, name: string): boolean {
  return rules.commonMembers?.has(name) || (run.repository.prelude(rules)?.named(name).length ?? 0) > 0;
}

function inRecord(run: Run, record: Lazy<"record">, { name }: Query): Value | undefined {
  const [, names, values] = record.unit.expressions[record.expression] as Expression & { 0: typeof Op.Record };
  const id = values[names.lastIndexOf(name)];
  return id === undefined ? undefined : partOf(run, record, id);
}

function inParameter(run: Run, parameter: Value & { kind: "parameter" }, query: Query): Value | undefined {
  const found = hop(query, () => find(run, parameter.bound, query));
  if (found?.kind !== "named") return universal(run, parameter, query) ?? found ?? UNKNOWN_VALUE;
  // What returns its receiver's type returns the parameter, with all its bounds.
  const candidates = found.candidates.map((each) => ({
    ...each,
    bindings: new Map(each.bindings).set(SELF_TYPE, parameter),
  }));
  return { ...found, candidates };
}

function inTyped(run: Run, object: TypedValue, query: Query): Value | undefined {
  const { declaration } = object;
  const { rules } = declaration.unit;
  const search: Search = { self: object, query, seen: new Set(), isOpen: false };
  const companion = object.isType ? companionOf(declaration) : undefined;
  const found =
    (companion && inHierarchy(run, typed(companion), { ...search, self: typed(companion), seen: new Set() })) ??
    inHierarchy(run, asAskerKnowsIt(run, object, query.from), search) ??
    inUnderlying(run, object, query) ??
    universal(run, object, query) ??
    underOtherName(run, object, query);
  if (found) return found;
  const through = isPosition(query.name) ? ELEMENT : rules.forwardsTo;
  const inner =
    through &&
    inHierarchy(run, object, { ...search, query: { ...query, name: through, space: Space.Value }, seen: new Set() });
  if (inner && through === ELEMENT) return inner;
  // A wrapper's own functions are called through its type, and the wrapped value's through an instance.
  if (inner && !object.isType) return hop(query, () => find(run, instanceOf(run, inner), query));
  return search.isOpen ? { ...OPAQUE, args: object.args.filter(isOwnType) } : undefined;
}

/** The object that shares a type's name and scope. */
export function companionOf(type: Declaration): Declaration | undefined {
  const parent = parentOf(type);
  return parent && type.unit.membersNamed(parent, type.name).find(({ kind }) => kind === "object");
}

/** A standard type has the members that the asker's language gives it. */
function asAskerKnowsIt(run: Run, type: TypedValue, { rules }: Unit): TypedValue {
  const { unit, name } = type.declaration;
  if (!unit.isPrelude || unit.rules.prelude === rules.prelude) return type;
  const own = instanceOf(run, builtinNamed(run, rules, name, Space.Type));
  return own.kind === "typed" ? { ...type, declaration: own.declaration } : type;
}

/** The members that every value has: the root type's, and additions to any type. */
function universal(run: Run, self: Value, query: Query): Named | undefined {
  const { rules } = query.from;
  const root = rules.rootType ? instanceOf(run, builtinNamed(run, rules, rules.rootType, Space.Type)) : undefined;
  if (root?.kind !== "typed") return undefined;
  return declaredIn(run, root, { self, query }) ?? added(run, ANY_TYPE, query, self);
}

function underOtherName(run: Run, object: TypedValue, query: Query): Named | undefined {
  const space = query.space === Space.Call ? Space.Value : Space.Call;
  for (const name of query.from.rules.otherNames?.(query.name, query.space) ?? []) {
    const found = inHierarchy(run, object, {
      self: object,
      query: { ...query, name, space },
      seen: new Set(),
      isOpen: false,
    });
    if (found?.kind === "named")
      return { ...found, candidates: found.candidates.map((each) => ({ ...each, isAccessor: true })) };
  }
  return undefined;
}

function isOwnType(value: Value): boolean {
  return value.kind === "typed" && (!value.declaration.unit.isPrelude || value.args.some(isOwnType));
}

/** The type that a named type is made from, or a tuple struct's fields. */
function inUnderlying(run: Run, object: TypedValue, query: Query): Value | undefined {
  const { declaration } = object;
  if (declaration.value === undefined || declaration.category === "callable") return undefined;
  const underlying = substitute(
    instanceOf(run, evaluate(run, declaration.unit, declaration.value)),
    bindingsOf(object),
  );
  return underlying.kind === "tuple" && !isPosition(query.name)
    ? undefined
    : hop(query, () => find(run, underlying, query));
}

interface Search {
  readonly self: Value;
  readonly query: Query;
  readonly seen: Set<Declaration>;
  /** Whether a type on the way has members that the repository does not declare. */
  isOpen: boolean;
}

function inHierarchy(run: Run, type: Value, search: Search): Value | undefined {
  if (type.kind === "either" || type.kind === "all") {
    const results = type.items.map((item) => inHierarchy(run, item, search));
    return type.kind === "all" ? inParts(run, results, search.query.from.rules) : inOptions(results);
  }
  if (type.kind === "record") return inRecord(run, type, search.query);
  if (type.kind !== "typed") {
    search.isOpen ||= type.kind === "foreign";
    return type.kind === "foreign"
      ? (added(run, type, search.query, search.self) ?? throughTraits(run, type, search))
      : undefined;
  }
  const { declaration } = type;
  if (search.seen.has(declaration) || search.seen.size > 100) return undefined;
  search.seen.add(declaration);
  search.isOpen ||= declaration.unit.isPrelude;
  const { rules } = declaration.unit;
  const declared = declaredIn(run, type, search);
  const own = declared && isOutOfScope(run, declaration, search) ? undefined : declared;
  const isCallable = own?.candidates[0]?.declaration.category === "callable";
  // With overloads, what is inherited may suit a call better.
  if (
    own &&
    !(
      rules.overloads &&
      (isCallable || (search.query.space === Space.Call && own.candidates[0]?.declaration.category === "value"))
    )
  )
    return own;
  const inherited = inParts(
    run,
    directSupertypes(run, type).map((each) => inHierarchy(run, each, search)),
    rules,
  );
  if (!own || inherited?.kind !== "named" || inherited.candidates[0]?.declaration.category !== "callable")
    return own ?? inherited;
  return isCallable ? merged([own, inherited]) : inherited;
}

/** What a foreign type or trait has from the repository's traits that are implemented for it. */
function throughTraits(run: Run, type: Foreign, search: Search): Named | undefined {
  const { rules } = search.query.from;
  if (!rules.scopedTraits || search.query.space !== Space.Call) return undefined;
  const results = additionsNamed(run, rules, type.name).flatMap((extension) => {
    if (search.seen.has(extension) || !matchOwner(run, extension, type, search.self)) return [];
    search.seen.add(extension);
    const traits = (extension.supertypes ?? []).map((id) => instanceOf(run, evaluate(run, extension.unit, id)));
    return traits.map((trait) => inHierarchy(run, trait, search));
  });
  const found = inParts(run, results, rules);
  return found?.kind === "named" && !found.candidates[0]?.declaration.unit.isPrelude ? found : undefined;
}

/** A concrete type's method may be a foreign trait's namesake, unless the asking file names the repository's trait. */
function isOutOfScope(run: Run, trait: Declaration, { self, query }: Search): boolean {
  const { from, space } = query;
  if (!from.rules.scopedTraits || trait.kind !== "trait" || trait.unit.isPrelude || trait.unit === from) return false;
  if (
    space !== Space.Call ||
    (self.kind === "typed" && self.declaration.kind === "trait" && !self.declaration.unit.isPrelude)
  )
    return false;
  const known = run.namedTraits.get(from) ?? new Map<Declaration, boolean>();
  run.namedTraits.set(from, known);
  const isTrait = (value: Value): boolean =>
    value.kind === "named" && value.candidates.some((each) => each.declaration === trait);
  const isNamed =
    known.get(trait) ??
    (from.declarations.some(
      (scope) => scope.category === "module" && isTrait(lookUpName(run, scope, trait.name, Space.Type)),
    ) ||
      from.expressions.some((each, id) => each[1] === trait.name && isTrait(evaluate(run, from, id))));
  known.set(trait, isNamed);
  return !isNamed;
}

/** The members that a type declares itself, or is given from outside. */
function declaredIn(run: Run, type: TypedValue, { self, query }: Pick<Search, "self" | "query">): Named | undefined {
  const { declaration } = type;
  const { unit, namespace } = declaration;
  run.repository.noteName(query.name);
  const all =
    namespace === undefined
      ? unit.membersNamed(declaration, query.name)
      : declaredInNamespace(run, unit.rules, namespace, query.name, unit);
  const isOnType = self.kind === "typed" && self.isType;
  let members = pick(all, query.space, unit.rules);
  const isStrict = unit.rules.separateStatics && declaration.kind !== "trait" && members[0]?.category === "callable";
  if (members.length > 1 || isStrict) {
    const onSameSide = members.filter(({ flags }) => ((flags & Flag.Static) !== 0) === isOnType);
    if (isStrict || (onSameSide.length > 0 && !unit.rules.overloads)) members = onSameSide;
  }
  const bindings = members.length > 0 ? bindingsOf(type).set(SELF_TYPE, instanceOf(run, self)) : NO_BINDINGS;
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
  const addition = added(run, type, query, self);
  if (!own || !addition || !mayOverload) return addition ?? own;
  return members[0]?.category === "callable" ? merged([own, addition]) : addition;
}

/** The members that extensions and methods with a receiver add to a type. */
function added(run: Run, type: TypedValue | Foreign, query: Query, self: Value = type): Named | undefined {
  const isSameFamily = type.kind !== "typed" || type.declaration.unit.rules.family === query.from.rules.family;
  const rules = isSameFamily ? query.from.rules : type.declaration.unit.rules;
  const additions = additionsNamed(run, rules, type.kind === "typed" ? type.declaration.name : type.name, query.name);
  if (additions.length === 0) return undefined;
  const matches = new Map<Declaration, NonNullable<ReturnType<typeof matchOwner>>>();
  for (const addition of nearest(
    run,
    additions.filter((each) => isInReach(run, each, query)),
    query.from,
  )) {
    const match = matchOwner(run, additionHolder(addition, addition.unit.declarations) as Declaration, type, self);
    if (match) matches.set(addition, match);
  }
  let members = pick([...matches.keys()], query.space, rules);
  // A type's own methods come before those that it has for a trait.
  const inherent = members.filter((member) => !parentOf(member)?.supertypes);
  if (inherent.length > 0 && !rules.overloads) members = inherent;
  const local = members.filter((member) => member.unit === query.from);
  if (local.length > 0 && inherent.length > 1 && !rules.overloads) members = local;
  if (members.length === 0) return undefined;
  const candidates = members.map((declaration) => ({
    declaration,
    bindings: matches.get(declaration)?.bindings ?? NO_BINDINGS,
  }));
  const isDoubtful = members.some((member) => matches.get(member)?.isDoubtful);
  return {
    kind: "named",
    candidates,
    isDoubtful,
    isOnType: self.kind === "typed" ? self.isType : self.kind === "foreign" && self.isPath,
  };
}

function isInReach(run: Run, addition: Declaration, { from }: Query): boolean {
  const { unit, flags } = addition;
  if (unit === from || unit.isPrelude) return true;
  if (flags & Flag.Private && unit.rules.overloads) return false;
  if (!unit.rules.scopedExtensions) return true;
  if (!from.rules.scopedExtensions) return false;
  const isTopLevel = (additionHolder(addition, unit.declarations)?.parent ?? 0) === 0;
  if (isTopLevel && unit.file.namespace === from.file.namespace) return true;
  const holder = additionHolder(addition, unit.declarations);
  // What an extension block holds is imported with the block, under a name that the block does not keep.
  if (holder !== addition) return true;
  const isInScope = (declaration: Declaration, space: Space): boolean => {
    const found = lookUpName(run, from.file, declaration.name, space);
    return found.kind === "named" && found.candidates.some((each) => each.declaration === declaration);
  };
  const parent = parentOf(addition) as Declaration;
  return (
    isInScope(addition, Space.Call) ||
    (addition.flags & Flag.Static ? parent.category === "type" && isInScope(parent, Space.Type) : false)
  );
}

/** What any file adds under this name to any type of that name; without a name, the extensions that add supertypes. */
export function additionsNamed(run: Run, rules: LookupRules, ownerName: string, name = ""): readonly Declaration[] {
  const { repository } = run;
  const standard = repository.prelude(rules)?.additionsTo(ownerName, name) ?? [];
  const paths = repository.pathsOffering(Key.addition(rules.family, ownerName, name));
  if (paths.length === 0) return standard;
  repository.noteName(name || ownerName);
  const additions: Declaration[] = [];
  for (const path of paths)
    for (const addition of repository.unit(path)?.additionsTo(ownerName, name) ?? []) additions.push(addition);
  return standard.length > 0 ? [...additions, ...standard] : additions;
}

/** The constructors of a type, its own or inherited. */
export function constructorsOf(run: Run, type: TypedValue, from: Unit): Named | undefined {
  const { unit, name } = type.declaration;
  const { constructorName, overloads } = unit.rules;
  if (overloads) {
    const key = constructorName ?? name.replace(/`.*/, "");
    const { namespace } = type.declaration;
    run.repository.noteName(key);
    const own =
      namespace === undefined
        ? unit.membersNamed(type.declaration, key)
        : declaredInNamespace(run, unit.rules, namespace, key, unit);
    const outside = additionsNamed(run, unit.rules, name, key).filter((each) => isOwnedBy(run, each, type));
    const constructors = [...new Set([...outside, ...own])].filter((each) => each.category === "callable");
    return constructors.length > 0 ? named(constructors, bindingsOf(type)) : undefined;
  }
  const found = constructorName && memberOf(run, typed(type.declaration, type.args), constructorName, Space.Call, from);
  return found && found.kind === "named" ? found : undefined;
}

function isOwnedBy(run: Run, addition: Declaration, type: TypedValue): boolean {
  const { unit } = addition;
  const value = settle(run, evaluate(run, unit, additionHolder(addition, unit.declarations)?.owner ?? 0));
  return value.kind === "typed" && isSameType(value.declaration, type.declaration);
}
