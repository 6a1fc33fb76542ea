// Finds what other files supply under a name: a template's helpers, and the values that its renderers pass.

import { ALL_NAMES } from "../../model/facts.ts";
import type { SupplyMark } from "../../model/marks.ts";
import type { ResolveContext } from "../context.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Unit } from "../unit.ts";
import { either, named, UNKNOWN_VALUE, type Value } from "../values.ts";
import { evaluate, isCalledByReading, settle } from "./evaluate.ts";
import { findMember, hop, type MemberQuery } from "./members.ts";

interface Supply {
  readonly unit: Unit;
  readonly mark: SupplyMark;
}

/** A name with more suppliers, as in a layout that every page extends, is unknown. */
const MAX_SUPPLIERS = 32;

const suppliesByKey = new WeakMap<Unit, Map<string, SupplyMark[]>>();

export function suppliedOn(
  context: ResolveContext,
  channels: readonly string[],
  query: MemberQuery,
): Value | undefined {
  const values = valuesOn(context, channels, query, new Set());
  if (values.length === 0) return undefined;
  // The `@story` fields of two controllers are different names for one kind of value.
  const isData = (value: Value): boolean =>
    value.kind === "named" && value.candidates.every(({ declaration }) => declaration.category === "value");
  const all = either(values);
  const isOne = all.kind === "named" && !all.isDoubtful;
  const found = isOne ? all : either(values.map((value) => (isData(value) ? settle(context, value) : value)));
  return found.kind === "named" ? { ...found, isSupplied: true } : found;
}

/** `seen` ends the circle of a partial that renders itself. */
function valuesOn(
  context: ResolveContext,
  channels: readonly string[],
  query: MemberQuery,
  seen: Set<string>,
): Value[] {
  for (const channel of channels) {
    if (seen.has(channel)) continue;
    seen.add(channel);
    const values = valuesOnOne(context, channel, query, seen);
    if (values.length > 0) return values;
  }
  return [];
}

function valuesOnOne(context: ResolveContext, channel: string, query: MemberQuery, seen: Set<string>): Value[] {
  const byName = suppliesOf(context, channel, query.name, query.from);
  const wholes = suppliesOf(context, channel, ALL_NAMES, query.from);
  if (!byName) return [UNKNOWN_VALUE];
  const values = byName.map((supply) => suppliedValue(context, supply));
  if (!wholes) return [UNKNOWN_VALUE];
  for (const supply of wholes) {
    // In `{% include "row" with item=book %}` the name hides that of the context around.
    if (!query.name.startsWith(supply.mark.prefix ?? "") || byName.some(({ unit }) => unit === supply.unit)) continue;
    const whole = suppliedValue(context, supply);
    if (whole.kind === "supplied") {
      values.push(...valuesOn(context, whole.channels, query, seen));
      continue;
    }
    // What a module or class does not declare is put down to a library, and it does not supply that.
    const member = hop(query, () => findMember(context, whole, query));
    if (member && member.kind !== "foreign") values.push(member);
  }
  return values;
}

/** Nothing if there are too many. What a test passes says nothing about the application. */
function suppliesOf(context: ResolveContext, channel: string, name: string, from: Unit): Supply[] | undefined {
  const { repository } = context;
  const key = LookupKey.bridge(channel, name);
  context.step();
  if (repository.pathsOffering(key).length > MAX_SUPPLIERS) return undefined;
  repository.noteName(name);
  return repository.unitsOffering(key).flatMap((unit) => {
    const marks = suppliesByKey.getOrInsertComputed(unit, groupSupplies).get(`${channel}\n${name}`) ?? [];
    return unit.isTest && !from.isTest ? [] : marks.map((mark) => ({ unit, mark }));
  });
}

function groupSupplies({ marks }: Unit): Map<string, SupplyMark[]> {
  const supplies = marks.filter((mark) => mark.type === "supply");
  return Map.groupBy(supplies, ({ channel, name }) => `${channel}\n${name}`);
}

function suppliedValue(context: ResolveContext, { unit, mark: { value } }: Supply): Value {
  if ("symbol" in value) return named([unit.declaration(value.symbol)]);
  const given = evaluate(context, unit, value.of);
  // The supplier has run the getter, and passes on its result.
  return given.kind === "named" && given.candidates.some(isCalledByReading) ? settle(context, given) : given;
}
