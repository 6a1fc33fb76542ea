// Finds sites by position: what wraps a definition, what stands before it, and which pattern has claimed a name.

import { Flag } from "../model/facts.ts";
import type { TextRange } from "../model/language.ts";
import { childrenOf, isSet, rangeKey, type Site, type Span } from "./site.ts";
import type { SourceText } from "./source-text.ts";

export interface Extent extends TextRange {
  readonly flags: number;
  readonly comment: TextRange | undefined;
}

const CLAIMING_ROLES = new Set(["definition", "binding", "parameter", "import"]);

export class SiteIndex {
  private readonly claims = new Map<number, Site>();
  private readonly wrappers = new Map<number, Site>();
  private readonly wrapped = new Map<number, number>();
  private readonly attributesByEnd = new Map<number, Site>();
  private readonly commentsByEnd = new Map<number, Site>();
  private readonly ignoredStarts = new Set<number>();

  constructor(
    sites: readonly Site[],
    private readonly source: SourceText,
  ) {
    for (const site of sites) {
      if (CLAIMING_ROLES.has(site.role)) this.claim(site);
      switch (site.role) {
        case "wrapper":
          if (site.parts.value && rangeKey(site.parts.value) !== rangeKey(site)) {
            this.wrappers.set(rangeKey(site.parts.value), site);
            this.wrapped.set(rangeKey(site), (this.wrapped.get(rangeKey(site)) ?? 0) + 1);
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
  isTaken(site: Site, name: TextRange = claimedBy(site)): boolean {
    if (!CLAIMING_ROLES.has(site.role) || isSet(site, "hoist")) return false;
    const winner = this.claims.get(rangeKey(name));
    return winner !== undefined && winner !== site && winner.precedence <= site.precedence;
  }

  /** A site's `@item` captures and the children of its `@items`, without comments. */
  itemsOf(site: Site): readonly Span[] {
    const { item, items } = site.parts;
    if (!items) return item ?? [];
    const children = this.childrenOf(items);
    return item ? [...children, ...item].sort((a, b) => a.start - b.start) : children;
  }

  /** What sets a name apart from one that has another number of type parameters, where that matters. */
  arityOf(site: Site): string {
    const list = site.parts.typeArguments ?? (site.variant === "generic" ? site.parts.items : undefined);
    return list && isSet(site, "arity") ? `\`${Math.max(1, this.childrenOf(list).length)}` : "";
  }

  childrenOf(span: Span): Span[] {
    return childrenOf(span).filter((child) => !this.ignoredStarts.has(child.start));
  }

  /** A declaration with its wrappers and attributes, the flags that they give it, and the comment above. */
  extentOf(site: Site): Extent {
    let { start, end } = site;
    let flags = flagsSetOn(site);
    let isAlone = true;
    for (let wrapper = this.wrappers.get(rangeKey(site)); wrapper; wrapper = this.wrappers.get(rangeKey(wrapper))) {
      flags |= flagsSetOn(wrapper);
      isAlone &&= this.wrapped.get(rangeKey(wrapper)) === 1;
      if (isAlone) ({ start, end } = wrapper);
    }
    let comment: TextRange | undefined;
    for (let at = start; ; ) {
      const before = this.source.skipSpaceBack(at);
      const previous = this.attributesByEnd.get(before) ?? this.commentsByEnd.get(before);
      if (!previous || previous.start >= at) break;
      if (previous.role === "attribute") start = previous.start;
      else if (!this.isAbove(previous, before, at)) break;
      else comment = { start: previous.start, end: comment?.end ?? before };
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
    if (isSet(site, "hoist") || isSet(site, "shares")) return;
    const key = rangeKey(claimedBy(site));
    const other = this.claims.get(key);
    if (!other || site.precedence < other.precedence) this.claims.set(key, site);
  }
}

function claimedBy(site: Site): TextRange {
  return (site.role === "import" ? site.parts.alias : undefined) ?? site.parts.name ?? site;
}

/** The flags that `(#set! flags "Static Private")` names. */
function flagsSetOn(site: Site): number {
  let flags = 0;
  for (const name of site.settings.flags?.split(" ") ?? []) flags |= Flag[name as keyof typeof Flag];
  return flags;
}
