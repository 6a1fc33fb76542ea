// Tells whether a router that nothing is seen to mount is an application, or a part whose prefix is unknown.

import type { MountMark } from "../../model/marks.ts";
import type { InUnit, Router } from "./routers.ts";

export interface Mounting extends InUnit<MountMark> {
  readonly parent: Router;
  readonly child: Router;
}

export interface RouterGraph {
  readonly routers: readonly Router[];
  readonly mounts: readonly Mounting[];
  /** The routers with a route at or below them. */
  readonly routed: ReadonlySet<Router>;
  readonly served: readonly Router[];
  /** Made and returned by a function of which no call was found. */
  readonly lost: ReadonlySet<Router>;
}

export function applicationsAmong({ routers, mounts, routed, served, lost }: RouterGraph): Set<Router> {
  const undecided = routers.filter(({ role }) => role === "either" || role === "given");
  const applications = withAncestors(served);
  for (const router of routers) if (router.role === "application") applications.add(router);
  if (undecided.length === 0) return applications;

  const below = descent(routers);
  const prefixed = below(routers.filter(hasPrefix));
  const loose = mounts.filter((each) => isReal(each) && !each.mark.isTentative && !routed.has(each.child));
  for (const [framework, own] of Map.groupBy(undecided, ({ frameworks: [first = ""] }) => first)) {
    // `router.get(…)` is marked for every framework with such a call, and only the one that made the router counts.
    const proved = below(routers.filter(({ frameworks }) => frameworks.has(framework)));
    const ends = loose.filter(({ mark, parent }) => (mark.framework ?? framework) === framework && proved.has(parent));
    const prefixes = ends.filter(({ mark, parent }) => isPrefix(mark.prefix) || prefixed.has(parent));
    const mayBeWhole = clearOf(prefixes.filter((each) => !isHandOver(each)));
    const mayBeGivenWhole = clearOf(prefixes);
    const isRootGiven = ends.some((each) => isHandOver(each) && !prefixed.has(each.parent));
    for (const router of own) {
      if (router.role === "given" ? isRootGiven && mayBeGivenWhole(router) : !lost.has(router) && mayBeWhole(router))
        applications.add(router);
    }
  }
  return applications;
}

export function withAncestors(routers: Iterable<Router>): Set<Router> {
  const all = new Set(routers);
  for (const { mounts } of all) for (const { parent } of mounts) all.add(parent);
  return all;
}

/** `app.use("/v1", unresolved)` may mount any router that is not above `app`, so none is surely at the root. */
function clearOf(prefixes: readonly Mounting[]): (router: Router) => boolean {
  const above = withAncestors(prefixes.map(({ parent }) => parent));
  return (router) => above.size === 0 || above.has(router);
}

/** `register(app)` adds no prefix, and what it reaches can only be a parameter. */
function isHandOver({ mark }: Mounting): boolean {
  return mark.prefix === undefined;
}

/** Gives some routers together with all that are below them. */
function descent(routers: readonly Router[]): (tops: readonly Router[]) => Set<Router> {
  const edges = routers.flatMap((child) => child.mounts.filter(isReal).map(({ parent }) => ({ parent, child })));
  const byParent = Map.groupBy(edges, ({ parent }) => parent);
  return (tops) => {
    const all = new Set(tops);
    for (const router of all) for (const { child } of byParent.get(router) ?? []) all.add(child);
    return all;
  };
}

function hasPrefix({ prefix, mounts }: Router): boolean {
  return isPrefix(prefix) || mounts.some((each) => isReal(each) && isPrefix(each.mark.prefix));
}

function isPrefix(text = ""): boolean {
  return /[^/]/.test(text);
}

function isReal({ unit }: InUnit<MountMark>): boolean {
  return !unit.isTest;
}
