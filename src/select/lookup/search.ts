// The ranker's symbols as a plain list, on request fused with the hash-vector signal.

import type { GraphSymbol, SymbolKind } from "../../model/graph.ts";
import { byRole } from "../../model/order.ts";
import { SIGNALS, type Signal } from "../../model/signals.ts";
import type { Notice } from "../evidence.ts";
import { doubtsAbout } from "../rank/doubts.ts";
import { fuse, similarNames } from "../rank/fuzzy.ts";
import { FITTED, weightOf } from "../rank/model.ts";
import { type Ranked, rank } from "../rank/rank.ts";
import type { Sources } from "../sources.ts";

export interface SearchHit {
  readonly symbol: GraphSymbol;
  /** The ranker's score or, when fused, the sum of reciprocal ranks. */
  readonly score: number;
  /** What each signal adds to the ranker's score before the trees correct it, largest first. `hashVector` leads them, as a cosine. */
  readonly signals: Readonly<Partial<Record<Signal | "hashVector", number>>>;
}

export interface SearchOptions {
  readonly limit: number;
  readonly kind?: SymbolKind;
  /** Every name in the index, to fuse the hash-vector signal in. */
  readonly names?: readonly string[];
}

export function searchSymbols(
  sources: Sources,
  query: string,
  { limit, kind, names }: SearchOptions,
): { readonly hits: SearchHit[]; readonly hasMore: boolean; readonly doubts: Notice[] } {
  const { reader } = sources;
  // More than the limit, to tell whether any are left out.
  const ranking = rank(sources, query, { only: kind, atLeast: 2 * limit });
  const isWanted = (symbol: GraphSymbol): boolean => (kind ? symbol.kind === kind : symbol.kind !== "extension");
  const ranked = ranking.ranked.filter(({ symbol }) => isWanted(symbol));
  const doubts = doubtsAbout(reader, ranking);
  if (names === undefined)
    return { hits: ranked.slice(0, limit).map(describe), hasMore: ranked.length > limit, doubts };

  const similar = new Map(similarNames(names, query, MAX_SIMILAR).map(({ name, similarity }) => [name, similarity]));
  const similarityOf = ({ name }: GraphSymbol): number => similar.get(name) ?? 0;
  const ranks = new Map(ranked.map(({ symbol }, at) => [symbol, at]));
  const rankOf = (symbol: GraphSymbol): number => ranks.get(symbol) ?? ranked.length;
  const alike = reader
    .named([...similar.keys()])
    .filter((symbol) => similar.has(symbol.name) && isWanted(symbol))
    .sort((a, b) => similarityOf(b) - similarityOf(a) || rankOf(a) - rankOf(b) || byRole(a, b));
  const worded = ranked.map(({ symbol }) => symbol);
  const fused = fuse(doubts.length > 0 ? [alike, worded] : [worded, alike]);
  const hits = fused.slice(0, limit).map(([symbol, score]) => {
    const byWords = ranked[rankOf(symbol)];
    const signals = {
      ...(similar.has(symbol.name) && { hashVector: round(similarityOf(symbol)) }),
      ...(byWords && describe(byWords).signals),
    };
    return { symbol, score: round(score), signals };
  });
  return {
    hits,
    hasMore: fused.length > limit,
    doubts: doubts.map((doubt) => (alike.length > 0 ? { ...doubt, notice: "weak match" } : doubt)),
  };
}

const MAX_SIMILAR = 100;

function describe({ symbol, score, signals }: Ranked): SearchHit {
  const shares = SIGNALS.map(
    (name, at) => [name, round((signals[at] as number) * weightOf(FITTED.linear, name))] as const,
  )
    .filter(([, share]) => share !== 0)
    .sort((a, b) => b[1] - a[1]);
  return { symbol, score: round(score), signals: Object.fromEntries(shares) };
}

function round(value: number): number {
  return Number(value.toFixed(2));
}
