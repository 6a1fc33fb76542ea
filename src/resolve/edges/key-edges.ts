// The edges of keys: those that give a member its value in a literal or a call, and those that take it out in a pattern.

import type { Decoded, DecodedExpression } from "../../model/expressions.ts";
import { Flag, Op, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Arguments, labelsOf, suits, writtenSignatureOf } from "../evaluate/arguments.ts";
import { evaluate, instanceOf, isCalledByReading } from "../evaluate/evaluate.ts";
import { constructorsOf } from "../evaluate/type-members.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import type { Candidate } from "../values.ts";
import type { EdgeBuilder, Reference } from "./builder.ts";
import { isContract } from "./hierarchy.ts";

/** `snap` in `const state: State = { snap: true }`, and `x` in `Point(x=1)`. */
export function linkInitialiser(builder: EdgeBuilder, reference: Reference): void {
  const { context, unit } = builder;
  const members = membersMeant(builder, reference);
  const candidates = members.candidates.filter(({ declaration }) => isOfType(declaration));
  const target = candidates[0]?.declaration;
  if (!target) return;
  const object = objectOf(unit, reference);
  if (object.op === Op.New && !takesField(context, object.callee, { unit, ids: object.args }, target)) return;
  if (!members.isCertain) {
    builder.addAll("references", reference, candidates, "one of several definitions");
  } else if (target.category === "callable" && isMethodOfLiteral(unit, reference, target.name)) {
    const container = parentOf(target) as Declaration;
    const kind = isContract(container) || container.kind === "type" ? "implements" : "overrides";
    builder.add(kind, reference, target, "supertype");
  } else builder.add("references", reference, target, "initialiser");
}

/** `snap` in `const { snap } = state`. */
export function linkDestructuring(builder: EdgeBuilder, reference: Reference): void {
  const { candidates, isCertain } = membersMeant(builder, reference);
  // `const { save } = require("./store")` is an import.
  const isImport = objectOf(builder.unit, reference).op === Op.Module;
  const kind = isImport ? "imports" : candidates.some(isCalledByReading) ? "calls" : "references";
  builder.addAll(kind, reference, candidates, isCertain ? "destructuring" : "one of several definitions");
}

function membersMeant(
  { context, unit }: EdgeBuilder,
  { expression }: Reference,
): { readonly candidates: readonly Candidate[]; readonly isCertain: boolean } {
  const value = evaluate(context, unit, expression);
  const { name } = unit.expression(expression) as Decoded<typeof Op.Member>;
  // The key `run` of `{ run: start }` evaluates to `start`, which it does not name.
  const all = value.kind === "named" ? value.candidates : [];
  const candidates = all.filter(({ declaration }) => declaration.name === name && declaration.category !== "module");
  return { candidates, isCertain: value.kind === "named" && all.length === 1 && !value.isDoubtful };
}

function objectOf(unit: Unit, { expression }: Reference): DecodedExpression {
  return unit.expression((unit.expression(expression) as Decoded<typeof Op.Member>).object);
}

function isOfType(member: Declaration): boolean {
  return parentOf(member)?.category === "type" && member.category !== "type" && !(member.flags & Flag.Local);
}

function isMethodOfLiteral(unit: Unit, { source, line }: Reference, name: string): boolean {
  const method = unit.declaration(source);
  return (
    method.category === "callable" && method.name === name && method.line === line && (method.flags & Flag.Local) !== 0
  );
}

/** Whether a label names the field itself. With `def __init__(self, x)`, the `x` of `Point(x=1)` names a parameter. */
function takesField(context: ResolveContext, typeId: number, args: Arguments, field: Declaration): boolean {
  const { unit } = args;
  const type = instanceOf(context, evaluate(context, unit, typeId));
  if (type.kind !== "typed" || field.category !== "value") return false;
  if (field.flags & Flag.Promoted) return true;
  const constructors = constructorsOf(context, type, unit);
  return (constructors?.candidates ?? []).every((each) => {
    const { declaration } = each;
    context.repository.noteName(declaration.name);
    if (declaration.unit.isPrelude || (constructors && unit.rules.overloads && !suits(each, constructors, args)))
      return true;
    // `Point({this.x})` has a label and no type of its own.
    const id = writtenSignatureOf(declaration)?.parameters[labelsOf(declaration).indexOf(field.name)];
    const parameter = declaration.unit.expression(id ?? UNKNOWN);
    return parameter.op === Op.Labelled && parameter.value === UNKNOWN;
  });
}
