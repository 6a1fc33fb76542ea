// Finds sites by position: what wraps a definition, what stands before it, and which pattern has claimed a name.

import type { TextRange } from "../model/language.ts";
import { RangeMap } from "./range-map.ts";
import { childSpans, type Site, type Span, sameRange } from "./site.ts";
import type { SourceText } from "./source-text.ts";

export interface SymbolExtent extends TextRange {
  readonly flags: number;
  readonly comment: TextRange | undefined;
}

export class SiteIndex {
  private readonly claims = new RangeMap<Site>();
  private readonly wrappers = new RangeMap<Site>();
  private readonly wrapped = new RangeMap<number>();
  private readonly attributesByEnd = new Map<number, Site>();
  private readonly commentsByEnd = new Map<number, Site>();
  private readonly literalItems = new Map<Span, Span[]>();
  private readonly ignoredStarts = new Set<number>();

  constructor(
    sites: readonly Site[],
    private readonly source: SourceText,
  ) {
    for (const site of sites) {
      if (claims(site)) this.claim(site);
      switch (site.role) {
        case "wrapper":
          if (site.parts.value && !sameRange(site.parts.value, site)) {
            this.wrappers.set(site.parts.value, site);
            this.wrapped.set(site, (this.wrapped.get(site) ?? 0) + 1);
          }
          break;
        case "attribute":
          this.attributesByEnd.set(source.skipSpaceBack(site.end), site);
          this.ignoredStarts.add(site.start);
          break;
        case "comment":
          this.commentsByEnd.set(source.skipSpaceBack(site.end), site);
          this.ignoredStarts.add(site.start);
          break;
        case "ignore":
          this.ignoredStarts.add(site.start);
      }
    }
  }

  /** Whether an earlier pattern declares the name at this range. */
  isTaken(site: Site, name?: TextRange): boolean {
    if (!claims(site) || site.settings.hoist) return false;
    const winner = this.claims.get(name ?? claimedBy(site));
    return winner !== undefined && winner !== site && winner.precedence <= site.precedence;
  }

  /** A site's `@item` captures and the children of its `@items`, without comments. */
  itemsOf(site: Site): readonly Span[] {
    const { item, items } = site.parts;
    if (!items) return item ?? [];
    // A literal is read twice: for what is expected of it, and for its value.
    const isLiteral = site.variant === "record" || site.variant === "literal";
    const children = isLiteral
      ? this.literalItems.getOrInsertComputed(items, () => this.childrenOf(items))
      : this.childrenOf(items);
    return item ? [...children, ...item].sort((a, b) => a.start - b.start) : children;
  }

  /** What sets a name apart from one that has another number of type parameters, where that matters. */
  arityOf(site: Site): string {
    const list = site.parts.typeArguments ?? (site.variant === "generic" ? site.parts.items : undefined);
    return list && site.settings.arity ? `\`${Math.max(1, this.childrenOf(list).length)}` : "";
  }

  childrenOf(span: Span): Span[] {
    // Asking for children crosses into WebAssembly, and many lists are empty.
    if (span.end - span.start === 2 && this.source.slice(span) === "()") return [];
    const children = childSpans(span);
    return this.ignoredStarts.size === 0 ? children : children.filter((child) => !this.ignoredStarts.has(child.start));
  }

  /** A declaration with its wrappers and attributes, the flags that they give it, and the comment above. */
  extentOf(site: Site): SymbolExtent {
    let { start, end } = site;
    let flags = site.settings.flags;
    let isAlone = true;
    for (let wrapper = this.wrappers.get(site); wrapper; wrapper = this.wrappers.get(wrapper)) {
      flags |= wrapper.settings.flags;
      isAlone &&= this.wrapped.get(wrapper) === 1;
      if (isAlone) ({ start, end } = wrapper);
    }
    let comment: TextRange | undefined;
    for (let at = start; ; ) {
      const before = this.source.skipSpaceBack(at);
      const previous = this.attributesByEnd.get(before) ?? this.commentsByEnd.get(before);
      if (!previous || previous.start >= at) break;
      if (previous.role === "attribute") start = previous.start;
      else if (this.isAbove(previous, before, at)) comment = { start: previous.start, end: comment?.end ?? before };
      // A remark after an attribute, on its line, does not part it from the definition.
      else if (!this.attributesByEnd.has(this.source.skipSpaceBack(previous.start))) break;
      at = previous.start;
    }
    return { start, end: this.source.skipSpaceBack(end), flags, comment };
  }

  private isAbove(comment: Site, commentEnd: number, position: number): boolean {
    return (
      this.source.lineAt(position) - this.source.lineAt(commentEnd) <= 1 && this.source.startsItsLine(comment.start)
    );
  }

  private claim(site: Site): void {
    // A hoisted field may be a parameter too, and some statements bind one name several times.
    if (site.settings.hoist || site.settings.shares) return;
    const key = claimedBy(site);
    const other = this.claims.get(key);
    if (!other || site.precedence < other.precedence) this.claims.set(key, site);
  }
}

function claims({ role }: Site): boolean {
  return role === "definition" || role === "binding" || role === "parameter" || role === "import";
}

function claimedBy(site: Site): TextRange {
  return (site.role === "import" ? site.parts.alias : undefined) ?? site.parts.name ?? site;
}
