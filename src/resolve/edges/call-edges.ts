// The edges of a call or a `new`: to what is called, or to the type that is made and its constructor.

import type { DecodedExpression } from "../../model/expressions.ts";
import { type ExpressionId, Flag, Op } from "../../model/facts.ts";
import { type Arguments, suits } from "../evaluate/arguments.ts";
import { calleeOf } from "../evaluate/callees.ts";
import { throughOperator } from "../evaluate/calls.ts";
import { instanceOf, settle } from "../evaluate/evaluate.ts";
import { chooseOverloads, mayCallLibrary, mayCallLibraryMember } from "../evaluate/overloads.ts";
import { wholeValueOf } from "../evaluate/scopes.ts";
import { constructorsOf } from "../evaluate/type-members.ts";
import { type Candidate, type Named, named, type Value } from "../values.ts";
import type { EdgeBuilder, Reference } from "./builder.ts";
import { guessCallee } from "./guess.ts";
import { linkCallOperator } from "./implicit-edges.ts";
import { evidenceFor, throughAliases, withoutTypeArguments } from "./targets.ts";

export function linkCall(builder: EdgeBuilder, reference: Reference, calleeId: ExpressionId, args: Arguments): void {
  const { context, unit } = builder;
  const head = withoutTypeArguments(unit, calleeId);
  const { op } = unit.expression(head);
  let value = calleeOf(context, calleeId, args);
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
    (unit.rules.overloads || unit.rules.strictArity) && !callee.candidates.some((each) => suits(each, callee, args));
  if (isUnsuited && unit.rules.strictArity) return;
  const isQualified = unit.expression(head).op === Op.Member;
  // A bare `total()` means `fun Cart.total()` only if some implicit receiver is a `Cart`, and none is known to be.
  const lacksReceiver = unit.rules.callsSearchOutward && first.declaration.flags & Flag.Scoped && !first.rank;
  const isDoubtful =
    isUnsuited ||
    lacksReceiver ||
    mayCallLibrary(context, first, args, isQualified) ||
    mayCallLibraryMember(context, first, callee, args);
  const evidence = isDoubtful ? "one of several definitions" : evidenceFor(context, unit, head, callee, candidates);
  const { declaration } = first;
  const makesInstance = declaration.category === "type" || declaration.kind === "variant" || kind === "instantiates";
  if (!makesInstance) {
    // `this.onClose()` runs whatever the field holds at the time, so the field is only read.
    builder.addAll(declaration.kind === "field" ? "references" : kind, reference, candidates, evidence);
    return;
  }
  // `Celsius(degrees)` makes no instance, nor does a call of a singleton object.
  const converts = kind === "calls" && (unit.rules.callingTypeConverts || declaration.kind === "object");
  const making = kind === "renders" || declaration.kind === "component" ? "renders" : "instantiates";
  builder.addAll(converts ? "references" : making, reference, candidates, evidence);
  if (!converts && candidates.length === 1 && !callee.isDoubtful)
    linkConstructor(builder, reference, instanceOf(context, callee), args);
}

function linkConstructor(builder: EdgeBuilder, reference: Reference, type: Value, args: Arguments): void {
  const { context, unit } = builder;
  const constructors = type.kind === "typed" && constructorsOf(context, type, unit);
  if (!constructors) return;
  const candidates = chooseOverloads(context, constructors, args);
  // A call that suits none is of a constructor that the compiler supplies, such as the copy in `Point(other)`.
  if (unit.rules.overloads && !constructors.candidates.some((each) => suits(each, constructors, args))) return;
  const isCertain = candidates.length === 1 && !constructors.isDoubtful;
  builder.addAll("calls", reference, candidates, isCertain ? "receiver type" : "one of several definitions");
}

/** `save()` and `store.save()` name what they call. `pick()()` does not, even where its result is known. */
function isNaming(op: DecodedExpression["op"]): boolean {
  return (
    op === Op.Name || op === Op.Member || op === Op.Within || op === Op.Symbol || op === Op.Either || op === Op.Self
  );
}
