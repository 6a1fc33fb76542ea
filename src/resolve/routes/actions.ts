// Expands a route to a class into one route for each action that the class has or inherits.

import type { Action, ActionMark } from "../../model/marks.ts";
import type { ResolveContext } from "../context.ts";
import type { Declaration } from "../unit.ts";
import type { Routers } from "./routers.ts";

export interface Served extends Action {
  /** The method, or the class when a library supplies the method. */
  readonly handler: Declaration;
}

const MAX_SUPERTYPES = 32;

export function servedBy(
  context: ResolveContext,
  routers: Routers,
  owner: Declaration,
  listed: readonly Action[],
): Served[] {
  const lineage = new Set([owner]);
  for (const { unit, supertypes = [] } of lineage) {
    if (lineage.size > MAX_SUPERTYPES) break;
    for (const of of supertypes)
      for (const each of routers.declarationsOf(unit, { of }).declarations) lineage.add(each);
  }
  const marks = [...lineage].flatMap(({ unit, index }) =>
    unit.marks.filter((mark): mark is ActionMark => mark.type === "action" && mark.symbol === index),
  );
  const methodNamed = (name: string): Declaration | undefined => {
    context.repository.noteName(name);
    return [...lineage]
      .flatMap((each) => each.unit.membersNamed(each, name))
      .find((each) => each.category === "callable");
  };
  const own = marks.flatMap(({ name, method, path = "" }) => (method ? [{ name, method, path }] : []));
  const present = listed.filter(({ name }) => methodNamed(name) || marks.some((mark) => mark.name === name));
  const [segment, spelling] = marks.find((mark) => mark.respells)?.respells ?? ["", ""];
  return [...present, ...own].map(({ name, method, path }) => {
    const names = [name, ...marks.flatMap((mark) => (mark.name === name && mark.via) || [])];
    return {
      name,
      method,
      path: path.replace(segment, () => spelling),
      handler: names.map(methodNamed).find(Boolean) ?? owner,
    };
  });
}
