// The chains of mounts from an application to a router, each with the prefixes and middleware along it.

import { ANY_METHOD, COMPUTED, type RouteMark, type Target } from "../../model/marks.ts";
import type { Unit } from "../unit.ts";
import type { InUnit, Router, Routers } from "./routers.ts";

export interface MountPath {
  readonly prefixes: readonly string[];
  readonly middleware: readonly InUnit<Target>[];
  /** Whether a router on it is known to be of the route's framework. */
  readonly isProved: boolean;
}

interface Descent extends MountPath {
  /** The prefixes that are cut off the request, as by `http.StripPrefix`. Those that routers only match stay on it. */
  readonly stripped: readonly string[];
}

/** Where something is added to a router, and the path that it has from there. */
interface Entry {
  readonly unit: Unit;
  readonly line: number;
  readonly rest: string;
  /** Whether the request is passed on as a whole further down, so that the router may be of another framework. */
  readonly isPassedOn?: boolean;
}

interface Walk {
  readonly routers: Routers;
  readonly framework: string;
  readonly method: string;
  readonly isTest: boolean;
  readonly needsApplication: boolean;
  readonly path: Router[];
  steps: number;
}

/** A router mounted in more ways, or deeper, is cut off here. What lies above the cut is a computed prefix. */
const MAX_MOUNT_PATHS = 16;
const MAX_DEPTH = 24;
const MAX_STEPS = 500;

export function mountPathsOf(routers: Routers, unit: Unit, mark: RouteMark): MountPath[] {
  const { on, framework, method, start, within = [], needsApplication = false } = mark;
  const walk = { routers, framework, method, isTest: unit.isTest, needsApplication, path: [], steps: 0 };
  const entry = { unit, line: start, rest: routers.expandConstants(unit, mark.path) };
  const mountPaths = on
    ? mountPathsTo(routers.at(unit, on), entry, walk)
    : [{ prefixes: [], middleware: [], isProved: true }];
  return withoutOptionalPrefixes(mountPaths.filter((mountPath) => mountPath.isProved)).map((mountPath) => {
    const rest = [...mountPath.prefixes, entry.rest].join("/");
    const settings = within
      .filter(({ unless }) => !unless || routers.at(unit, unless).frameworks.size === 0)
      .map(({ at, text = "" }) => ({ router: routers.at(unit, at), text }));
    const prefixes = settings
      .filter(({ router }) => router.frameworks.size > 0 && !router.except.some((path) => isAt(rest, path)))
      .map(({ router, text }) => router.prefix + text);
    const middleware = settings.flatMap(({ router }) => middlewareOf(router, { ...entry, rest }, walk));
    return {
      ...mountPath,
      prefixes: [...prefixes, ...mountPath.prefixes],
      middleware: [...middleware, ...mountPath.middleware],
    };
  });
}

/** A router that is mounted both under a configurable base path and without one has its routes once, without it. */
function withoutOptionalPrefixes(mountPaths: readonly MountPath[]): readonly MountPath[] {
  if (mountPaths.length < 2) return mountPaths;
  const segments = mountPaths.map(({ prefixes }) => prefixes.join("/").split("/").filter(Boolean));
  const all = new Set(segments.map((each) => each.join("/")));
  return mountPaths.filter((_, at) => segments[at]?.[0] !== COMPUTED || !all.has(segments[at].slice(1).join("/")));
}

function mountPathsTo(router: Router, entry: Entry, walk: Walk): Descent[] {
  const own = middlewareOf(router, entry, walk);
  const isProved = router.frameworks.has(walk.framework);
  const mountPaths: Descent[] = [];
  const mounts = mountsOf(router, entry, walk);
  const isMounted = mounts.some(({ mark }) => !mark.isTentative);
  walk.path.push(router);
  let isCut = false;
  for (const { unit, mark, parent } of mounts) {
    if (walk.path.includes(parent) || (isMounted && mark.isTentative)) continue;
    isCut = walk.path.length > MAX_DEPTH || ++walk.steps > MAX_STEPS;
    if (isCut) break;
    const prefixes = [walk.routers.expandConstants(unit, mark.prefix), mark.replaces ? "" : router.prefix];
    // `mux.Handle("/api/", child)` hands over the request itself, so the child matches all that is left of its path.
    const strips = mark.framework === undefined && mark.prefix !== undefined;
    const mayInherit = !strips || router.frameworks.size === 0;
    const passed = (mark.middleware ?? []).map((target) => ({ unit, mark: target }));
    const rest = [...prefixes, entry.rest].join("/");
    const inParent = { unit, line: mark.line, rest, isPassedOn: strips || entry.isPassedOn };
    for (const above of mountPathsTo(parent, inParent, walk)) {
      if (mark.isTentative && !above.isProved) continue;
      const whole = [...(strips ? above.stripped : above.prefixes), ...prefixes];
      mountPaths.push({
        prefixes: whole,
        stripped: strips ? whole : above.stripped,
        middleware: [...above.middleware, ...passed, ...own],
        isProved: isProved || (mayInherit && above.isProved),
      });
    }
  }
  walk.path.pop();
  if (mountPaths.length > 0) return mountPaths.slice(0, MAX_MOUNT_PATHS);
  const isWhole = !isCut && (!walk.needsApplication || walk.routers.isApplication(router));
  const unseen = isWhole ? "" : `${COMPUTED}/`;
  return [{ prefixes: [unseen, router.prefix], stripped: [unseen], middleware: own, isProved }];
}

function mountsOf({ mounts }: Router, entry: Entry, walk: Walk): Router["mounts"] {
  const own = mounts.filter(({ unit, mark }) => applies(unit, mark, walk));
  return own.length > 0 || !entry.isPassedOn ? own : mounts.filter(({ unit }) => applies(unit, {}, walk));
}

function middlewareOf(router: Router, entry: Entry, walk: Walk): InUnit<Target>[] {
  return router.middleware
    .filter(({ unit, mark }) => {
      const isLater = mark.isOrdered && unit === entry.unit && mark.line > entry.line;
      if (isLater || !applies(unit, mark, walk)) return false;
      const prefix = walk.routers.expandConstants(unit, mark.prefix);
      if (mark.method === undefined) return isBelow(entry.rest, prefix);
      return [ANY_METHOD, walk.method].includes(mark.method) && isAt(entry.rest, prefix);
    })
    .flatMap(({ unit, mark }) => mark.middleware.map((target) => ({ unit, mark: target })));
}

/** A test that mounts a router elsewhere, or wraps it, does not change the application's routes. */
function applies(unit: Unit, { framework }: { readonly framework?: string }, walk: Walk): boolean {
  return (framework ?? walk.framework) === walk.framework && (walk.isTest || !unit.isTest);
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

function isAt(path: string, pattern: string): boolean {
  const depth = (text: string): number => text.split("/").filter(Boolean).length;
  return isBelow(path, pattern) && (pattern.endsWith("*") || depth(path) === depth(pattern));
}
