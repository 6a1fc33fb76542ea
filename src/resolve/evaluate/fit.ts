// How well the types of a call's arguments suit a function's parameters.

import { Space, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import type { Unit } from "../unit.ts";
import { type Candidate, type Lazy, type Named, substitute, type TypedValue, type Value } from "../values.ts";
import {
  type Arguments,
  acceptsCount,
  parameterPositionsOf,
  writtenSignatureBehind,
  writtenSignatureOf,
} from "./arguments.ts";
import { signatureOf } from "./calls.ts";
import { evaluate, settle } from "./evaluate.ts";
import { memberOf } from "./members.ts";
import { ancestorOf, compareTypes, directSupertypes } from "./supertypes.ts";
import { constructorsOf } from "./type-members.ts";

/** `Assignable` is proven, as for a subclass. `Possible` says only that nothing is known against it. */
export const Fit = { Mismatch: 0, Possible: 1, Assignable: 2, Exact: 3 } as const;
export type Fit = (typeof Fit)[keyof typeof Fit];

const MAX_CLOSED_DEPTH = 8;

/** The fit of the argument that fits worst. */
export function fitOf(context: ResolveContext, candidate: Candidate, callee: Named, args: Arguments): Fit {
  const written = writtenSignatureOf(candidate.declaration);
  const places = parameterPositionsOf(candidate, callee, args);
  if (!written || !places) return Fit.Possible;
  const parameters = parametersOf(context, candidate);
  let worst: Fit = candidate.mayNotApply ? Fit.Possible : written.isVariadic ? Fit.Assignable : Fit.Exact;
  for (let at = 0; at < places.length && worst !== Fit.Mismatch; at++) {
    const place = places[at] as number;
    const isRest = written.isVariadic && place >= written.rest && (place === written.rest || !parameters[place]);
    const parameter = parameters[isRest ? written.rest : place];
    if (!parameter) continue;
    const argument = settle(context, evaluate(context, args.unit, args.ids[at] ?? UNKNOWN));
    let fit = isRest
      ? restFit(context, parameter, argument, args.unit)
      : passingFit(context, parameter, argument, args.unit);
    if (fit === Fit.Mismatch && mayConvert(context, parameter, argument, args.unit)) fit = Fit.Possible;
    if (fit < worst) worst = fit;
  }
  return worst;
}

export function parametersOf(context: ResolveContext, { declaration, bindings }: Candidate): Value[] {
  return (writtenSignatureOf(declaration)?.parameters ?? []).map((id) =>
    substitute(evaluate(context, declaration.unit, id), bindings),
  );
}

/** `add(params Item[] items)` takes an `Item`, and also a whole array of them. */
function restFit(context: ResolveContext, element: Value, argument: Value, from: Unit): Fit {
  const fit = passingFit(context, element, argument, from);
  if (fit >= Fit.Assignable) return fit;
  if (isContainer(element)) return Fit.Possible;
  const isWhole = isContainer(argument) || (argument.kind === "foreign" && argument.args.length > 0);
  if (!isWhole) return fit;
  const inner = argument.args[0] ? argumentFit(context, element, argument.args[0]) : Fit.Possible;
  return inner === Fit.Mismatch ? fit : Fit.Possible;
}

function isContainer(value: Value): value is TypedValue {
  return value.kind === "typed" && value.declaration.unit.isPrelude && value.declaration.typeParameters !== undefined;
}

function passingFit(context: ResolveContext, parameter: Value, argument: Value, from: Unit): Fit {
  if (argument.kind === "either") {
    const fits = new Set(argument.items.map((item) => passingFit(context, parameter, settle(context, item), from)));
    return fits.size === 1 || !fits.has(Fit.Mismatch) ? (Math.min(...fits) as Fit) : Fit.Possible;
  }
  if (argument.kind === "all" && from.rules.callsSearchOutward)
    return Math.max(
      Fit.Mismatch,
      ...argument.items.map((item) => passingFit(context, parameter, settle(context, item), from)),
    ) as Fit;
  if (argument.kind === "function" && from.rules.lambdasNameAllParameters) {
    // Such a language has delegates, and turns no lambda into an interface.
    if (parameter.kind === "typed" && isOwnType(parameter) && parameter.declaration.kind !== "type")
      return Fit.Mismatch;
    const [wanted, given] = [signatureOf(context, parameter), argument].map(parameterCountOf);
    if (wanted !== undefined && given !== undefined && wanted !== given) return Fit.Mismatch;
  }
  return argumentFit(context, parameter, argument);
}

function parameterCountOf(signature: Lazy<"function"> | undefined): number | undefined {
  const written = signature && writtenSignatureBehind(signature);
  return written && !written.isVariadic ? written.parameters.length : undefined;
}

export function argumentFit(context: ResolveContext, parameter: Value, argument: Value): Fit {
  context.step();
  if (isRoot(parameter)) return compareTypes(parameter, argument) === "same" ? Fit.Exact : Fit.Assignable;
  // `T` takes anything, and `T : Item` what an `Item` takes.
  if (parameter.kind === "parameter" && argument.kind !== "parameter") {
    if (parameter.bound.kind === "unknown") return Fit.Assignable;
    return Math.min(Fit.Assignable, headFit(context, parameter.bound, argument)) as Fit;
  }
  const fit = headFit(context, parameter, argument);
  if (fit < Fit.Assignable || parameter.kind !== "typed" || parameter.args.length === 0) return fit;
  const given = ancestorOf(context, argument, parameter.declaration)?.args ?? [];
  // Either may be the subtype, as `List<out T>` and `Comparer<in T>` show.
  const differs = (ours: Value, theirs: Value | undefined): boolean =>
    theirs !== undefined &&
    ours.kind === "typed" &&
    theirs.kind === "typed" &&
    headFit(context, ours, theirs) === Fit.Mismatch &&
    headFit(context, theirs, ours) === Fit.Mismatch;
  return parameter.args.some((each, at) => differs(each, given[at])) ? Fit.Mismatch : fit;
}

/** Without regard to type arguments. */
function headFit(context: ResolveContext, parameter: Value, argument: Value): Fit {
  if (isRoot(parameter)) return Fit.Assignable;
  if (argument.kind === "function" || parameter.kind === "function") {
    if (argument.kind === parameter.kind) return Fit.Assignable;
    return isNoFunction(context, argument.kind === "function" ? parameter : argument) ? Fit.Mismatch : Fit.Possible;
  }
  const comparison = compareTypes(parameter, argument);
  if (comparison === "same") return Fit.Exact;
  if (parameter.kind === "typed" && ancestorOf(context, argument, parameter.declaration)) return Fit.Assignable;
  if (comparison === "unknown") return Fit.Possible;
  // A library's type may have any supertypes, so only the repository's own types can be told not to fit.
  if (isOwnType(parameter) || (isOwnType(argument) && isClosed(context, argument))) return Fit.Mismatch;
  return isFinal(parameter) && argument.kind === "typed" ? Fit.Mismatch : Fit.Possible;
}

function isNoFunction(context: ResolveContext, value: Value): boolean {
  if (value.kind !== "typed" || !["class", "enum", "struct", "object"].includes(value.declaration.kind)) return false;
  return (value.declaration.unit.isPrelude || isClosed(context, value)) && !signatureOf(context, value);
}

/** Whether the language would turn the argument into the parameter's type without a cast. */
export function mayConvert(context: ResolveContext, parameter: Value, argument: Value, from: Unit): boolean {
  const { implicitConversions, conversionOperator } = from.rules;
  if (conversionOperator) {
    const name =
      parameter.kind === "typed" ? parameter.declaration.name : parameter.kind === "foreign" && parameter.name;
    return [parameter, argument].some((holder) => {
      if (!name || !isOwnType(holder)) return false;
      const found = memberOf(context, holder, conversionOperator(name), Space.Call, from);
      if (found?.kind !== "named") return false;
      return found.candidates.some((each) =>
        parametersOf(context, each).every((source) => argumentFit(context, source, argument) !== Fit.Mismatch),
      );
    });
  }
  if (!implicitConversions) return false;
  const constructors = parameter.kind === "typed" ? constructorsOf(context, parameter, from) : undefined;
  if (constructors?.candidates.some(({ declaration }) => acceptsCount(declaration, 1))) return true;
  if (!isOwnType(argument)) return false;
  // The operator that converts to a library's type is not looked for, as that type has many spellings.
  if (parameter.kind !== "typed" || !isOwnType(parameter)) return true;
  return memberOf(context, argument, `operator ${parameter.declaration.name}`, Space.Call, from)?.kind === "named";
}

export function isOwnType(value: Value): boolean {
  return value.kind === "typed" && !value.declaration.unit.isPrelude;
}

function isRoot(value: Value): boolean {
  return value.kind === "typed" && value.declaration.name === value.declaration.unit.rules.rootType;
}

/** A standard type, such as the string, that no other is derived from or widened to. */
function isFinal(value: Value): boolean {
  const { unit, name } = value.kind === "typed" ? value.declaration : {};
  return unit?.isPrelude === true && unit.rules.finalTypes?.has(name as string) === true;
}

/** Whether the repository declares every ancestor of the type. */
function isClosed(context: ResolveContext, type: Value, depth = 0): boolean {
  context.step();
  if (
    type.kind !== "typed" ||
    type.declaration.unit.isPrelude ||
    type.declaration.kind === "enum" ||
    depth > MAX_CLOSED_DEPTH
  )
    return false;
  return directSupertypes(context, type).every((above) => isClosed(context, above, depth + 1));
}
