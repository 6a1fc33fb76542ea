// The graph of routers: which places are one router, and where each is mounted.

import type { MiddlewareMark, MountMark, Place, RouterMark, Target } from "../model/marks.ts";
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
  prefix = "";
  hasRoutes = false;
}

/** Bounds names that stand for names. */
const MAX_HOPS = 6;

export class Routers {
  /** Each key's representative among the keys of one router. */
  private readonly sameAs = new Map<string, string>();
  private readonly routers = new Map<string, Router>();

  constructor(
    private readonly run: Run,
    units: readonly Unit[],
  ) {
    const marks = units.flatMap((unit) => unit.marks.map((mark) => ({ unit, mark })));
    for (const { unit, mark } of marks) if (mark.type === "mount" && mark.isSame) this.join(unit, mark);
    for (const { unit, mark } of marks) {
      if (mark.type === "router") this.declare(unit, mark);
      else if (mark.type === "middleware") this.at(unit, mark.on).middleware.push({ unit, mark });
      else if (mark.type === "route" && mark.on) this.at(unit, mark.on).hasRoutes = true;
    }
    const mounts = marks.filter((each): each is Placed<MountMark> => each.mark.type === "mount" && !each.mark.isSame);
    for (const { unit, mark } of mounts) this.at(unit, mark.parent).hasRoutes = true;
    for (const { unit, mark } of mounts) this.mount(unit, mark);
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

  /** What a handler or middleware is. More than one is a doubt. */
  declarationsOf(unit: Unit, target: Target): { declarations: Declaration[]; isCertain: boolean } {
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
    return { declarations, isCertain: all.length === 1 && !(value.kind === "named" && value.isDoubtful) };
  }

  private declare(unit: Unit, { at, framework, prefix }: RouterMark): void {
    const router = this.at(unit, at);
    router.frameworks.add(framework);
    router.prefix ||= prefix ?? "";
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
      mark: { type: "middleware", on: mark.parent, middleware, line: mark.line, prefix: mark.prefix, isOrdered: true },
    });
  }

  private join(unit: Unit, { parent, child }: MountMark): void {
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
    const { declarations } = this.declarationsOf(unit, place);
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
