// What a call yields, and what it expects of the lambdas passed to it.

import type { Decoded } from "../../model/expressions.ts";
import { type ExpressionId, Flag, Op, RECEIVER_PARAMETER, Space, UNKNOWN } from "../../model/facts.ts";
import type { Run } from "../run.ts";
import { parentOf, type Unit } from "../unit.ts";
import {
  bindingsOf,
  type Candidate,
  doubted,
  either,
  isKnown,
  type Lazy,
  type Named,
  OPAQUE,
  parametersIn,
  substitute,
  typed,
  UNKNOWN_VALUE,
  type Value,
} from "../values.ts";
import { type Arguments, argumentsFor, placesOfArguments, shapeBehind, shapeOf, suits } from "./arguments.ts";
import { evaluate, instanceOf, meaningOf, partOf, settle } from "./evaluate.ts";
import { memberOf } from "./members.ts";
import { chooseOverloads } from "./overloads.ts";
import { wholeValueOf } from "./scopes.ts";
import { unify } from "./supertypes.ts";
import { companionOf, constructorsOf } from "./type-members.ts";

/** Bounds values that are called by calling other values. */
const MAX_HOPS = 6;

/** Scala's `Order(1)` calls `apply` of `object Order`, if that suits the arguments. */
export function throughOperator(run: Run, callee: Named, args: Arguments): Named {
  const { declaration } = callee.candidates[0] as Candidate;
  const { callOperator } = declaration.unit.rules;
  const object =
    callOperator && declaration.category === "type" && callee.candidates.length === 1 && companionOf(declaration);
  const operator = object ? memberOf(run, typed(object), callOperator, Space.Call, args.unit) : undefined;
  return operator?.kind === "named" && operator.candidates.some((each) => suits(each, operator, args))
    ? operator
    : callee;
}

export function resultOfCall(run: Run, called: Value, args: Arguments, hops = 0): Value {
  const callee = called.kind === "named" ? throughOperator(run, called, args) : called;
  run.step();
  if (hops > MAX_HOPS) return UNKNOWN_VALUE;
  switch (callee.kind) {
    case "named": {
      const results = chooseOverloads(run, callee, args).map((candidate) => {
        const { category, flags, kind } = candidate.declaration;
        if (kind === "variant" || (candidate.isAccessor && category === "value")) return meaningOf(run, candidate);
        if (category === "callable" && !(flags & Flag.Getter)) return resultOfCandidate(run, candidate, callee, args);
        return resultOfCall(run, meaningOf(run, candidate), args, hops + 1);
      });
      return callee.isDoubtful ? doubted(either(results)) : either(results);
    }
    case "function":
      return resultOfFunction(run, callee);
    case "foreign":
      return callee.args.length > 0 ? { ...OPAQUE, args: callee.args } : OPAQUE;
    case "either":
      return either(callee.items.map((item) => resultOfCall(run, item, args, hops + 1)));
    case "module":
      return resultOfCall(run, wholeValueOf(run, callee.declaration) ?? UNKNOWN_VALUE, args, hops + 1);
    case "typed":
      if (callee.isType) return construct(run, callee, args);
  }
  const signature = signatureOf(run, callee);
  return signature ? resultOfFunction(run, signature) : UNKNOWN_VALUE;
}

/** A new instance, with the type arguments that the constructor's imply: `new Box(order)` is a `Box<Order>`. */
export function construct(run: Run, type: Value, args: Arguments): Value {
  const whole = type.kind === "module" ? wholeValueOf(run, type.declaration) : undefined;
  const instance = instanceOf(run, whole ?? type);
  if (instance.kind !== "typed") return instance;
  const { declaration } = instance;
  if (declaration.kind === "variant") return typed(parentOf(declaration) ?? declaration);
  const { typeParameters } = declaration;
  if (!typeParameters || instance.args.length > 0 || args.ids.length === 0) return instance;
  const constructors = constructorsOf(run, instance, args.unit);
  const [chosen] = constructors ? chooseOverloads(run, constructors, args) : [];
  if (!constructors || !chosen) return instance;
  const bindings = inferBindings(run, chosen, argumentsFor(chosen, constructors, args), new Set(typeParameters));
  return typed(
    declaration,
    typeParameters.map((name) => bindings.get(name) ?? UNKNOWN_VALUE),
  );
}

export function resultOfFunction(run: Run, signature: Lazy<"function">): Value {
  return settle(run, partOf(run, signature, shapeBehind(signature).result));
}

function resultOfCandidate(run: Run, candidate: Candidate, callee: Named, args: Arguments): Value {
  const { declaration } = candidate;
  run.repository.noteName(declaration.name);
  const shape = shapeOf(declaration);
  if (!shape) return UNKNOWN_VALUE;
  const result = settle(run, evaluate(run, declaration.unit, shape.result));
  const isLazy = result.kind === "function" || result.kind === "record";
  const wanted = isLazy ? new Set(declaration.typeParameters) : parametersIn(result);
  if (wanted.size === 0 && !isLazy) return result;
  return substitute(result, inferBindings(run, candidate, argumentsFor(candidate, callee, args), wanted));
}

/** The receiver's bindings, and what the arguments say of the wanted type parameters that those leave open. */
function inferBindings(
  run: Run,
  candidate: Candidate,
  args: Arguments,
  wanted: ReadonlySet<string>,
): Map<string, Value> {
  const { unit, typeParameters } = candidate.declaration;
  const bindings = new Map(candidate.bindings);
  const isSettled = (): boolean => [...wanted].every((name) => isKnown(bindings.get(name)));
  const parameters = shapeOf(candidate.declaration)?.parameters ?? [];
  for (let at = 0; at < parameters.length && at < args.ids.length && !isSettled(); at++) {
    const pattern = evaluate(run, unit, parameters[at] as number);
    const isGeneric = pattern.kind === "function" || pattern.kind === "all" || parametersIn(pattern).size > 0;
    if (isGeneric) unify(run, pattern, evaluate(run, args.unit, args.ids[at] as number), bindings);
  }
  for (const name of [...wanted, ...(typeParameters ?? [])]) {
    if (!bindings.has(name)) bindings.set(name, UNKNOWN_VALUE);
  }
  return bindings;
}

/** The type of the parameter that receives argument `position` of a call. */
export function expectedArgument(run: Run, unit: Unit, call: ExpressionId, position: number): Value {
  const { op, callee: calleeId, args: ids } = unit.expression(call) as Decoded<typeof Op.Call | typeof Op.New>;
  const args = { unit, ids };
  let callee: Value | undefined = evaluate(run, unit, calleeId);
  if (callee.kind === "named" && op === Op.Call) callee = throughOperator(run, callee, args);
  if (op === Op.New || (callee.kind === "named" && callee.candidates[0]?.declaration.category === "type")) {
    const instance = instanceOf(run, callee);
    // In Kotlin's `Listener { event -> … }` the lambda is the interface's one method.
    if (instance.kind === "typed" && instance.declaration.kind === "interface") return instance;
    callee = instance.kind === "typed" ? constructorsOf(run, instance, unit) : undefined;
  }
  if (callee?.kind !== "named" || callee.isDoubtful) return UNKNOWN_VALUE;
  const name = callee;
  const expectations = chooseOverloads(run, name, args).map((candidate) => {
    run.repository.noteName(candidate.declaration.name);
    const counted = argumentsFor(candidate, name, args);
    const parameters = shapeOf(candidate.declaration)?.parameters ?? [];
    const signatureAt = (id: number | undefined): Value | undefined =>
      id === undefined ? undefined : signatureOf(run, evaluate(run, candidate.declaration.unit, id));
    const place = placesOfArguments(candidate, name, args)?.[position] ?? -1;
    const argument = unit.expression(ids[position] as number);
    // Swift's `paint(.red)` has no lambda: `.red` is a member of the parameter's own type.
    if ((argument.op === Op.Labelled ? argument.value : ids[position]) === UNKNOWN) {
      return evaluate(run, candidate.declaration.unit, parameters[place] ?? UNKNOWN);
    }
    // `retry { … }` passes its lambda as the last parameter of `retry(times: Int = 3, block: () -> Unit)`.
    const expected =
      signatureAt(parameters[place]) ?? (position === ids.length - 1 ? signatureAt(parameters.at(-1)) : undefined);
    if (!expected) return UNKNOWN_VALUE;
    const wanted = new Set([...(candidate.declaration.typeParameters ?? []), ...candidate.bindings.keys()]);
    return substitute(expected, inferBindings(run, candidate, counted, wanted));
  });
  return either(expectations);
}

export function lambdaParameter(run: Run, expected: Value, position: number): Value {
  if (expected.kind === "either") return either(expected.items.map((item) => lambdaParameter(run, item, position)));
  const signature = signatureOf(run, expected);
  if (!signature) return UNKNOWN_VALUE;
  const { receiver, parameters } = shapeBehind(signature);
  const id = position === RECEIVER_PARAMETER ? receiver : parameters[position];
  return id === undefined ? UNKNOWN_VALUE : partOf(run, signature, id);
}

/** What calling a value would call: itself, its call operator, or the one abstract method of its interface. */
export function signatureOf(run: Run, callable: Value, hops = 0): Lazy<"function"> | undefined {
  const value = settle(run, callable);
  if (value.kind === "function") return value;
  run.step();
  if (hops > MAX_HOPS) return undefined;
  if (value.kind === "parameter") return signatureOf(run, value.bound, hops + 1);
  if (value.kind === "all" || value.kind === "either") {
    return value.items.map((item) => signatureOf(run, item, hops + 1)).find(Boolean);
  }
  if (value.kind !== "typed" || value.isType) return undefined;
  const { declaration } = value;
  const { unit } = declaration;
  run.repository.noteName(declaration.name);
  if (declaration.kind === "type" && declaration.value !== undefined) {
    return signatureOf(run, substitute(evaluate(run, unit, declaration.value), bindingsOf(value)), hops + 1);
  }
  const operator = unit.rules.callOperator && memberOf(run, value, unit.rules.callOperator, Space.Call, unit);
  if (operator && isKnown(operator)) return signatureOf(run, operator, hops + 1);
  const abstract =
    declaration.kind === "interface" ? unit.membersOf(declaration).filter(({ flags }) => flags & Flag.Abstract) : [];
  const [only] = abstract;
  return only && abstract.length === 1
    ? signatureOf(run, meaningOf(run, { declaration: only, bindings: bindingsOf(value) }), hops + 1)
    : undefined;
}
