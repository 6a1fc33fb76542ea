// The rules of a language whose types get methods from traits that are implemented apart from them.

import { Flag, Op, SELF_TYPE, Space, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import { type Candidate, type Named, named, type Value } from "../values.ts";
import { type Arguments, writtenSignatureOf } from "./arguments.ts";
import { evaluate, instanceOf, settle } from "./evaluate.ts";
import { isOwnType } from "./fit.ts";
import { isCommon, type MemberQuery, memberOf } from "./members.ts";
import { lookUpName } from "./scopes.ts";
import { compareTypes } from "./supertypes.ts";

/** A method name that more files declare is not looked for among the traits that every type may have. */
const MAX_DECLARING_FILES = 16;

/** `file.read()` is of the repository's `trait Read` only in a file that names it, as `use crate::Read` does. */
export function namesTrait(context: ResolveContext, from: Unit, trait: Declaration): boolean {
  if (trait.unit === from) return true;
  const known = context.namedTraits.get(from) ?? context.memo<Declaration, boolean>();
  if (!context.namedTraits.get(from)) context.namedTraits.set(from, known);
  const answer = known.get(trait);
  if (answer !== undefined) return answer;
  const isTrait = (value: Value): boolean =>
    value.kind === "named" && value.candidates.some((each) => each.declaration === trait);
  const isNamed =
    from.declarations.some(
      (scope) => scope.category === "module" && isTrait(lookUpName(context, scope, trait.name, Space.Type)),
    ) || from.expressionsNaming(trait.name).some((id) => isTrait(evaluate(context, from, id)));
  known.set(trait, isNamed);
  return isNamed;
}

/**
 * After `impl<W: Write> Report for W`, it is not known which types are a library's `Write`. But a type that lacks
 * `heading()` can only have it from there, in a file that names `Report`.
 */
export function throughBlanket(context: ResolveContext, self: Value, query: MemberQuery): Named | undefined {
  const { name, space, from } = query;
  if (!from.rules.scopedTraits || space !== Space.Call || isCommon(context, from.rules, name)) return undefined;
  const { repository } = context;
  const paths = repository.pathsOffering(LookupKey.method(from.rules.family, name));
  if (paths.length > MAX_DECLARING_FILES) return undefined;
  repository.noteName(name);
  const methods = paths
    .flatMap((path) => repository.unit(path)?.named(name) ?? [])
    .flatMap((method) => {
      const trait = parentOf(method) as Declaration;
      const blanket = trait.kind === "trait" && blanketOf(context, trait);
      return blanket && namesTrait(context, from, trait) ? (blanket.unit.membersNamed(blanket, name)[0] ?? method) : [];
    });
  return methods.length > 0 ? named(methods, new Map([[SELF_TYPE, self]])) : undefined;
}

/** The implementation, beside a trait, for whatever meets a library's bound. */
function blanketOf(context: ResolveContext, trait: Declaration): Declaration | undefined {
  const { unit } = trait;
  context.repository.noteName(trait.name);
  return unit.declarations.find((each) => {
    if (each.kind !== "extension" || unit.expression(each.owner ?? UNKNOWN).op !== Op.TypeParameter) return false;
    context.repository.noteName(each.name);
    const implemented = traitOf(context, each);
    if (implemented.kind !== "typed" || implemented.declaration !== trait) return false;
    const owner = evaluate(context, unit, each.owner ?? UNKNOWN);
    const bound = owner.kind === "parameter" ? owner.bound : owner;
    return !isOwnType(bound.kind === "all" ? (bound.items[0] as Value) : bound);
  });
}

/** `Display::fmt(&cart, f)` calls the `fmt` that the first argument's type has for that trait. */
export function implementationFor(
  context: ResolveContext,
  trait: Value,
  name: string,
  { unit, ids }: Arguments,
): Named | undefined {
  const wanted = instanceOf(context, trait);
  if (wanted.kind === "typed" ? wanted.declaration.kind !== "trait" : wanted.kind !== "foreign") return undefined;
  const receiver = settle(context, evaluate(context, unit, ids[0] ?? UNKNOWN));
  const found = receiver.kind === "typed" ? memberOf(context, receiver, name, Space.Call, unit) : undefined;
  if (found?.kind !== "named") return undefined;
  const candidates = found.candidates.filter(({ declaration }) => {
    const holder = parentOf(declaration) as Declaration;
    const isMethod = holder.kind === "extension" && declaration.flags & Flag.Receiver;
    return isMethod && compareTypes(traitOf(context, holder), wanted) === "same";
  });
  return candidates.length > 0 ? { ...found, candidates, isOnType: true } : undefined;
}

/**
 * Whether a method that the repository implements for a trait may yield to one that it does not hold:
 * `String::from("a")` is not `From<Key> for String`, nor is `text.clear()` that of `impl Buffer for String`.
 */
export function mayYieldToLibrary(
  context: ResolveContext,
  chosen: Candidate,
  args: Arguments,
  { isImplicit = false } = {},
): boolean {
  const { declaration } = chosen;
  const { unit, name, flags } = declaration;
  const holder = parentOf(declaration);
  if (!unit.rules.scopedTraits || holder?.kind !== "extension" || !holder.supertypes) return false;
  const owner = instanceOf(context, evaluate(context, unit, holder.owner ?? UNKNOWN));
  const isForLibrary = owner.kind === "foreign" || (owner.kind === "typed" && !isOwnType(owner));
  const isGeneric = unit.expression(holder.supertypes[0] ?? UNKNOWN).op === Op.Apply;
  const isMethod = (flags & Flag.Receiver) !== 0;
  // Of `From<T>` or `PartialEq<T>` a type may have more implementations, which are derived or a library's.
  const dependsOnArgument = isGeneric && (!isMethod || isImplicit) && !isOwnType(traitOf(context, holder));
  if (!dependsOnArgument) return isForLibrary && isMethod && isCommon(context, unit.rules, name);
  const [parameter] = writtenSignatureOf(declaration)?.parameters ?? [];
  if (parameter === undefined) return false;
  const wanted = evaluate(context, unit, parameter);
  const comparison = compareTypes(wanted, settle(context, evaluate(context, args.unit, args.ids[0] ?? UNKNOWN)));
  const hasRivals = isForLibrary || (isMethod && wanted.kind !== "parameter" && isCommon(context, unit.rules, name));
  return hasRivals ? comparison !== "same" : comparison === "different";
}

function traitOf(context: ResolveContext, { unit, supertypes }: Declaration): Value {
  return instanceOf(context, evaluate(context, unit, supertypes?.[0] ?? UNKNOWN));
}
