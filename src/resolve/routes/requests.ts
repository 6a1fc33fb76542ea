// Links a client's calls to the routes that serve them.

import type { Evidence } from "../../model/graph.ts";
import { ANY_METHOD, COMPUTED } from "../../model/marks.ts";
import { matchEnd, matchWhole, type Pattern, patternOf, stepsOf } from "../../model/urls.ts";
import type { ResolveContext } from "../context.ts";
import type { Unit } from "../unit.ts";
import { Clients, type Sent } from "./clients.ts";
import type { Route } from "./routes.ts";

export interface Request {
  readonly path: string;
  readonly source: number;
  readonly line: number;
  readonly route: Route;
  readonly evidence: Evidence;
}

/** A call that fits more routes gets none. */
export const MAX_ROUTES = 3;
/** It may be the application's own server, or another on the same machine. */
const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1)(?::[^/]+)?(?=\/)/;
const UNKNOWN_BASE = new RegExp(`^(?:https?://)?(?:${COMPUTED}:?)+/*`);
/** Most likely a query, as in `/users${search}`. */
const UNKNOWN_END = new RegExp(`(?<=[^/])(?:${COMPUTED})+$`);

interface Candidate {
  readonly route: Route;
  readonly pattern: Pattern;
}

export function linkRequests(context: ResolveContext, units: readonly Unit[], routes: readonly Route[]): Request[] {
  const served = routes.filter((route) => !route.isPage);
  if (served.length === 0) return [];
  const candidatesFor = indexOf(served);
  const clients = new Clients(context, units);
  // `api.get("/users", list)` declares a route if `api` is a router.
  const declared = new Set(routes.map(({ path, start }) => `${start} ${path}`));
  const calls = units.flatMap((unit) =>
    unit.marks.flatMap((mark) => {
      if (mark.type !== "request" || (mark.call && declared.has(`${mark.line} ${unit.path}`))) return [];
      return { unit, mark, sent: clients.sentBy(unit, mark) };
    }),
  );
  return calls.flatMap(({ unit, mark, sent }) => {
    const reached = new Map<Route, boolean>();
    for (const each of sent) {
      // What a wrapper requests is for its callers to say.
      if (each.isOpen && clients.wrappers.has(mark)) continue;
      const { chosen, isCertain } = routesFor(each, unit, candidatesFor);
      for (const route of chosen) reached.set(route, isCertain || reached.get(route) === true);
    }
    return Array.from(reached, ([route, isCertain]): Request => {
      const evidence = isCertain ? "request path" : "possible request";
      return { path: unit.path, source: mark.symbol, line: mark.line, route, evidence };
    });
  });
}

function routesFor(
  { method, url, isGuess, isOpen }: Sent,
  unit: Unit,
  candidatesFor: ReturnType<typeof indexOf>,
): { readonly chosen: Route[]; readonly isCertain: boolean } {
  const hasUnknownBase = UNKNOWN_BASE.test(url);
  const written = (hasUnknownBase ? url.replace(UNKNOWN_BASE, "/") : url.replace(LOOPBACK, "")).replace(/[?#].*/s, "");
  const path = written.replace(UNKNOWN_END, "");
  if (!isOwnPath(path)) return { chosen: [], isCertain: false };
  const best = (steps: readonly string[], match: typeof matchWhole): Route[] =>
    bestOf(
      candidatesFor(steps).filter(({ route }) => mayServe(route, unit, method)),
      steps,
      match,
    );
  const steps = stepsOf(path);
  const whole = best(steps, matchWhole);
  if (whole.length > 0 && !hasUnknownBase) {
    const isDoubtful = isGuess || isOpen || path !== written || LOOPBACK.test(url) || method === ANY_METHOD;
    return { chosen: whole, isCertain: !isDoubtful && whole.length === 1 && !whole[0]?.pattern.includes(COMPUTED) };
  }
  // An interceptor may add a base, and a proxy may take `/api` away.
  const ends = hasUnknownBase || !isGuess ? best(steps, matchEnd) : [];
  const stripped =
    ends.length === 0 && whole.length === 0 && steps[0] === "api" ? best(steps.slice(1), matchWhole) : [];
  return { chosen: ends.length > 0 ? ends : [...whole, ...stripped], isCertain: false };
}

/** Gives the routes that share a literal with a path. `/:id` shares none, and would take requests for any server. */
function indexOf(routes: readonly Route[]): (steps: readonly string[]) => Candidate[] {
  const entries = routes.flatMap((route) => {
    const candidate = { route, pattern: patternOf(route.pattern) };
    return keysOf(candidate.pattern).map((key) => ({ key, candidate }));
  });
  const byKey = Map.groupBy(entries, ({ key }) => key);
  return (steps) => steps.flatMap((step) => byKey.get(step) ?? []).map(({ candidate }) => candidate);
}

/** A path that fits has one of these literals. For `/api/users/:id` the last is enough, and few routes share it. */
function keysOf(pattern: Pattern): string[] {
  const literals = pattern.flatMap(({ literal, isRest }) => (isRest ? [] : (literal ?? [])));
  const maySkip = pattern.some(({ literal, isOptional, isRest }, at) =>
    isRest ? at < pattern.length - 1 : isOptional && literal !== undefined,
  );
  return maySkip ? literals : literals.slice(-1);
}

function mayServe(route: Route, unit: Unit, method: string): boolean {
  const isReachable = !route.isTest || (route.path === unit.path && unit.isTest);
  return isReachable && (route.method === method || route.method === ANY_METHOD || method === ANY_METHOD);
}

/** The most specific routes that fit, unless they are too many to tell anything. */
function bestOf(candidates: readonly Candidate[], steps: readonly string[], match: typeof matchWhole): Route[] {
  const scores = candidates.map(({ pattern }) => match(pattern, steps) ?? 0);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const chosen = [...new Set(candidates.filter((_, at) => best > 0 && scores[at] === best).map(({ route }) => route))];
  return chosen.length > MAX_ROUTES ? [] : chosen;
}

/** Whether it starts at the root of the caller's own server, and only whole segments are computed. */
function isOwnPath(path: string): boolean {
  const isWhole = (segment: string): boolean => segment === COMPUTED || !segment.includes(COMPUTED);
  return /^\/(?!\/)/.test(path) && path.split("/").every(isWhole);
}
