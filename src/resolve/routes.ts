// Joins the prefixes of routers across files into whole routes, and links each to its middleware and handler.

import { Flag } from "../model/facts.ts";
import type { EdgeKind, Evidence } from "../model/graph.ts";
import { COMPUTED, type RouteMark, type Target } from "../model/marks.ts";
import { Key } from "./keys.ts";
import type { Repository } from "./repository.ts";
import { linkRequests, type Request } from "./requests.ts";
import { type Placed, type Router, Routers } from "./routers.ts";
import { Run } from "./run.ts";
import type { Unit } from "./unit.ts";

export interface Route {
  /** The file that declares it. */
  readonly path: string;
  readonly method: string;
  readonly pattern: string;
  readonly start: number;
  readonly end: number;
  readonly isTest: boolean;
  /** Middleware in order, then the handler. */
  readonly edges: readonly RouteEdge[];
}

export interface RouteEdge {
  readonly kind: EdgeKind;
  readonly targetPath: string;
  readonly target: number;
  readonly targetName: string;
  readonly evidence: Evidence;
}

export interface Routing {
  /** By file, in source order. */
  readonly routes: readonly Route[];
  readonly requests: readonly Request[];
  readonly lookups: readonly number[];
}

/** One way from a root to a router. */
interface Way {
  readonly prefixes: readonly string[];
  readonly middleware: readonly Placed<Target>[];
  readonly frameworks: ReadonlySet<string>;
}

/** A router mounted in more ways, or deeper, is cut off here. */
const MAX_WAYS = 16;
const MAX_DEPTH = 24;
const MAX_STEPS = 500;
const MAX_HANDLERS = 4;

export function resolveRoutes(repository: Repository): Routing {
  const run = new Run(repository);
  const units = repository.unitsOffering(Key.routing());
  const routers = new Routers(run, units);
  const routes = units.flatMap((unit) => {
    const own = unit.marks.flatMap((mark) => (mark.type === "route" ? routesOf(routers, unit, mark) : []));
    return [...new Map(own.map((route) => [`${route.start} ${route.method} ${route.pattern}`, route])).values()];
  });
  run.end();
  return { routes, requests: linkRequests(units, routes), lookups: repository.takeLookups() };
}

function routesOf(routers: Routers, unit: Unit, mark: RouteMark): Route[] {
  const handler = mark.handler && routers.declarationsOf(unit, mark.handler);
  if (mark.needsHandler && !handler?.declarations.length) return [];
  const alone: Way = { prefixes: [], middleware: [], frameworks: new Set([mark.framework]) };
  const walk = { steps: 0, path: [], isTest: (unit.file.flags & Flag.Test) !== 0 };
  const ways = mark.on ? waysTo(routers.at(unit, mark.on), { unit, line: mark.start, rest: mark.path }, walk) : [alone];
  return ways
    .filter((way) => way.frameworks.has(mark.framework))
    .map((way) => {
      const pattern = joinPath(mark.isAbsolute ? [] : way.prefixes, mark);
      const edgesTo = (kind: EdgeKind, from: Unit, target: Target): RouteEdge[] => {
        const { declarations, isCertain } = routers.declarationsOf(from, target);
        const evidence = pattern.includes(COMPUTED)
          ? "computed path"
          : isCertain
            ? "route"
            : "one of several definitions";
        return declarations
          .slice(0, MAX_HANDLERS)
          .map((each) => ({ kind, targetPath: each.unit.path, target: each.index, targetName: each.name, evidence }));
      };
      const edges = [
        ...way.middleware.flatMap((each) => edgesTo("middleware", each.unit, each.mark)),
        ...(mark.middleware ?? []).flatMap((each) => edgesTo("middleware", unit, each)),
        ...(mark.handler ? edgesTo("routes_to", unit, mark.handler) : []),
      ];
      return {
        path: unit.path,
        method: mark.method,
        pattern,
        start: mark.start,
        end: mark.end,
        isTest: walk.isTest,
        edges,
      };
    });
}

/** Where something is added to a router, and the path that it has from there. */
interface Entry {
  readonly unit: Unit;
  readonly line: number;
  readonly rest: string;
}

function waysTo(router: Router, entry: Entry, walk: { steps: number; path: Router[]; isTest: boolean }): Way[] {
  const own = router.middleware
    .filter(
      ({ unit, mark }) =>
        !(mark.isOrdered && unit === entry.unit && mark.line > entry.line) && isBelow(entry.rest, mark.prefix),
    )
    .flatMap(({ unit, mark }) => mark.middleware.map((target) => ({ unit, mark: target })));
  const ways: Way[] = [];
  walk.path.push(router);
  for (const { unit, mark, parent } of walk.path.length > MAX_DEPTH ? [] : router.mounts) {
    // A test that mounts a router elsewhere does not move the application's routes.
    if (walk.path.includes(parent) || (unit.file.flags & Flag.Test && !walk.isTest) || ++walk.steps > MAX_STEPS)
      continue;
    const prefixes = [mark.prefix ?? "", mark.replaces ? "" : router.prefix];
    const passed = (mark.middleware ?? []).map((target) => ({ unit, mark: target }));
    for (const above of waysTo(parent, { unit, line: mark.line, rest: [...prefixes, entry.rest].join("/") }, walk)) {
      const frameworks = above.frameworks.union(router.frameworks);
      ways.push({
        prefixes: [...above.prefixes, ...prefixes],
        middleware: [...above.middleware, ...passed, ...own],
        frameworks,
      });
    }
  }
  walk.path.pop();
  return ways.length > 0
    ? ways.slice(0, MAX_WAYS)
    : [{ prefixes: [router.prefix], middleware: own, frameworks: router.frameworks }];
}

function isBelow(path: string, prefix = ""): boolean {
  const segments = path.split("/").filter(Boolean);
  return prefix
    .split("/")
    .filter(Boolean)
    .every((segment, at) => segment === "*" || segment === segments[at]);
}

function joinPath(prefixes: readonly string[], { path, keepsSlash, concatenates }: RouteMark): string {
  if (concatenates) return `/${[...prefixes, path].join("").replace(/^\//, "")}`;
  const joined = `/${[...prefixes, path].join("/")}`.replace(/\/{2,}/g, "/").replace(/(?<=.)\/$/, "");
  const endsInSlash = path.endsWith("/") && (path !== "/" || keepsSlash) && joined !== "/";
  return endsInSlash ? `${joined}/` : joined;
}
