// All that is known of the uses of a symbol or a name: the graph's edges, then what they leave.

import { type Evidence, type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import { type Listing, listing } from "../../model/listing.ts";
import { callersOf, type Neighbour, type SymbolUse, usesOf } from "../graph/relations.ts";
import type { Sources } from "../sources.ts";
import { accessIn, lineText, type ValueAccess } from "./line-text.ts";
import type { NamedSite } from "./named-sites.ts";
import { type Unlinked, unlinkedUsesOf, unlinkedUsesOfName, withOffers } from "./unlinked.ts";

export interface Callers extends Unlinked {
  readonly callers: Listing<Neighbour>;
  readonly hasProven: boolean;
}

export interface References extends Unlinked {
  readonly references: Listing<ListedReference>;
}

export interface ListedReference extends SymbolUse {
  readonly text: string;
  /** Only for a variable or a field. */
  readonly access: ValueAccess | undefined;
}

/** The text of a key does not tell: `{ snap }` and `{ snap: on }` may be a literal or a pattern. */
const ACCESS_BY_EVIDENCE = new Map<string, ValueAccess>([
  ["initialiser", "writes"],
  ["destructuring", "reads"],
] satisfies [Evidence, ValueAccess][]);

export function findCallers(sources: Sources, symbols: readonly GraphSymbol[], limit: number): Callers {
  const all = callersOf(sources.reader, symbols);
  const sites = new Set(all.flatMap(({ symbol, lines }) => lines.map((line) => `${symbol.id} ${line}`)));
  const isValue = symbols.some(({ kind }) => KIND_CATEGORIES[kind] === "value");
  const unlinked = unlinkedUsesOf(sources, symbols, {
    limit,
    isListed: ({ source, line }) => sites.has(`${source} ${line}`),
    isUnresolved: (site) => isValue || isCall(site),
  });
  return { callers: listing(all, limit), hasProven: all.some(({ certain }) => certain), ...unlinked };
}

export function findReferences(sources: Sources, symbols: readonly GraphSymbol[], limit: number): References {
  const all = usesOf(sources.reader, symbols);
  const sites = new Set(all.map(({ symbol, line }) => `${symbol.id} ${line}`));
  const { name, kind } = symbols[0] as GraphSymbol;
  const items = all.slice(0, limit).map((use): ListedReference => {
    const text = lineText(sources.source, use.symbol, use.line, name);
    const isAccess = KIND_CATEGORIES[kind] === "value" && (use.kind === "references" || use.kind === "calls");
    return {
      ...use,
      text,
      access: isAccess ? (ACCESS_BY_EVIDENCE.get(use.evidence) ?? accessIn(text, name)) : undefined,
    };
  });
  const unlinked = unlinkedUsesOf(sources, symbols, {
    limit,
    isListed: ({ source, line }) => sites.has(`${source} ${line}`),
    isUnresolved: () => true,
  });
  return { references: { items, total: all.length }, ...unlinked };
}

/** What the edges to some symbols leave, for an answer that follows them all. */
export function findUnlinked(sources: Sources, symbols: readonly GraphSymbol[], limit: number): Unlinked {
  const ids = new Set(withOffers(sources.reader, symbols).map(({ id }) => id));
  return unlinkedUsesOf(sources, symbols, {
    limit,
    isListed: ({ target }) => ids.has(target),
    isUnresolved: () => true,
  });
}

/**
 * The uses of a name that the project does not define, such as a dependency's function or the dependency itself.
 * Undefined when it stands nowhere. If `React.useState` does not stand as written, `useState` is sought.
 */
export function findForeignUses(
  sources: Sources,
  text: string,
  { limit, onlyCalls }: { readonly limit: number; readonly onlyCalls: boolean },
): (Unlinked & { readonly name: string }) | undefined {
  const written = text.replace(/\(\)$/, "");
  const last = /(?<=\.|::|->|#)[\w$]+$/.exec(written)?.[0];
  for (const name of last === undefined ? [written] : [written, last]) {
    if (name === "") continue;
    const isUnresolved = (site: NamedSite): boolean => !onlyCalls || isCall(site);
    const unlinked = unlinkedUsesOfName(sources, name, { limit, isListed: () => false, isUnresolved });
    if (unlinked.unresolved.total + unlinked.mentions.total > 0) return { ...unlinked, name };
  }
  return undefined;
}

function isCall({ kind }: NamedSite): boolean {
  return kind === "calls" || kind === "instantiates" || kind === "renders";
}
