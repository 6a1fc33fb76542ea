// Names a class or its method from text, for frameworks that write a handler as a string.

import type { ExpressionId } from "../../model/facts.ts";
import type { FileView } from "../../model/framework.ts";
import type { Target } from "../../model/marks.ts";

/** A type by its whole path from the root of all namespaces. */
export function typeNamed(file: FileView, names: readonly string[]): ExpressionId {
  return names.reduce((owner, name) => file.member(owner, name, "type"), file.module(""));
}

export function methodOf(file: FileView, type: ExpressionId, name: string): ExpressionId {
  return file.member(file.instance(type), name, "callee");
}

/** The first of these that names a function, or else the last. */
export function firstOf([of, ...others]: readonly ExpressionId[]): Target | undefined {
  return of === undefined ? undefined : { of, or: firstOf(others) };
}
