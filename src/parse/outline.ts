// One pass over a file's sites that nests them into frames and finds its symbols.

import { Flag } from "../model/facts.ts";
import { KIND_CATEGORIES, type SymbolKind } from "../model/graph.ts";
import type { SyntaxRules, TextRange } from "../model/language.ts";
import { fileNameOf } from "../text/paths.ts";
import { type DraftSymbol, Frame, type FrameKind, type SiteInFrame } from "./frames.ts";
import { RangeMap } from "./range-map.ts";
import { type Site, sameRange } from "./site.ts";
import type { SiteIndex, SymbolExtent } from "./site-index.ts";
import type { SourceText } from "./source-text.ts";

export interface Outline {
  readonly drafts: readonly DraftSymbol[];
  readonly expressions: RangeMap<SiteInFrame>;
  readonly patterns: RangeMap<Site>;
  /** Definitions by the range of their site. */
  readonly definitions: RangeMap<DraftSymbol>;
  /** Bindings, parameters, imports and exports, in source order. */
  readonly declarations: readonly SiteInFrame[];
  /** Expressions and references, in source order. */
  readonly uses: readonly SiteInFrame[];
  readonly implicitCalls: readonly SiteInFrame[];
  /** Keys, and values of which a type is expected. */
  readonly contexts: readonly SiteInFrame[];
  /** By where they start. */
  readonly frames: readonly Frame[];
  addAnonymous(kind: SymbolKind, name: string, parent: DraftSymbol, range: TextRange): DraftSymbol;
}

const FRAME_KINDS = {
  module: "module",
  type: "type",
  extension: "type",
  callable: "function",
  value: "value",
} as const;
const MEMBER_KINDS = new Map<string, SymbolKind>([
  ["function", "method"],
  ["variable", "field"],
]);
const FRAMED_EXPRESSIONS: Readonly<Record<string, FrameKind>> = {
  lambda: "function",
  signature: "function",
  record: "record",
};
/** Deeper frames are folded into their parent, so that a look-up stays cheap whatever the input. */
const MAX_NESTING = 200;
const FILE_HEADER_LENGTH = 2000;
const TYPE_ARGUMENTS = /(?<=[\p{L}\p{N}_$])[<[].*/u;
const LAST_NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?=[^\p{L}\p{N}_$]*$)/u;

export function outlineOf(
  path: string,
  sites: readonly Site[],
  source: SourceText,
  index: SiteIndex,
  syntax: SyntaxRules,
): Outline {
  const outliner = new Outliner(path, source, index, syntax, sites.length);
  outliner.walk(sites);
  return outliner;
}

class Outliner implements Outline {
  readonly drafts: DraftSymbol[] = [];
  readonly expressions: RangeMap<SiteInFrame>;
  readonly patterns = new RangeMap<Site>();
  readonly definitions = new RangeMap<DraftSymbol>();
  readonly declarations: SiteInFrame[] = [];
  readonly uses: SiteInFrame[] = [];
  readonly implicitCalls: SiteInFrame[] = [];
  readonly contexts: SiteInFrame[] = [];
  readonly frames: Frame[] = [];
  private readonly file: DraftSymbol;
  private readonly stack: Frame[] = [];
  /** The latest member of each name in each symbol, for folding. */
  private readonly members = new Map<string, DraftSymbol>();

  constructor(
    private readonly path: string,
    private readonly source: SourceText,
    private readonly index: SiteIndex,
    private readonly syntax: SyntaxRules,
    siteCount: number,
  ) {
    this.expressions = new RangeMap(siteCount);
    const text = source.text.slice(0, FILE_HEADER_LENGTH);
    const flags = syntax.flagsOf?.({ kind: "file", name: path, text }) ?? 0;
    const whole = { start: 0, end: source.text.length, flags, comment: undefined };
    const name = fileNameOf(path);
    this.file = this.addDraft("file", name, name, undefined, whole);
    this.file.frame = new Frame("module", 0, Number.POSITIVE_INFINITY, undefined, this.file);
    this.file.namespace = syntax.namespaceOf?.(path, undefined);
    this.stack.push(this.file.frame);
    this.frames.push(this.file.frame);
    const defined = syntax.fileDefines?.(path);
    if (defined) this.addDraft(defined.kind, defined.name, defined.name, this.file, whole);
  }

  walk(sites: readonly Site[]): void {
    for (const site of sites) {
      if (this.index.isTaken(site)) continue;
      let frame = this.stack[this.stack.length - 1] as Frame;
      while (site.end > frame.end || site.start >= frame.end || isSiblingOf(site, frame)) {
        this.stack.pop();
        frame = frame.parent as Frame;
      }
      this.place({ site, frame, inner: undefined, built: undefined });
    }
  }

  addAnonymous(kind: SymbolKind, name: string, parent: DraftSymbol, { start, end }: TextRange): DraftSymbol {
    const flags = Flag.Local | (parent.flags & Flag.Test);
    const draft = this.addDraft(kind, name, name, parent, { start, end, flags, comment: undefined });
    draft.frame = new Frame("function", start, end, parent.frame, draft);
    return draft;
  }

  private place(placed: SiteInFrame): void {
    const { site, frame } = placed;
    switch (site.role) {
      case "expr":
        this.placeExpression(placed);
        break;
      case "scope":
        // A module's body is the module's own scope.
        if (frame.kind === "module" && frame.site?.parts.body && sameRange(frame.site.parts.body, site)) break;
        this.open(placed, "block");
        if (site.variant === "receiver") this.declarations.push(placed);
        break;
      case "branch":
      case "group":
        this.open(placed, site.role);
        break;
      case "definition":
        this.define(placed);
        break;
      case "parameter":
        this.placeParameter(placed);
        break;
      case "binding":
      case "import":
      case "export":
      case "typeParameter":
      case "bound":
        this.declarations.push(placed);
        break;
      case "extends":
      case "implements": {
        const { symbol } = frame.nearest("type", "module");
        symbol.supertypes ??= [];
        if (site.settings.first) symbol.supertypes.unshift(placed);
        else symbol.supertypes.push(placed);
        break;
      }
      case "return": {
        const owner = frame.nearest("function");
        owner.returns ??= [];
        owner.returns.push(placed);
        break;
      }
      case "pattern":
        if (!this.patterns.get(site)) this.patterns.set(site, site);
        break;
      case "reference":
        this.uses.push(placed);
        break;
      case "implicit": {
        const earlier = this.implicitCalls.at(-1)?.site;
        if (!earlier || !sameRange(earlier, site) || earlier.precedence === site.precedence)
          this.implicitCalls.push(placed);
        break;
      }
      case "key":
      case "expected":
        this.contexts.push(placed);
        break;
      case "doc":
        frame.symbol.doc ??= site;
        break;
      case "namespace": {
        const declared = this.source.pathAt(site.parts.name ?? site, site.syntax).join(".");
        this.file.namespace = this.syntax.namespaceOf?.(this.path, declared) ?? declared;
        if (this.syntax.importedName) this.file.importedAs = declared;
      }
    }
  }

  private placeExpression(placed: SiteInFrame): void {
    const { site, frame } = placed;
    const other = this.expressions.get(site);
    // A list of one item has that item's range, and is that item.
    if (other && (other.site.variant !== "tuple" || site.variant === "tuple")) return;
    // The paths in an import are read as text.
    if (frame.kind === "group") return;
    this.expressions.set(site, placed);
    this.uses.push(placed);
    const kind = FRAMED_EXPRESSIONS[site.variant];
    if (!kind) return;
    const value = frame.site?.parts.value;
    const isDefinition = kind === "function" && frame.kind === "function" && frame.defines;
    if (isDefinition && value && sameRange(value, site)) placed.inner = frame;
    else this.open(placed, kind);
  }

  private placeParameter(placed: SiteInFrame): void {
    const owner = placed.frame.nearest("function");
    owner.parameters ??= [];
    owner.parameters.push(placed);
    this.declarations.push(placed);
  }

  private open(placed: SiteInFrame, kind: FrameKind, symbol: DraftSymbol = placed.frame.symbol): void {
    const { site, frame } = placed;
    const end = site.settings.openEnded ? frame.end : site.end;
    placed.inner = new Frame(kind, site.start, end, frame, symbol, site);
    if (this.stack.length >= MAX_NESTING) return;
    this.stack.push(placed.inner);
    this.frames.push(placed.inner);
  }

  private define(placed: SiteInFrame): void {
    const { site, frame } = placed;
    const isHoisted = site.settings.hoist;
    const top = site.settings.fileWide ? this.file.frame : undefined;
    const home = top ?? (isHoisted ? frame.nearest("type", "record") : frame.scope);
    const isContainer = home.kind === "module" || home.kind === "type";
    const category = KIND_CATEGORIES[site.variant as SymbolKind];
    if (!category) throw new Error(`unknown capture @definition.${site.variant}`);
    if (isHoisted && home.kind !== "type") return;
    if (category === "value" && !isContainer && !site.settings.symbol) {
      if (home.kind !== "record") this.declarations.push(placed);
      return;
    }
    const draft = this.draftFor(placed, isHoisted || top ? home.symbol : frame.symbol, home);
    if (!draft) return;
    draft.sites.push(placed);
    this.definitions.set(site, draft);
    const isOrdered =
      home.kind === "module" && site.syntax.declaresInOrder && (category === "callable" || category === "value");
    if ((isOrdered || (!isContainer && home.kind !== "record")) && !site.parts.owner && !site.settings.anonymous) {
      this.declarations.push(placed);
    }
    if (isHoisted || (category === "value" && draft.frame)) return;
    if (category === "type" && site.parts.type) draft.supertypes = [placed];
    this.open(placed, draft.kind === "variant" && site.parts.body ? "type" : FRAME_KINDS[category], draft);
    draft.frame = placed.inner;
  }

  private draftFor(placed: SiteInFrame, parent: DraftSymbol, home: Frame): DraftSymbol | undefined {
    const { site } = placed;
    const { name: nameSpan, body, owner } = site.parts;
    const ownerName = owner && typeNameIn(this.source.labelAt(owner));
    const spelled = site.settings.name ?? (nameSpan ? this.source.labelAt(nameSpan) : ownerName);
    const written =
      site.settings.flags & Flag.Open ? spelled?.split(site.syntax.pathSeparator ?? ".").join(".") : spelled;
    if (!written) return undefined;
    const label = (site.settings.prefix ?? "") + written;
    const suffix = this.index.arityOf(site);
    const name = (site.syntax.canonicalName?.(label) ?? label) + suffix;
    const kind = (home.kind === "type" && MEMBER_KINDS.get(site.variant)) || (site.variant as SymbolKind);
    const extent = this.index.extentOf(site);
    const nameStart = Math.max(site.start, (nameSpan ?? owner ?? site).start);
    const text = this.source.text.slice(extent.start, nameStart);
    let flags = extent.flags | (site.syntax.flagsOf?.({ kind, name, text }) ?? 0);
    flags |= parent.flags & (Flag.Test | Flag.Inactive);
    if ((home.kind !== "module" && home.kind !== "type") || site.settings.anonymous) flags |= Flag.Local;

    const key = `${parent.index} ${ownerName ?? ""} ${name}`;
    const earlier = this.members.get(key);
    const mayShareName = earlier && KIND_CATEGORIES[earlier.kind] !== "value" && site.syntax.variablesAreNotCallable;
    if (earlier && !mayShareName && KIND_CATEGORIES[kind] === "value" && isSameVariable(earlier, site, flags)) {
      return KIND_CATEGORIES[earlier.kind] === "value" ? earlier : undefined;
    }
    const isFolded = earlier !== undefined && earlier === this.drafts.at(-1) && (earlier.flags & Flag.Overload) !== 0;
    const draft = isFolded ? earlier : this.addDraft(kind, name, label, parent, extent);
    this.members.set(key, draft);
    draft.flags = flags;
    draft.end = site.settings.openEnded ? parent.end : extent.end;
    draft.nameStart = nameStart;
    draft.bodyStart = body?.start ?? extent.end - 1;
    if (ownerName !== undefined && !site.settings.anonymous) draft.flags &= ~Flag.Local;
    draft.doc ??= site.parts.source;
    draft.ownerName = ownerName;
    draft.isOwned = ownerName !== undefined && !site.settings.extension;
    if (draft.isOwned && home.kind !== "module" && home.kind !== "type") parent.hasLocalExtensions = true;
    if (site.settings.extension) draft.flags |= Flag.Scoped;
    if (flags & Flag.Open && parent.namespace !== undefined) {
      const names = nameSpan ? this.source.pathAt(nameSpan, site.syntax) : [name];
      draft.namespace = [parent.namespace, ...names].filter(Boolean).join(".") + (nameSpan ? suffix : "");
    }
    return draft;
  }

  private addDraft(
    kind: SymbolKind,
    name: string,
    label: string,
    parent: DraftSymbol | undefined,
    extent: SymbolExtent,
  ): DraftSymbol {
    const draft: DraftSymbol = {
      index: this.drafts.length,
      kind,
      name,
      label,
      parent,
      flags: extent.flags,
      start: extent.start,
      end: extent.end,
      nameStart: extent.start,
      bodyStart: extent.start,
      comment: extent.comment,
      doc: undefined,
      frame: undefined,
      sites: [],
      supertypes: undefined,
      inherited: undefined,
      typeParameters: undefined,
      ownerName: undefined,
      isOwned: false,
      hasLocalExtensions: false,
      namespace: undefined,
      importedAs: undefined,
    };
    this.drafts.push(draft);
    return draft;
  }
}

/** The name of the type in an `@owner`, under its pointers, type arguments and qualifiers. */
function typeNameIn(owner: string): string | undefined {
  return LAST_NAME.exec(owner.replace(TYPE_ARGUMENTS, ""))?.[0];
}

/** One declaration may name several variables. */
function isSiblingOf(site: Site, frame: Frame): boolean {
  return site.role === "definition" && frame.site?.role === "definition" && sameRange(site, frame.site);
}

/** A further assignment to a variable or field is no new symbol. */
function isSameVariable(earlier: DraftSymbol, site: Site, flags: number): boolean {
  if (site.settings.hoist) return true;
  const isVariable = KIND_CATEGORIES[earlier.kind] === "value" && earlier.flags === flags;
  return isVariable && site.syntax.dynamicVariables === true;
}
