// Links a client's calls to the routes that serve them.

import { Flag } from "../model/facts.ts";
import type { Evidence } from "../model/graph.ts";
import { ANY_METHOD, COMPUTED } from "../model/marks.ts";
import { firstLiteral, matchPath } from "../model/urls.ts";
import type { Route } from "./routes.ts";
import type { Unit } from "./unit.ts";

export interface Request {
  readonly path: string;
  readonly source: number;
  readonly line: number;
  readonly route: Route;
  readonly evidence: Evidence;
}

const MAX_ROUTES = 3;

export function linkRequests(
  units: readonly Unit[],
  routes: readonly Route[],
  spell: (unit: Unit, path: string) => string,
): Request[] {
  const groups = Map.groupBy(
    routes.filter((route) => !route.isPage && !route.pattern.includes(COMPUTED)),
    (route) => firstLiteral(route.pattern),
  );
  return units.flatMap((unit) =>
    unit.marks.flatMap((mark) => {
      if (mark.type !== "request") return [];
      const path = spell(unit, mark.path);
      const isReachable = (route: Route): boolean =>
        !route.isTest || (route.path === unit.path && (unit.file.flags & Flag.Test) !== 0);
      const matches = [...new Set([firstLiteral(path), undefined])]
        .flatMap((first) => groups.get(first) ?? [])
        .filter(
          (route) =>
            isReachable(route) &&
            (route.method === mark.method || route.method === ANY_METHOD || mark.method === ANY_METHOD),
        )
        .map((route) => ({ route, score: matchPath(route.pattern, path) ?? 0 }))
        // A route with no literal in common would take any request, also one for another server.
        .filter(({ score }) => score > 0);
      const best = matches.reduce((most, { score }) => Math.max(most, score), 0);
      const chosen = matches.filter(({ score }) => score === best);
      const evidence = chosen.length === 1 ? "request path" : "one of several definitions";
      return chosen.length > MAX_ROUTES
        ? []
        : chosen.map(
            ({ route }): Request => ({ path: unit.path, source: mark.symbol, line: mark.line, route, evidence }),
          );
    }),
  );
}
