// Pairs a call's arguments with a function's parameters, by number and label alone. Nothing is evaluated.

import { ANY_OWNER, type ExpressionId, type ExpressionOf, Flag, Op, UNKNOWN } from "../../model/facts.ts";
import type { Declaration, Unit } from "../unit.ts";
import type { Candidate, Named } from "../values.ts";
import { fitsOffer, isImportedBy } from "./bridges.ts";

export interface Arguments {
  readonly unit: Unit;
  readonly ids: readonly ExpressionId[];
}

export type Shape = ExpressionOf<typeof Op.Function>;

/** Whether the number and the labels of the arguments allow this candidate. */
export function suits(candidate: Candidate, callee: Named, args: Arguments): boolean {
  if (candidate.offer) return fitsOffer(candidate.offer, args);
  // A member that is found under its own name has no labels to match.
  const isImported = isImportedBy(args.unit.rules, candidate.declaration);
  if (isImported && args.ids.some((id) => args.unit.expression(id)[0] === Op.Labelled)) return false;
  const count = args.ids.length - Number(passesReceiver(candidate, callee));
  return acceptsCount(candidate.declaration, count) && placesOfArguments(candidate, callee, args) !== undefined;
}

/** The arguments in the order of the parameters. */
export function argumentsFor(candidate: Candidate, callee: Named, args: Arguments): Arguments {
  const ids: ExpressionId[] = [];
  placesOfArguments(candidate, callee, args)?.forEach((place, at) => {
    while (ids.length < place) ids.push(UNKNOWN);
    if (place >= 0) ids[place] = args.ids[at] as ExpressionId;
  });
  return { unit: args.unit, ids };
}

/** For each argument, the parameter that takes it, or -1. Nothing when the labels rule the candidate out. */
export function placesOfArguments(candidate: Candidate, callee: Named, { unit, ids }: Arguments): number[] | undefined {
  const { declaration } = candidate;
  const shape = shapeOf(declaration);
  const labels = labelsOf(declaration);
  const isStrict = shape && declaration.unit.rules.strictLabels && !declaration.unit.isPrelude;
  const places: number[] = passesReceiver(candidate, callee) ? [-1] : [];
  for (let next = 0; places.length < ids.length; ) {
    const expression = unit.expression(ids[places.length] as number);
    const label = expression[0] === Op.Labelled ? expression[1] : undefined;
    const isTrailing = expression[0] === Op.Function;
    let place = label === undefined ? next : labels.indexOf(label);
    // A lambda after the parentheses skips parameters that have defaults.
    const isLast =
      places.length === ids.length - 1 && shape && !isVariadic(shape) && requiredCount(shape) <= ids.length;
    if (isTrailing && isLast && !takesLambda(declaration, place) && takesLambda(declaration, labels.length - 1))
      place = labels.length - 1;
    if (isStrict && !isTrailing) place = labels.indexOf(label, next);
    if (isStrict && place < 0 && label === undefined && isVariadic(shape)) place = next;
    if (place < 0 && (isStrict || (labels.some(Boolean) && shape && !isVariadic(shape)))) return undefined;
    places.push(place);
    if (place >= 0) next = place + 1;
  }
  const isMissing = (id: number, place: number): boolean => {
    const parameter = declaration.unit.expression(id);
    return parameter[0] === Op.Labelled && parameter[3] === 1 && !places.includes(place);
  };
  const lacks = isStrict ? shape[2].filter(isMissing) : [];
  // A lambda after the parentheses has no label.
  const endsInLambda = unit.expression(ids.at(-1) ?? UNKNOWN)[0] === Op.Function;
  const last = shape && declaration.unit.expression(shape[2][places.at(-1) ?? -1] ?? UNKNOWN);
  const mayMoveOn = endsInLambda && !(last?.[0] === Op.Labelled && last[3] === 1);
  return lacks.length > Number(mayMoveOn) ? undefined : places;
}

function takesLambda(declaration: Declaration, place: number): boolean {
  const { unit } = declaration;
  let type = unit.expression(shapeOf(declaration)?.[2][place] ?? UNKNOWN);
  if (type[0] === Op.Labelled) type = unit.expression(type[2]);
  return type[0] === Op.Instance && unit.expression(type[1])[0] === Op.Function;
}

export function labelsOf(declaration: Declaration): (string | undefined)[] {
  return (shapeOf(declaration)?.[2] ?? []).map((id) => {
    const expression = declaration.unit.expression(id);
    return expression[0] === Op.Labelled ? expression[1] : undefined;
  });
}

export function passesReceiver({ declaration, bindings }: Candidate, callee: Named): boolean {
  if ((declaration.flags & (Flag.Receiver | Flag.OnType)) !== Flag.Receiver) return false;
  // A static method that extends its first parameter takes it as an argument unless it was found through it.
  const isStaticExtension = declaration.flags & Flag.Scoped && declaration.flags & Flag.Static;
  return isStaticExtension ? callee.isOnType || !bindings.has(ANY_OWNER) : callee.isOnType;
}

export function shapeOf({ unit, value, category }: Declaration): Shape | undefined {
  const expression = category === "callable" && value !== undefined ? unit.expression(value) : undefined;
  return expression?.[0] === Op.Function ? expression : undefined;
}

export function acceptsCount(declaration: Declaration, count: number): boolean {
  const shape = shapeOf(declaration);
  return !shape || (count >= requiredCount(shape) && (count <= shape[2].length || isVariadic(shape)));
}

/** Whether its last parameter takes any number of arguments. */
export function isVariadic(shape: Shape): boolean {
  return shape[4] === 1;
}

function requiredCount(shape: Shape): number {
  return shape[3];
}
