// Digests of a file's symbols and expressions that edits elsewhere in the file leave alone.

import { decodeExpression } from "../../model/expressions.ts";
import { type Expression, type ExpressionId, type FileFacts, Op, type SymbolFact } from "../../model/facts.ts";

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

/** The expression with digests in place of the ids of its parts, and keys in place of the positions of symbols. */
function portable(stored: Expression, shape: (id: number) => number, places: readonly number[]): unknown {
  const expression = decodeExpression(stored);
  switch (expression.op) {
    case Op.Name:
    case Op.Module:
      return { ...expression, scope: places[expression.scope] };
    case Op.Symbol:
    case Op.Self:
      return { ...expression, symbol: places[expression.symbol] };
    case Op.Member:
      return { ...expression, object: shape(expression.object) };
    case Op.Within:
      return { ...expression, receiver: shape(expression.receiver), outer: shape(expression.outer) };
    case Op.Call:
    case Op.New:
      return { ...expression, callee: shape(expression.callee), args: expression.args.map(shape) };
    case Op.Apply:
      return { ...expression, base: shape(expression.base), args: expression.args.map(shape) };
    case Op.Instance:
      return { ...expression, type: shape(expression.type) };
    case Op.Super:
      return { ...expression, self: shape(expression.self) };
    case Op.Expected:
      return { ...expression, call: shape(expression.call) };
    case Op.LambdaParameter:
      return { ...expression, expected: shape(expression.expected) };
    case Op.Tuple:
    case Op.Either:
    case Op.All:
    case Op.First:
      return { ...expression, items: expression.items.map(shape) };
    case Op.Function: {
      const { result, parameters, receiver } = expression;
      return { ...expression, result: shape(result), parameters: parameters.map(shape), receiver: shape(receiver) };
    }
    case Op.Labelled:
      return { ...expression, value: shape(expression.value) };
    case Op.TypeParameter:
      return { ...expression, bound: shape(expression.bound) };
    case Op.Record:
      return { ...expression, values: expression.values.map(shape) };
    default:
      return expression;
  }
}
