// The name that a reference mentions, whatever it turns out to mean.

import { type Expression, type ExpressionId, type ExpressionOf, Op } from "./facts.ts";

export type NameExpression = ExpressionOf<typeof Op.Name | typeof Op.Member | typeof Op.Within>;

/** What is called, made or named, without its arguments. Undefined where that is no name, as in `(() => {})()`. */
export function mentionIn(
  id: ExpressionId,
  expressionAt: (id: ExpressionId) => Expression,
): NameExpression | undefined {
  let head = expressionAt(id);
  if (head[0] === Op.Call || head[0] === Op.New) head = expressionAt(head[1]);
  while (head[0] === Op.Apply || head[0] === Op.Instance) head = expressionAt(head[1]);
  return head[0] === Op.Name || head[0] === Op.Member || head[0] === Op.Within ? head : undefined;
}
