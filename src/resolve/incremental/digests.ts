// Digests of a file's symbols and expressions that edits elsewhere in the file leave alone.

import { type Expression, type ExpressionId, type FileFacts, Op, type SymbolFact, UNKNOWN } from "../../model/facts.ts";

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

/** Digests expressions as they are asked for, since no declaration reads most of those in the bodies. */
export function shapesOf(
  { expressions }: FileFacts,
  places: readonly number[],
): (id: ExpressionId | undefined) => number {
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

/** Of 52 bits, which a number holds exactly. */
export function hash(value: unknown): number {
  return Number(Bun.hash(JSON.stringify(value)) >> 12n);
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
      return [op, expression[1], expression[2], shape(expression[3]), shape(expression[4] ?? UNKNOWN)];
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
