// Turns captured ranges into expressions, and notes each name on the way as a reference.

import { type ExpressionId, NOTHING, Op, Space, UNKNOWN } from "../model/facts.ts";
import type { EdgeKind } from "../model/graph.ts";
import type { SyntaxRules } from "../model/language.ts";
import { buildCall } from "./calls.ts";
import { Expectations } from "./expectations.ts";
import { ExpressionTable } from "./expression-table.ts";
import type { Deferred, DraftSymbol, Frame, SiteInFrame } from "./frames.ts";
import { buildImplicitCalls } from "./implicit-calls.ts";
import { type NameHost, Names } from "./names.ts";
import type { Outline } from "./outline.ts";
import { ReferenceList } from "./reference-list.ts";
import { buildSignature, labelled } from "./signatures.ts";
import { type Site, type Span, sameRange } from "./site.ts";
import type { SiteIndex } from "./site-index.ts";
import type { SourceText } from "./source-text.ts";

/** Bounds the stack; what is nested deeper is unknown. */
const MAX_DEPTH = 150;
/** A longer literal is data, and its element type is not worked out. */
const MAX_SAMPLED_ITEMS = 8;

export class Expressions implements NameHost {
  readonly table = new ExpressionTable();
  readonly names = new Names(this);
  readonly expectations = new Expectations(this);
  readonly references: ReferenceList;
  private readonly owners = new Map<DraftSymbol, ExpressionId>();
  /** The type that a call expects where an argument starts with a member that has no object. */
  readonly expectedObjects = new Map<Site, ExpressionId>();
  /** What frameworks make of a site's value. */
  readonly adapters = new Map<SiteInFrame, (own: ExpressionId) => ExpressionId>();
  private depth = 0;

  constructor(
    readonly source: SourceText,
    readonly index: SiteIndex,
    readonly outline: Outline,
  ) {
    this.references = new ReferenceList(source);
  }

  refer(kind: EdgeKind, expression: ExpressionId, position: number, frame: Frame): void {
    this.references.add(kind, expression, position, frame.symbol.index);
  }

  /** The expression at a range. Anything that is neither captured nor a name is unknown. */
  at(span: Span | undefined, frame: Frame, syntax: SyntaxRules, space: Space = Space.Value): ExpressionId {
    if (!span) return UNKNOWN;
    const placed = this.outline.expressions.get(span);
    if (placed) return this.build(placed, space);
    const name = this.source.nameAt(span, syntax);
    if (name !== undefined) return this.named(name, span.start, frame, syntax, space);
    const draft = this.outline.definitions.get(span);
    return draft ? this.table.add([Op.Symbol, draft.index]) : UNKNOWN;
  }

  /** A value of the type written at a range. */
  typed(span: Span | undefined, frame: Frame, syntax: SyntaxRules): ExpressionId {
    return this.table.instance(this.at(span, frame, syntax, Space.Type));
  }

  /** A declaration's value: by its `@type` if it has one, else by its `@value`, and then through `via`. */
  declaredValue({ site, frame, inner }: SiteInFrame): ExpressionId {
    const { type, value } = site.parts;
    const scope = inner ?? frame;
    const declared = type && this.typed(type, scope, site.syntax);
    const assigned = this.at(value, scope, site.syntax);
    if (declared !== undefined && (declared !== UNKNOWN || !site.settings.infers)) return declared;
    if (!value) return site.syntax.dynamicVariables && site.settings.unset ? NOTHING : UNKNOWN;
    return this.table.via(assigned, site.settings.via);
  }

  /** Runs `build` once. A value that depends on itself is unknown. */
  defer(build: Deferred): Deferred {
    let result: ExpressionId | undefined;
    return () => {
      if (result !== undefined) return result;
      if (this.depth > MAX_DEPTH) return UNKNOWN;
      result = UNKNOWN;
      this.depth++;
      result = build();
      this.depth--;
      return result;
    };
  }

  build(placed: SiteInFrame, space: Space): ExpressionId {
    if (placed.built !== undefined) return placed.built;
    if (this.depth > MAX_DEPTH) return UNKNOWN;
    placed.built = UNKNOWN;
    this.depth++;
    const shaped = this.shape(placed, space);
    placed.built = placed.site.settings.via ? this.table.via(shaped, placed.site.settings.via) : shaped;
    if (this.adapters.size > 0) placed.built = this.adapters.get(placed)?.(placed.built) ?? placed.built;
    this.depth--;
    return placed.built;
  }

  ownerOf(draft: DraftSymbol): ExpressionId {
    let owner = this.owners.get(draft);
    if (owner === undefined) {
      const { site, frame, inner } = draft.sites[0] as SiteInFrame;
      this.owners.set(draft, UNKNOWN);
      owner = this.at(site.parts.owner, inner ?? frame, site.syntax, Space.Type);
      this.owners.set(draft, owner);
    }
    return owner;
  }

  recordAt(frame: Frame): ExpressionId {
    return this.build(this.outline.expressions.get(frame) as SiteInFrame, Space.Value);
  }

  named(name: string, position: number, frame: Frame, syntax: SyntaxRules, space: Space): ExpressionId {
    const id = this.names.lookUp(name, space, position, frame, syntax);
    if (!this.names.foundVariable) this.refer("references", id, position, frame);
    return id;
  }

  private shape(placed: SiteInFrame, space: Space): ExpressionId {
    const { site, frame } = placed;
    const { syntax, parts, settings } = site;
    const { table } = this;
    switch (site.variant) {
      case "member":
        return this.applied(this.member(placed, space), placed);
      case "labelled":
        return labelled(this, site, this.at(parts.value, frame, syntax));
      case "call":
      case "new":
        return buildCall(this, placed);
      case "implicit":
        return buildImplicitCalls(this, placed);
      case "path":
        return this.path(parts.path ?? site.span, frame, site, space);
      case "cast":
        this.at(parts.value, frame, syntax);
        return this.typed(parts.type, frame, syntax);
      case "same":
        if (settings.expected) return this.expectedAt(placed);
        return this.inner(placed, site.settings.asValue ? Space.Value : space);
      case "generic":
        return this.generic(placed, space);
      case "literal": {
        if (space === Space.Type && site.settings.quotesTypes) return this.quotedType(placed);
        const items = this.items(placed, Space.Value);
        const element = items.length > MAX_SAMPLED_ITEMS ? UNKNOWN : table.either(items);
        return table.instance(table.builtin(settings.type ?? "", element === NOTHING ? [] : [element]));
      }
      case "tuple": {
        const items = this.index.itemsOf(site);
        const [only] = items;
        if (only && sameRange(only, site)) return this.leaf(only, frame, syntax, space);
        const ids = items.map((item) => this.at(item, frame, syntax, space));
        if (ids.length === 1 && settings.unwrapsOne) return ids[0] as ExpressionId;
        return settings.labelled ? this.labelledTuple(items, ids, space) : table.add([Op.Tuple, ids]);
      }
      case "either":
        return table.either(this.items(placed, space));
      case "first":
        return table.first(this.items(placed, space));
      case "all":
        return table.add([Op.All, this.items(placed, space)]);
      case "lambda":
      case "signature":
        return buildSignature(this, placed.inner as Frame, site);
      case "record":
        return this.record(placed);
      case "entry":
        return parts.type ? this.typed(parts.type, frame, syntax) : this.at(parts.value, frame, syntax);
      case "module":
        return this.module(placed);
      case "variable":
        return table.add([
          Op.TypeParameter,
          settings.name ?? this.source.labelAt(parts.name ?? site),
          this.typed(parts.type, frame, syntax),
        ]);
      case "self":
        return this.names.self(frame, syntax.isGuest);
      case "super":
        return table.add([Op.Super, this.names.self(frame)]);
      case "nothing":
        return NOTHING;
      case "unknown":
        return UNKNOWN;
      default:
        throw new Error(`unknown capture @expr.${site.variant}`);
    }
  }

  /** `(Cart Cart, int Count)` is also a record of the items that have a `@name`. */
  private labelledTuple(items: readonly Span[], ids: readonly ExpressionId[], space: Space): ExpressionId {
    const { table } = this;
    const tuple = table.add([Op.Tuple, ids]);
    const names: string[] = [];
    const values: ExpressionId[] = [];
    items.forEach((item, at) => {
      const site = this.outline.expressions.get(item)?.site;
      if (!site?.parts.name || (site.variant !== "same" && site.variant !== "labelled")) return;
      names.push(this.source.keyAt(site.parts.name, site.syntax));
      values.push(space === Space.Type ? table.instance(ids[at] as ExpressionId) : (ids[at] as ExpressionId));
    });
    return names.length > 0 ? table.add([Op.All, [tuple, table.add([Op.Record, names, values])]]) : tuple;
  }

  /** A type with arguments, or a subscript. */
  private generic(placed: SiteInFrame, space: Space): ExpressionId {
    const { site, frame } = placed;
    const { syntax, parts, settings } = site;
    const base = parts.type ?? parts.value;
    const isType = space === Space.Type || !base || settings.typeArguments;
    const args = this.items(placed, isType ? Space.Type : Space.Value, base);
    if (!base) return this.table.builtin(settings.type ?? "", args);
    const suffix = this.index.arityOf(site);
    const name = suffix && this.source.nameAt(base, syntax);
    const head = name
      ? this.named(name + suffix, base.start, frame, syntax, space)
      : this.at(base, frame, syntax, space);
    return this.table.add([Op.Apply, head, args]);
  }

  /** A site's `@value`, which may have the site's own range. */
  private inner({ site, frame }: SiteInFrame, space: Space): ExpressionId {
    const span = site.parts.value ?? this.index.itemsOf(site).at(-1);
    if (span && sameRange(span, site)) return this.leaf(span, frame, site.syntax, space);
    return this.at(span, frame, site.syntax, space);
  }

  leaf(span: Span, frame: Frame, syntax: SyntaxRules, space: Space): ExpressionId {
    const name = this.source.nameAt(span, syntax);
    return name === undefined ? UNKNOWN : this.named(name, span.start, frame, syntax, space);
  }

  private items({ site, frame }: SiteInFrame, space: Space, except?: Span): ExpressionId[] {
    return this.index
      .itemsOf(site)
      .filter((item) => item.start !== except?.start)
      .map((item) =>
        sameRange(item, site) ? this.leaf(item, frame, site.syntax, space) : this.at(item, frame, site.syntax, space),
      );
  }

  member({ site, frame }: SiteInFrame, space: Space): ExpressionId {
    const { value, name } = site.parts;
    const objectSpace = site.settings.path ? Space.Type : Space.Value;
    const own = value ? this.at(value, frame, site.syntax, objectSpace) : this.root(site, frame);
    const object = site.syntax.isGuest ? this.withoutGuesses(own) : own;
    const written = site.settings.name ?? (name ? this.source.keyAt(name, site.syntax) : "");
    const key = (site.settings.prefix ?? "") + written + this.index.arityOf(site);
    const wanted = site.settings.method ? Space.Call : space;
    const id =
      site.syntax.memberExtensions && wanted !== Space.Type
        ? this.table.add([Op.Member, key, wanted, object, this.names.receiversAt(site.start, frame, site.syntax)])
        : this.table.member(object, key, wanted);
    if (name && site.variant === "member" && space !== Space.Call && object !== UNKNOWN)
      this.refer("references", id, name.start, frame);
    return id;
  }

  /** The type that a site's place expects: that of its `@value`, of its parameter, or else of its function's result. */
  expectedAt({ site, frame }: SiteInFrame): ExpressionId {
    const asArgument = this.expectedObjects.get(site);
    if (asArgument !== undefined || site.variant !== "new") return asArgument ?? UNKNOWN;
    const { value } = site.parts;
    const result = frame.nearest("function").site?.parts.type;
    const type = value
      ? this.at(value, frame, site.syntax)
      : this.typed(result, frame.nearest("function"), site.syntax);
    // The wrapper keeps the site from being taken for a reference to that name.
    return type === UNKNOWN ? type : this.table.add([Op.First, [type]]);
  }

  /** A method that a page's script calls on an unknown value is never one of the server's. */
  private withoutGuesses(object: ExpressionId): ExpressionId {
    const [op] = this.table.at(object);
    return op === Op.Within || op === Op.Member ? object : this.table.add([Op.All, [object, this.names.outside()]]);
  }

  /** What a member or path without a `@value` starts from: the module that `source` names, else the receiver. */
  private root(site: Site, frame: Frame): ExpressionId {
    if (site.settings.expected) return this.expectedObjects.get(site) ?? UNKNOWN;
    const specifier = site.parts.source ? this.source.labelAt(site.parts.source) : site.settings.source;
    if (specifier === undefined) return this.names.self(frame, site.syntax.isGuest);
    return this.table.add([Op.Module, specifier, frame.nearest("module").symbol.index]);
  }

  /** A qualified name in one piece of text. */
  private path(span: Span, frame: Frame, site: Site, space: Space): ExpressionId {
    const names = this.source.pathAt(span, site.syntax);
    if (site.settings.suffix && names.length > 0) names.push(names.pop() + site.settings.suffix);
    let id = site.settings.source !== undefined ? this.root(site, frame) : undefined;
    names.forEach((name, at) => {
      const wanted = at === names.length - 1 ? space : Space.Type;
      id =
        id === undefined
          ? this.names.lookUp(name, wanted, span.start, frame, site.syntax)
          : this.table.member(id, name, wanted);
    });
    this.refer("references", id ?? UNKNOWN, span.start, frame);
    return id ?? UNKNOWN;
  }

  /** A type written as a string, to refer forward. */
  private quotedType({ site, frame }: SiteInFrame): ExpressionId {
    return /^[\w.]+$/.test(this.source.labelAt(site)) ? this.path(site.span, frame, site, Space.Type) : UNKNOWN;
  }

  private module({ site, frame }: SiteInFrame): ExpressionId {
    const id = this.root(site, frame);
    const kind = (site.settings.edge as EdgeKind | undefined) ?? "imports";
    this.refer(kind, id, (site.parts.source ?? site).start, frame);
    return id;
  }

  /** With the type arguments that the site gives. */
  applied(base: ExpressionId, { site, frame }: SiteInFrame): ExpressionId {
    if (!site.parts.typeArguments) return base;
    const types = this.index
      .childrenOf(site.parts.typeArguments)
      .map((item) => this.at(item, frame, site.syntax, Space.Type));
    return this.table.add([Op.Apply, base, types]);
  }

  lambdaAt(span: Span): SiteInFrame | undefined {
    const placed = this.outline.expressions.get(span);
    const wrapped = (placed?.site.variant === "same" || placed?.site.variant === "labelled") && placed.site.parts.value;
    if (wrapped && !sameRange(wrapped, span)) return this.lambdaAt(wrapped);
    return placed?.site.variant === "lambda" ? placed : undefined;
  }

  /** Where the last name of a callee or type stands. */
  namePosition(span: Span): number {
    const site = this.outline.expressions.get(span)?.site;
    if (site?.variant === "member") return (site.parts.name ?? span).start;
    const inner =
      site?.variant === "generic" || site?.variant === "same" ? (site.parts.type ?? site.parts.value) : undefined;
    if (inner && !sameRange(inner, span)) return this.namePosition(inner);
    // The result of another expression is called: its last character is no other site's name.
    return site && site.variant !== "path" && !inner ? span.end - 1 : span.start;
  }

  private record(placed: SiteInFrame): ExpressionId {
    const { site } = placed;
    const frame = placed.inner as Frame;
    const names: string[] = [];
    const values: ExpressionId[] = [];
    const spreads: ExpressionId[] = [];
    for (const item of this.index.itemsOf(site)) {
      const draft = this.outline.definitions.get(item);
      const entry = this.outline.expressions.get(item)?.site;
      const key = entry?.variant === "entry" ? entry.parts.name : undefined;
      const name =
        draft?.name ??
        entry?.settings.name ??
        (key ? this.source.keyAt(key, site.syntax) : this.source.nameAt(item, site.syntax));
      const value = draft ? this.table.add([Op.Symbol, draft.index]) : this.at(item, frame, site.syntax);
      if (name === undefined) spreads.push(value);
      else if (value !== UNKNOWN) {
        names.push(name);
        values.push(value);
      }
    }
    const record = this.table.add([Op.Record, names, values]);
    return spreads.length > 0 ? this.table.add([Op.All, [record, ...spreads.reverse()]]) : record;
  }
}
