// A pointer has the members of what it points to, and only counts its levels: `a == b` on pointers calls no operator.

import type { ResolveContext } from "../context.ts";
import { UNKNOWN_VALUE, type Value } from "../values.ts";
import { settle } from "./evaluate.ts";

/** The members that a query reads for `&cart` or the type `Cart*`, and for `*pointer`. */
export const POINTER_STEPS: ReadonlyMap<string, number> = new Map([
  ["&", 1],
  ["*", -1],
]);

/** What is no pointer has no known target. The address of a library's type is that type. */
export function withPointerStep(context: ResolveContext, value: Value, step: number): Value {
  const settled = settle(context, value);
  if (settled.kind !== "typed" && settled.kind !== "parameter") return step > 0 ? value : UNKNOWN_VALUE;
  const pointers = (settled.pointers ?? 0) + step;
  return pointers < 0 ? UNKNOWN_VALUE : { ...settled, pointers };
}

export function isPointer(context: ResolveContext, value: Value): boolean {
  const settled = settle(context, value);
  if (settled.kind === "either") return settled.items.some((item) => isPointer(context, item));
  return (settled.kind === "typed" || settled.kind === "parameter") && Boolean(settled.pointers);
}
