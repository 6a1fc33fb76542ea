// Gives each name in a declaration's pattern its part of the value.

import { UNKNOWN } from "../model/facts.ts";
import type { Binder } from "./binder.ts";
import type { Deferred, Frame } from "./frames.ts";
import { type Site, type Span, sameRange } from "./site.ts";
import type { SourceText } from "./source-text.ts";

const MAX_PATTERN_DEPTH = 40;
/** An item that is left out, or a rest: `[, a]`, `(.., a)`, `*rest`. */
const GAP = /[[(,]\s*(?:,|\.\.|\*)|^\*/;
/** The mark of a rest may be the start of the item itself. */
const REST_MARK_LENGTH = 3;
const UNKNOWN_PART: Deferred = () => UNKNOWN;

/**
 * Passes each name in `span`, by default the site's `@name`, to `sink`.
 * Names in a pattern that no query describes are unknown.
 */
export function destructure(
  binder: Binder,
  site: Site,
  frame: Frame,
  value: Deferred,
  sink: (name: string, value: Deferred) => void,
  span: Span | undefined = site.parts.name,
  depth = 0,
): void {
  if (!span || depth > MAX_PATTERN_DEPTH) return;
  const { expressions } = binder;
  const { index, outline, source, table } = expressions;
  const name = source.nameAt(span, site.syntax);
  if (name !== undefined) {
    const binds = !(depth > 0 && index.isTaken(site, span)) && (site.syntax.bindsName?.(name) ?? true);
    if (binds) sink(name, value);
    return;
  }
  const descend = (inner: Span | undefined, part: Deferred): void => {
    if (inner && !sameRange(inner, span)) destructure(binder, site, frame, part, sink, inner, depth + 1);
  };
  const pattern = outline.patterns.get(span);
  if (!pattern) {
    // An expression as a target, such as a member or a subscript, binds no name.
    if (!outline.expressions.get(span)) for (const child of index.childrenOf(span)) descend(child, UNKNOWN_PART);
    return;
  }
  const { parts, settings, variant } = pattern;
  const whole = binder.keep(() => {
    const typed = expressions.typed(parts.type, frame, site.syntax);
    return table.via(parts.type && !settings.via ? typed : value(), settings.via);
  });
  const member = (key: string): Deferred => expressions.defer(() => table.member(whole(), key));
  const keyed = (key: string, { start }: Span): Deferred =>
    binder.keep(() => {
      const id = table.member(whole(), key);
      if (whole() !== UNKNOWN)
        expressions.references.addInManner("destructuring", "references", id, start, frame.symbol.index);
      return id;
    });
  const items = index.itemsOf(pattern).filter((item) => !parts.type || !sameRange(item, parts.type));
  switch (variant) {
    case "same":
    case "unknown":
      for (const item of parts.value ? [parts.value] : items) descend(item, variant === "same" ? whole : UNKNOWN_PART);
      break;
    case "field":
      if (parts.name) descend(parts.value, keyed(source.keyAt(parts.name, site.syntax), parts.name));
      break;
    case "tuple": {
      const counted = countBeforeGap(pattern, items, source);
      items.forEach((item, at) => void descend(item, at < counted ? member(String(at)) : UNKNOWN_PART));
      break;
    }
    case "record":
      for (const item of items) {
        const shorthand = source.nameAt(item, site.syntax);
        descend(item, shorthand === undefined ? whole : keyed(shorthand, item));
      }
  }
}

/** After a gap or a rest, an item's position is not its place in the list. */
function countBeforeGap(tuple: Site, items: readonly Span[], { text }: SourceText): number {
  const gap = items.findIndex((item, at) =>
    GAP.test(text.slice(items[at - 1]?.start ?? tuple.start, item.start + REST_MARK_LENGTH)),
  );
  return gap < 0 ? items.length : gap;
}
