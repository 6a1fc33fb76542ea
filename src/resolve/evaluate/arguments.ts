// Pairs a call's arguments with a function's parameters, by number and label alone. Nothing is evaluated.

import type { Decoded } from "../../model/expressions.ts";
import { ANY_OWNER, type ExpressionId, Flag, Op, UNKNOWN } from "../../model/facts.ts";
import type { Declaration, Unit } from "../unit.ts";
import type { Candidate, Lazy, Named } from "../values.ts";
import { fitsOffer, isImportedBy } from "./bridges.ts";

export interface Arguments {
  readonly unit: Unit;
  readonly ids: readonly ExpressionId[];
}

export type WrittenSignature = Decoded<typeof Op.Function>;

/** Whether the number and the labels of the arguments allow this candidate. */
export function suits(candidate: Candidate, callee: Named, args: Arguments): boolean {
  if (candidate.offer) return fitsOffer(candidate.offer, args);
  // `store.save(to: url)` from another language can only mean an offer, which spells out the labels.
  const isImported = isImportedBy(args.unit.rules, candidate.declaration);
  if (isImported && args.ids.some((id) => args.unit.expression(id).op === Op.Labelled)) return false;
  const count = args.ids.length - Number(passesReceiver(candidate, callee));
  return acceptsCount(candidate.declaration, count) && parameterPositionsOf(candidate, callee, args) !== undefined;
}

/** The arguments in the order of the parameters. */
export function argumentsFor(candidate: Candidate, callee: Named, args: Arguments): Arguments {
  const ids: ExpressionId[] = [];
  parameterPositionsOf(candidate, callee, args)?.forEach((place, at) => {
    while (ids.length < place) ids.push(UNKNOWN);
    if (place >= 0) ids[place] = args.ids[at] as ExpressionId;
  });
  return { unit: args.unit, ids };
}

/** For each argument, the parameter that takes it, or -1. Nothing when the labels rule the candidate out. */
export function parameterPositionsOf(
  candidate: Candidate,
  callee: Named,
  { unit, ids }: Arguments,
): number[] | undefined {
  const { declaration } = candidate;
  const written = writtenSignatureOf(declaration);
  const labels = labelsOf(declaration);
  const isStrict = written && declaration.unit.rules.strictLabels && !declaration.unit.isPrelude;
  const places: number[] = passesReceiver(candidate, callee) ? [-1] : [];
  for (let next = 0; places.length < ids.length; ) {
    const expression = unit.expression(ids[places.length] as number);
    const label = expression.op === Op.Labelled ? expression.label : undefined;
    const isTrailing = expression.op === Op.Function;
    let place = label === undefined ? next : labels.indexOf(label);
    // `retry { … }` passes its lambda as the last parameter of `retry(times: Int = 3, block: () -> Unit)`.
    const isLast = places.length === ids.length - 1 && written && !written.isVariadic && written.required <= ids.length;
    if (isTrailing && isLast && !takesLambda(declaration, place) && takesLambda(declaration, labels.length - 1))
      place = labels.length - 1;
    // In `log(vararg parts: Any, level: Int = 0, done: () -> Unit)` only a label or a last lambda gets past `parts`.
    if (!isStrict && label === undefined && written?.isVariadic && written.rest < labels.length - 1) {
      const isBlock = isTrailing && places.length === ids.length - 1 && takesLambda(declaration, labels.length - 1);
      // `log(parts = all, 2)` has already passed it.
      const isNamed = ids.slice(0, places.length).some((id) => unit.expression(id).op === Op.Labelled);
      place = isBlock ? labels.length - 1 : isNamed ? place : Math.min(place, written.rest);
    }
    if (isStrict && !isTrailing) place = labels.indexOf(label, next);
    if (isStrict && place < 0 && label === undefined && written.isVariadic) place = next;
    if (
      place < 0 &&
      (isStrict || (labels.some(Boolean) && written && (!written.isVariadic || declaration.unit.rules.overloads)))
    )
      return undefined;
    places.push(place);
    if (place >= 0) next = place + 1;
  }
  const isMissing = (id: number, place: number): boolean => {
    const parameter = declaration.unit.expression(id);
    return parameter.op === Op.Labelled && parameter.isRequired && !places.includes(place);
  };
  const lacks = isStrict ? written.parameters.filter(isMissing) : [];
  // `load(url) { … }` gives the required `completion:` without its label.
  const endsInLambda = unit.expression(ids.at(-1) ?? UNKNOWN).op === Op.Function;
  const last = written && declaration.unit.expression(written.parameters[places.at(-1) ?? -1] ?? UNKNOWN);
  const mayMoveOn = endsInLambda && !(last?.op === Op.Labelled && last.isRequired);
  return lacks.length > Number(mayMoveOn) ? undefined : places;
}

function takesLambda(declaration: Declaration, place: number): boolean {
  const { unit } = declaration;
  let type = unit.expression(writtenSignatureOf(declaration)?.parameters[place] ?? UNKNOWN);
  if (type.op === Op.Labelled) type = unit.expression(type.value);
  return type.op === Op.Instance && unit.expression(type.type).op === Op.Function;
}

export function labelsOf(declaration: Declaration): (string | undefined)[] {
  return (writtenSignatureOf(declaration)?.parameters ?? []).map((id) => {
    const expression = declaration.unit.expression(id);
    return expression.op === Op.Labelled ? expression.label : undefined;
  });
}

/** Whether the first argument is the receiver, as in `Cart::add(cart, item)`. */
export function passesReceiver({ declaration, bindings }: Candidate, callee: Named): boolean {
  if ((declaration.flags & (Flag.Receiver | Flag.OnType)) !== Flag.Receiver) return false;
  // For `static Trim(this string text)`, `Trim(name)` passes it as an argument and `name.Trim()` does not.
  const isStaticExtension = declaration.flags & Flag.Scoped && declaration.flags & Flag.Static;
  return isStaticExtension ? callee.isOnType || !bindings.has(ANY_OWNER) : callee.isOnType;
}

export function writtenSignatureOf({ unit, value, category }: Declaration): WrittenSignature | undefined {
  const expression = category === "callable" && value !== undefined ? unit.expression(value) : undefined;
  return expression?.op === Op.Function ? expression : undefined;
}

export function acceptsCount(declaration: Declaration, count: number): boolean {
  const written = writtenSignatureOf(declaration);
  return !written || (count >= written.required && (count <= written.parameters.length || written.isVariadic));
}

/** The written form of a function value. */
export function writtenSignatureBehind({ unit, expression }: Lazy<"function">): WrittenSignature {
  return unit.expression(expression) as WrittenSignature;
}
