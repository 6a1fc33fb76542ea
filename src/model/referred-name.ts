// The name that a reference writes, whatever it turns out to mean.

import type { Decoded, DecodedExpression } from "./expressions.ts";
import { type ExpressionId, Op } from "./facts.ts";

export type NameExpression = Decoded<typeof Op.Name | typeof Op.Member | typeof Op.Within>;

/** What is called, made or named, without its arguments. Undefined where that is no name, as in `(() => {})()`. */
export function referredName(
  id: ExpressionId,
  expressionAt: (id: ExpressionId) => DecodedExpression,
): NameExpression | undefined {
  let head = expressionAt(id);
  if (head.op === Op.Call || head.op === Op.New) head = expressionAt(head.callee);
  while (head.op === Op.Apply || head.op === Op.Instance)
    head = expressionAt(head.op === Op.Apply ? head.base : head.type);
  return head.op === Op.Name || head.op === Op.Member || head.op === Op.Within ? head : undefined;
}
