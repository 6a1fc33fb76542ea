// The ways from the roots to a router, each with the prefixes and middleware along it.

import { Flag } from "../model/facts.ts";
import type { RouteMark, Target } from "../model/marks.ts";
import type { Placed, Router, Routers } from "./routers.ts";
import type { Unit } from "./unit.ts";

export interface Way {
  readonly prefixes: readonly string[];
  readonly middleware: readonly Placed<Target>[];
  /** Whether a router on it is known to be of the route's framework. */
  readonly isProved: boolean;
}

/** Where something is added to a router, and the path that it has from there. */
interface Entry {
  readonly unit: Unit;
  readonly line: number;
  readonly rest: string;
}

interface Walk {
  readonly routers: Routers;
  readonly framework: string;
  readonly isTest: boolean;
  readonly path: Router[];
  steps: number;
}

/** A router mounted in more ways, or deeper, is cut off here. */
const MAX_WAYS = 16;
const MAX_DEPTH = 24;
const MAX_STEPS = 500;

export function waysOf(routers: Routers, unit: Unit, { on, framework, start, path }: RouteMark): Way[] {
  if (!on) return [{ prefixes: [], middleware: [], isProved: true }];
  const walk = { routers, framework, isTest: (unit.file.flags & Flag.Test) !== 0, path: [], steps: 0 };
  return waysTo(routers.at(unit, on), { unit, line: start, rest: path }, walk).filter((way) => way.isProved);
}

function waysTo(router: Router, entry: Entry, walk: Walk): Way[] {
  const own = middlewareOf(router, entry, walk);
  const isProved = router.frameworks.has(walk.framework);
  const ways: Way[] = [];
  walk.path.push(router);
  for (const { unit, mark, parent } of walk.path.length > MAX_DEPTH ? [] : router.mounts) {
    if (walk.path.includes(parent) || !applies(unit, mark, walk) || ++walk.steps > MAX_STEPS) continue;
    const prefixes = [walk.routers.spell(unit, mark.prefix), mark.replaces ? "" : router.prefix];
    const passed = (mark.middleware ?? []).map((target) => ({ unit, mark: target }));
    for (const above of waysTo(parent, { unit, line: mark.line, rest: [...prefixes, entry.rest].join("/") }, walk)) {
      ways.push({
        prefixes: [...above.prefixes, ...prefixes],
        middleware: [...above.middleware, ...passed, ...own],
        isProved: isProved || above.isProved,
      });
    }
  }
  walk.path.pop();
  return ways.length > 0 ? ways.slice(0, MAX_WAYS) : [{ prefixes: [router.prefix], middleware: own, isProved }];
}

function middlewareOf(router: Router, entry: Entry, walk: Walk): Placed<Target>[] {
  return router.middleware
    .filter(({ unit, mark }) => {
      const isLater = mark.isOrdered && unit === entry.unit && mark.line > entry.line;
      return !isLater && applies(unit, mark, walk) && isBelow(entry.rest, walk.routers.spell(unit, mark.prefix));
    })
    .flatMap(({ unit, mark }) => mark.middleware.map((target) => ({ unit, mark: target })));
}

/** A test that mounts a router elsewhere, or wraps it, does not change the application's routes. */
function applies(unit: Unit, { framework }: { readonly framework?: string }, walk: Walk): boolean {
  return (framework ?? walk.framework) === walk.framework && (walk.isTest || !(unit.file.flags & Flag.Test));
}

function isBelow(path: string, prefix: string): boolean {
  const segments = path.split("/").filter(Boolean);
  return prefix
    .split("/")
    .filter(Boolean)
    .every(
      (segment, at) => segment === "*" || segment === segments[at] || (segment.startsWith(":") && at < segments.length),
    );
}
