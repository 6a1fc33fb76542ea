// Evaluates an expression to what it stands for.

import type { Decoded, DecodedExpression } from "../../model/expressions.ts";
import { type ExpressionId, Flag, Op, Space, UNKNOWN } from "../../model/facts.ts";
import type { Memo, ResolveContext } from "../context.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import {
  bindingsOf,
  bounded,
  type Candidate,
  doubted,
  either,
  isKnown,
  type Lazy,
  NO_VALUES,
  NOTHING_VALUE,
  named,
  parametersIn,
  substitute,
  typed,
  UNKNOWN_VALUE,
  type Value,
  withParts,
} from "../values.ts";
import { acceptsCount } from "./arguments.ts";
import { calleeOf } from "./callees.ts";
import { construct, expectedArgument, lambdaParameter, resultOfCall, resultOfFunction, signatureOf } from "./calls.ts";
import { MAX_EXPRESSION_DEPTH, SETTLING_DEPTH } from "./depths.ts";
import { isOwnType } from "./fit.ts";
import { isCommon, type MemberQuery, memberOf, readMember, SUBSCRIPT } from "./members.ts";
import { withoutHidden } from "./overloads.ts";
import { POINTER_STEPS, withPointerStep } from "./pointers.ts";
import { builtinNamed, lookUpName, moduleNamed } from "./scopes.ts";
import { commonSupertype, directSupertypes, extendsForeign } from "./supertypes.ts";

/** Hidden overloads are found pair by pair, which is not worth it for more when a name is only read. */
export const MAX_READ_OVERLOADS = 8;

export function evaluate(context: ResolveContext, unit: Unit, id: ExpressionId): Value {
  context.step();
  const known = unit.values[id];
  if (known) return known;
  if (context.depth > MAX_EXPRESSION_DEPTH) return UNKNOWN_VALUE;
  // In `const a = b || a` the inner `a` finds this, and ends the circle.
  context.remember(unit, id, UNKNOWN_VALUE);
  context.depth++;
  const value = bounded(compute(context, unit, id, unit.expression(id)));
  context.depth--;
  unit.values[id] = value;
  return value;
}

function compute(context: ResolveContext, unit: Unit, id: ExpressionId, expression: DecodedExpression): Value {
  switch (expression.op) {
    case Op.Unknown:
      return UNKNOWN_VALUE;
    case Op.Nothing:
      return NOTHING_VALUE;
    case Op.Name:
      return lookUpName(context, unit.declaration(expression.scope), expression.name, expression.space);
    case Op.Symbol:
      return named([unit.declaration(expression.symbol)]);
    case Op.Builtin:
      return builtinNamed(context, unit.rules, expression.name, Space.Type);
    case Op.Bridge:
      return { kind: "bridge", channel: expression.channel };
    case Op.Supplied:
      return { kind: "supplied", channels: expression.channels };
    case Op.Module:
      return moduleNamed(context, unit.declaration(expression.scope), expression.specifier);
    case Op.Member:
      return member(context, unit, expression);
    case Op.Within:
      return within(context, unit, expression);
    case Op.Call: {
      const args = { unit, ids: expression.args };
      return resultOfCall(context, calleeOf(context, expression.callee, args), args);
    }
    case Op.New:
      return construct(context, evaluate(context, unit, expression.callee), { unit, ids: expression.args });
    case Op.Instance:
      return instanceOf(context, evaluate(context, unit, expression.type));
    case Op.Apply:
      return apply(context, unit, evaluate(context, unit, expression.base), expression.args);
    case Op.Tuple:
      return { kind: "tuple", items: evaluateAll(context, unit, expression.items) };
    case Op.Either:
      return oneOf(context, unit, evaluateAll(context, unit, expression.items));
    case Op.All:
      return { kind: "all", items: evaluateAll(context, unit, expression.items) };
    case Op.First:
      return firstKnown(context, unit, expression.items);
    case Op.Function:
      return { kind: "function", unit, expression: id, layers: [] };
    case Op.Labelled:
      return evaluate(context, unit, expression.value);
    case Op.Record:
      return { kind: "record", unit, expression: id, layers: [] };
    case Op.TypeParameter:
      return { kind: "parameter", name: expression.name, bound: evaluate(context, unit, expression.bound) };
    case Op.Self:
      return ownType(context, unit.declaration(expression.symbol), expression.isType);
    case Op.Super:
      return superOf(context, settle(context, evaluate(context, unit, expression.self)));
    case Op.Expected:
      return expectedArgument(context, unit, expression.call, expression.position);
    case Op.LambdaParameter:
      return lambdaParameter(context, evaluate(context, unit, expression.expected), expression.position);
  }
}

function member(context: ResolveContext, unit: Unit, expression: Decoded<typeof Op.Member>): Value {
  const { name, space, receivers } = expression;
  const object = evaluate(context, unit, expression.object);
  const step = unit.rules.countsPointers ? POINTER_STEPS.get(name) : undefined;
  if (step) return withPointerStep(context, object, step);
  const found = memberOf(context, object, name, space, unit, receiversIn(context, unit, receivers)) ?? UNKNOWN_VALUE;
  // A loop reads its iterator's associated type `Item` to get a value of that type.
  const isAssociated = unit.rules.scopedTraits && space === Space.Value && found.kind === "named";
  return isAssociated && found.candidates[0]?.declaration.kind === "type" ? instanceOf(context, found) : found;
}

/** A bare `save()` in a method: a member of `this` if there is one, else what the name means further out. */
function within(context: ResolveContext, unit: Unit, expression: Decoded<typeof Op.Within>): Value {
  const { name, space, receiver: receiverId, outer: outerId } = expression;
  const receiver = evaluate(context, unit, receiverId);
  const receivers = receiversIn(context, unit, expression.receivers);
  // Where members always need a receiver, only `use Color::*` in a block puts them in scope.
  const isWildcard = unit.rules.scopedTraits === true;
  const found = readMember(context, receiver, { name, space, from: unit, isWildcard, receivers, hops: 0 });
  if (receiver.kind === "record" && unit.rules.callsSearchOutward) {
    const variable = settle(context, found ?? UNKNOWN_VALUE);
    if (signatureOf(context, variable)) return variable;
    const outer = evaluate(context, unit, outerId);
    return variable.kind === "unknown" ? doubted(outer) : outer.kind === "named" ? outer : variable;
  }
  const isField =
    unit.rules.fieldsNeedReceiver && found?.kind === "named" && found.candidates[0]?.declaration.kind === "field";
  if (found && found.kind !== "unknown" && found.kind !== "foreign" && !isField) return found;
  const outer = evaluate(context, unit, outerId);
  // A template's `story` is passed by someone, seen or not. Its `Time` is the library's.
  if (receiver.kind === "supplied" && outer.kind === "foreign" && !/^\p{Lu}/u.test(name)) return found ?? UNKNOWN_VALUE;
  // In `new ArrayList<>() {{ add(x); }}` the library's `add` hides one of the class around it.
  const isStandard = found?.kind === "foreign" && space === Space.Call && unit.rules.standardMembers?.has(name);
  if (isStandard && unit.rules.callsSearchOutward && !isOwnType(settle(context, receiver))) return doubted(outer);
  const mayBeHidden = found?.kind === "foreign" && space === Space.Call && unit.expression(outerId).op === Op.Within;
  return mayBeHidden &&
    receiver.kind === "typed" &&
    isCommon(context, unit.rules, name) &&
    extendsForeign(context, receiver)
    ? doubted(outer)
    : outer;
}

function receiversIn(context: ResolveContext, unit: Unit, id: ExpressionId): MemberQuery["receivers"] {
  return id === UNKNOWN
    ? undefined
    : () => evaluateAll(context, unit, (unit.expression(id) as Decoded<typeof Op.Tuple>).items);
}

function oneOf(context: ResolveContext, { rules }: Unit, options: readonly Value[]): Value {
  const settled = rules.joinsBranches && either(options.map((option) => settle(context, option)));
  const areOwn = settled && settled.kind === "either" && settled.items.every(isOwnType);
  const common = areOwn ? commonSupertype(context, settled.items) : undefined;
  return isKnown(common) ? common : either(options);
}

function superOf(context: ResolveContext, self: Value): Value {
  if (self.kind !== "typed") return UNKNOWN_VALUE;
  const { superSkipsTraits, separateStatics } = self.declaration.unit.rules;
  const items = directSupertypes(context, self)
    .filter((above) => !(superSkipsTraits && above.kind === "typed" && above.declaration.kind === "trait"))
    .map((above) => (separateStatics && above.kind === "typed" ? { ...above, isType: self.isType } : above));
  return { kind: "all", items };
}

function evaluateAll(context: ResolveContext, unit: Unit, ids: readonly ExpressionId[]): Value[] {
  return ids.map((id) => evaluate(context, unit, id));
}

function firstKnown(context: ResolveContext, unit: Unit, ids: readonly ExpressionId[]): Value {
  let value = UNKNOWN_VALUE;
  for (const id of ids) {
    value = evaluate(context, unit, id);
    // A name counts as known here even when the type of what it names is not.
    if (isKnown(value)) break;
  }
  return value;
}

/** A part of a function or record, with the bindings of the whole: the result of `() => T` where `T` is `Order`. */
export function partOf(context: ResolveContext, whole: Lazy<string>, id: ExpressionId): Value {
  const part = evaluate(context, whole.unit, id);
  return whole.layers.reduce((value, bindings) => substitute(value, bindings), part);
}

/** The value that a declaration has. That may be a name again, as for `a` in `const a = b`. */
export function declaredValueOf(context: ResolveContext, candidate: Candidate): Value {
  const { declaration, bindings } = candidate;
  const { unit, value, category, namespace } = declaration;
  context.repository.noteName(declaration.name);
  if (category === "module") {
    const isShared = namespace !== undefined && declaration.index > 0;
    return isShared ? { kind: "namespace", name: namespace, rules: unit.rules } : { kind: "module", declaration };
  }
  const isAlias = value !== undefined && isTypeAlias(declaration);
  if (category === "type" && !isAlias) return typed(declaration, NO_VALUES, declaration.kind !== "object");
  if (declaration.kind === "variant") return typed(parentOf(declaration) as Declaration);
  if (value === undefined) return UNKNOWN_VALUE;
  const declared = evaluate(context, unit, value);
  const own = substitute(
    isAlias ? once(context.expansions, declared, () => instanceOf(context, declared)) : declared,
    bindings,
  );
  if (isAlias) return own.kind === "typed" ? { ...own, isType: true } : own;
  return own.kind === "function" && isCalledByReading(candidate) ? resultOfFunction(context, own) : own;
}

export function isCalledByReading({ declaration, isAccessor }: Candidate): boolean {
  if (declaration.flags & Flag.Getter) return true;
  if (declaration.category !== "callable") return false;
  return (
    isAccessor === true || (declaration.unit.rules.callsWithoutParentheses === true && acceptsCount(declaration, 0))
  );
}

/** Follows names to a value: given `const a = b, b = new Cart()`, the name `a` settles to an instance of `Cart`. */
export function settle(context: ResolveContext, value: Value): Value {
  if (value.kind !== "named" && (value.kind !== "either" || !value.items.some(({ kind }) => kind === "named")))
    return value;
  if (context.depth > MAX_EXPRESSION_DEPTH) return UNKNOWN_VALUE;
  const isPlain =
    value.kind === "named" && value.candidates.length === 1 && value.candidates[0]?.declaration.category !== "value";
  return isPlain ? settleOptions(context, value) : once(context.settled, value, () => settleOptions(context, value));
}

/** Works out definitions that refer to each other once each. One that needs itself is unknown. */
function once(known: Memo<Value, Value>, key: Value, compute: () => Value): Value {
  let value = known.get(key);
  if (!value) {
    known.set(key, UNKNOWN_VALUE);
    value = bounded(compute());
    known.set(key, value);
  }
  return value;
}

function settleOptions(context: ResolveContext, value: Value & { kind: "named" | "either" }): Value {
  context.step();
  context.depth += SETTLING_DEPTH;
  const options =
    value.kind === "either"
      ? value.items
      : readable(context, value.candidates).map((each) => declaredValueOf(context, each));
  const settled = either(options.map((option) => settle(context, option)));
  context.depth -= SETTLING_DEPTH;
  return value.kind === "named" && value.isDoubtful && options.length === 1 ? doubted(settled) : settled;
}

/** `cart.size` calls `def size`, not `def size(unit: Unit)` nor a `size` that is overridden. */
function readable(context: ResolveContext, candidates: readonly Candidate[]): readonly Candidate[] {
  const read =
    candidates.length > 1 && candidates.length <= MAX_READ_OVERLOADS && candidates[0]?.declaration.unit.rules.overloads
      ? candidates.filter((each) => isCalledByReading(each) && acceptsCount(each.declaration, 0))
      : [];
  return read.length > 0 ? withoutHidden(context, read) : candidates;
}

/** A value of the type that `type` stands for. */
export function instanceOf(context: ResolveContext, type: Value): Value {
  const variant = type.kind === "named" && type.candidates.find((each) => each.declaration.kind === "variant");
  if (variant) return typed(variant.declaration);
  const value = settle(context, type);
  switch (value.kind) {
    case "typed":
      return value.isType ? { ...value, isType: false } : value;
    case "foreign":
      return value.isPath ? { ...value, isPath: false } : value;
    case "either":
    case "tuple":
    case "all":
      return withParts(value, (item) => instanceOf(context, item));
    case "function":
      // `new Point()` makes an instance of `function Point() {}`, whereas a value of type `() => void` is a function.
      return type.kind === "named" && type.candidates[0]?.declaration.category === "callable"
        ? typed(type.candidates[0].declaration)
        : value;
    default:
      return value;
  }
}

/** A type as its own members see it: in `class Box<T>`, `this` is a `Box<T>`. */
function ownType(context: ResolveContext, declaration: Declaration, isType: boolean): Value {
  context.repository.noteName(declaration.name);
  const args = declaration.typeParameters?.map((name): Value => ({ kind: "parameter", name, bound: UNKNOWN_VALUE }));
  return typed(declaration, args, isType);
}

/** `List<Order>` or `parse<Order>`; on a value, the subscript `orders[0]`. */
export function apply(context: ResolveContext, unit: Unit, base: Value, ids: readonly ExpressionId[]): Value {
  const args = (): Value[] => ids.map((id) => instanceOf(context, evaluate(context, unit, id)));
  if (base.kind === "named" && base.candidates.every(takesOwnArguments)) {
    const given = args();
    const candidates = base.candidates.map(({ declaration, bindings }) => ({
      declaration,
      bindings: new Map([...bindings, ...bindingsOf({ declaration, args: given })]),
    }));
    return { ...base, candidates, typeArgumentCount: ids.length };
  }
  const applyTo = (value: Value): Value => {
    if (value.kind === "typed" && value.isType) return typed(value.declaration, args(), true);
    if (value.kind === "foreign" && value.isPath) return { ...value, args: args().filter(mayHoldOwnTypes) };
    if (value.kind === "either") return either(value.items.map(applyTo));
    return memberOf(context, value, SUBSCRIPT, Space.Value, unit) ?? UNKNOWN_VALUE;
  };
  return applyTo(settle(context, base));
}

/** In `parse<Order>` or `Alias<Order>`, `T` is replaced at once. `Box<Order>` keeps its argument for its members. */
function takesOwnArguments({ declaration }: Candidate): boolean {
  return isTypeAlias(declaration) || (declaration.category === "callable" && !(declaration.flags & Flag.Getter));
}

function isTypeAlias({ kind, flags }: Declaration): boolean {
  return kind === "type" && !(flags & Flag.Distinct);
}

function mayHoldOwnTypes(value: Value): boolean {
  if (value.kind === "foreign") return value.args.length > 0;
  if (value.kind === "typed" && value.declaration.unit.isPrelude) return value.args.some(mayHoldOwnTypes);
  return isKnown(value) || parametersIn(value).size > 0;
}
