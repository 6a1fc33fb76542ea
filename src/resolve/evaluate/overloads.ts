// Tells functions of one name apart by the number and types of a call's arguments.

import { Flag, UNKNOWN } from "../../model/facts.ts";
import type { ResolveContext } from "../context.ts";
import { type Declaration, parentOf } from "../unit.ts";
import {
  type Candidate,
  isSame,
  isSameType,
  type Lazy,
  type Named,
  NO_BINDINGS,
  typed,
  UNKNOWN_VALUE,
  type Value,
} from "../values.ts";
import {
  type Arguments,
  labelsOf,
  parameterPositionsOf,
  passesReceiver,
  suits,
  writtenSignatureBehind,
  writtenSignatureOf,
} from "./arguments.ts";
import { evaluate, instanceOf, settle } from "./evaluate.ts";
import { argumentFit, Fit, fitOf, isOwnType, mayConvert, parametersOf } from "./fit.ts";
import { compareTypes } from "./supertypes.ts";
import { constructorsOf } from "./type-members.ts";

/** Past this many candidates, comparing them pairwise costs more than it tells. */
const MAX_OVERLOADS = 64;

/** The candidates that the call may mean. If several remain, their edges are uncertain. */
export function chooseOverloads(context: ResolveContext, callee: Named, args: Arguments): readonly Candidate[] {
  let { candidates } = callee;
  if (candidates.length === 1) return candidates;
  for (const { declaration } of candidates) context.repository.noteName(declaration.name);
  if (candidates.length > MAX_OVERLOADS) candidates = narrow(candidates, (each) => suits(each, callee, args));
  if (candidates.length > MAX_OVERLOADS) return candidates;
  const suitable = candidates.filter((each) => suits(each, callee, args) && mayConstruct(context, each, args));
  // `open(path)` suits the header's `open(Path p, int mode = 0)`, and so means the body, which repeats no default.
  const defines = (each: Candidate): boolean =>
    suitable.some(
      (other) =>
        mayGiveDefaults(other.declaration, each.declaration) && haveSameParameters(context, each, other, false),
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
  const written = callee.typeArgumentCount;
  if (written) candidates = narrow(candidates, ({ declaration }) => declaration.typeParameters?.length === written);
  // `Print(this Cart c)` and `Print(this Order o)` do not hide each other, though their signatures omit the receiver.
  const owners = candidates.filter((each) => passesOwner(each, callee)).map((each) => each.declaration.ownerName);
  const haveOneOwner = new Set(owners).size <= 1;
  if (overloads && haveOneOwner) candidates = withoutHidden(context, candidates);
  if (candidates.length === 1) return candidates;
  const fits = new Map(candidates.map((each) => [each, fitOf(context, each, callee, args)]));
  candidates = narrow(candidates, (each) => fits.get(each) !== Fit.Mismatch);
  if (!haveOneOwner || candidates.length === 1) return candidates;
  // One that surely takes the arguments rules out all that the compiler would like less.
  const sure = candidates.filter((each) => (fits.get(each) as Fit) >= Fit.Assignable);
  const beats = (a: Candidate, b: Candidate): boolean => {
    if (rankOf(a) !== rankOf(b)) return rankOf(a) < rankOf(b);
    if (fits.get(a) === Fit.Exact && fits.get(b) !== Fit.Exact) return true;
    return overloads === true && !args.unit.rules.implicitConversions && isMoreSpecific(context, a, b, callee, args);
  };
  return narrow(candidates, (each) => !sure.some((other) => other !== each && beats(other, each)));
}

/** Beside `fun Price(text: String)`, the class `Price` is meant only if a constructor of its takes the arguments. */
function mayConstruct(context: ResolveContext, { declaration }: Candidate, args: Arguments): boolean {
  if (declaration.kind !== "class" || !args.unit.rules.callsSearchOutward) return true;
  const constructors = constructorsOf(context, typed(declaration), args.unit);
  if (!constructors) return args.ids.length === 0;
  return constructors.candidates.some(
    (each) => suits(each, constructors, args) && mayFit(context, each, constructors, args),
  );
}

/** A header gives its default values to the body, and a method to those that override it. */
function mayGiveDefaults(giver: Declaration, taker: Declaration): boolean {
  if (giver.flags & Flag.Declaration) return true;
  const [ours, theirs] = [giver, taker].map((each) => writtenSignatureOf(each)?.parameters.length);
  return giver.kind === "method" && ours === theirs && parentOf(giver) !== parentOf(taker);
}

/** A prelude writes the standard extensions as members, and they come after the repository's own. */
function rankOf({ rank, declaration: { unit, name, kind } }: Candidate): number {
  const isExtension = unit.isPrelude && kind === "method" && unit.rules.standardMembers?.has(name) === false;
  return isExtension ? Number.POSITIVE_INFINITY : (rank ?? 0);
}

/** `add(Book)` is more specific than `add(Item)`, and than `add(Book...)` or `add(Book, int count = 1)`. */
function isMoreSpecific(context: ResolveContext, a: Candidate, b: Candidate, callee: Named, args: Arguments): boolean {
  const [ours, theirs] = [a, b].map((candidate) => {
    const parameters = parametersOf(context, candidate);
    const places = parameterPositionsOf(candidate, callee, args) ?? [];
    return places.map((place) => parameters[Math.min(place, parameters.length - 1)] ?? UNKNOWN_VALUE);
  }) as [Value[], Value[]];
  let isNarrower = false;
  for (const [at, type] of ours.entries()) {
    const other = theirs[at] ?? UNKNOWN_VALUE;
    if (type.kind !== "unknown" && isSame(type, other)) continue;
    if (type.kind === "function" && other.kind === "function" && takeAsMany(type, other)) continue;
    // Only its result tells which of two function types a lambda is of, and type arguments are not compared.
    // Whether `ok(T)` or `ok(Iterable<T>)` is liked better differs by language.
    const isAbove =
      type.kind !== "function" && other.kind !== "parameter" && argumentFit(context, other, type) === Fit.Assignable;
    if (!isAbove || argumentFit(context, type, other) >= Fit.Assignable) return false;
    isNarrower = true;
  }
  const [mine, yours] = [writtenSignatureOf(a.declaration), writtenSignatureOf(b.declaration)];
  if (!mine || !yours || (mine.isVariadic && !yours.isVariadic)) return false;
  if (isNarrower || yours.isVariadic !== mine.isVariadic) return true;
  // Where calls search outward, fewer default values are better; elsewhere only none.
  const mayWin = args.unit.rules.callsSearchOutward || mine.parameters.length === ours.length;
  return mayWin && yours.parameters.length > mine.parameters.length && !mine.isVariadic;
}

function takeAsMany(a: Lazy<"function">, b: Lazy<"function">): boolean {
  return writtenSignatureBehind(a).parameters.length === writtenSignatureBehind(b).parameters.length;
}

/**
 * Whether a library's member may be meant, which would come before the extension that was chosen: `names.IndexOf(name)`
 * is the list's own. An extension is sure where it takes one of the repository's types, as no library's member does.
 */
export function mayCallLibraryMember(
  context: ResolveContext,
  chosen: Candidate,
  callee: Named,
  args: Arguments,
): boolean {
  const { name, owner, unit } = chosen.declaration;
  const { standardMembers } = args.unit.rules;
  if (!standardMembers || unit.isPrelude) return false;
  // `Contains(key)` beside an own `Contains(Item)` is inherited from a library's collection.
  if (!chosen.rank) return standardMembers.has(name) && fitOf(context, chosen, callee, args) === Fit.Mismatch;
  // `char.IsDigit(c)` is the library's static method, not the extension `IsDigit(this char c)`.
  if (callee.isOnType && chosen.declaration.flags & Flag.Static) return true;
  const extended = instanceOf(context, evaluate(context, unit, owner ?? UNKNOWN));
  if (isOwnType(extended.kind === "parameter" ? extended.bound : extended)) return false;
  const fit = fitOf(context, chosen, callee, args);
  if (fit === Fit.Mismatch) return true;
  const takesOwnType =
    fit >= Fit.Assignable &&
    parametersOf(context, { ...chosen, bindings: NO_BINDINGS })
      .slice(0, args.ids.length)
      .some(isOwnType);
  return standardMembers.has(name) && !takesOwnType;
}

/** Whether no argument is known to be of another type than its parameter. */
export function mayFit(context: ResolveContext, candidate: Candidate, callee: Named, args: Arguments): boolean {
  context.repository.noteName(candidate.declaration.name);
  return fitOf(context, candidate, callee, args) !== Fit.Mismatch;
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
  if (mayStandInForLibrary(context, chosen)) return true;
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
        argumentFit(context, parameter, argument) === Fit.Mismatch &&
        !mayConvert(context, parameter, argument, args.unit)
      );
    const comparison = compareTypes(parameter, argument);
    return isOwn ? comparison !== "same" : comparison === "different";
  });
}

/** `#define snprintf _snprintf` and a `getopt` of the project's own are there for the builds that need them. */
function mayStandInForLibrary(context: ResolveContext, chosen: Candidate): boolean {
  const { kind, name, flags, ownerName, unit } = chosen.declaration;
  if (!unit.rules.suppliedFunctions?.has(name) || (kind === "function" && flags & Flag.Private)) return false;
  if (ownerName !== undefined || parentOf(chosen.declaration)?.namespace !== "") return false;
  return !(unit.rules.overloads && parametersOf(context, chosen).some(isOwnType));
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
  const possible = narrow(candidates, (each) => fit(each) !== Fit.Mismatch);
  return narrow(possible, (each) => fit(each) === Fit.Exact);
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

/** Drops what an earlier candidate overrides, and declarations whose definition is there. */
export function withoutHidden(context: ResolveContext, candidates: readonly Candidate[]): readonly Candidate[] {
  const isDeclared = ({ declaration }: Candidate): number => (declaration.flags & Flag.Declaration ? 1 : 0);
  const isMember = ({ declaration }: Candidate): boolean =>
    declaration.kind !== "function" || declaration.ownerName !== undefined;
  const hides = (a: Candidate, b: Candidate, isEarlier: boolean): boolean => {
    if (a.mayNotApply) return false;
    if (rankOf(a) !== rankOf(b)) return rankOf(a) < rankOf(b) && haveSameParameters(context, a, b, false);
    const isSameContainer = areSiblings(a.declaration, b.declaration) || !isMember(a);
    const isDefaultOf = a.declaration.flags & Flag.Abstract && parentOf(b.declaration)?.kind === "extension";
    if (isDefaultOf && isSameContainer) return haveSameParameters(context, a, b, false);
    const wins = isSameContainer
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

function narrow<T>(items: readonly T[], keep: (item: T, at: number) => boolean): readonly T[] {
  const kept = items.filter(keep);
  return kept.length > 0 ? kept : items;
}
