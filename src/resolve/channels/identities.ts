// What keys, scopes and guards stand for, so that those of two files can be compared.

import type { Guard, Key } from "../../model/channels.ts";
import { type ExpressionId, Op } from "../../model/facts.ts";
import { COMPUTED } from "../../model/marks.ts";
import type { ResolveContext } from "../context.ts";
import { evaluate, instanceOf } from "../evaluate/evaluate.ts";
import { constantAt, declarationNamedBy, expandConstants } from "../evaluate/marked.ts";
import { ancestorOf, compareTypes, directSupertypes, MAX_ANCESTORS } from "../evaluate/supertypes.ts";
import type { Declaration, Unit } from "../unit.ts";
import { isKnown, isSameType, typed, UNKNOWN_VALUE, type Value } from "../values.ts";

/** Two keys are equal if they share their text or a declaration. */
export interface Identity {
  readonly text?: string;
  readonly declarations: readonly Declaration[];
  /** Of a key that is a type, with its arguments. */
  readonly type?: Value;
}

export type Verdict = "yes" | "no" | "unknown";

/** Bounds handles that stand for handles. */
const MAX_HOPS = 4;

export function identityOf(context: ResolveContext, unit: Unit, channel: string, key: Key, hops = 0): Identity {
  if ("text" in key) {
    const text = expandConstants(context, unit, key.text);
    return { text: text.includes(COMPUTED) ? undefined : text, declarations: [] };
  }
  if ("typeName" in key) return { text: nameOfType(typeOf(context, unit, key.typeName)), declarations: [] };
  if ("type" in key) {
    const type = typeOf(context, unit, key.type);
    return { declarations: ownTypesIn([type]), type };
  }
  const declaration = "symbol" in key ? unit.declaration(key.symbol) : holderOf(context, unit, key.value);
  if (declaration) context.repository.noteName(declaration.name);
  const handle = declaration?.unit.marks.find(
    (mark) => mark.type === "handle" && mark.symbol === declaration.index && mark.channel === channel,
  );
  if (declaration && handle?.type === "handle" && hops < MAX_HOPS) {
    const { text, declarations } = identityOf(context, declaration.unit, channel, handle.key, hops + 1);
    return { text, declarations: [declaration, ...declarations] };
  }
  const text = "value" in key ? constantAt(context, unit, key.value) : undefined;
  return { text, declarations: declaration ? [declaration] : [] };
}

/** An event is also an event of each type above its own. */
export function withSupertypes(context: ResolveContext, { declarations, type }: Identity): Identity {
  return { type, declarations: ownTypesIn(declarations.flatMap((each) => lineageOf(context, typed(each)))) };
}

export function areEqual(a: Identity, b: Identity): boolean {
  if (a.text !== undefined && a.text === b.text) return true;
  return a.declarations.some((one) => b.declarations.some((other) => isSameType(one, other)));
}

/** A receiver of `Created<Order>` gets no `Created<User>`. */
export function fitsTypeArguments(context: ResolveContext, sent: Identity, { type }: Identity): Verdict {
  if (!sent.type || type?.kind !== "typed" || type.args.length === 0) return "yes";
  const given = ancestorOf(context, sent.type, type.declaration)?.args ?? [];
  const fits = type.args.map((wanted, at) =>
    wanted.kind === "parameter" ? "same" : compareTypes(wanted, given[at] ?? UNKNOWN_VALUE),
  );
  return fits.includes("different") ? "no" : fits.includes("unknown") ? "unknown" : "yes";
}

export function meetsGuard(context: ResolveContext, unit: Unit, guard: Guard | undefined): Verdict {
  if (!guard) return "yes";
  const lineage = lineageOf(context, typeOf(context, unit, guard.of));
  // Some languages fold the case of names.
  const names = lineage.flatMap((each) => nameOfType(each)?.toLowerCase() ?? []);
  const isThere = (type: string): boolean =>
    type.startsWith("*") ? names.some((name) => name.endsWith(type.slice(1))) : names.includes(type);
  if (guard.types.some((type) => isThere(type.toLowerCase()))) return "yes";
  return lineage.every(isKnown) ? "no" : "unknown";
}

/**
 * Objects that are made in two places differ. Otherwise the project's own type tells: `this.emit("done")` in
 * `Upload` is heard by `upload.on("done")`.
 */
export function isSameObject(context: ResolveContext, ...ends: readonly [ObjectIn, ObjectIn]): Verdict {
  const [a, b] = ends.map(({ unit, scope }) => {
    const holder = holderOf(context, unit, scope);
    const op = holder?.value === undefined ? undefined : holder.unit.expression(holder.value).op;
    const type = typeOf(context, unit, scope);
    return { holder: holder?.category === "value" ? holder : undefined, isMade: op === Op.New || op === Op.Call, type };
  }) as [Held, Held];
  if (a.holder && a.holder === b.holder) return "yes";
  if (a.isMade && b.isMade && a.holder?.kind !== "field" && b.holder?.kind !== "field") return "no";
  const [ownA, ownB] = [ownTypesIn([a.type]), ownTypesIn([b.type])];
  if (ownA.length === 0 && ownB.length === 0) return a.isMade && b.isMade ? "no" : "unknown";
  if (ownA.length === 0 || ownB.length === 0) return isKnown(a.type) && isKnown(b.type) ? "no" : "unknown";
  const isBelow = (low: readonly Declaration[], high: readonly Declaration[]): boolean =>
    areEqual(withSupertypes(context, { declarations: low }), { declarations: high });
  if (!isBelow(ownA, ownB) && !isBelow(ownB, ownA)) return "no";
  return a.isMade && b.isMade ? "unknown" : "yes";
}

interface ObjectIn {
  readonly unit: Unit;
  readonly scope: ExpressionId;
}

interface Held {
  readonly holder: Declaration | undefined;
  readonly isMade: boolean;
  readonly type: Value;
}

/** What an expression names. A parameter or a call's result names nothing, whatever its type. */
function holderOf(context: ResolveContext, unit: Unit, id: ExpressionId): Declaration | undefined {
  const value = evaluate(context, unit, id);
  return value.kind === "typed" && !value.isType ? undefined : declarationNamedBy(context, unit, id);
}

function nameOfType(type: Value): string | undefined {
  return type.kind === "typed"
    ? type.declaration.name
    : type.kind === "foreign"
      ? /\w+$/.exec(type.name)?.[0]
      : undefined;
}

function typeOf(context: ResolveContext, unit: Unit, id: ExpressionId): Value {
  return instanceOf(context, evaluate(context, unit, id));
}

function ownTypesIn(values: readonly Value[]): Declaration[] {
  return values.flatMap((each) => (each.kind === "typed" && !each.declaration.unit.isPrelude ? each.declaration : []));
}

/** The type, then all that it inherits from. */
function lineageOf(context: ResolveContext, type: Value): Value[] {
  const lineage = [type];
  const seen = new Set<Declaration>();
  // An array's iterator visits what is added meanwhile.
  for (const each of lineage) {
    if (each.kind !== "typed" || seen.has(each.declaration) || seen.size > MAX_ANCESTORS) continue;
    seen.add(each.declaration);
    lineage.push(...directSupertypes(context, each));
  }
  return lineage;
}
