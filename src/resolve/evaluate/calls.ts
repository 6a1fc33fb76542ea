// What a call yields, and what it expects of the lambdas passed to it.

import type { Decoded } from "../../model/expressions.ts";
import { type ExpressionId, Flag, Op, RECEIVER_PARAMETER, SELF_TYPE, Space, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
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
  withParts,
} from "../values.ts";
import {
  type Arguments,
  argumentsFor,
  parameterPositionsOf,
  suits,
  writtenSignatureBehind,
  writtenSignatureOf,
} from "./arguments.ts";
import { calleeOf } from "./callees.ts";
import { declaredValueOf, evaluate, instanceOf, partOf, settle } from "./evaluate.ts";
import { Fit, fitOf } from "./fit.ts";
import { memberOf } from "./members.ts";
import { chooseOverloads, mayCallLibrary } from "./overloads.ts";
import { wholeValueOf } from "./scopes.ts";
import { commonSupertype, directSupertypes, unify } from "./supertypes.ts";
import { companionOf, constructorsOf, forwardedType } from "./type-members.ts";

/** Bounds values that are called by calling other values. */
const MAX_HOPS = 6;

/** `Order(1)` calls `apply` of `object Order`, if that suits the arguments. */
export function throughOperator(context: ResolveContext, callee: Named, args: Arguments): Named {
  const { declaration } = callee.candidates[0] as Candidate;
  const { callOperator } = declaration.unit.rules;
  const object =
    callOperator && declaration.category === "type" && callee.candidates.length === 1 && companionOf(declaration);
  // A constructor that takes the arguments comes first where calls search outward.
  if (
    object &&
    object !== declaration &&
    args.unit.rules.callsSearchOutward &&
    isConstructed(context, declaration, args)
  )
    return callee;
  const operator = object ? memberOf(context, typed(object), callOperator, Space.Call, args.unit) : undefined;
  return operator?.kind === "named" && operator.candidates.some((each) => suits(each, operator, args))
    ? operator
    : callee;
}

function isConstructed(context: ResolveContext, type: Declaration, args: Arguments): boolean {
  const constructors = constructorsOf(context, typed(type), args.unit);
  const isVisible = ({ flags, unit }: Declaration): boolean => !(flags & Flag.Private) || unit === args.unit;
  return (constructors?.candidates ?? []).some(
    (each) =>
      isVisible(each.declaration) &&
      suits(each, constructors as Named, args) &&
      fitOf(context, each, constructors as Named, args) >= Fit.Assignable,
  );
}

export function resultOfCall(context: ResolveContext, called: Value, args: Arguments, hops = 0): Value {
  const callee = called.kind === "named" ? throughOperator(context, called, args) : called;
  context.step();
  if (hops > MAX_HOPS) return UNKNOWN_VALUE;
  switch (callee.kind) {
    case "named": {
      const results = chooseOverloads(context, callee, args).map((candidate) => {
        const { category, flags, kind, name } = candidate.declaration;
        // The repository's `operator+` for money does not make money of `1 + 2`.
        const isShared = args.unit.rules.libraryMayOverload?.(name, "", false);
        if (isShared && mayCallLibrary(context, candidate, args, false)) return UNKNOWN_VALUE;
        // A generated setter returns its object, if anything.
        if (candidate.isAccessor && category === "value" && args.ids.length > 0)
          return candidate.bindings.get(SELF_TYPE) ?? UNKNOWN_VALUE;
        if (kind === "variant" || (candidate.isAccessor && category === "value"))
          return declaredValueOf(context, candidate);
        if (category === "callable" && !(flags & Flag.Getter))
          return resultOfCandidate(context, candidate, callee, args);
        return resultOfCall(context, declaredValueOf(context, candidate), args, hops + 1);
      });
      return callee.isDoubtful ? doubted(either(results)) : either(results);
    }
    case "function":
      return resultOfFunction(context, callee);
    case "foreign":
      if (callee.isPath && args.unit.rules.callsConstruct && /^\p{Lu}/u.test(callee.name))
        return { ...callee, isPath: false };
      return callee.args.length > 0 ? { ...OPAQUE, args: callee.args } : OPAQUE;
    case "either":
      return either(callee.items.map((item) => resultOfCall(context, item, args, hops + 1)));
    case "module":
      return resultOfCall(context, wholeValueOf(context, callee.declaration) ?? UNKNOWN_VALUE, args, hops + 1);
    case "typed":
      if (callee.isType) return construct(context, callee, args);
  }
  const builtIn = builtInCall(context, callee, args);
  if (builtIn) return resultOfCall(context, builtIn, args, hops + 1);
  const signature = signatureOf(context, callee);
  return signature ? resultOfFunction(context, signature) : UNKNOWN_VALUE;
}

/** A prelude's type declares what calling its values does as `_call0`, `_call1` and so on, by the number of arguments. */
function builtInCall(context: ResolveContext, callee: Value, { unit, ids }: Arguments): Named | undefined {
  const isBuiltIn =
    callee.kind === "typed" && callee.declaration.unit.isPrelude && callee.declaration.name.startsWith("_");
  const found = isBuiltIn ? memberOf(context, callee, `_call${ids.length}`, Space.Call, unit) : undefined;
  return found?.kind === "named" ? found : undefined;
}

/** A new instance, with the type arguments that the constructor's imply: `new Box(order)` is a `Box<Order>`. */
export function construct(context: ResolveContext, type: Value, args: Arguments): Value {
  const whole = type.kind === "module" ? wholeValueOf(context, type.declaration) : undefined;
  const instance = instanceOf(context, whole ?? type);
  if (instance.kind === "either")
    return withParts(instance, (each) =>
      instanceOf(context, (each.kind === "typed" && forwardedType(context, each, args.unit)) || each),
    );
  if (instance.kind !== "typed") return instance;
  const model = forwardedType(context, instance, args.unit);
  if (model) return instanceOf(context, model);
  const { declaration } = instance;
  if (declaration.kind === "variant") return typed(parentOf(declaration) ?? declaration);
  const { typeParameters } = declaration;
  if (!typeParameters || instance.args.length > 0 || args.ids.length === 0) return instance;
  const constructors = constructorsOf(context, instance, args.unit);
  const [chosen] = constructors ? chooseOverloads(context, constructors, args) : [];
  if (!constructors || !chosen) return instance;
  const bindings = inferBindings(context, chosen, argumentsFor(chosen, constructors, args), new Set(typeParameters));
  return typed(
    declaration,
    typeParameters.map((name) => bindings.get(name) ?? UNKNOWN_VALUE),
  );
}

export function resultOfFunction(context: ResolveContext, signature: Lazy<"function">): Value {
  return settle(context, partOf(context, signature, writtenSignatureBehind(signature).result));
}

function resultOfCandidate(context: ResolveContext, candidate: Candidate, callee: Named, args: Arguments): Value {
  const { declaration } = candidate;
  context.repository.noteName(declaration.name);
  const written = writtenSignatureOf(declaration);
  if (!written) return UNKNOWN_VALUE;
  const result = settle(context, evaluate(context, declaration.unit, written.result));
  const isLazy = result.kind === "function" || result.kind === "record";
  const wanted = isLazy ? new Set(declaration.typeParameters) : parametersIn(result);
  if (wanted.size === 0 && !isLazy) return result;
  return substitute(result, inferBindings(context, candidate, argumentsFor(candidate, callee, args), wanted));
}

/** The receiver's bindings, and what the arguments say of the wanted type parameters that those leave open. */
function inferBindings(
  context: ResolveContext,
  candidate: Candidate,
  args: Arguments,
  wanted: ReadonlySet<string>,
): Map<string, Value> {
  const { unit, typeParameters } = candidate.declaration;
  const bindings = new Map(candidate.bindings);
  const isSettled = (): boolean => [...wanted].every((name) => isKnown(bindings.get(name)));
  const written = writtenSignatureOf(candidate.declaration);
  const parameters = written?.parameters ?? [];
  for (let at = 0; at < parameters.length && at < args.ids.length && !isSettled(); at++) {
    const pattern = evaluate(context, unit, parameters[at] as number);
    const isGeneric = pattern.kind === "function" || pattern.kind === "all" || parametersIn(pattern).size > 0;
    if (isGeneric) unify(context, pattern, evaluate(context, args.unit, args.ids[at] as number), bindings);
  }
  // `listOf(book, film)` is a list of what both are, not of books.
  const rest =
    unit.rules.overloads && written?.isVariadic
      ? evaluate(context, unit, parameters[written.rest] ?? UNKNOWN)
      : undefined;
  if (rest?.kind === "parameter" && wanted.has(rest.name) && !isKnown(candidate.bindings.get(rest.name))) {
    const items = args.ids.slice(written?.rest).map((id) => settle(context, evaluate(context, args.unit, id)));
    if (items.length > 1 && written?.rest === parameters.length - 1)
      bindings.set(rest.name, commonSupertype(context, items));
  }
  for (const name of [...wanted, ...(typeParameters ?? [])]) {
    if (!bindings.has(name)) bindings.set(name, UNKNOWN_VALUE);
  }
  return bindings;
}

/** The type of the parameter that receives argument `position` of a call. */
export function expectedArgument(context: ResolveContext, unit: Unit, call: ExpressionId, position: number): Value {
  const { op, callee: calleeId, args: ids } = unit.expression(call) as Decoded<typeof Op.Call | typeof Op.New>;
  const args = { unit, ids };
  let callee: Value | undefined = calleeOf(context, calleeId, args);
  if (callee.kind === "named" && op === Op.Call) callee = throughOperator(context, callee, args);
  const head = unit.expression(calleeId).op;
  // `super(…)` and `this(…)` pass their arguments to a constructor.
  if (head === Op.Super || head === Op.Self) {
    const type = callee.kind === "all" ? callee.items[0] : callee;
    callee = type?.kind === "typed" ? constructorsOf(context, type, unit) : undefined;
  } else if (op === Op.Call && callee.kind === "typed" && !callee.isType && unit.rules.callOperator) {
    callee = memberOf(context, callee, unit.rules.callOperator, Space.Call, unit);
  } else if (op === Op.New || (callee.kind === "named" && callee.candidates[0]?.declaration.category === "type")) {
    const instance = instanceOf(context, callee);
    // In `Listener { event -> … }` the lambda is the interface's one method.
    if (instance.kind === "typed" && instance.declaration.kind === "interface") return instance;
    callee = instance.kind === "typed" ? constructorsOf(context, instance, unit) : undefined;
  }
  if (callee?.kind !== "named" || callee.isDoubtful) return UNKNOWN_VALUE;
  const isValue = callee.candidates[0]?.declaration.category === "value";
  const name = (isValue && builtInCall(context, settle(context, callee), args)) || callee;
  const expectations = chooseOverloads(context, name, args).map((candidate) => {
    context.repository.noteName(candidate.declaration.name);
    const counted = argumentsFor(candidate, name, args);
    const parameters = writtenSignatureOf(candidate.declaration)?.parameters ?? [];
    const signatureAt = (id: number | undefined): Value | undefined =>
      id === undefined ? undefined : signatureOf(context, evaluate(context, candidate.declaration.unit, id));
    const place = parameterPositionsOf(candidate, name, args)?.[position] ?? -1;
    const argument = unit.expression(ids[position] as number);
    // `paint(.red)`, `paint(new(255))` and `read(out var color)` have no lambda: they ask for the parameter's own type.
    if ((argument.op === Op.Labelled ? argument.value : ids[position]) === UNKNOWN) {
      const type = evaluate(context, candidate.declaration.unit, parameters[place] ?? UNKNOWN);
      const open = parametersIn(type);
      return open.size > 0 ? substitute(type, inferBindings(context, candidate, counted, open)) : type;
    }
    // `retry { … }` passes its lambda as the last parameter of `retry(times: Int = 3, block: () -> Unit)`.
    const expected =
      signatureAt(parameters[place]) ?? (position === ids.length - 1 ? signatureAt(parameters.at(-1)) : undefined);
    if (!expected) return UNKNOWN_VALUE;
    const wanted = new Set([...(candidate.declaration.typeParameters ?? []), ...candidate.bindings.keys()]);
    return substitute(expected, inferBindings(context, candidate, counted, wanted));
  });
  return either(expectations);
}

export function lambdaParameter(context: ResolveContext, expected: Value, position: number): Value {
  if (expected.kind === "either") return either(expected.items.map((item) => lambdaParameter(context, item, position)));
  const signature = signatureOf(context, expected);
  if (!signature) return UNKNOWN_VALUE;
  const { receiver, parameters } = writtenSignatureBehind(signature);
  const id = position === RECEIVER_PARAMETER ? receiver : parameters[position];
  return id === undefined ? UNKNOWN_VALUE : partOf(context, signature, id);
}

/** What calling a value would call: itself, its call operator, or the one abstract method of its interface. */
export function signatureOf(context: ResolveContext, callable: Value, hops = 0): Lazy<"function"> | undefined {
  const value = settle(context, callable);
  if (value.kind === "function") return value;
  context.step();
  if (hops > MAX_HOPS) return undefined;
  if (value.kind === "parameter") return signatureOf(context, value.bound, hops + 1);
  if (value.kind === "all" || value.kind === "either") {
    return value.items.map((item) => signatureOf(context, item, hops + 1)).find(Boolean);
  }
  if (value.kind !== "typed" || value.isType) return undefined;
  const { declaration } = value;
  const { unit } = declaration;
  context.repository.noteName(declaration.name);
  if (declaration.kind === "type" && declaration.value !== undefined) {
    return signatureOf(context, substitute(evaluate(context, unit, declaration.value), bindingsOf(value)), hops + 1);
  }
  // `trait Handler: Fn(&Request) -> Response`
  const above = declaration.kind === "trait" ? directSupertypes(context, value) : [];
  const inherited = above.find((each) => each.kind === "function");
  if (inherited) return inherited;
  const operator = unit.rules.callOperator && memberOf(context, value, unit.rules.callOperator, Space.Call, unit);
  if (operator && isKnown(operator)) return signatureOf(context, operator, hops + 1);
  const abstract =
    declaration.kind === "interface" ? unit.membersOf(declaration).filter(({ flags }) => flags & Flag.Abstract) : [];
  const [only] = abstract;
  return only && abstract.length === 1
    ? signatureOf(context, declaredValueOf(context, { declaration: only, bindings: bindingsOf(value) }), hops + 1)
    : undefined;
}
