// Tells functions of one name apart by the number and types of a call's arguments.

import { Flag, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Declaration, parentOf, type Unit } from "../unit.ts";
import { type Candidate, isSame, isSameType, type Lazy, type Named, substitute, type Value } from "../values.ts";
import {
  type Arguments,
  acceptsCount,
  argumentsFor,
  labelsOf,
  passesReceiver,
  suits,
  writtenSignatureBehind,
  writtenSignatureOf,
} from "./arguments.ts";
import { signatureOf } from "./calls.ts";
import { evaluate, instanceOf, settle } from "./evaluate.ts";
import { ancestorOf, compareTypes, directSupertypes } from "./supertypes.ts";
import { constructorsOf } from "./type-members.ts";

const MISMATCH = 0;
const POSSIBLE = 1;
const EXACT = 2;
/** Past this many candidates, comparing them pairwise costs more than it tells. */
const MAX_OVERLOADS = 64;
const MAX_CLOSED_DEPTH = 8;

/** The candidates that the call may mean. If several remain, their edges are uncertain. */
export function chooseOverloads(context: ResolveContext, callee: Named, args: Arguments): readonly Candidate[] {
  let { candidates } = callee;
  if (candidates.length === 1 || candidates.length > MAX_OVERLOADS) return candidates;
  for (const { declaration } of candidates) context.repository.noteName(declaration.name);
  const suitable = candidates.filter((each) => suits(each, callee, args));
  // `open(path)` suits the header's `open(Path p, int mode = 0)`, and so means the body, which repeats no default.
  const defines = (each: Candidate): boolean =>
    suitable.some(
      (other) => other.declaration.flags & Flag.Declaration && haveSameParameters(context, each, other, false),
    );
  candidates = narrow(candidates, (each) => suitable.includes(each) || defines(each));
  const overloads = args.unit.rules.overloads || (candidates[0] as Candidate).declaration.unit.rules.overloads;
  // Without overloading, only the likes of `impl From<u8> for Id` and `impl From<&str> for Id` differ by parameters.
  const differByTypes =
    overloads ||
    candidates.every(
      ({ declaration }) => parentOf(declaration)?.supertypes && parentOf(declaration)?.kind === "extension",
    );
  if (callee.isDoubtful || !differByTypes || candidates[0]?.offer) return candidates;
  candidates = byReceiver(context, candidates, callee, args);
  // `Print(this Cart c)` and `Print(this Order o)` do not hide each other, though their signatures omit the receiver.
  const owners = candidates.filter((each) => passesOwner(each, callee)).map((each) => each.declaration.ownerName);
  if (overloads && new Set(owners).size <= 1) candidates = withoutHidden(context, candidates);
  if (candidates.length === 1) return candidates;
  const written = callee.typeArgumentCount;
  if (written) candidates = narrow(candidates, ({ declaration }) => declaration.typeParameters?.length === written);
  const fits = new Map(candidates.map((each) => [each, fitOf(context, each, argumentsFor(each, callee, args))]));
  candidates = narrow(candidates, (each) => fits.get(each) !== MISMATCH);
  return new Set(owners).size > 1 ? candidates : narrow(candidates, (each) => fits.get(each) === EXACT);
}

/** Whether no argument is known to be of another type than its parameter. */
export function mayFit(context: ResolveContext, candidate: Candidate, callee: Named, args: Arguments): boolean {
  context.repository.noteName(candidate.declaration.name);
  return fitOf(context, candidate, argumentsFor(candidate, callee, args)) !== MISMATCH;
}

/** Whether a library's function may be meant: the repository's `swap(Cart&, Cart&)` is not what `swap(1, 2)` calls. */
export function mayCallLibrary(
  context: ResolveContext,
  chosen: Candidate,
  args: Arguments,
  isQualified: boolean,
): boolean {
  const { kind, name } = chosen.declaration;
  const { libraryMayOverload } = args.unit.rules;
  const namespace = libraryMayOverload && kind === "function" ? parentOf(chosen.declaration)?.namespace : undefined;
  if (namespace === undefined) return false;
  const isStandard = libraryMayOverload?.(name, namespace, isQualified);
  return parametersOf(context, chosen).some((parameter, at) => {
    const isOwn = isOwnType(parameter);
    if (at >= args.ids.length || !(isStandard || (isOwn && !isQualified))) return false;
    const argument = settle(context, evaluate(context, args.unit, args.ids[at] as number));
    // Other libraries' names are not known, so only a number or the like in place of an own type tells of one.
    if (!isStandard)
      return (
        argument.kind === "foreign" &&
        argumentFit(context, parameter, argument) === MISMATCH &&
        !mayConvert(context, parameter, argument, args.unit)
      );
    const comparison = compareTypes(parameter, argument);
    return isOwn ? comparison !== "same" : comparison === "different";
  });
}

function passesOwner(candidate: Candidate, callee: Named): boolean {
  return candidate.declaration.owner !== undefined && passesReceiver(candidate, callee);
}

/** `Extensions.Print(cart)` means the `Print` that extends the type of `cart`. */
function byReceiver(
  context: ResolveContext,
  candidates: readonly Candidate[],
  callee: Named,
  args: Arguments,
): readonly Candidate[] {
  if (!candidates.every((each) => passesOwner(each, callee))) return candidates;
  const receiver = settle(context, evaluate(context, args.unit, args.ids[0] ?? UNKNOWN));
  const fit = ({ declaration: { unit, owner } }: Candidate): number =>
    argumentFit(context, instanceOf(context, evaluate(context, unit, owner ?? UNKNOWN)), receiver);
  const possible = narrow(candidates, (each) => fit(each) !== MISMATCH);
  return narrow(possible, (each) => fit(each) === EXACT);
}

/** Whether two functions take the same parameters. A type that is not known counts as equal only if `lenient`. */
export function haveSameParameters(context: ResolveContext, a: Candidate, b: Candidate, lenient: boolean): boolean {
  context.step();
  const [ours, theirs] = [parametersOf(context, a), parametersOf(context, b)];
  if (ours.length !== theirs.length) return false;
  if (a.declaration.unit.rules.strictLabels && labelsOf(a.declaration).join() !== labelsOf(b.declaration).join())
    return false;
  return ours.every((type, at) => {
    const other = theirs[at] as Value;
    const comparison = compareTypes(type, other);
    if (comparison !== "unknown") return comparison === "same";
    const isOpen = (value: Value): boolean => value.kind !== "typed" && value.kind !== "foreign";
    return lenient || isSame(type, other) || (isOpen(type) && isOpen(other));
  });
}

function parametersOf(context: ResolveContext, { declaration, bindings }: Candidate): Value[] {
  return (writtenSignatureOf(declaration)?.parameters ?? []).map((id) =>
    substitute(evaluate(context, declaration.unit, id), bindings),
  );
}

/** Drops what an earlier candidate overrides, and declarations whose definition is there. */
export function withoutHidden(context: ResolveContext, candidates: readonly Candidate[]): readonly Candidate[] {
  const isDeclared = ({ declaration }: Candidate): number => (declaration.flags & Flag.Declaration ? 1 : 0);
  const isMember = ({ declaration }: Candidate): boolean =>
    declaration.kind !== "function" || declaration.ownerName !== undefined;
  const hides = (a: Candidate, b: Candidate, isEarlier: boolean): boolean => {
    const isSameContainer = areSiblings(a.declaration, b.declaration) || !isMember(a);
    const yieldsToMember = b.declaration.flags & Flag.Scoped && !(a.declaration.flags & Flag.Scoped);
    const isDefaultOf = a.declaration.flags & Flag.Abstract && parentOf(b.declaration)?.kind === "extension";
    if (isDefaultOf && isSameContainer) return haveSameParameters(context, a, b, false);
    const wins =
      isSameContainer && !yieldsToMember
        ? isDeclared(a) < isDeclared(b) || (isEarlier && isDeclared(b) === 1 && isDeclared(a) === 1)
        : isEarlier;
    return wins && haveSameParameters(context, a, b, false);
  };
  return narrow(
    candidates,
    (each, at) => !candidates.some((other, before) => other !== each && hides(other, each, before < at)),
  );
}

function areSiblings(a: Declaration, b: Declaration): boolean {
  const [ours, theirs] = [parentOf(a), parentOf(b)] as [Declaration, Declaration];
  const isOutside = [a, b, ours, theirs].some((each) => each.ownerName !== undefined);
  return isOutside ? (a.ownerName ?? ours.name) === (b.ownerName ?? theirs.name) : isSameType(ours, theirs);
}

function fitOf(context: ResolveContext, candidate: Candidate, args: Arguments): number {
  const parameters = parametersOf(context, candidate);
  const written = writtenSignatureOf(candidate.declaration);
  const hasRest = written?.isVariadic;
  let fit = hasRest || !written ? POSSIBLE : EXACT;
  args.ids.forEach((id, at) => {
    const parameter = hasRest && at >= parameters.length - 1 ? undefined : parameters[at];
    if (parameter) {
      const argument = settle(context, evaluate(context, args.unit, id));
      const converts = args.unit.rules.implicitConversions && mayConvert(context, parameter, argument, args.unit);
      fit = Math.min(
        fit,
        argumentFit(context, parameter, argument, args.unit.rules.lambdasNameAllParameters) ||
          (converts ? POSSIBLE : MISMATCH),
      );
    }
  });
  return fit;
}

function argumentFit(context: ResolveContext, parameter: Value, argument: Value, countsParameters = false): number {
  const isPlainClass = (value: Value): boolean =>
    value.kind === "typed" &&
    (value.declaration.kind === "class" || value.declaration.kind === "enum") &&
    isClosed(context, value) &&
    !signatureOf(context, value);
  if (countsParameters && argument.kind === "function") {
    const [wanted, given] = [signatureOf(context, parameter), argument].map(parameterCountOf);
    if (wanted !== undefined && given !== undefined && wanted !== given) return MISMATCH;
  }
  const isRoot = parameter.kind === "typed" && parameter.declaration.name === parameter.declaration.unit.rules.rootType;
  if (isRoot) return compareTypes(parameter, argument) === "same" ? EXACT : POSSIBLE;
  if (
    (argument.kind === "function" && isPlainClass(parameter)) ||
    (parameter.kind === "function" && isPlainClass(argument))
  )
    return MISMATCH;
  const comparison = compareTypes(parameter, argument);
  if (comparison !== "different") return comparison === "same" ? EXACT : POSSIBLE;
  if (parameter.kind === "typed" && ancestorOf(context, argument, parameter.declaration)) return POSSIBLE;
  // A library's type may have any supertypes, so only the repository's own types can be told not to fit.
  return isOwnType(parameter) || (isOwnType(argument) && isClosed(context, argument)) ? MISMATCH : POSSIBLE;
}

function parameterCountOf(signature: Lazy<"function"> | undefined): number | undefined {
  const written = signature && writtenSignatureBehind(signature);
  return written && !written.isVariadic ? written.parameters.length : undefined;
}

function mayConvert(context: ResolveContext, parameter: Value, argument: Value, from: Unit): boolean {
  const constructors = parameter.kind === "typed" ? constructorsOf(context, parameter, from) : undefined;
  if (constructors?.candidates.some(({ declaration }) => acceptsCount(declaration, 1))) return true;
  // A conversion operator is not looked for.
  return isOwnType(argument) && !isOwnType(parameter);
}

function isOwnType(value: Value): boolean {
  return value.kind === "typed" && !value.declaration.unit.isPrelude;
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

function narrow<T>(items: readonly T[], keep: (item: T, at: number) => boolean): readonly T[] {
  const kept = items.filter(keep);
  return kept.length > 0 ? kept : items;
}
