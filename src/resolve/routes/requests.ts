// Links a client's calls to the routes that serve them.

import type { ExpressionId } from "../../model/facts.ts";
import type { Evidence } from "../../model/graph.ts";
import { ANY_METHOD, COMPUTED, DEFAULT_CLIENT } from "../../model/marks.ts";
import { matchEnd, matchWhole, type Pattern, patternOf, stepsOf } from "../../model/urls.ts";
import type { ResolveContext } from "../context.ts";
import { evaluate, settle } from "../evaluate/evaluate.ts";
import type { Unit } from "../unit.ts";
import type { Route } from "./routes.ts";

export interface Request {
  readonly path: string;
  readonly source: number;
  readonly line: number;
  readonly route: Route;
  readonly evidence: Evidence;
}

const MAX_ROUTES = 3;
const ABSOLUTE = /^(?:[a-z]+:)?\/\//i;
/** It may be the application's own server, or another on the same machine. */
const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1)(?::[^/]+)?(?=\/)/;
const UNKNOWN_BASE = new RegExp(`^(?:https?://)?(?:${COMPUTED}:?)+(?=/)`);

interface Candidate {
  readonly route: Route;
  readonly pattern: Pattern;
}

type ExpandConstants = (unit: Unit, path: string) => string;

export function linkRequests(
  context: ResolveContext,
  units: readonly Unit[],
  routes: readonly Route[],
  expandConstants: ExpandConstants,
): Request[] {
  const served = routes.filter((route) => !route.isPage);
  if (served.length === 0) return [];
  const candidatesFor = indexOf(served);
  const bases = basesOf(context, units, expandConstants);
  return units.flatMap((unit) =>
    unit.marks.flatMap((mark) => {
      if (mark.type !== "request") return [];
      const base = mark.client === undefined ? undefined : bases.get(clientOf(context, unit, mark.client));
      if (mark.client !== undefined && base === undefined) return [];
      const url = joinUrl(base, expandConstants(unit, mark.path));
      const hasUnknownBase = UNKNOWN_BASE.test(url);
      const path = url.replace(hasUnknownBase ? UNKNOWN_BASE : LOOPBACK, "").replace(/[?#].*/s, "");
      if (!isOwnPath(path)) return [];
      const steps = stepsOf(path);
      const reachable = candidatesFor(steps).filter(({ route }) => mayServe(route, unit, mark.method));
      const chosen = bestOf(reachable, steps, hasUnknownBase ? matchEnd : matchWhole);
      const isGuess = mark.isGuess || hasUnknownBase || LOOPBACK.test(url) || mark.method === ANY_METHOD;
      return chosen.map((route): Request => {
        const isCertain = !isGuess && chosen.length === 1 && !route.pattern.includes(COMPUTED);
        const evidence = isCertain ? "request path" : "possible request";
        return { path: unit.path, source: mark.symbol, line: mark.line, route, evidence };
      });
    }),
  );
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

/** By client. One that is given different bases has a computed one. */
function basesOf(
  context: ResolveContext,
  units: readonly Unit[],
  expandConstants: ExpandConstants,
): Map<string | undefined, string> {
  const bases = new Map<string | undefined, string>();
  for (const unit of units) {
    for (const mark of unit.marks) {
      if (mark.type !== "base") continue;
      const client = clientOf(context, unit, mark.client);
      if (!client || (client === DEFAULT_CLIENT && unit.isTest)) continue;
      const base = expandConstants(unit, mark.path);
      bases.set(client, (bases.get(client) ?? base) === base ? base : COMPUTED);
    }
  }
  return bases.set(DEFAULT_CLIENT, bases.get(DEFAULT_CLIENT) ?? "");
}

function clientOf(context: ResolveContext, unit: Unit, id: ExpressionId): string | undefined {
  const value = context.attempt(() => settle(context, evaluate(context, unit, id)));
  const [first] = value?.kind === "all" ? value.items : [value];
  return first?.kind === "bridge" ? first.channel : undefined;
}

function joinUrl(base: string | undefined, path: string): string {
  if (!base || ABSOLUTE.test(path) || path.startsWith(COMPUTED)) return path;
  return `${base.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`;
}

/** Whether it starts at the root of the caller's own server, and only whole segments are computed. */
function isOwnPath(path: string): boolean {
  const isWhole = (segment: string): boolean => segment === COMPUTED || !segment.includes(COMPUTED);
  return /^\/(?!\/)/.test(path) && path.split("/").every(isWhole);
}
