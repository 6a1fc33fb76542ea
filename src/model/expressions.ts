// Expressions with named parts. They are stored as tuples (facts.ts), and decoded where they are read.

import { type Expression, type ExpressionId, Op, type Space, UNKNOWN } from "./facts.ts";

type Ids = readonly ExpressionId[];

/** `symbol` and `scope` are positions in the file's symbols. */
export type DecodedExpression = Readonly<
  | { op: typeof Op.Unknown }
  | { op: typeof Op.Nothing }
  | { op: typeof Op.Name; name: string; space: Space; scope: number }
  | { op: typeof Op.Symbol; symbol: number }
  | { op: typeof Op.Builtin; name: string }
  | { op: typeof Op.Bridge; channel: string }
  | { op: typeof Op.Supplied; channels: readonly string[] }
  | { op: typeof Op.Module; specifier: string; scope: number }
  | {
      op: typeof Op.Member;
      name: string;
      space: Space;
      object: ExpressionId;
      /** A tuple of what may declare extensions for this place, innermost first: implicit receivers, and functions. */
      receivers: ExpressionId;
    }
  | {
      op: typeof Op.Within;
      name: string;
      space: Space;
      receiver: ExpressionId;
      outer: ExpressionId;
      receivers: ExpressionId;
    }
  | { op: typeof Op.Call; callee: ExpressionId; args: Ids }
  | { op: typeof Op.New; callee: ExpressionId; args: Ids }
  | { op: typeof Op.Instance; type: ExpressionId }
  | { op: typeof Op.Apply; base: ExpressionId; args: Ids }
  | { op: typeof Op.Tuple; items: Ids }
  | { op: typeof Op.Either; items: Ids }
  | { op: typeof Op.All; items: Ids }
  | { op: typeof Op.First; items: Ids }
  | {
      op: typeof Op.Function;
      result: ExpressionId;
      parameters: Ids;
      /** How many arguments a call must give. */
      required: number;
      /** Whether a parameter takes any number of arguments, and its position. */
      isVariadic: boolean;
      rest: number;
      receiver: ExpressionId;
    }
  | { op: typeof Op.TypeParameter; name: string; bound: ExpressionId }
  | { op: typeof Op.Labelled; label: string; value: ExpressionId; isRequired: boolean }
  | { op: typeof Op.Record; names: readonly string[]; values: Ids }
  | { op: typeof Op.Self; symbol: number; isType: boolean }
  | { op: typeof Op.Super; self: ExpressionId }
  | { op: typeof Op.Expected; call: ExpressionId; position: number }
  | { op: typeof Op.LambdaParameter; expected: ExpressionId; position: number }
>;

export type Decoded<Kind extends Expression[0]> = Extract<DecodedExpression, { op: Kind }>;

export function decodeExpression(stored: Expression): DecodedExpression {
  const op = stored[0];
  switch (op) {
    case Op.Unknown:
    case Op.Nothing:
      return { op };
    case Op.Name:
      return { op, name: stored[1], space: stored[2], scope: stored[3] };
    case Op.Symbol:
      return { op, symbol: stored[1] };
    case Op.Builtin:
      return { op, name: stored[1] };
    case Op.Supplied:
      return { op, channels: stored[1] };
    case Op.Bridge:
      return { op, channel: stored[1] };
    case Op.Module:
      return { op, specifier: stored[1], scope: stored[2] };
    case Op.Member:
      return { op, name: stored[1], space: stored[2], object: stored[3], receivers: stored[4] ?? UNKNOWN };
    case Op.Within:
      return {
        op,
        name: stored[1],
        space: stored[2],
        receiver: stored[3],
        outer: stored[4],
        receivers: stored[5] ?? UNKNOWN,
      };
    case Op.Call:
    case Op.New:
      return { op, callee: stored[1], args: stored[2] };
    case Op.Instance:
      return { op, type: stored[1] };
    case Op.Apply:
      return { op, base: stored[1], args: stored[2] };
    case Op.Tuple:
    case Op.Either:
    case Op.All:
    case Op.First:
      return { op, items: stored[1] };
    case Op.Function: {
      const [, result, parameters, required, variadic, receiver] = stored;
      return { op, result, parameters, required, isVariadic: variadic > 0, rest: variadic - 1, receiver };
    }
    case Op.TypeParameter:
      return { op, name: stored[1], bound: stored[2] };
    case Op.Labelled:
      return { op, label: stored[1], value: stored[2], isRequired: stored[3] === 1 };
    case Op.Record:
      return { op, names: stored[1], values: stored[2] };
    case Op.Self:
      return { op, symbol: stored[1], isType: stored[2] === 1 };
    case Op.Super:
      return { op, self: stored[1] };
    case Op.Expected:
      return { op, call: stored[1], position: stored[2] };
    case Op.LambdaParameter:
      return { op, expected: stored[1], position: stored[2] };
  }
}
