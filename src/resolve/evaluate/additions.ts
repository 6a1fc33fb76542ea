// The members that extensions, and methods declared outside their type, add to it.

import { Flag, Space } from "../../model/facts.ts";
import type { LookupRules } from "../../model/language.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { additionHolder, type Declaration, parentOf, type Unit } from "../unit.ts";
import { bindingsOf, type Candidate, type Foreign, type Named, type TypedValue, typed, type Value } from "../values.ts";
import { settle } from "./evaluate.ts";
import { importedNamespaces } from "./imports.ts";
import type { MemberQuery } from "./members.ts";
import { nearest } from "./namespaces.ts";
import { bestDeclarations } from "./preference.ts";
import { lookUpName } from "./scopes.ts";
import { ancestorOf, matchOwner, type OwnerMatch } from "./supertypes.ts";

/** Of an extension that is imported or declared in the package: after those of every implicit receiver. */
const OUTERMOST_RANK = 1000;

/** The members that extensions and methods with a receiver add to a type. */
export function findAddition(
  context: ResolveContext,
  type: TypedValue | Foreign,
  query: MemberQuery,
  self: Value = type,
): Named | undefined {
  const isSameFamily = type.kind !== "typed" || type.declaration.unit.rules.family === query.from.rules.family;
  const home = isSameFamily ? query.from.rules : type.declaration.unit.rules;
  const owner = type.kind === "typed" ? type.declaration.name : type.name;
  // A class that one language imports from another may have extensions in both.
  const imports =
    !isSameFamily && query.from.rules.importsFrom ? additionsNamed(context, query.from.rules, owner, query.name) : [];
  const rules = imports.length > 0 ? query.from.rules : home;
  const additions = imports.length > 0 ? imports : additionsNamed(context, rules, owner, query.name);
  if (additions.length === 0) return undefined;
  const matches = new Map<Declaration, OwnerMatch>();
  const holders = new Map(additions.map((each) => [each, implicitHolderOf(context, each, query)]));
  const inReach = additions.filter(
    (each) => (holders.get(each) || isInReach(context, each, query)) && suitsSide(each, self, query),
  );
  for (const addition of nearest(context, inReach, query.from)) {
    const match = matchOwner(context, additionHolder(addition, addition.unit.declarations) as Declaration, type, self);
    if (match) matches.set(addition, match);
  }
  let members = bestDeclarations(context, [...matches.keys()], query.space, rules);
  // An extension that is not seen to be imported may still be, by a build file that is not read.
  const imported = members.filter((member) => isImported(context, member, query.from));
  if (imported.length > 0) members = imported;
  // `len` in `impl Cart` comes before `len` in `impl Sized for Cart`.
  const inherent = members.filter((member) => !parentOf(member)?.supertypes);
  if (inherent.length > 0 && !rules.overloads) members = inherent;
  const local = members.filter((member) => member.unit === query.from);
  if (local.length > 0 && inherent.length > 1 && !rules.overloads) members = local;
  if (members.length === 0) return undefined;
  const candidates = members.map((declaration): Candidate => {
    const { bindings, mayNotApply = false } = matches.get(declaration) as OwnerMatch;
    const holder = holders.get(declaration);
    if (!(declaration.flags & Flag.Scoped)) return { declaration, bindings };
    if (!holder)
      return { declaration, bindings, mayNotApply: mayNotApply || imported.length === 0, rank: OUTERMOST_RANK };
    return {
      declaration,
      bindings: new Map([...(holder.type.declaration.category === "type" ? bindingsOf(holder.type) : []), ...bindings]),
      mayNotApply,
      rank: holder.rank,
    };
  });
  const isDoubtful = members.some((member) => matches.get(member)?.isDoubtful);
  return {
    kind: "named",
    candidates,
    isDoubtful,
    isOnType: self.kind === "typed" ? self.isType : self.kind === "foreign" && self.isPath,
  };
}

/** What any file adds under this name to any type of that name; without a name, the extensions that add supertypes. */
export function additionsNamed(
  context: ResolveContext,
  rules: LookupRules,
  ownerName: string,
  name = "",
): readonly Declaration[] {
  const { repository } = context;
  const standard = repository.prelude(rules)?.additionsTo(ownerName, name) ?? [];
  const paths = repository.pathsOffering(LookupKey.addition(rules.family, ownerName, name));
  if (paths.length === 0) return standard;
  repository.noteName(name || ownerName);
  const additions: Declaration[] = [];
  for (const path of paths)
    for (const addition of repository.unit(path)?.additionsTo(ownerName, name) ?? []) additions.push(addition);
  return standard.length > 0 ? [...additions, ...standard] : additions;
}

function isImported(context: ResolveContext, extension: Declaration, from: Unit): boolean {
  const always = from.rules.extensionsByNamespace;
  const namespace = always && parentOf(parentOf(extension) as Declaration)?.namespace;
  return namespace === undefined || always?.test(namespace) || importedNamespaces(context, from).has(namespace);
}

/** The implicit receiver whose type declares an extension: `this` in a subclass of `class Table { fun Column.index() }`. */
function implicitHolderOf(
  context: ResolveContext,
  addition: Declaration,
  { receivers }: MemberQuery,
): { type: TypedValue; rank: number } | undefined {
  const parent = receivers && parentOf(addition);
  if (!parent || parent.category === "module") return undefined;
  for (const [at, receiver] of (receivers?.() ?? []).entries()) {
    if (receiver.kind === "named" && receiver.candidates[0]?.declaration === parent)
      return { type: typed(parent), rank: 1 + at };
    const type = parent.category === "type" && ancestorOf(context, settle(context, receiver), parent);
    if (type) return { type, rank: 1 + at };
  }
  return undefined;
}

/** `key.parse()` is never `fn parse(text: &str)`, which has no `self`. A trait's value may stand for a type `T`. */
function suitsSide({ unit, category, flags }: Declaration, self: Value, { space }: MemberQuery): boolean {
  if (!unit.rules.exactParameters || unit.isPrelude || space !== Space.Call || category !== "callable") return true;
  return (flags & Flag.Receiver) !== 0 || self.kind !== "typed" || self.isType || self.declaration.kind === "trait";
}

function isInReach(
  context: ResolveContext,
  addition: Declaration,
  { from, isWildcard, receivers }: MemberQuery,
): boolean {
  const { unit, flags } = addition;
  // `import Color.*` brings in the members of `Color`, and not `val Any.label` or `fun Color.mix()`.
  if (isWildcard && (unit.rules.scopedExtensions || unit.rules.scopedTraits)) return false;
  // What a class or a function declares needs a holder. What an object declares may also be imported.
  const around = receivers && parentOf(addition);
  if (around && around.kind !== "object" && around.category !== "module") return false;
  if (unit === from || unit.isPrelude) return true;
  // A test's `Cart.prototype.total = stub` lasts only while that test runs.
  if (flags & Flag.Test && unit.rules.typesAreValues && !from.isTest) return false;
  if (flags & Flag.Private && unit.rules.overloads) return false;
  if (!unit.rules.scopedExtensions) return true;
  if (!from.rules.scopedExtensions) return false;
  const holder = additionHolder(addition, unit.declarations);
  const isTopLevel = !holder || holder.parent === unit.file.index;
  if (isTopLevel && unit.file.namespace === from.file.namespace) return true;
  // The methods of `implicit class RichCart(cart: Cart)` come with the class, whose name is not recorded.
  if (holder !== addition) return true;
  const isInScope = (declaration: Declaration, space: Space): boolean => {
    const found = lookUpName(context, from.file, declaration.name, space);
    return found.kind === "named" && found.candidates.some((each) => each.declaration === declaration);
  };
  const parent = parentOf(addition) as Declaration;
  return (
    isInScope(addition, Space.Call) ||
    ((flags & Flag.Static) !== 0 && parent.category === "type" && isInScope(parent, Space.Type))
  );
}
