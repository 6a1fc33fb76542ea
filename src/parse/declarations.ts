// Binds the items, variables, parameters and type parameters that a file declares inside functions and blocks.

import { type ExpressionId, Flag, Op, RECEIVER_PARAMETER, UNKNOWN } from "../model/facts.ts";
import { KIND_CATEGORIES, type SymbolKind } from "../model/graph.ts";
import { Binder } from "./binder.ts";
import type { Expressions } from "./expressions.ts";
import type { Binding, Frame, SiteInFrame } from "./frames.ts";
import { declareExport, declareImport } from "./imports.ts";
import { destructure } from "./patterns.ts";
import { countedParameters, isReceiver } from "./signatures.ts";
import { sameRange } from "./site.ts";

/** Makes every name visible. Values are built later, when all can be looked up. */
export function declareAll(expressions: Expressions): Binder {
  const { declarations, uses } = expressions.outline;
  const binder = new Binder(expressions);
  const declarer = new Declarer(binder, expressions);
  for (const placed of declarations) declarer.declare(placed);
  for (const placed of uses) if (placed.inner?.kind === "function") declarer.declareImplicit(placed);
  binder.finish();
  return binder;
}

class Declarer {
  /** For each frame, the sites that declare or bound each of its type parameters. */
  private readonly bounds = new Map<Frame, Map<string, SiteInFrame[]>>();

  constructor(
    private readonly binder: Binder,
    private readonly expressions: Expressions,
  ) {}

  declare(placed: SiteInFrame): void {
    const { site, frame } = placed;
    switch (site.role) {
      case "definition":
        if (KIND_CATEGORIES[site.variant as SymbolKind] !== "value" || this.expressions.outline.definitions.get(site))
          this.declareItem(placed);
        else this.declareVariable(placed);
        break;
      case "binding":
        this.declareVariable(placed);
        break;
      case "parameter":
        this.declareParameter(placed);
        break;
      case "typeParameter":
      case "bound":
        this.declareTypeParameter(placed);
        break;
      case "scope":
        this.binder.addReceiver(
          placed.inner as Frame,
          this.binder.keep(() => this.expressions.at(site.parts.value, frame, site.syntax)),
        );
        break;
      case "import":
        declareImport(this.binder, placed);
        break;
      case "export":
        declareExport(this.binder, placed);
    }
  }

  /** What a lambda has without declaring it: a parameter such as `it`, or a receiver. */
  declareImplicit({ site, inner }: SiteInFrame): void {
    const frame = inner as Frame;
    const { implicit } = site.settings;
    if (implicit && !frame.parameters) {
      const value = (): ExpressionId => this.lambdaParameter(frame, 0);
      this.binder.bind(frame, implicit, {
        kind: "declared",
        from: frame.start,
        to: frame.end,
        frame,
        value,
        origin: undefined,
      });
    }
    if (site.settings.receives) this.binder.addReceiver(frame, () => this.lambdaParameter(frame, RECEIVER_PARAMETER));
  }

  private declareItem(placed: SiteInFrame): void {
    const { site, frame } = placed;
    const draft = this.expressions.outline.definitions.get(site);
    if (!draft || draft.sites[0]?.site !== site) return;
    const { scope } = frame;
    // Of `#[cfg(unix)] fn open` and `#[cfg(windows)] fn open` in one block, the one that is built is meant.
    if (draft.flags & Flag.Inactive && scope.bindings?.has(draft.name)) return;
    const value = (): ExpressionId => this.expressions.table.add([Op.Symbol, draft.index]);
    const { dynamicVariables, declaresInOrder } = site.syntax;
    const isLate = site.settings.after || (declaresInOrder && !site.settings.recursive);
    const from = isLate
      ? site.end
      : dynamicVariables || declaresInOrder
        ? (site.parts.within ?? site).start
        : scope.start;
    this.binder.bind(scope, draft.name, { kind: "item", from, to: scope.end, frame, value, origin: placed });
  }

  private declareVariable(placed: SiteInFrame): void {
    const { site, frame } = placed;
    const { name, type, value: assigned, within } = site.parts;
    const scope = site.settings.functionWide ? frame.nearest("function", "module") : frame.scope;
    this.expressions.expectations.expectDeclaredType(placed);
    // After `item is Book`, the variable is a `Book` and still all that it was.
    const isNarrowed = name && type && assigned && sameRange(name, assigned);
    const value = this.binder.keep(() =>
      isNarrowed ? this.narrowedValue(placed) : this.expressions.declaredValue(placed),
    );
    const isAssignment = site.settings.assigns;
    const kind = within ? "narrowed" : isAssignment ? "assigned" : type ? "typed" : "declared";
    const afterValue = site.settings.early ? scope.start : Math.max(name?.end ?? 0, assigned?.end ?? 0);
    const from = within?.start ?? (site.settings.after ? site.end : afterValue);
    const to = within?.end ?? scope.end;
    destructure(this.binder, site, frame, value, (bound, boundValue) => {
      const binding: Binding = {
        kind,
        from,
        to,
        frame,
        value: boundValue,
        origin: boundValue === value ? placed : undefined,
      };
      if (isAssignment) this.binder.assign(bound, binding);
      else if (scope.kind !== "module") this.binder.bind(scope, bound, binding);
      else if (!within) {
        const { flags } = this.expressions.index.extentOf(site);
        this.binder.addAlias({ scope: scope.symbol.index, name: bound, value: boundValue, flags });
      }
    });
  }

  private narrowedValue({ site: { parts, syntax }, frame }: SiteInFrame): ExpressionId {
    const { expressions } = this;
    const cast = expressions.typed(parts.type, frame, syntax);
    const before = expressions.at(parts.value, frame, syntax);
    return before === UNKNOWN ? cast : expressions.table.add([Op.All, [cast, before]]);
  }

  private declareParameter(placed: SiteInFrame): void {
    const { site } = placed;
    const { expressions } = this;
    const frame = placed.frame.nearest("function");
    if (frame.kind !== "function") return;
    expressions.expectations.expectDeclaredType(placed);
    const receives = isReceiver(placed, frame);
    if (receives && frame.defines) frame.symbol.flags |= Flag.Receiver;
    const value = this.binder.keep(() => {
      const typed = expressions.typed(site.parts.type, frame, site.syntax);
      expressions.at(site.parts.value, frame.parent as Frame, site.syntax);
      if (site.settings.rest) return expressions.table.instance(expressions.table.builtin(site.settings.rest, [typed]));
      if (site.parts.type) return typed;
      if (receives) return expressions.names.self(frame);
      return frame.expected ? this.lambdaParameter(frame, countedParameters(frame).indexOf(placed)) : UNKNOWN;
    });
    if (receives && site.parts.type) frame.declaredReceiver = value;
    const kind = site.parts.type ? "typed" : "declared";
    destructure(this.binder, site, frame, value, (name, bound) => {
      this.binder.bind(frame, name, {
        kind,
        from: site.end,
        to: frame.end,
        frame,
        value: bound,
        origin: bound === value ? placed : undefined,
      });
    });
  }

  private lambdaParameter(frame: Frame, position: number): ExpressionId {
    return frame.expected ? this.expressions.table.add([Op.LambdaParameter, frame.expected(), position]) : UNKNOWN;
  }

  private declareTypeParameter(placed: SiteInFrame): void {
    const { site } = placed;
    const { expressions } = this;
    const frame = placed.frame.nearest("function", "type");
    const name = expressions.source.keyAt(site.parts.name ?? site, site.syntax);
    const bounds = this.bounds.get(frame) ?? new Map<string, SiteInFrame[]>();
    this.bounds.set(frame, bounds);
    if (bounds.get(name)?.push(placed)) return;
    const isNew = site.role === "typeParameter";
    let outer = frame.parent;
    while (outer && !this.bounds.get(outer)?.has(name)) outer = outer.parent;
    if (!isNew && !outer) return;
    const sites = [...((isNew ? undefined : outer && this.bounds.get(outer)?.get(name)) ?? []), placed];
    bounds.set(name, sites);
    if (isNew && frame.defines) frame.symbol.typeParameters = [...(frame.symbol.typeParameters ?? []), name];
    const bound = this.binder.keep(() => {
      const types = sites.map((each) => expressions.typed(each.site.parts.type, frame, site.syntax));
      const known = types.filter((type) => type !== UNKNOWN);
      return known.length > 1 ? expressions.table.add([Op.All, known]) : (known[0] ?? UNKNOWN);
    });
    const value = (): ExpressionId => expressions.table.add([Op.TypeParameter, name, bound()]);
    this.binder.bind(frame, name, { kind: "type", from: frame.start, to: frame.end, frame, value, origin: undefined });
  }
}
