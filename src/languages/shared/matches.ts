// Small tools for languages that refine the matches of their query.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { rangeOf as rangeOfNode } from "./nodes.ts";

export function rangesOf(match: TokenMatch, capture: string): readonly TextRange[] {
  return [match.captures[capture] ?? []].flat();
}

export function rangeOf(match: TokenMatch, capture: string): TextRange | undefined {
  const found = match.captures[capture];
  return found && ("start" in found ? found : found[0]);
}

export function childrenOf(range: TextRange | undefined): TextRange[] {
  return (range?.node?.namedChildren ?? []).filter((node) => !node.isExtra).map((node) => rangeOfNode(node));
}

export function fieldOf(range: TextRange | undefined, field: string): TextRange | undefined {
  return rangeOfNode(range?.node?.childForFieldName(field));
}

export function textOf(text: string, range: TextRange | undefined): string {
  return range ? text.slice(range.start, range.end) : "";
}

/** The match with further captures and settings. */
export function amended(
  match: TokenMatch,
  captures: TokenMatch["captures"],
  settings?: TokenMatch["settings"],
): TokenMatch {
  return { ...match, captures: { ...match.captures, ...captures }, settings: { ...match.settings, ...settings } };
}

export interface Nested {
  readonly match: TokenMatch;
  /** The value of the pattern's `refine` setting. */
  readonly tag: string;
  /** The range of its `@_site` capture. */
  readonly site: TextRange;
  /** The innermost match around it whose tag is one of the containers. */
  readonly parent: Nested | undefined;
}

/** The matches in source order, each with its container. */
export function nest(matches: readonly TokenMatch[], containers: ReadonlySet<string>): Nested[] {
  const sorted = matches
    .map((match) => ({ match, tag: match.settings?.refine ?? "", site: rangeOf(match, "_site") as TextRange }))
    .sort((a, b) => a.site.start - b.site.start || b.site.end - a.site.end);
  let open: Nested | undefined;
  return sorted.map((each) => {
    while (open && each.site.end > open.site.end) open = open.parent;
    const nested = { ...each, parent: open };
    if (containers.has(each.tag)) open = nested;
    return nested;
  });
}
