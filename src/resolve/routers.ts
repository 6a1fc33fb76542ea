// The graph of routers: which places are one router, and where each is mounted.

import { type ExpressionId, Flag, Op } from "../model/facts.ts";
import {
  COMPUTED,
  CONSTANT,
  type MiddlewareMark,
  type MountMark,
  type Place,
  type ResultMark,
  type Role,
  type RouterMark,
  type Target,
} from "../model/marks.ts";
import { evaluate, meaningOf } from "./evaluate.ts";
import type { Run } from "./run.ts";
import { wholeValueOf } from "./scopes.ts";
import type { Declaration, Unit } from "./unit.ts";
import type { Candidate, Value } from "./values.ts";

/** A mark with the file that it stands in. */
export interface Placed<T> {
  readonly unit: Unit;
  readonly mark: T;
}

export class Router {
  readonly frameworks = new Set<string>();
  readonly mounts: (Placed<MountMark> & { readonly parent: Router })[] = [];
  readonly middleware: Placed<MiddlewareMark>[] = [];
  role: Role | undefined;
  prefix = "";
  except: readonly string[] = [];
  hasRoutes = false;
}

/** Bounds names that stand for names. */
const MAX_HOPS = 6;

export class Routers {
  /** Each key's representative among the keys of one router. */
  private readonly sameAs = new Map<string, string>();
  private readonly routers = new Map<string, Router>();
  /** By framework, the routers at and above a prefix below which no route was found. */
  private readonly aboveLoosePrefix = new Map<string | undefined, Set<Router>>();

  constructor(
    private readonly run: Run,
    units: readonly Unit[],
  ) {
    const marks = units.flatMap((unit) => unit.marks.map((mark) => ({ unit, mark })));
    for (const { unit, mark } of marks)
      if (mark.type === "mount" && mark.isSame) this.join(unit, mark.parent, mark.child);
    const copies = this.joinResults(marks.filter((each): each is Placed<ResultMark> => each.mark.type === "result"));
    const routed = new Set<Router>();
    for (const { unit, mark } of marks) {
      if (mark.type === "router") this.declare(unit, mark);
      else if (mark.type === "middleware") this.at(unit, mark.on).middleware.push({ unit, mark });
      else if (mark.type === "route" && mark.on) routed.add(this.at(unit, mark.on));
    }
    for (const router of routed) router.hasRoutes = true;
    const mounts = marks.filter((each): each is Placed<MountMark> => each.mark.type === "mount" && !each.mark.isSame);
    for (const { unit, mark } of mounts) this.at(unit, mark.parent).hasRoutes = true;
    for (let round = 0; round < MAX_HOPS; round++) for (const copy of copies) this.inherit(copy);
    for (const { unit, mark } of mounts) this.mount(unit, mark);
    for (const copy of copies) this.copy(copy);
    const aboveRoutes = withAncestors(routed);
    for (const copy of copies) this.passMiddleware(copy, aboveRoutes);
    this.findLoosePrefixes(mounts, aboveRoutes);
    for (const router of this.routers.values()) {
      router.middleware.sort((a, b) =>
        a.unit === b.unit ? a.mark.line - b.mark.line : a.unit.path < b.unit.path ? -1 : 1,
      );
    }
  }

  at(unit: Unit, place: Place): Router {
    const key = this.representative(this.keyOf(unit, place));
    const router = this.routers.get(key) ?? new Router();
    this.routers.set(key, router);
    return router;
  }

  /** Of a router without a mount. One that may be a part is none while a prefix elsewhere may be meant for it. */
  isApplication(router: Router, framework: string): boolean {
    if (router.role !== "either") return router.role === "application";
    return this.aboveLoosePrefix.get(framework)?.has(router) ?? true;
  }

  /** What a handler or middleware is. More than one is a doubt. */
  declarationsOf(unit: Unit, target: Target): { declarations: Declaration[]; isCertain: boolean } {
    this.run.beginSite();
    if ("symbol" in target) return { declarations: [unit.declarations[target.symbol] as Declaration], isCertain: true };
    const value = this.follow(evaluate(this.run, unit, target.of));
    const all =
      value.kind === "named"
        ? value.candidates.map((each) => each.declaration)
        : value.kind === "module" || value.kind === "typed"
          ? [value.declaration]
          : [];
    for (const { name } of all) this.run.repository.noteName(name);
    const declarations = all.filter((each) => !each.unit.isPrelude);
    if (target.or && !declarations.some((each) => each.category === "callable"))
      return this.declarationsOf(unit, target.or);
    return { declarations, isCertain: all.length === 1 && !(value.kind === "named" && value.isDoubtful) };
  }

  /** A path with the constants of other files written out. */
  spell(unit: Unit, path = ""): string {
    return path.replace(CONSTANT, (_, id: string) => this.constantAt(unit, Number(id), "") ?? COMPUTED);
  }

  private constantAt(unit: Unit, of: ExpressionId, keys: string): string | undefined {
    const { declarations, isCertain } = this.declarationsOf(unit, { of });
    const [only] = isCertain ? declarations : [];
    const mark = only?.unit.marks.find((each) => each.type === "constant" && each.symbol === only.index);
    if (mark?.type === "constant") return mark.text[keys];
    const expression = unit.expressions[of];
    return expression?.[0] === Op.Member ? this.constantAt(unit, expression[3], `.${expression[1]}${keys}`) : undefined;
  }

  private findLoosePrefixes(mounts: readonly Placed<MountMark>[], routed: ReadonlySet<Router>): void {
    const loose = mounts.filter(
      ({ unit, mark }) =>
        /[^/]/.test(mark.prefix ?? "") &&
        !mark.isTentative &&
        !(unit.file.flags & Flag.Test) &&
        !routed.has(this.at(unit, mark.child)),
    );
    for (const [framework, own] of Map.groupBy(loose, ({ mark }) => mark.framework)) {
      const above = withAncestors(own.map(({ unit, mark }) => this.at(unit, mark.parent)));
      // Several frameworks read the same calls, and only one of them is right.
      if ([...above].some(({ frameworks }) => frameworks.has(framework ?? "")))
        this.aboveLoosePrefix.set(framework, above);
    }
  }

  /** What a function returns is the result of its only call. Returns the calls that are one of several. */
  private joinResults(results: readonly Placed<ResultMark>[]): Placed<ResultMark>[] {
    const byFunction = Map.groupBy(results, ({ unit, mark }) => this.keyOf(unit, mark.of));
    return [...byFunction].flatMap(([key, calls]) => {
      if (key.startsWith("unresolved")) return [];
      const sites = new Map(calls.map((call) => [this.keyOf(call.unit, call.mark.at), call]));
      const real = [...sites.values()].filter(({ unit }) => !(unit.file.flags & Flag.Test));
      const only = real.length === 1 ? real[0] : undefined;
      if (only) this.join(only.unit, only.mark.at, only.mark.of);
      return [...sites.values()].filter((call) => call !== only);
    });
  }

  private inherit({ unit, mark }: Placed<ResultMark>): void {
    const [result, made] = [this.at(unit, mark.at), this.at(unit, mark.of)];
    for (const framework of made.frameworks) result.frameworks.add(framework);
    result.hasRoutes ||= made.hasRoutes;
    result.role ??= made.role;
  }

  /** Routes that a function adds belong to each of its results. If it adds none, each result starts as its copy. */
  private copy({ unit, mark }: Placed<ResultMark>): void {
    const [result, made] = [this.at(unit, mark.at), this.at(unit, mark.of)];
    if (result === made) return;
    if (made.hasRoutes) {
      made.mounts.push({
        unit,
        parent: result,
        mark: { type: "mount", parent: mark.at, child: mark.of, line: mark.line },
      });
      return;
    }
    result.prefix ||= made.prefix;
    result.middleware.push(...made.middleware);
    result.mounts.push(...made.mounts);
  }

  /** `use` looks like a mount, so a function that adds only middleware is known for one late. */
  private passMiddleware({ unit, mark }: Placed<ResultMark>, aboveRoutes: ReadonlySet<Router>): void {
    const [result, made] = [this.at(unit, mark.at), this.at(unit, mark.of)];
    if (result !== made && made.hasRoutes && !aboveRoutes.has(made)) result.middleware.push(...made.middleware);
  }

  private declare(unit: Unit, { at, framework, role, prefix, except }: RouterMark): void {
    const router = this.at(unit, at);
    router.frameworks.add(framework);
    if (router.role !== "application") router.role = role ?? router.role;
    // An application's settings are repeated, and often changed, by its tests.
    if (unit.file.flags & Flag.Test && "key" in at) return;
    const own = this.spell(unit, prefix);
    if (own) router.prefix = router.prefix === "" || router.prefix === own ? own : COMPUTED;
    if (except) router.except = except;
  }

  private mount(unit: Unit, mark: MountMark): void {
    const [parent, child] = [this.at(unit, mark.parent), this.at(unit, mark.child)];
    if (!mark.otherwise || child.hasRoutes || child.frameworks.size > 0) {
      if (parent !== child) child.mounts.push({ unit, mark, parent });
      return;
    }
    const middleware = [...(mark.middleware ?? []), mark.otherwise];
    parent.middleware.push({
      unit,
      mark: {
        type: "middleware",
        framework: mark.framework,
        on: mark.parent,
        middleware,
        line: mark.line,
        prefix: mark.prefix,
        isOrdered: true,
      },
    });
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
      const value = evaluate(this.run, unit, place.variable);
      const [only, other] = value.kind === "named" ? value.candidates : [];
      return only && !other ? this.keyOf(only.declaration.unit, { symbol: only.declaration.index }) : "unresolved";
    }
    const { declarations } = this.declarationsOf(unit, "of" in place ? { of: place.of } : place);
    if (declarations.length === 0 && "or" in place && place.or !== undefined)
      return this.keyOf(unit, { of: place.or, parameter: place.parameter });
    const [declaration] = declarations;
    if (declaration && declarations.length === 1)
      return `symbol ${declaration.index} ${place.parameter} ${declaration.unit.path}`;
    return `unresolved ${JSON.stringify(place)} ${unit.path}`;
  }

  /** Through variables that only rename, and from a module to what it exports in its place. */
  private follow(start: Value): Value {
    let value = start;
    for (let hops = 0; hops < MAX_HOPS; hops++) {
      const only =
        value.kind === "named" && value.candidates.length === 1 && !value.isDoubtful
          ? (value.candidates[0] as Candidate)
          : undefined;
      const next =
        value.kind === "module"
          ? wholeValueOf(this.run, value.declaration)
          : only?.declaration.category === "value"
            ? meaningOf(this.run, only)
            : undefined;
      if (next?.kind !== "named" && next?.kind !== "module") break;
      value = next;
    }
    return value;
  }
}

function withAncestors(routers: Iterable<Router>): Set<Router> {
  const all = new Set(routers);
  for (const { mounts } of all) for (const { parent } of mounts) all.add(parent);
  return all;
}
