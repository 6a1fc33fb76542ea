// Compares two versions of a file to find what other files may have relied on.

import { ALL_NAMES, type Expression, type FileFacts, Op, type SymbolFact } from "../model/facts.ts";

/** The names whose declarations differ. `ALL_NAMES` among them means that any look-up may. */
export function changedNames(before: FileFacts, after: FileFacts): string[] {
  const [was, is] = [digestsByName(before), digestsByName(after)];
  return [...new Set([...was.keys(), ...is.keys()])].filter((name) => was.get(name) !== is.get(name));
}

/** A digest of everything that resolution can read of each name, free of positions. */
function digestsByName(facts: FileFacts): Map<string, number> {
  const { symbols } = facts;
  const places = placesOf(symbols);
  const shape = shapesOf(facts, places);
  const digests = new Map<string, number>();
  const mix = (name: string, ...details: unknown[]): void => void digests.set(name, hash([digests.get(name), details]));
  const own = symbols.map((symbol, index) => {
    const { flags, value, owner, supertypes, typeParameters, namespace } = symbol;
    return hash([places[index], flags, shape(value), shape(owner), supertypes?.map(shape), typeParameters, namespace]);
  });
  symbols.forEach((symbol, index) => {
    const parent = symbols[symbol.parent];
    mix(index === 0 ? ALL_NAMES : symbol.name, own[index], own[symbol.parent]);
    // Only which additions there are matters to their owner's name: a change in one is noted under its own.
    if (symbol.ownerName !== undefined) mix(symbol.ownerName, symbol.kind === "extension" ? own[index] : places[index]);
    if (symbol.namespace !== undefined) mix(ALL_NAMES, own[index]);
    // An interface is also read as a whole: as a method set, or as the type of a lambda.
    if (parent?.kind === "interface") mix(parent.name, own[index]);
  });
  for (const { name, scope, flags, value, except } of facts.aliases)
    mix(name, places[scope], flags, shape(value), except);
  for (const mark of facts.marks ?? []) {
    if (mark.type === "offer") mix(mark.name, mark.channel, mark.labels, mark.required, own[mark.symbol]);
    else if (mark.type === "constant") mix((symbols[mark.symbol] as SymbolFact).name, mark.text, places[mark.symbol]);
  }
  mix(ALL_NAMES, facts.language);
  return digests;
}

/** Digests expressions as they are asked for, since no declaration reads most of those in the bodies. */
function shapesOf({ expressions }: FileFacts, places: readonly number[]): (id: number | undefined) => number {
  const shapes = new Map<number | undefined, number>([[undefined, 0]]);
  return (root) => {
    // A chain of definitions may be longer than the stack is deep.
    for (const pending = [root]; pending.length > 0; ) {
      const id = pending.at(-1);
      const waiting = pending.length;
      const shape = (part: number): number => shapes.get(part) ?? pending.push(part);
      const form = shapes.has(id) ? undefined : portable(expressions.at(id as number) as Expression, shape, places);
      if (pending.length > waiting) continue;
      if (form) shapes.set(id, hash(form));
      pending.pop();
    }
    return shapes.get(root) as number;
  };
}

/** For each symbol, a key that edits elsewhere in the file leave alone. */
export function placesOf(symbols: readonly Pick<SymbolFact, "kind" | "name" | "parent" | "ownerName">[]): number[] {
  const seen = new Map<number, number>();
  const places: number[] = [];
  for (const { kind, name, parent, ownerName } of symbols) {
    const key = hash([places[parent], kind, ownerName, name]);
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    places.push(count === 0 ? key : hash([key, count]));
  }
  return places;
}

function portable(expression: Expression, shape: (id: number) => number, places: readonly number[]): unknown {
  const [op] = expression;
  switch (op) {
    case Op.Name:
      return [op, expression[1], expression[2], places[expression[3]]];
    case Op.Symbol:
    case Op.Self:
      return [op, places[expression[1]], expression[2]];
    case Op.Module:
      return [op, expression[1], places[expression[2]]];
    case Op.Member:
    case Op.Within:
      return [op, expression[1], expression[2], shape(expression[3]), shape(expression[4] ?? 0)];
    case Op.Call:
    case Op.New:
    case Op.Apply:
      return [op, shape(expression[1]), expression[2].map(shape)];
    case Op.Instance:
    case Op.Super:
    case Op.Expected:
    case Op.LambdaParameter:
      return [op, shape(expression[1]), expression[2]];
    case Op.Tuple:
    case Op.Either:
    case Op.All:
    case Op.First:
      return [op, expression[1].map(shape)];
    case Op.Function:
      return [op, shape(expression[1]), expression[2].map(shape), expression[3], expression[4], shape(expression[5])];
    case Op.Labelled:
    case Op.TypeParameter:
      return [op, expression[1], shape(expression[2]), expression[3]];
    case Op.Record:
      return [op, expression[1], expression[2].map(shape)];
    default:
      return expression;
  }
}

function hash(value: unknown): number {
  return Number(Bun.hash(JSON.stringify(value)) >> 12n);
}
