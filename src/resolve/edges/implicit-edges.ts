// The edges of calls that name no method: operators, loops, and calls of an instance. Each needs the operand's type.

import { Flag, Op, Space } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Arguments, suits, writtenSignatureOf } from "../evaluate/arguments.ts";
import { evaluate, settle } from "../evaluate/evaluate.ts";
import { Fit, fitOf } from "../evaluate/fit.ts";
import { memberOf } from "../evaluate/members.ts";
import { chooseOverloads, mayCallLibraryMember, mayFit } from "../evaluate/overloads.ts";
import { isPointer } from "../evaluate/pointers.ts";
import { ancestorOf } from "../evaluate/supertypes.ts";
import { mayYieldToLibrary } from "../evaluate/traits.ts";
import type { Candidate, Named, Value } from "../values.ts";
import type { EdgeBuilder, Reference } from "./builder.ts";

/** The expression is a call, or alternatives of which the first that exists is made. */
export function linkImplicitCall(builder: EdgeBuilder, reference: Reference): void {
  const { context, unit } = builder;
  const expression = unit.expression(reference.expression);
  for (const id of expression.op === Op.First ? expression.items : [reference.expression]) {
    const call = unit.expression(id);
    if (call.op !== Op.Call) continue;
    const args = { unit, ids: call.args };
    const found = evaluate(context, unit, call.callee);
    if (found.kind !== "named") continue;
    const callee = unit.expression(call.callee);
    const isMember = callee.op === Op.Member;
    if (isMember && isPointer(context, evaluate(context, unit, callee.object))) continue;
    const candidates = isMember
      ? found.candidates
      : found.candidates.filter((each) => takesOperand(context, each, args));
    if (candidates.length > 0 && link(builder, reference, { ...found, candidates }, args)) return;
  }
}

/** `gate(1)` runs `Gate.__call__`, whether `gate` is a local, a field or the result of another call. */
export function linkCallOperator(builder: EdgeBuilder, reference: Reference, callee: Value, args: Arguments): void {
  const { context, unit } = builder;
  const { callOperator } = unit.rules;
  if (!callOperator || (callee.kind === "named" && !callee.candidates.every(holdsValue))) return;
  const instance = settle(context, callee);
  if (instance.kind !== "typed" || instance.isType) return;
  // With `setTool: App["setTool"]`, `props.setTool()` is likely that method, though another function would fit too.
  if (instance.declaration.category === "callable") {
    builder.add("calls", reference, instance.declaration, "declared type");
    return;
  }
  const operator = memberOf(context, instance, callOperator, Space.Call, unit);
  // The call signature of an interface, as in `interface Handler { (request): void }`, is no method.
  if (operator?.kind === "named" && !(operator.candidates[0]?.declaration.name.startsWith("(") ?? true))
    link(builder, reference, operator, args);
}

function holdsValue({ declaration }: Candidate): boolean {
  return declaration.category === "value" || (declaration.flags & Flag.Getter) !== 0;
}

/** Whether the callee can be what is called. */
function link(builder: EdgeBuilder, reference: Reference, callee: Named, args: Arguments): boolean {
  const { context, unit } = builder;
  const possible = callee.candidates.filter((each) => {
    const { category, flags } = each.declaration;
    // `Box[int]` does not run the `__getitem__` of boxes.
    if (category !== "callable" || (callee.isOnType && !(flags & (Flag.Static | Flag.OnType)))) return false;
    if (mayYieldToLibrary(context, each, args, { isImplicit: true })) return false;
    return !unit.rules.overloads || (suits(each, callee, args) && mayFit(context, each, callee, args));
  });
  if (possible.length === 0) return false;
  if (callee.isDoubtful && possible.length === 1) return true;
  const chosen = chooseOverloads(context, { ...callee, candidates: possible }, args);
  // `count * 2` is the standard library's, whatever `fun Int.times(vector: Vector)` the file sees.
  if (mayCallLibraryMember(context, chosen[0] as Candidate, callee, args)) return false;
  const isCertain =
    chosen.length === 1 && !callee.isDoubtful && !mayHaveRival(context, chosen[0] as Candidate, callee, args);
  // `a[i] + a[j]` names nothing, so one edge on the line says it all.
  const last = builder.edges.at(-1);
  const { index, unit: home } = (chosen[0] as Candidate).declaration;
  if (
    last?.evidence === "implicit call" &&
    last.line === reference.line &&
    last.source === reference.source &&
    last.target === index &&
    last.targetPath === home.path
  )
    return true;
  builder.addAll("calls", reference, chosen, isCertain ? "implicit call" : "one of several definitions");
  return true;
}

/** Beside a class's `operator=(const char*)`, the compiler or a free function may supply one for another operand. */
function mayHaveRival(context: ResolveContext, chosen: Candidate, callee: Named, args: Arguments): boolean {
  const { kind, name } = chosen.declaration;
  if (kind === "function" || !args.unit.rules.libraryMayOverload?.(name, "", false)) return false;
  return fitOf(context, chosen, callee, args) < Fit.Assignable;
}

/** Whether a free function, such as `operator+(Money, Money)`, has a parameter for an operand's own type. */
function takesOperand(context: ResolveContext, { declaration }: Candidate, { unit, ids }: Arguments): boolean {
  context.repository.noteName(declaration.name);
  const own = (writtenSignatureOf(declaration)?.parameters ?? []).slice(0, ids.length).flatMap((id, at) => {
    const parameter = evaluate(context, declaration.unit, id);
    return parameter.kind === "typed" && !parameter.declaration.unit.isPrelude
      ? { type: parameter.declaration, at }
      : [];
  });
  // Two values of an enum are compared as numbers, also where a class that is made from one has the operator.
  const classes = own.filter(({ type }) => type.kind !== "enum");
  return (classes.length > 0 ? classes : own).some(({ type, at }) => {
    const operand = settle(context, evaluate(context, unit, ids[at] as number));
    return !isPointer(context, operand) && ancestorOf(context, operand, type) !== undefined;
  });
}
