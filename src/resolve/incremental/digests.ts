// Digests of a file's symbols and expressions that edits elsewhere in the file leave alone.

import { decodeExpression } from "../../model/expressions.ts";
import { type Expression, type ExpressionId, type FileFacts, Op, type SymbolFact } from "../../model/facts.ts";

/** For each symbol, a key that edits elsewhere in the file leave alone. */
export function symbolKeysOf(symbols: readonly Pick<SymbolFact, "kind" | "name" | "parent" | "ownerName">[]): number[] {
  const seen = new Map<number, number>();
  const symbolKeys: number[] = [];
  for (const { kind, name, parent, ownerName } of symbols) {
    const key = hash([symbolKeys[parent], kind, ownerName, name]);
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    symbolKeys.push(count === 0 ? key : hash([key, count]));
  }
  return symbolKeys;
}

/** Digests expressions as they are asked for, since no declaration reads most of those in the bodies. */
export function expressionDigestsOf(
  { expressions }: FileFacts,
  symbolKeys: readonly number[],
): (id: ExpressionId | undefined) => number {
  const digests = new Map<number | undefined, number>([[undefined, 0]]);
  return (root) => {
    // A chain of definitions may be longer than the stack is deep.
    for (const pending = [root]; pending.length > 0; ) {
      const id = pending.at(-1);
      const waiting = pending.length;
      const digestOf = (part: number): number => digests.get(part) ?? pending.push(part);
      const form = digests.has(id)
        ? undefined
        : portable(expressions.at(id as number) as Expression, digestOf, symbolKeys);
      if (pending.length > waiting) continue;
      if (form) digests.set(id, hash(form));
      pending.pop();
    }
    return digests.get(root) as number;
  };
}

/** Of 52 bits, which a number holds exactly. */
export function hash(value: unknown): number {
  return Number(Bun.hash(JSON.stringify(value)) >> 12n);
}

/** The expression with digests in place of the ids of its parts, and keys in place of the positions of symbols. */
function portable(stored: Expression, digestOf: (id: number) => number, symbolKeys: readonly number[]): unknown {
  const expression = decodeExpression(stored);
  switch (expression.op) {
    case Op.Name:
    case Op.Module:
      return { ...expression, scope: symbolKeys[expression.scope] };
    case Op.Symbol:
    case Op.Self:
      return { ...expression, symbol: symbolKeys[expression.symbol] };
    case Op.Member:
      return { ...expression, object: digestOf(expression.object), receivers: digestOf(expression.receivers) };
    case Op.Within:
      return {
        ...expression,
        receiver: digestOf(expression.receiver),
        outer: digestOf(expression.outer),
        receivers: digestOf(expression.receivers),
      };
    case Op.Call:
    case Op.New:
      return { ...expression, callee: digestOf(expression.callee), args: expression.args.map(digestOf) };
    case Op.Apply:
      return { ...expression, base: digestOf(expression.base), args: expression.args.map(digestOf) };
    case Op.Instance:
      return { ...expression, type: digestOf(expression.type) };
    case Op.Super:
      return { ...expression, self: digestOf(expression.self) };
    case Op.Expected:
      return { ...expression, call: digestOf(expression.call) };
    case Op.LambdaParameter:
      return { ...expression, expected: digestOf(expression.expected) };
    case Op.Tuple:
    case Op.Either:
    case Op.All:
    case Op.First:
      return { ...expression, items: expression.items.map(digestOf) };
    case Op.Function: {
      const { result, parameters, receiver } = expression;
      return {
        ...expression,
        result: digestOf(result),
        parameters: parameters.map(digestOf),
        receiver: digestOf(receiver),
      };
    }
    case Op.Labelled:
      return { ...expression, value: digestOf(expression.value) };
    case Op.TypeParameter:
      return { ...expression, bound: digestOf(expression.bound) };
    case Op.Record:
      return { ...expression, values: expression.values.map(digestOf) };
    default:
      return expression;
  }
}
