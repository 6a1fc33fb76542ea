// Binds what a file declares inside functions and blocks, and collects its imports and exports.

import { ALL_NAMES, type AliasFact, type ExpressionId, Flag, Op, Space, UNKNOWN } from "../model/facts.ts";
import { KIND_CATEGORIES, type SymbolKind } from "../model/graph.ts";
import type { Expressions } from "./expressions.ts";
import type { Binding, Deferred, Frame, Placed } from "./frames.ts";
import type { Outline } from "./outline.ts";
import { countedParameters, isReceiver } from "./signatures.ts";
import { type Site, type Span, sameRange } from "./site.ts";

const MAX_PATTERN_DEPTH = 40;
const GAP = /[[(,]\s*(?:,|\.\.|\*)|^\*/;

export interface Declarations {
  /** The values of the file's imports of one name. */
  aliasesNamed(name: string): ExpressionId[];
  replaceAlias(name: string, value: ExpressionId): void;
  /** Builds every declared value, for the references in it, and returns the imports and exports. */
  build(): AliasFact[];
}

/** Makes every name visible. Values are built later, when all can be looked up. */
export function declareAll(outline: Outline, expressions: Expressions): Declarations {
  const declarer = new Declarer(outline, expressions);
  for (const placed of outline.declarations) declarer.declare(placed);
  for (const placed of outline.uses) if (placed.inner?.kind === "function") declarer.declareImplicit(placed);
  declarer.finish();
  return declarer;
}

type NameSink = (name: string, value: Deferred) => void;

class Declarer implements Declarations {
  private readonly aliases: { scope: number; name: string; value: Deferred; flags: number; except?: string[] }[] = [];
  /** Values that are built even when nothing reads them, for the references in them. */
  private readonly values: Deferred[] = [];
  private readonly assignments: { name: string; binding: Binding }[] = [];
  private readonly bounds = new Map<Frame, Map<string, Placed[]>>();
  private readonly frames = new Set<Frame>();

  constructor(
    private readonly outline: Outline,
    private readonly expressions: Expressions,
  ) {}

  declare(placed: Placed): void {
    const { site, frame } = placed;
    switch (site.role) {
      case "definition":
        if (KIND_CATEGORIES[site.variant as SymbolKind] !== "value" || this.outline.definitions.get(site))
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
        this.addReceiver(
          placed.inner as Frame,
          this.keep(() => this.expressions.at(site.parts.value, frame, site.syntax)),
        );
        break;
      case "import":
        this.declareImport(placed);
        break;
      case "export":
        this.declareExport(placed);
    }
  }

  /** What a lambda has without declaring it: a parameter such as `it`, or a receiver. */
  declareImplicit({ site, inner }: Placed): void {
    const frame = inner as Frame;
    const { implicit } = site.settings;
    if (implicit && !frame.parameters) {
      const value = (): ExpressionId => this.lambdaParameter(frame, 0);
      this.bind(frame, implicit, {
        kind: "declared",
        from: frame.start,
        to: frame.end,
        frame,
        value,
        origin: undefined,
      });
    }
    if (site.settings.receives) this.addReceiver(frame, () => this.lambdaParameter(frame, -1));
  }

  finish(): void {
    for (const { name, binding } of this.assignments) {
      let frame: Frame | undefined = binding.frame;
      while (frame && !frame.bindings?.has(name)) frame = frame.parent;
      frame?.bind(name, { ...binding, to: frame.end });
    }
    for (const frame of this.frames) {
      for (const list of frame.bindings?.values() ?? []) if (list.length > 1) list.sort((a, b) => a.from - b.from);
    }
  }

  aliasesNamed(name: string): ExpressionId[] {
    return this.aliases
      .filter((alias) => alias.name === name && !(alias.flags & Flag.ExportOnly))
      .map((alias) => alias.value());
  }

  replaceAlias(name: string, value: ExpressionId): void {
    for (const alias of this.aliases) if (alias.name === name) alias.value = (): ExpressionId => value;
  }

  build(): AliasFact[] {
    for (const value of this.values) value();
    return this.aliases.map((alias) => ({ ...alias, value: alias.value() }));
  }

  private bind(frame: Frame, name: string, binding: Binding): void {
    this.frames.add(frame);
    frame.bind(name, binding);
  }

  private keep(build: Deferred): Deferred {
    const value = this.expressions.defer(build);
    this.values.push(value);
    return value;
  }

  private addReceiver(frame: Frame, value: Deferred): void {
    frame.receivers ??= [];
    frame.receivers.push(value);
  }

  private declareItem(placed: Placed): void {
    const { site, frame } = placed;
    const draft = this.outline.definitions.get(site);
    if (!draft || draft.sites[0]?.site !== site) return;
    const { scope } = frame;
    const value = (): ExpressionId => this.expressions.table.add([Op.Symbol, draft.index]);
    const { dynamicVariables, declaresInOrder } = site.syntax;
    const isLate = site.settings.after || (declaresInOrder && !site.settings.recursive);
    const from = isLate
      ? site.end
      : dynamicVariables || declaresInOrder
        ? (site.parts.within ?? site).start
        : scope.start;
    this.bind(scope, draft.name, { kind: "item", from, to: scope.end, frame, value, origin: placed });
  }

  private declareVariable(placed: Placed): void {
    const { site, frame } = placed;
    const { name, type, value: assigned, within } = site.parts;
    const scope = site.settings.functionWide ? frame.nearest("function", "module") : frame.scope;
    this.expressions.expectDeclaredType(placed);
    const value = this.keep(() => this.expressions.declaredValue(placed));
    const isAssignment = site.settings.assigns;
    const kind = within ? "narrowed" : isAssignment ? "assigned" : type ? "typed" : "declared";
    const afterValue = site.settings.early ? scope.start : Math.max(name?.end ?? 0, assigned?.end ?? 0);
    const from = within?.start ?? (site.settings.after ? site.end : afterValue);
    const to = within?.end ?? scope.end;
    this.destructure(site, name, value, frame, 0, (bound, boundValue) => {
      const binding: Binding = {
        kind,
        from,
        to,
        frame,
        value: boundValue,
        origin: boundValue === value ? placed : undefined,
      };
      if (isAssignment) this.assignments.push({ name: bound, binding });
      else if (scope.kind !== "module") this.bind(scope, bound, binding);
      else if (!within) {
        const { flags } = this.expressions.index.extentOf(site);
        this.aliases.push({ scope: scope.symbol.index, name: bound, value: boundValue, flags });
      }
    });
  }

  private declareParameter(placed: Placed): void {
    const { site } = placed;
    const { expressions } = this;
    const frame = placed.frame.nearest("function");
    if (frame.kind !== "function") return;
    const receives = isReceiver(placed, frame);
    if (receives && frame.defines) frame.symbol.flags |= Flag.Receiver;
    const value = this.keep(() => {
      const typed = expressions.typed(site.parts.type, frame, site.syntax);
      expressions.at(site.parts.value, frame.parent as Frame, site.syntax);
      if (site.settings.rest) return expressions.table.instance(expressions.table.builtin(site.settings.rest, [typed]));
      if (site.parts.type) return typed;
      if (receives) return expressions.names.self(frame);
      return frame.expected ? this.lambdaParameter(frame, countedParameters(frame).indexOf(placed)) : UNKNOWN;
    });
    if (receives && site.parts.type) frame.declaredReceiver = value;
    const kind = site.parts.type ? "typed" : "declared";
    this.destructure(site, site.parts.name, value, frame, 0, (name, bound) => {
      this.bind(frame, name, {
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

  private declareTypeParameter(placed: Placed): void {
    const { site } = placed;
    const { expressions } = this;
    const frame = placed.frame.nearest("function", "type");
    const name = expressions.source.keyAt(site.parts.name ?? site, site.syntax);
    const bounds = this.bounds.get(frame) ?? new Map<string, Placed[]>();
    this.bounds.set(frame, bounds);
    if (bounds.get(name)?.push(placed)) return;
    const isNew = site.role === "typeParameter";
    let outer = frame.parent;
    while (outer && !this.bounds.get(outer)?.has(name)) outer = outer.parent;
    if (!isNew && !outer) return;
    const sites = [...((isNew ? undefined : outer && this.bounds.get(outer)?.get(name)) ?? []), placed];
    bounds.set(name, sites);
    if (isNew && frame.defines) frame.symbol.typeParameters = [...(frame.symbol.typeParameters ?? []), name];
    const bound = this.keep(() => {
      const types = sites.map((each) => expressions.typed(each.site.parts.type, frame, site.syntax));
      const known = types.filter((type) => type !== UNKNOWN);
      return known.length > 1 ? expressions.table.add([Op.All, known]) : (known[0] ?? UNKNOWN);
    });
    const value = (): ExpressionId => expressions.table.add([Op.TypeParameter, name, bound()]);
    this.bind(frame, name, { kind: "type", from: frame.start, to: frame.end, frame, value, origin: undefined });
  }

  /** Gives each name in a pattern its part of the value. Names in a pattern that no query describes are unknown. */
  private destructure(
    site: Site,
    span: Span | undefined,
    value: Deferred,
    frame: Frame,
    depth: number,
    sink: NameSink,
  ): void {
    if (!span || depth > MAX_PATTERN_DEPTH) return;
    const { index, source, table } = this.expressions;
    const name = source.nameAt(span, site.syntax);
    if (name !== undefined) {
      const binds = !(depth > 0 && index.isTaken(site, span)) && (site.syntax.bindsName?.(name) ?? true);
      if (binds) sink(name, value);
      return;
    }
    const descend = (inner: Span | undefined, part: Deferred): void => {
      if (inner && !sameRange(inner, span)) this.destructure(site, inner, part, frame, depth + 1, sink);
    };
    const member = (object: Deferred, key: string): Deferred =>
      this.expressions.defer(() => table.member(object(), key));
    const pattern = this.outline.patterns.get(span);
    if (!pattern) {
      // An expression as a target, such as a member or a subscript, binds no name.
      if (this.outline.expressions.get(span)) return;
      for (const child of index.childrenOf(span)) descend(child, () => UNKNOWN);
      return;
    }
    const { parts, settings } = pattern;
    const whole = this.keep(() => {
      const typed = this.expressions.typed(parts.type, frame, site.syntax);
      return table.via(parts.type && !settings.via ? typed : value(), settings.via);
    });
    const listed = index.itemsOf(pattern).filter((item) => !parts.type || !sameRange(item, parts.type));
    // After a gap or a rest, an item's position is not its place in the list.
    const gap =
      pattern.variant === "tuple"
        ? listed.findIndex((item, at) =>
            GAP.test(source.text.slice(listed[at - 1]?.start ?? pattern.start, item.start + 3)),
          )
        : -1;
    const items = listed;
    if (pattern.variant === "same") for (const item of parts.value ? [parts.value] : items) descend(item, whole);
    else if (pattern.variant === "field" && parts.name)
      descend(parts.value, member(whole, source.keyAt(parts.name, site.syntax)));
    else if (pattern.variant === "unknown")
      for (const item of parts.value ? [parts.value] : items) descend(item, () => UNKNOWN);
    else if (pattern.variant === "tuple")
      items.forEach(
        (item, at) => void descend(item, gap >= 0 && at >= gap ? () => UNKNOWN : member(whole, String(at))),
      );
    else if (pattern.variant === "record") {
      for (const item of items) {
        const shorthand = source.nameAt(item, site.syntax);
        descend(item, shorthand === undefined ? whole : member(whole, shorthand));
      }
    }
  }

  private declareImport(placed: Placed): void {
    const { site, frame } = placed;
    const { source, table, index, names } = this.expressions;
    const { parts, settings, syntax } = site;
    const groups: Site[] = [];
    for (let group = frame; group.kind === "group"; group = group.parent as Frame) groups.unshift(group.site as Site);
    const chain = [...groups, site];
    const path = chain.flatMap((each) => (each.parts.path ? source.pathAt(each.parts.path, syntax) : []));
    const member = settings.name ?? (parts.name && source.keyAt(parts.name, syntax));
    if (member) path.push(member);
    // `self` in a group stands for the group's own path.
    if (path.length > 1 && syntax.keywords?.[path.at(-1) as string] === "selfOrModule") path.pop();
    const origin = chain.findLast((each) => each.parts.source || each.settings.source !== undefined);
    const specifier = origin && this.specifierOf(origin);
    const scope = site.settings.fileWide ? frame.nearest("module") : frame.scope;
    const module = frame.nearest("module").symbol.index;
    const importOf = (text: string): ExpressionId => table.add([Op.Module, text, module]);
    const target = this.keep(() => {
      const [head = "", ...rest] = path;
      const first =
        specifier === undefined ? names.lookUp(head, Space.Type, site.start, frame, syntax) : importOf(specifier);
      const id = (specifier === undefined ? rest : path).reduce((object, name) => table.member(object, name), first);
      const position = (parts.name ?? parts.alias ?? parts.path ?? parts.source ?? site).end - 1;
      this.expressions.refer("imports", id, position, frame);
      return id;
    });
    if (site.settings.bindsNothing) return;
    const head = site.settings.bindsHead ? specifier?.split(syntax.pathSeparator ?? ".")[0] : undefined;
    const given = settings.alias ?? (parts.alias && source.keyAt(parts.alias, syntax));
    const name = site.settings.glob
      ? ALL_NAMES
      : (given ?? head ?? path.at(-1) ?? syntax.importedName?.(specifier ?? "") ?? specifier);
    if (!name) return;
    const value = head === undefined ? target : (): ExpressionId => importOf(head);
    if (scope.kind === "module") {
      const statement = chain[0] as Site;
      const extent = index.extentOf(statement);
      const text = source.text.slice(extent.start, (statement.parts.path ?? statement.parts.source ?? statement).start);
      const flags = extent.flags | index.extentOf(site).flags | (syntax.flagsOf?.({ kind: "import", name, text }) ?? 0);
      const except = name === ALL_NAMES ? parts.item?.map((item) => source.keyAt(item, syntax)) : undefined;
      this.aliases.push({ scope: module, name, value, flags, except });
    } else if (name === ALL_NAMES) {
      this.addReceiver(scope, value);
    } else {
      const from = syntax.dynamicVariables ? site.end : scope.start;
      this.bind(scope, name, { kind: "item", from, to: scope.end, frame, value, origin: undefined });
    }
  }

  /** The text of `@source`, after the `source` setting. */
  private specifierOf({ parts, settings }: Site): string {
    return (settings.source ?? "") + (parts.source ? this.expressions.source.labelAt(parts.source) : "");
  }

  private declareExport({ site, frame }: Placed): void {
    const { expressions } = this;
    const { alias, name, value: exported } = site.parts;
    const label = alias ?? name;
    const key = site.settings.alias ?? (label && expressions.source.keyAt(label, site.syntax));
    if (!key) return;
    const lambda = exported && expressions.lambdaAt(exported)?.inner;
    const value = this.keep(() =>
      lambda?.defines
        ? expressions.table.add([Op.Symbol, lambda.symbol.index])
        : expressions.at(exported ?? name, frame, site.syntax),
    );
    const scope = frame.nearest("module").symbol.index;
    this.aliases.push({ scope, name: key, value, flags: Flag.Exported | Flag.ExportOnly });
  }
}
