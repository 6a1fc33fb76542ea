// What the names in marks stand for: handlers, and the text of constants.

import { type ExpressionId, Op } from "../../model/facts.ts";
import { COMPUTED, CONSTANT, type Target } from "../../model/marks.ts";
import type { ResolveContext } from "../context.ts";
import type { Declaration, Unit } from "../unit.ts";
import { type Candidate, UNKNOWN_VALUE, type Value } from "../values.ts";
import { declaredValueOf, evaluate } from "./evaluate.ts";
import { wholeValueOf } from "./scopes.ts";

/** What a handler or middleware is. It is uncertain when it may be one of several declarations. */
export interface Handlers {
  readonly declarations: readonly Declaration[];
  readonly isCertain: boolean;
}

/** Bounds names that stand for names. */
const MAX_HOPS = 6;

export function declarationsOf(context: ResolveContext, unit: Unit, target: Target): Handlers {
  if ("symbol" in target) return { declarations: [unit.declaration(target.symbol)], isCertain: true };
  const value = context.attempt(() => follow(context, evaluate(context, unit, target.of))) ?? UNKNOWN_VALUE;
  const all =
    value.kind === "named"
      ? value.candidates.map((each) => each.declaration)
      : value.kind === "module" || value.kind === "typed"
        ? [value.declaration]
        : [];
  for (const { name } of all) context.repository.noteName(name);
  const declarations = all.filter((each) => !each.unit.isPrelude);
  if (target.or && !declarations.some((each) => each.category === "callable"))
    return declarationsOf(context, unit, target.or);
  return { declarations, isCertain: all.length === 1 && !(value.kind === "named" && value.isDoubtful) };
}

/** The one declaration that an expression names for certain. */
export function declarationNamedBy(context: ResolveContext, unit: Unit, of: ExpressionId): Declaration | undefined {
  const { declarations, isCertain } = declarationsOf(context, unit, { of });
  return isCertain ? declarations[0] : undefined;
}

/** A text with the constants of other files written out. */
export function expandConstants(context: ResolveContext, unit: Unit, text = ""): string {
  return text.replace(CONSTANT, (_, id: string) => constantAt(context, unit, Number(id)) ?? COMPUTED);
}

export function constantAt(context: ResolveContext, unit: Unit, of: ExpressionId, keys = ""): string | undefined {
  const only = declarationNamedBy(context, unit, of);
  const mark = only?.unit.marks.find((each) => each.type === "constant" && each.symbol === only.index);
  if (mark?.type === "constant") return mark.text[keys];
  const expression = unit.expression(of);
  return expression.op === Op.Member
    ? constantAt(context, unit, expression.object, `.${expression.name}${keys}`)
    : undefined;
}

/** Through `const api = router`, and from a module to its `module.exports = router`. */
function follow(context: ResolveContext, start: Value): Value {
  let value = start;
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const only =
      value.kind === "named" && value.candidates.length === 1 && !value.isDoubtful
        ? (value.candidates[0] as Candidate)
        : undefined;
    const next =
      value.kind === "module"
        ? wholeValueOf(context, value.declaration)
        : only?.declaration.category === "value"
          ? declaredValueOf(context, only)
          : undefined;
    if (next?.kind !== "named" && next?.kind !== "module") break;
    value = next;
  }
  return value;
}
