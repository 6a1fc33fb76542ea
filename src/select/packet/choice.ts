// Turns a ranking into a set: what belongs together rises, and what repeats a better answer gives up its place.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { At } from "../../model/signals.ts";
import { OVERRIDING } from "../graph/walker.ts";
import type { Ranked } from "../rank/rank.ts";
import { isCallable } from "../symbols/kinds.ts";
import { SPENDING } from "../tuning.ts";

export interface Choice {
  readonly symbol: GraphSymbol;
  readonly likelihood: number;
  /** Absent for a step that only a chain brought in. */
  readonly ranked?: Ranked;
  readonly siblings?: number;
}

/** The ranking without the unlikely, and without containers of what it already shows. */
export function worthShowing(ranked: readonly Ranked[], minOdds = MIN_ODDS): Ranked[] {
  const floor = (ranked[0]?.likelihood ?? 0) * minOdds;
  const shown: Ranked[] = [];
  for (const entry of ranked) {
    if (shown.length === MAX_ANCHORS) break;
    if (entry.likelihood < floor && entry.signals[At.fault] === 0) continue;
    if (!shown.some(({ symbol }) => repeats(entry.symbol, symbol))) shown.push(entry);
  }
  return shown;
}

/** The steps of a flow's main chain are wanted together, so none is much less likely than the best of them. */
export function withSteps(choices: readonly Choice[], steps: readonly GraphSymbol[]): Choice[] {
  const byId = new Map(choices.map((choice) => [choice.symbol.id, choice]));
  const floor = SPENDING.chainFloor * Math.max(0, ...steps.map(({ id }) => byId.get(id)?.likelihood ?? 0));
  // A route, or a declaration without a body, is named in the chain and gives nothing to read.
  for (const symbol of steps.filter(({ kind, end, bodyLine }) => kind !== "route" && end > bodyLine)) {
    const known = byId.get(symbol.id);
    byId.set(symbol.id, { ...known, symbol, likelihood: Math.max(floor, known?.likelihood ?? 0) });
  }
  return inOrder([...byId.values()]);
}

/** A short definition that a term alone names costs little to show, and saves the call that would ask for it. */
export function withGuessed(
  reader: IndexReader,
  choices: readonly Choice[],
  guessed: ReadonlyMap<number, number>,
): Choice[] {
  const byId = new Map(choices.map((choice) => [choice.symbol.id, choice]));
  const named = reader.symbols([...guessed].flatMap(([id, strength]) => (strength >= SPENDING.minGuess ? id : [])));
  for (const symbol of named.filter(({ start, end }) => end - start < SPENDING.shortLines)) {
    const known = byId.get(symbol.id);
    byId.set(symbol.id, { ...known, symbol, likelihood: Math.max(SPENDING.guessedShare, known?.likelihood ?? 0) });
  }
  return inOrder([...byId.values()]);
}

/** A field is read and changed with the others of its type, so a short type stands for its fields. */
export function withWholeTypes(reader: IndexReader, choices: readonly Choice[]): Choice[] {
  const holderOf = ({ symbol, ranked }: Choice): GraphSymbol => {
    const isField = ["field", "property", "variant"].includes(symbol.kind) && symbol.parent !== null;
    // Unless the query names it or quotes it.
    const isSingledOut = [At.named, At.exact, At.literal].some((at) => (ranked?.signals[at] ?? 0) > 0.3);
    const holder = isField && !isSingledOut ? reader.symbol(symbol.parent as number) : symbol;
    return KIND_CATEGORIES[holder.kind] === "type" && holder.end - holder.start < SPENDING.wholeLines ? holder : symbol;
  };
  return inOrder(
    [...Map.groupBy(choices, holderOf)].map(([symbol, group]) => ({
      ...(group.find((each) => each.symbol === symbol) ?? group[0]),
      symbol,
      likelihood: group.reduce((sum, { likelihood }) => sum + likelihood, 0),
    })),
  );
}

/** Of many implementations of one method, the best stands for those that the query does not single out. */
export function withoutSiblings(reader: IndexReader, choices: readonly Choice[]): Choice[] {
  const methods = choices.filter(({ symbol }) => isCallable(symbol));
  const bases = new Map(
    reader
      .edgesFrom(
        methods.map(({ symbol }) => symbol.id),
        OVERRIDING,
      )
      .map(({ source, target }) => [source, target]),
  );
  const families = Map.groupBy(
    methods.filter(({ symbol }) => bases.has(symbol.id)),
    ({ symbol }) => bases.get(symbol.id),
  );
  const changed = new Map<Choice, Choice | undefined>();
  for (const [first, ...others] of families.values()) {
    const alike = others
      .slice(1)
      .concat(
        others.slice(0, 1).filter(({ likelihood }) => likelihood < SECOND_SIBLING * (first as Choice).likelihood),
      );
    if (first === undefined || others.length < MIN_SIBLINGS) continue;
    changed.set(first, { ...first, siblings: alike.length });
    for (const each of alike) changed.set(each, undefined);
  }
  return choices.flatMap((choice) => (changed.has(choice) ? (changed.get(choice) ?? []) : choice));
}

/** Against the best anchor. */
export const MIN_ODDS = 0.003;
const MAX_ANCHORS = 60;
const MIN_SIBLINGS = 3;
/** A second implementation keeps its place with this share of the first's odds. */
const SECOND_SIBLING = 0.3;

function inOrder(choices: Choice[]): Choice[] {
  return choices.sort((a, b) => b.likelihood - a.likelihood);
}

/** Whether reading `earlier` all but covers `symbol`, or `symbol` is merely what holds it. */
function repeats(symbol: GraphSymbol, earlier: GraphSymbol): boolean {
  if (symbol.kind === "module" && earlier.kind === "module" && symbol.qualifiedName === earlier.qualifiedName)
    return true;
  if (symbol.path !== earlier.path) return false;
  const holds = (outer: GraphSymbol, inner: GraphSymbol): boolean =>
    outer.start <= inner.start && inner.end <= outer.end;
  const lengthOf = ({ start, end }: GraphSymbol): number => end - start + 1;
  const isMostly = (outer: GraphSymbol, inner: GraphSymbol): boolean => lengthOf(outer) <= 1.5 * lengthOf(inner) + 15;
  // A short type is not hidden by one of its fields.
  const isField = KIND_CATEGORIES[earlier.kind] === "value" && KIND_CATEGORIES[symbol.kind] === "type";
  if (holds(symbol, earlier) && isField && lengthOf(symbol) <= SPENDING.wholeLines) return false;
  if (holds(symbol, earlier)) return !isCallable(symbol) || isMostly(symbol, earlier);
  return earlier.parent !== null && holds(earlier, symbol) && isMostly(earlier, symbol);
}
