// Joins the prefixes of routers across files into whole routes, and links each to its middleware and handler.

import type { EdgeKind, Evidence } from "../../model/graph.ts";
import { ANY_METHOD, COMPUTED, type RouteMark, type Witness } from "../../model/marks.ts";
import { ResolveContext } from "../context.ts";
import type { Handlers } from "../evaluate/marked.ts";
import { LookupKey } from "../incremental/keys.ts";
import type { Repository } from "../repository.ts";
import type { Unit } from "../unit.ts";
import { servedBy } from "./actions.ts";
import { mountPathsOf } from "./mount-paths.ts";
import { linkNames } from "./named-routes.ts";
import { linkRequests, type Request } from "./requests.ts";
import { Routers } from "./routers.ts";

export interface Route {
  /** The file that declares it. */
  readonly path: string;
  readonly method: string;
  readonly pattern: string;
  readonly framework: string;
  readonly name: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly isTest: boolean;
  readonly isPage: boolean;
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
  readonly lookups: Int32Array;
}

/** What serves one method and path of a mark. */
interface Endpoint {
  readonly method: string;
  readonly path: string;
  readonly handlers: Handlers;
}

const MAX_HANDLERS = 4;
const NO_HANDLERS: Handlers = { declarations: [], isCertain: true };

export function resolveRoutes(repository: Repository): Routing {
  const context = new ResolveContext(repository);
  const units = repository.unitsOffering(LookupKey.routing());
  const routers = new Routers(context, units);
  const routes = units.flatMap((unit) => {
    const own = unit.marks.flatMap((mark) => (mark.type === "route" ? routesOf(context, routers, unit, mark) : []));
    const distinct = new Map(own.map((route) => [`${route.start} ${route.method} ${route.pattern}`, route]));
    return [...distinct.values()].sort((a, b) => a.start - b.start);
  });
  const requests = [...linkRequests(context, units, routes), ...linkNames(context, units, routes)];
  context.end();
  return { routes, requests, lookups: repository.takeLookups() };
}

function routesOf(context: ResolveContext, routers: Routers, unit: Unit, mark: RouteMark): Route[] {
  if (mark.needsFile && !mark.needsFile.some((witness) => isThere(context.repository, witness))) return [];
  const mountPaths = mountPathsOf(routers, unit, mark);
  const { start, end } = mark;
  const { isTest } = unit;
  return (mountPaths.length > 0 ? endpointsOf(context, routers, unit, mark) : []).flatMap(
    ({ method, path, handlers }) =>
      mountPaths.map((mountPath) => {
        const isAbsolute = mark.isAbsolute === "ifRooted" ? path.startsWith("/") : mark.isAbsolute;
        const pattern = fill(joinPath(isAbsolute ? [] : mountPath.prefixes, { ...mark, path }), mark);
        const middleware = [
          ...mountPath.middleware,
          ...(mark.middleware ?? []).map((target) => ({ unit, mark: target })),
        ];
        middleware.sort((a, b) => (a.mark.phase ?? 0) - (b.mark.phase ?? 0));
        const edges = [
          ...middleware.flatMap((each) => edgesTo("middleware", routers.declarationsOf(each.unit, each.mark), pattern)),
          ...edgesTo("routes_to", handlers, pattern),
        ];
        // What is both middleware and handler counts as the handler.
        const distinct = new Map(edges.map((edge) => [`${edge.target} ${edge.targetPath}`, edge]));
        return {
          path: unit.path,
          method,
          pattern,
          framework: mark.framework,
          name: mark.name,
          start,
          end,
          isTest,
          isPage: mark.isPage === true,
          edges: [...distinct.values()],
        };
      }),
  );
}

function endpointsOf(context: ResolveContext, routers: Routers, unit: Unit, mark: RouteMark): Endpoint[] {
  const path = routers.expandConstants(unit, mark.path);
  const handlers = mark.handler ? routers.declarationsOf(unit, mark.handler) : NO_HANDLERS;
  const [owner] = handlers.declarations;
  const served = mark.actions && owner && handlers.isCertain ? servedBy(context, routers, owner, mark.actions) : [];
  if (served.length === 0 && mark.needsAction) return [];
  const method = routers.expandConstants(unit, mark.method).replace(COMPUTED, ANY_METHOD).toUpperCase();
  if (served.length === 0) return mark.needsHandler && !owner ? [] : [{ method, path, handlers }];
  return served.map((action) => ({
    method: action.method,
    path: path + action.path + (mark.actionSuffix ?? ""),
    handlers: { declarations: [action.handler], isCertain: true },
  }));
}

function edgesTo(kind: EdgeKind, { declarations, isCertain }: Handlers, pattern: string): RouteEdge[] {
  const evidence = pattern.includes(COMPUTED) ? "computed path" : isCertain ? "route" : "one of several definitions";
  return declarations
    .slice(0, MAX_HANDLERS)
    .map((each) => ({ kind, targetPath: each.unit.path, target: each.index, targetName: each.name, evidence }));
}

function isThere(repository: Repository, { path, key }: Witness): boolean {
  return key === undefined ? repository.has(path) : repository.read(path, keysIn)?.has(key) === true;
}

function keysIn(manifest: string): Set<string | undefined> {
  return new Set(Array.from(manifest.matchAll(/"([^"\s]+)"\s*:\s*"/g), ([, key]) => key));
}

function fill(pattern: string, { fills }: RouteMark): string {
  if (!fills) return pattern;
  return pattern.replace(/[[{](\w+)(?:[:=?][^/}]*)?[\]}]/g, (whole, name: string) =>
    Object.hasOwn(fills, name.toLowerCase()) ? (fills[name.toLowerCase()] as string) : whole,
  );
}

function joinPath(prefixes: readonly string[], { path, keepsSlash, concatenates }: RouteMark): string {
  if (concatenates) return `/${[...prefixes, path].join("")}`.replace(/\/{2,}/g, "/");
  const joined = `/${[...prefixes, path].join("/")}`.replace(/\/{2,}/g, "/").replace(/(?<=.)\/$/, "");
  const endsInSlash = path.endsWith("/") && (path !== "/" || keepsSlash) && joined !== "/";
  return endsInSlash ? `${joined}/` : joined;
}
