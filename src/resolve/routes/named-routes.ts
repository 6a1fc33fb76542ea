// Links the uses of a route's name to the route.

import { ANY_METHOD } from "../../model/marks.ts";
import type { LinkMark } from "../../model/requests.ts";
import type { ResolveContext } from "../context.ts";
import { declarationsOf } from "../evaluate/marked.ts";
import type { Unit } from "../unit.ts";
import { MAX_ROUTES, type Request } from "./requests.ts";
import type { Route } from "./routes.ts";

/** That of Django's own admin site, whose routes are not listed. */
const LIBRARY_NAMESPACE = "admin";
const QUALIFIED = /^([^.:]*)[.:](.+)$/;

export function linkNames(context: ResolveContext, units: readonly Unit[], routes: readonly Route[]): Request[] {
  const byName = Map.groupBy(routes, ({ name }) => name);
  const byPattern = Map.groupBy(routes, ({ pattern }) => pattern);
  return units.flatMap((unit) =>
    unit.marks.flatMap((mark) => {
      if (mark.type !== "link") return [];
      const { named, isExact } = routesNamed(byName, unit, mark);
      const isShadowed =
        named.length > 0 &&
        mark.unless !== undefined &&
        declarationsOf(context, unit, { of: mark.unless }).declarations.length > 0;
      if (isShadowed) return [];
      const patterns = new Set(named.map(({ pattern }) => pattern));
      const chosen = byMethod(
        named,
        [...patterns].flatMap((pattern) => byPattern.get(pattern) ?? []),
        mark.method,
      );
      const evidence = isExact && chosen.length === 1 ? "route name" : "possible request";
      return (chosen.length > MAX_ROUTES ? [] : chosen).map(
        (route): Request => ({ path: unit.path, source: mark.symbol, line: mark.line, route, evidence }),
      );
    }),
  );
}

/**
 * A namespace or blueprint may be given where a route is mounted. So `auth.login` is also a route that is only `login`,
 * and certainly if the route's file or path has the qualifier.
 */
function routesNamed(
  byName: ReadonlyMap<string | undefined, Route[]>,
  unit: Unit,
  { name, frameworks }: LinkMark,
): { readonly named: Route[]; readonly isExact: boolean } {
  const find = (key: string): Route[] =>
    (byName.get(key) ?? []).filter((route) => frameworks.includes(route.framework) && (!route.isTest || unit.isTest));
  const whole = find(name);
  const [, qualifier, rest] = QUALIFIED.exec(name) ?? [];
  if (whole.length > 0 || rest === undefined) return { named: whole, isExact: true };
  // `.login` is of the blueprint that serves the request.
  const own =
    qualifier === ""
      ? [...byName.keys()].filter((key) => key?.endsWith(name)).flatMap((key) => find(key as string))
      : [];
  const all = [...own, ...find(rest)];
  const near = all.filter(({ path, pattern }) =>
    qualifier ? `${path}/${pattern}`.split(/[/.]/).includes(qualifier) : path === unit.path,
  );
  return near.length > 0
    ? { named: near, isExact: true }
    : { named: qualifier === LIBRARY_NAMESPACE ? [] : all, isExact: false };
}

/** A name stands for a path, at which other methods may be routes of their own. */
function byMethod(named: readonly Route[], atPath: readonly Route[], method: string | undefined): readonly Route[] {
  const taking = (routes: readonly Route[]): Route[] =>
    routes.filter((route) => (method === ANY_METHOD ? route.method !== "GET" : route.method === (method ?? "GET")));
  return [taking(named), method ? taking(atPath) : []].find((routes) => routes.length > 0) ?? named;
}
