// The edges of a call or a `new`: to what is called, or to the type that is made and its constructor.

import type { DecodedExpression } from "../../model/expressions.ts";
import { type ExpressionId, Flag, Op, SELF_TYPE, Space } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Arguments, suits } from "../evaluate/arguments.ts";
import { calleeOf } from "../evaluate/callees.ts";
import { throughOperator } from "../evaluate/calls.ts";
import { evaluate, instanceOf, settle } from "../evaluate/evaluate.ts";
import { argumentFit, Fit, parametersOf } from "../evaluate/fit.ts";
import { chooseOverloads, mayCallLibrary, mayCallLibraryMember } from "../evaluate/overloads.ts";
import { isPointer } from "../evaluate/pointers.ts";
import { wholeValueOf } from "../evaluate/scopes.ts";
import { compareTypes } from "../evaluate/supertypes.ts";
import { implementationFor, mayYieldToLibrary } from "../evaluate/traits.ts";
import { constructorsOf } from "../evaluate/type-members.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Unit } from "../unit.ts";
import { type Candidate, type Named, named, UNKNOWN_VALUE, type Value } from "../values.ts";
import type { EdgeBuilder, Reference } from "./builder.ts";
import { guessCallee } from "./guess.ts";
import { linkCallOperator } from "./implicit-edges.ts";
import { sharedTargetOf } from "./prototypes.ts";
import { evidenceFor, throughAliases, withoutTypeArguments } from "./targets.ts";

export function linkCall(builder: EdgeBuilder, reference: Reference, calleeId: ExpressionId, args: Arguments): void {
  const { context, unit } = builder;
  const head = withoutTypeArguments(unit, calleeId);
  const { op } = unit.expression(head);
  let value = throughTraitPath(builder, head, args) ?? calleeOf(context, calleeId, args);
  // `super(name)` and `this(name, 0)` run a constructor without making another instance.
  if (op === Op.Super || op === Op.Self) {
    const type = value.kind === "all" ? value.items[0] : value;
    if (type?.kind === "typed" && (!type.isType || op === Op.Super)) {
      linkConstructor(builder, reference, type, args);
      return;
    }
  }
  if (reference.kind === "calls") linkCallOperator(builder, reference, value, args);
  // `new(1, 2)` makes what is expected in its place.
  const expected =
    reference.kind === "instantiates" && (op === Op.Expected || op === Op.First) && settle(context, value);
  if (expected) {
    if (expected.kind === "typed") linkCallee(builder, reference, head, named([expected.declaration]), args);
    return;
  }
  if (value.kind === "module") value = wholeValueOf(context, value.declaration) ?? value;
  if (value.kind === "typed" && value.isType) value = named([value.declaration]);
  if (value.kind !== "named") {
    const guesses = guessCallee(context, unit, head, value, args, unit.declaration(reference.source));
    for (const guess of guesses) builder.add(reference.kind, reference, guess, "name only");
    return;
  }
  const callee = throughAliases(context, value);
  if (callee.isBridged && !callee.isDoubtful)
    builder.addAll(reference.kind, reference, callee.candidates, "bridge name");
  else if (isNaming(op)) linkCallee(builder, reference, head, callee, args);
}

function linkCallee(
  builder: EdgeBuilder,
  reference: Reference,
  head: ExpressionId,
  name: Named,
  args: Arguments,
): void {
  const { context, unit } = builder;
  const { kind } = reference;
  const callee = kind === "calls" ? throughOperator(context, name, args) : name;
  const candidates = chooseOverloads(context, callee, args);
  const first = candidates[0] as Candidate;
  // With only `log(text)` in sight, `log(text, level)` calls an overload that is inherited from a library or generated.
  const isUnsuited =
    unit.rules.overloads || unit.rules.strictArity
      ? !callee.candidates.some((each) => suits(each, callee, args))
      : unit.rules.exactParameters && !mayTake(first, callee, args);
  if (isUnsuited && unit.rules.strictArity) return;
  const isQualified = unit.expression(head).op === Op.Member;
  // Which `template <> int Get<int>()` a `Get<Id>()` means is not worked out.
  const maySpecialize =
    callee.typeArgumentCount && callee.candidates.some((each) => each.declaration.flags & Flag.Specialization);
  const isDoubtful =
    isUnsuited ||
    lacksReceiver(context, first, unit) ||
    maySpecialize ||
    mayCallLibrary(context, first, args, isQualified) ||
    mayCallLibraryMember(context, first, callee, args) ||
    mayYieldToLibrary(context, first, args);
  const evidence = isDoubtful ? "one of several definitions" : evidenceFor(context, unit, head, callee, candidates);
  const { declaration } = first;
  if (kind === "instantiates" && declaration.kind === "field" && unit.rules.countsPointers) {
    builder.addAll("references", reference, candidates, evidence);
    linkFieldConstructor(builder, reference, callee, args);
    return;
  }
  const makesInstance = declaration.category === "type" || declaration.kind === "variant" || kind === "instantiates";
  if (!makesInstance) {
    if (!isDoubtful && linkSharedTarget(builder, reference, callee, candidates)) return;
    // `this.onClose()` runs whatever the field holds at the time, so the field is only read.
    builder.addAll(declaration.kind === "field" ? "references" : kind, reference, candidates, evidence);
    return;
  }
  // `Celsius(degrees)` makes no instance, nor does a call of a singleton object.
  const converts = kind === "calls" && (unit.rules.callingTypeConverts || declaration.kind === "object");
  const making = kind === "renders" || declaration.kind === "component" ? "renders" : "instantiates";
  builder.addAll(converts ? "references" : making, reference, candidates, evidence);
  if (!converts && candidates.length === 1 && !callee.isDoubtful)
    linkConstructor(builder, reference, instanceOf(context, { ...callee, candidates }), args);
}

/**
 * A bare `total()` means `fun Cart.total()` only if an implicit receiver is a `Cart`. Where none is known to be, as in a
 * library's lambda, a method of that name in any class may be meant as well.
 */
function lacksReceiver({ repository }: ResolveContext, { declaration, rank }: Candidate, { rules }: Unit): boolean {
  if (!rules.callsSearchOutward || !(declaration.flags & Flag.Scoped) || rank) return false;
  const { name } = declaration;
  if (rules.standardMembers?.has(name) || declaration.kind === "method") return true;
  repository.noteName(name);
  const units = repository.unitsOffering(LookupKey.method(rules.family, name));
  return units.some((unit) => unit.named(name).some(({ kind }) => kind === "method"));
}

function linkConstructor(builder: EdgeBuilder, reference: Reference, type: Value, args: Arguments): void {
  const { context, unit } = builder;
  const constructors = type.kind === "typed" && constructorsOf(context, type, unit);
  if (!constructors) return;
  const candidates = chooseOverloads(context, constructors, args);
  // A call that suits none is of a constructor that the compiler supplies, such as the copy in `Point(other)`.
  if (unit.rules.overloads && !constructors.candidates.some((each) => suits(each, constructors, args))) return;
  if (isUndeclaredCopy(context, type, candidates, args)) return;
  if (linkSharedTarget(builder, { ...reference, kind: "calls" }, constructors, candidates)) return;
  const isCertain = candidates.length === 1 && !constructors.isDoubtful;
  builder.addAll("calls", reference, candidates, isCertain ? "receiver type" : "one of several definitions");
}

/** `Cart(other)` is not `Cart(int size)`, but the copy that the compiler supplies. */
function isUndeclaredCopy(
  context: ResolveContext,
  type: Value,
  chosen: readonly Candidate[],
  args: Arguments,
): boolean {
  if (!args.unit.rules.countsPointers || args.ids.length !== 1) return false;
  const original = settle(context, evaluate(context, args.unit, args.ids[0] as number));
  if (isPointer(context, original) || compareTypes(original, type) !== "same") return false;
  return chosen.every((each) => compareTypes(parametersOf(context, each)[0] ?? UNKNOWN_VALUE, type) === "different");
}

/** `Cart() : total_(0, "EUR")` makes the field, unless that is a pointer, or a reference to its one argument. */
function linkFieldConstructor(builder: EdgeBuilder, reference: Reference, field: Named, args: Arguments): void {
  const { context, unit } = builder;
  const type = settle(context, field);
  if (type.kind !== "typed" || type.pointers) return;
  const only = args.ids.length === 1 ? settle(context, evaluate(context, unit, args.ids[0] as number)) : undefined;
  const mayBeBound = only && !isPointer(context, only) && argumentFit(context, type, only) !== Fit.Mismatch;
  if (!mayBeBound) linkConstructor(builder, reference, type, args);
}

/** `spawn()` with a body for each platform certainly calls its prototype, and may run any of them. */
function linkSharedTarget(
  builder: EdgeBuilder,
  reference: Reference,
  callee: Named,
  candidates: readonly Candidate[],
): boolean {
  const target =
    candidates.length > 1 && !callee.isDoubtful && sharedTargetOf(builder.context, candidates, builder.unit);
  if (!target) return false;
  builder.add(reference.kind, reference, target, "qualified name");
  if (target.flags & Flag.Declaration)
    builder.addAll(reference.kind, reference, candidates, "one of several definitions");
  return true;
}

/** `Display::fmt(&cart, f)` */
function throughTraitPath({ context, unit }: EdgeBuilder, head: ExpressionId, args: Arguments): Value | undefined {
  const callee = unit.expression(head);
  if (!unit.rules.scopedTraits || callee.op !== Op.Member || args.ids.length === 0) return undefined;
  const path = unit.expression(withoutTypeArguments(unit, callee.object));
  if ((path.op !== Op.Name && path.op !== Op.Member) || path.space !== Space.Type) return undefined;
  return implementationFor(context, evaluate(context, unit, callee.object), callee.name, args);
}

/** In `T::total(cart)` nothing tells that `T` is a type, so the first argument may be the receiver. */
function mayTake(candidate: Candidate, callee: Named, args: Arguments): boolean {
  if (candidate.declaration.kind === "macro" || suits(candidate, callee, args)) return true;
  return (
    candidate.bindings.get(SELF_TYPE)?.kind === "parameter" && suits(candidate, { ...callee, isOnType: true }, args)
  );
}

/** `save()` and `store.save()` name what they call. `pick()()` does not, even where its result is known. */
function isNaming(op: DecodedExpression["op"]): boolean {
  return (
    op === Op.Name || op === Op.Member || op === Op.Within || op === Op.Symbol || op === Op.Either || op === Op.Self
  );
}
