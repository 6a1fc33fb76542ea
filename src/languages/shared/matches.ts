// Small tools for languages that refine the matches of their query.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { partsOf, rangeOf, rangesOf } from "./nodes.ts";
import type { Words } from "./words.ts";

export function capturesOf(match: TokenMatch, capture: string): readonly TextRange[] {
  return [match.captures[capture] ?? []].flat();
}

export function captureOf(match: TokenMatch, capture: string): TextRange | undefined {
  const found = match.captures[capture];
  return found && ("start" in found ? found : found[0]);
}

export function childrenOf(range: TextRange | undefined): TextRange[] {
  return rangesOf(partsOf(range?.node));
}

export function fieldOf(range: TextRange | undefined, field: string): TextRange | undefined {
  return rangeOf(range?.node?.childForFieldName(field));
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
export function nest(matches: readonly TokenMatch[], containers: Words): Nested[] {
  const sorted = matches
    .map((match) => ({ match, tag: match.settings?.refine ?? "", site: captureOf(match, "_site") as TextRange }))
    .sort((a, b) => a.site.start - b.site.start || b.site.end - a.site.end);
  let open: Nested | undefined;
  return sorted.map((each) => {
    while (open && each.site.end > open.site.end) open = open.parent;
    const nested = { ...each, parent: open };
    if (containers.has(each.tag)) open = nested;
    return nested;
  });
}
