// What the name in a call stands for, where a function that cannot take the arguments gives way to one further out.

import { type ExpressionId, Op } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import type { Candidate, Named, Value } from "../values.ts";
import { type Arguments, suits } from "./arguments.ts";
import { signatureOf } from "./calls.ts";
import { apply, declaredValueOf, evaluate, settle } from "./evaluate.ts";
import { Fit, fitOf } from "./fit.ts";

/** In a class with `fun check(rule: Rule)`, the call `check(count > 0) { … }` is of the standard library's `check`. */
export function calleeOf(context: ResolveContext, id: ExpressionId, args: Arguments): Value {
  const { unit } = args;
  const nearest = evaluate(context, unit, id);
  if (!unit.rules.callsSearchOutward || nearest.kind !== "named") return nearest;
  const written = unit.expression(id);
  let scope = written.op === Op.Apply ? unit.expression(written.base) : written;
  if (scope.op !== Op.Within || mayTake(context, nearest, args)) return nearest;
  while (scope.op === Op.Within) {
    const outer = evaluate(context, unit, scope.outer);
    if (outer.kind !== "named") return suitsAny(nearest, args) ? nearest : outer;
    const callee = written.op === Op.Apply ? apply(context, unit, outer, written.args) : outer;
    if (callee.kind === "named" && mayTake(context, callee, args)) return callee;
    scope = unit.expression(scope.outer);
  }
  return nearest;
}

function suitsAny(callee: Named, args: Arguments): boolean {
  return callee.candidates.some((each) => each.declaration.category === "callable" && suits(each, callee, args));
}

function mayTake(context: ResolveContext, callee: Named, args: Arguments): boolean {
  return callee.candidates.some((candidate) => {
    const { category, name, unit } = candidate.declaration;
    // A prelude lists only some of the overloads.
    if (unit.isPrelude && category === "callable") return true;
    context.repository.noteName(name);
    if (category === "value") return candidate.isAccessor || mayBeCalled(context, candidate);
    return suits(candidate, callee, args) && fitOf(context, candidate, callee, args) !== Fit.Mismatch;
  });
}

/** `val open = true` is passed over by `open()`, unless its type has a call operator. */
function mayBeCalled(context: ResolveContext, variable: Candidate): boolean {
  const value = settle(context, declaredValueOf(context, variable));
  return value.kind !== "typed" || signatureOf(context, value) !== undefined;
}
