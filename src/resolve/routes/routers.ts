// The graph of routers: which places are one router, and where each is mounted.

import {
  COMPUTED,
  type Mark,
  type MiddlewareMark,
  type MountMark,
  type Place,
  type ResultMark,
  type Role,
  type RouterMark,
  type Target,
} from "../../model/marks.ts";
import { compareText } from "../../model/order.ts";
import type { ResolveContext } from "../context.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { declarationsOf, expandConstants, type Handlers } from "../evaluate/marked.ts";
import type { Unit } from "../unit.ts";
import { applicationsAmong, type Mounting, withAncestors } from "./applications.ts";

/** A mark with the file that it stands in. */
export interface InUnit<T> {
  readonly unit: Unit;
  readonly mark: T;
}

export class Router {
  readonly frameworks = new Set<string>();
  readonly mounts: (InUnit<MountMark> & { readonly parent: Router })[] = [];
  readonly middleware: InUnit<MiddlewareMark>[] = [];
  role: Role | undefined;
  prefix = "";
  except: readonly string[] = [];
  hasRoutes = false;
}

/** One of several calls of a function that returns a router: `const result = make()`, where `make` returns `made`. */
interface FactoryCall extends InUnit<ResultMark> {
  readonly result: Router;
  readonly made: Router;
}

/** By the key of the function that is called. */
type Calls = ReadonlyMap<string, readonly InUnit<ResultMark>[]>;

/** Of the roles that one router is given, the later here wins. */
const ROLES = [undefined, "given", "either", "application"] as const;
/** Bounds functions that return the routers of other functions. */
const MAX_HOPS = 6;
/** Starts the key of a place that names no single declaration. */
const UNRESOLVED = "unresolved";

export class Routers {
  /** Each key's representative among the keys of one router. */
  private readonly sameAs = new Map<string, string>();
  private readonly routers = new Map<string, Router>();
  private readonly applications: ReadonlySet<Router>;

  constructor(
    private readonly context: ResolveContext,
    units: readonly Unit[],
  ) {
    const all = Map.groupBy(
      units.flatMap((unit) => unit.marks.map((mark) => ({ unit, mark }))),
      ({ mark }) => mark.type,
    );
    const marksOf = <T extends Mark["type"]>(type: T): InUnit<Mark & { type: T }>[] =>
      (all.get(type) ?? []) as InUnit<Mark & { type: T }>[];
    const joins = marksOf("mount").filter(({ mark }) => mark.isSame);
    for (const { unit, mark } of joins) this.join(unit, mark.parent, mark.child);
    const calls = Map.groupBy(marksOf("result"), ({ unit, mark }) => this.keyOf(unit, mark.of));
    const copies = this.joinResults(calls);

    for (const { unit, mark } of marksOf("router")) this.declare(unit, mark);
    for (const each of marksOf("middleware")) this.at(each.unit, each.mark.on).middleware.push(each);
    const withRoutes = marksOf("route").flatMap(({ unit, mark }) => (mark.on ? this.at(unit, mark.on) : []));
    const mounts = marksOf("mount")
      .filter(({ mark }) => !mark.isSame)
      .map(({ unit, mark }) => ({ unit, mark, parent: this.at(unit, mark.parent), child: this.at(unit, mark.child) }));
    for (const router of withRoutes) router.hasRoutes = true;
    for (const { parent } of mounts) parent.hasRoutes = true;
    const routed = connect(mounts, copies, withRoutes);
    for (const router of this.routers.values()) router.middleware.sort(bySource);

    const served = marksOf("served").flatMap(({ unit, mark }) => (unit.isTest ? [] : this.at(unit, mark.at)));
    // A function that makes the application makes one for its other callers too, such as a test in the same file.
    const makers = new Set(copies.filter(({ result }) => served.includes(result)).map(({ made }) => made));
    served.push(...copies.filter(({ made }) => makers.has(made)).map(({ result }) => result));
    const lost = new Set(joins.flatMap((each) => this.lostBy(each, calls) ?? []));
    this.applications = applicationsAmong({ routers: [...this.routers.values()], mounts, routed, served, lost });
  }

  at(unit: Unit, place: Place): Router {
    const key = this.representative(this.keyOf(unit, place));
    const router = this.routers.get(key) ?? new Router();
    this.routers.set(key, router);
    return router;
  }

  /** Whether a router that nothing mounts has its paths at the server's root. */
  isApplication(router: Router): boolean {
    return this.applications.has(router);
  }

  declarationsOf(unit: Unit, target: Target): Handlers {
    return declarationsOf(this.context, unit, target);
  }

  expandConstants(unit: Unit, path?: string): string {
    return expandConstants(this.context, unit, path);
  }

  /** What a function returns is the result of its only call. Returns the calls that are one of several. */
  private joinResults(byFunction: Calls): FactoryCall[] {
    const others = [...byFunction].flatMap(([key, calls]) => {
      if (key.startsWith(UNRESOLVED)) return [];
      const sites = new Map(calls.map((call) => [this.keyOf(call.unit, call.mark.at), call]));
      const real = [...sites.values()].filter(({ unit }) => !unit.isTest);
      const only = real.length === 1 ? real[0] : undefined;
      if (only) this.join(only.unit, only.mark.at, only.mark.of);
      return [...sites.values()].filter((call) => call !== only);
    });
    return others
      .map(({ unit, mark }) => ({ unit, mark, result: this.at(unit, mark.at), made: this.at(unit, mark.of) }))
      .filter(({ result, made }) => result !== made);
  }

  /** The router that a function makes and returns, when no call of the function was found. */
  private lostBy({ unit, mark: { parent, child } }: InUnit<MountMark>, calls: Calls): Router | undefined {
    const isMadeAndReturned =
      "symbol" in parent &&
      parent.parameter === undefined &&
      unit.declarations[parent.symbol]?.category === "callable" &&
      "site" in child;
    if (!isMadeAndReturned || unit.isTest) return undefined;
    return calls.get(this.keyOf(unit, parent))?.some((call) => !call.unit.isTest) ? undefined : this.at(unit, child);
  }

  private declare(unit: Unit, { at, framework, role, prefix, except }: RouterMark): void {
    const router = this.at(unit, at);
    router.frameworks.add(framework);
    if (ROLES.indexOf(role) > ROLES.indexOf(router.role)) router.role = role;
    // A test's `app.setGlobalPrefix("test")` does not change the application's routes.
    if (unit.isTest && "key" in at) return;
    const own = this.expandConstants(unit, prefix);
    if (own) router.prefix = router.prefix === "" || router.prefix === own ? own : COMPUTED;
    if (except) router.except = except;
  }

  private join(unit: Unit, parent: Place, child: Place): void {
    const [a, b] = [parent, child].map((place) => this.representative(this.keyOf(unit, place))) as [string, string];
    if (a !== b) this.sameAs.set(b, a);
  }

  private representative(key: string): string {
    let root = key;
    for (let next = this.sameAs.get(root); next !== undefined; next = this.sameAs.get(root)) root = next;
    if (root !== key) this.sameAs.set(key, root);
    return root;
  }

  private keyOf(unit: Unit, place: Place): string {
    if ("key" in place) return `key ${place.key}`;
    if ("site" in place) return `site ${place.site} ${unit.path}`;
    if ("variable" in place) {
      const value = this.context.attempt(() => evaluate(this.context, unit, place.variable));
      const [only, other] = value?.kind === "named" ? value.candidates : [];
      return only && !other ? this.keyOf(only.declaration.unit, { symbol: only.declaration.index }) : UNRESOLVED;
    }
    const { declarations } = this.declarationsOf(unit, "of" in place ? { of: place.of } : place);
    if (declarations.length === 0 && "or" in place && place.or !== undefined)
      return this.keyOf(unit, { of: place.or, parameter: place.parameter });
    const [declaration] = declarations;
    if (declaration && declarations.length === 1)
      return `symbol ${declaration.index} ${place.parameter} ${declaration.unit.path}`;
    return `${UNRESOLVED} ${JSON.stringify(place)} ${unit.path}`;
  }
}

/** Gives each router its mounts, and each call what its function made. Returns the routers that lead to a route. */
function connect(
  mounts: readonly Mounting[],
  copies: readonly FactoryCall[],
  withRoutes: readonly Router[],
): Set<Router> {
  for (let round = 0; round < MAX_HOPS; round++) for (const copy of copies) inherit(copy);
  for (const mounting of mounts) mount(mounting);
  for (const copy of copies) fill(copy);
  const routed = withAncestors(withRoutes);
  // `router.use(guard)` was taken for a mount at first. Only now is it known that such a router has no routes.
  for (const { result, made } of copies)
    if (made.hasRoutes && !routed.has(made)) addMissing(result.middleware, made.middleware);
  return routed;
}

function inherit({ result, made }: FactoryCall): void {
  for (const framework of made.frameworks) result.frameworks.add(framework);
  result.hasRoutes ||= made.hasRoutes;
  result.role ??= made.role;
}

/** Routes that a function adds belong to each of its results. If it adds none, each result starts as its copy. */
function fill({ unit, mark: { at, of, line }, result, made }: FactoryCall): void {
  if (made.hasRoutes) {
    made.mounts.push({ unit, parent: result, mark: { type: "mount", parent: at, child: of, line } });
    return;
  }
  result.prefix ||= made.prefix;
  addMissing(result.middleware, made.middleware);
  addMissing(result.mounts, made.mounts);
}

/** A function that returns one of two calls of another would otherwise double the list, and so on up. */
function addMissing<T>(list: T[], items: readonly T[]): void {
  const present = new Set(list);
  for (const item of items) if (!present.has(item)) list.push(item);
}

/** In `app.use("/admin", last)` the last argument is mounted if it is a router, and is middleware if not. */
function mount(mounting: Mounting): void {
  const { unit, mark, parent, child } = mounting;
  if (!mark.otherwise || child.hasRoutes || child.frameworks.size > 0) {
    if (parent !== child) child.mounts.push(mounting);
    return;
  }
  const { framework, line, prefix } = mark;
  const middleware = [...(mark.middleware ?? []), mark.otherwise];
  parent.middleware.push({
    unit,
    mark: { type: "middleware", framework, on: mark.parent, middleware, line, prefix, isOrdered: true },
  });
}

function bySource(a: InUnit<MiddlewareMark>, b: InUnit<MiddlewareMark>): number {
  return a.unit === b.unit ? a.mark.line - b.mark.line : compareText(a.unit.path, b.unit.path);
}
