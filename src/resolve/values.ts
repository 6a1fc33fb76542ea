// What an expression may stand for, and how type parameters are replaced in it.

import type { ExpressionId } from "../model/facts.ts";
import type { LookupRules } from "../model/language.ts";
import type { OfferMark } from "../model/marks.ts";
import type { Declaration, Unit } from "./unit.ts";

export type Value =
  | { readonly kind: "unknown" }
  | { readonly kind: "nothing" }
  | Foreign
  | Named
  | { readonly kind: "module"; readonly declaration: Declaration }
  | { readonly kind: "namespace"; readonly name: string; readonly rules: LookupRules }
  | { readonly kind: "folder"; readonly path: string; readonly from: Unit }
  | { readonly kind: "bridge"; readonly channel: string }
  | { readonly kind: "supplied"; readonly channels: readonly string[] }
  | TypedValue
  | Lazy<"function">
  | Lazy<"record">
  | { readonly kind: "parameter"; readonly name: string; readonly bound: Value; readonly pointers?: number }
  | { readonly kind: "either"; readonly items: readonly Value[] }
  | { readonly kind: "tuple" | "all"; readonly items: readonly Value[] };

/** From a dependency or the standard library: a path into it, or a value of one of its types. */
export interface Foreign {
  readonly kind: "foreign";
  /** Empty when nothing is known of the type. */
  readonly name: string;
  readonly isPath: boolean;
  /** `Cart` for a library's `Lazy<Cart>`, whose results may therefore be of that type. */
  readonly args: readonly Value[];
}

/** The declarations that a name refers to, before their values are read. */
export interface Named {
  readonly kind: "named";
  readonly candidates: readonly Candidate[];
  /** Whether the name may also refer to something else. */
  readonly isDoubtful: boolean;
  /** Whether it was reached through a type, so that a call passes the receiver: `Cart::add(cart, item)`. */
  readonly isOnType: boolean;
  /** How many type arguments were written after the name. */
  readonly typeArgumentCount?: number;
  /** Whether it was reached through a bridge, where each platform has a candidate and all are meant. */
  readonly isBridged?: boolean;
  /** Whether another file supplied it. */
  readonly isSupplied?: boolean;
}

export interface Candidate {
  readonly declaration: Declaration;
  readonly bindings: Bindings;
  /** Found under another language's spelling: a getter that is read, or a property that is called. */
  readonly isAccessor?: boolean;
  /** Set on an extension, which is meant only if nothing of a lower rank takes the arguments. A member has none. */
  readonly rank?: number;
  /** An extension that is not known to be imported, or to be for the receiver's type arguments. */
  readonly mayNotApply?: boolean;
  /** How another language offered it. */
  readonly offer?: OfferMark;
}

/** An instance of a declared type, or the type itself. */
export interface TypedValue {
  readonly kind: "typed";
  readonly declaration: Declaration;
  readonly args: readonly Value[];
  readonly isType: boolean;
  /** How many pointers lead to it, in a language whose operators depend on that. */
  readonly pointers?: number;
}

/** An expression whose parts are evaluated when asked for, and then put through each layer of bindings. */
export interface Lazy<Kind> {
  readonly kind: Kind;
  readonly unit: Unit;
  readonly expression: ExpressionId;
  readonly layers: readonly Bindings[];
}

export type Bindings = ReadonlyMap<string, Value>;

export const NO_VALUES: readonly Value[] = [];
export const NO_BINDINGS: Bindings = new Map();
export const UNKNOWN_VALUE: Value = { kind: "unknown" };
export const NOTHING_VALUE: Value = { kind: "nothing" };
export const OPAQUE: Foreign = { kind: "foreign", name: "", isPath: false, args: NO_VALUES };

/** A union of more is as good as unknown. */
const MAX_OPTIONS = 32;
/** Type parameters are not looked for below this. */
const MAX_TYPE_DEPTH = 8;
/** A value with more parts keeps only its outer levels, down to `KEPT_DEPTH` at most. */
const MAX_PARTS = 100;
const KEPT_DEPTH = 2;

export function named(declarations: readonly Declaration[], bindings: Bindings = NO_BINDINGS, isOnType = false): Named {
  const candidates = declarations.map((declaration) => ({ declaration, bindings }));
  return { kind: "named", candidates, isDoubtful: false, isOnType };
}

export function typed(declaration: Declaration, args: readonly Value[] = NO_VALUES, isType = false): TypedValue {
  return { kind: "typed", declaration, args, isType };
}

export function foreignPath(name: string): Foreign {
  return { kind: "foreign", name, isPath: true, args: NO_VALUES };
}

/** One value that may be any of these. Named options merge, and any other option makes them doubtful. */
export function either(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const options: Value[] = [];
  for (const value of values) {
    for (const option of value.kind === "either" ? value.items : [value]) {
      if (option.kind === "nothing") continue;
      const at = options.findIndex((other) => isSame(other, option));
      const other = options[at];
      if (other === undefined) options.push(option);
      else if (other.kind === "named" && option.kind === "named" && other !== option)
        options[at] = { ...other, candidates: merged([other, option]) };
    }
    if (options.length > MAX_OPTIONS) return UNKNOWN_VALUE;
  }
  if (options.length <= 1) return options[0] ?? NOTHING_VALUE;
  const names = options.filter((option) => option.kind === "named");
  const isOnlyNames = options.every(({ kind }) => kind === "named" || kind === "unknown" || kind === "foreign");
  if (names.length === 0 || !isOnlyNames) return { kind: "either", items: options };
  const isDoubtful = options.length > 1 || names.some((name) => name.isDoubtful);
  return {
    kind: "named",
    candidates: merged(names),
    isDoubtful,
    isOnType: names.some((name) => name.isOnType),
  };
}

/** Each declaration once. In `get` of `Box<A> | Box<B>`, the box's `T` is `A | B`. */
function merged(names: readonly Named[]): Candidate[] {
  const candidates = new Map<Declaration, Candidate>();
  for (const candidate of names.flatMap((name) => name.candidates)) {
    const earlier = candidates.get(candidate.declaration)?.bindings ?? candidate.bindings;
    const bindings =
      earlier === candidate.bindings
        ? earlier
        : new Map([...candidate.bindings].map(([name, value]) => [name, either([earlier.get(name) ?? value, value])]));
    candidates.set(candidate.declaration, { ...candidate, bindings });
  }
  return [...candidates.values()];
}

export function doubted(value: Value): Value {
  return value.kind === "foreign" ? value : either([value, UNKNOWN_VALUE]);
}

export function isKnown(value: Value | undefined): value is Value {
  return value !== undefined && value.kind !== "unknown" && value.kind !== "nothing" && !isOpaque(value);
}

export function isOpaque(value: Value): boolean {
  return value.kind === "foreign" && value.name === "";
}

/** The parts of a `partial class` are one type, as are `List` in the preludes of two related languages. */
export function isSameType(a: Declaration, b: Declaration): boolean {
  if (a.unit.isPrelude && b.unit.isPrelude) return a.name === b.name;
  return a === b || (a.namespace !== undefined && a.namespace === b.namespace && a.category === b.category);
}

export function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "typed" && b.kind === "typed") {
    return isSameType(a.declaration, b.declaration) && a.isType === b.isType && areSame(a.args, b.args);
  }
  if (a.kind === "named" && b.kind === "named") {
    const same = (each: Candidate, at: number): boolean => each.declaration === b.candidates[at]?.declaration;
    return a.isDoubtful === b.isDoubtful && a.candidates.length === b.candidates.length && a.candidates.every(same);
  }
  if (a.kind === "foreign" && b.kind === "foreign") return a.name === b.name && areSame(a.args, b.args);
  if (a.kind === "bridge" && b.kind === "bridge") return a.channel === b.channel;
  if (a.kind === "module" && b.kind === "module") return a.declaration === b.declaration;
  if (a.kind === "parameter" || a.kind === "namespace") return a.kind === b.kind && a.name === b.name;
  return (a.kind === "tuple" || a.kind === "all" || a.kind === "either") && areSame(a.items, partsOf(b));
}

function areSame(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, at) => isSame(value, b[at] as Value));
}

export function bindingsOf({ declaration, args }: Pick<TypedValue, "declaration" | "args">): Map<string, Value> {
  const bindings = new Map<string, Value>();
  declaration.typeParameters?.forEach((name, at) => void bindings.set(name, args[at] ?? UNKNOWN_VALUE));
  return bindings;
}

/** Forgets the innermost type arguments of a value that has too many, as recursive types soon do. */
export function bounded(value: Value): Value {
  let result = value;
  for (let depth = KEPT_DEPTH; depth >= 0 && roomAfter(result, MAX_PARTS) < 0; depth--)
    result = cutBelow(result, depth);
  return result;
}

function roomAfter(value: Value, room: number): number {
  if (value.kind === "parameter") return roomAfter(value.bound, room);
  let left = room - 1;
  for (const part of partsOf(value)) {
    if (left < 0) break;
    left = roomAfter(part, left);
  }
  return left;
}

function cutBelow(value: Value, depth: number): Value {
  if (value.kind === "parameter") return { ...value, bound: cutBelow(value.bound, depth) };
  if (value.kind === "either") return withParts(value, (item) => cutBelow(item, depth));
  return withParts(value, (part) => (depth > 0 ? cutBelow(part, depth - 1) : UNKNOWN_VALUE));
}

/** The value with its type arguments or items changed; the very same one when none is. */
export function withParts(value: Value, change: (part: Value) => Value): Value {
  const before = partsOf(value);
  const parts = before.map(change);
  if (parts.every((part, at) => part === before[at])) return value;
  if (value.kind === "typed" || value.kind === "foreign") return { ...value, args: parts };
  return value.kind === "tuple" || value.kind === "all" ? { kind: value.kind, items: parts } : either(parts);
}

function partsOf(value: Value): readonly Value[] {
  if (value.kind === "typed" || value.kind === "foreign") return value.args;
  return value.kind === "either" || value.kind === "tuple" || value.kind === "all" ? value.items : NO_VALUES;
}

/** Replaces type parameters. A `T extends Item` that is bound to an unknown value is still some `Item`. */
export function substitute(value: Value, bindings: Bindings): Value {
  const result = bindings.size === 0 ? value : replaced(value, bindings, 0);
  return result === value ? value : bounded(result);
}

function replaced(value: Value, bindings: Bindings, depth: number): Value {
  if (depth > MAX_TYPE_DEPTH) return UNKNOWN_VALUE;
  switch (value.kind) {
    case "parameter": {
      const bound = bindings.get(value.name);
      // In `class Box<T extends Item>`, `this` binds `T` to a bare `T`, which must not replace one that knows `Item`.
      if (bound?.kind === "parameter" && bound.name === value.name && bound.bound.kind === "unknown") return value;
      if (bound?.kind === "typed" && value.pointers)
        return { ...bound, pointers: value.pointers + (bound.pointers ?? 0) };
      if (bound && bound.kind !== "unknown") return bound;
      const limit = replaced(value.bound, bindings, depth + 1);
      if (!bound && limit === value.bound) return value;
      return bound ? doubted(limit) : { kind: "parameter", name: value.name, bound: limit };
    }
    case "function":
    case "record":
      return value.layers.length > MAX_TYPE_DEPTH ? UNKNOWN_VALUE : { ...value, layers: [...value.layers, bindings] };
    default:
      return partsOf(value).length === 0 ? value : withParts(value, (part) => replaced(part, bindings, depth + 1));
  }
}

/** The names of the type parameters that stand open in a value. Lazy parts are not read. */
export function parametersIn(value: Value, names: Set<string> = new Set(), depth = 0): Set<string> {
  if (value.kind === "parameter") names.add(value.name);
  if (depth < MAX_TYPE_DEPTH) for (const part of partsOf(value)) parametersIn(part, names, depth + 1);
  return names;
}
