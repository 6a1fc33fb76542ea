// Turns the edges that a provider printed into claims on our symbols.

import { Failure } from "../model/errors.ts";
import { type EdgeKind, KIND_CATEGORIES, PROOFS } from "../model/graph.ts";
import type { Claim, OwnEdge, ProvidedSymbol } from "../store/provided.ts";
import { redactSecrets } from "../text/secrets.ts";
import type { Endpoint, ProvidedEdge } from "./protocol.ts";
import type { SymbolTable } from "./symbols.ts";

export interface Matching {
  readonly label: string;
  readonly strict: boolean;
  readonly table: SymbolTable;
  /** Whether a path or an id belongs to a file that has changed since the provider was asked. */
  isStale(pathOrId: string): boolean;
  /** Whether the provider reads the language of this file. */
  canSee(path: string): boolean;
}

export interface MatchedClaims {
  readonly claims: Claim[];
  /** Why each edge that fits no symbol, or several, was left out. */
  readonly unmatched: string[];
}

const MAX_EVIDENCE = 120;

/** For the edges of one file, given our own edges in it. A strict provider fails at the first that does not match. */
export function matchEdges(edges: readonly ProvidedEdge[], own: readonly OwnEdge[], matching: Matching): MatchedClaims {
  const matches: MatchedClaims = { claims: [], unmatched: [] };
  const ownByLine = Map.groupBy(own, ({ line }) => line);
  const isStale = (end: Endpoint | null | undefined): boolean =>
    Boolean(end && matching.isStale(typeof end === "string" ? end : end.path));
  const staleLines = new Set(edges.filter((edge) => [edge.path, edge.from, edge.to].some(isStale)).map((e) => e.line));
  const siteOf = ({ line, name }: ProvidedEdge): string => `${line} ${name}`;
  const bySite = Map.groupBy(edges, siteOf);
  for (const edge of edges) {
    if (staleLines.has(edge.line)) continue;
    // A name may be used by two symbols on one line, of which we have seen only one.
    const isRepeated = bySite.get(siteOf(edge))?.some(({ from }) => !Bun.deepEquals(from, edge.from)) === true;
    const claim = claimOf(edge, ownByLine.get(edge.line) ?? [], isRepeated, matching);
    if (typeof claim === "object") matches.claims.push(claim);
    else if (claim !== undefined) {
      const reason = `${edge.path}:${edge.line}: ${claim}`;
      if (matching.strict) throw new Failure(`${reason}, and the provider is strict`);
      matches.unmatched.push(reason);
    }
  }
  return matches;
}

/** Text from a provider, fit to be stored and shown. */
export function tidy(text: string, limit: number): string {
  return redactSecrets(text.slice(0, 16 * limit))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, limit)
    .toWellFormed();
}

/** The claim, or what is wrong with the edge. Nothing for an edge that the provider is in no position to judge. */
function claimOf(
  edge: ProvidedEdge,
  onLine: readonly OwnEdge[],
  isRepeated: boolean,
  matching: Matching,
): Claim | string | undefined {
  const { table, label } = matching;
  const { path, line, to, certain = true } = edge;
  const target = to === null ? undefined : only(symbolsAt(to, table), `the target ${JSON.stringify(to)}`);
  if (typeof target === "string") return target;
  const name = edge.name ?? target?.name ?? "";
  const atSite = onLine.filter((own) => own.target.name === name || own.target.name === target?.name);
  // To a compiler, a component or a native method in another language is a stub from elsewhere.
  if (atSite.some((own) => own.target !== target && !matching.canSee(own.target.path))) return undefined;
  const sources = sourcesOf(edge, atSite, { table, isRepeated });
  const source = only(target ? sources : sources.slice(0, 1), "the source");
  if (typeof source === "string") return source;
  if (source.path !== path) return "the source is in another file";
  const confidence = edge.confidence ?? PROOFS[certain ? "provider" : "provider's guess"].confidence;
  const evidence = tidy(edge.evidence ?? "", MAX_EVIDENCE) || "reported";
  const kind = target ? kindOf(edge.kind, target, atSite) : edge.kind;
  return { source, line, kind, target, name, certain, provider: label, confidence, evidence };
}

function symbolsAt(endpoint: Endpoint, table: SymbolTable): readonly ProvidedSymbol[] {
  if (typeof endpoint !== "string") return table.at(endpoint.path, endpoint.line, endpoint.name);
  const symbol = table.withId(endpoint);
  return symbol ? [symbol] : [];
}

/** The parser knows where on a line a symbol begins and ends, so an edge of our own at the site tells best. */
function sourcesOf(
  { from, path, line }: ProvidedEdge,
  atSite: readonly OwnEdge[],
  { table, isRepeated }: { table: SymbolTable; isRepeated: boolean },
): readonly ProvidedSymbol[] {
  const ours = [...new Set(atSite.map(({ source }) => source))];
  if (from === undefined) return ours.length === 1 ? ours : table.innermost(path, line);
  const given = symbolsAt(from, table);
  return given.length === 1 && ours.length === 1 && !isRepeated ? ours : given;
}

function only(symbols: readonly ProvidedSymbol[], what: string): ProvidedSymbol | string {
  const [symbol] = symbols;
  return symbol && symbols.length === 1 ? symbol : `${what} matches ${symbol ? symbols.length : "no"} symbols`;
}

/** Indexers often know only that a name is used, or called. Where we found the same target, we know how. */
function kindOf(kind: EdgeKind, target: ProvidedSymbol, atSite: readonly OwnEdge[]): EdgeKind {
  const ours = atSite.filter((own) => own.target === target).map((own) => own.kind);
  if (ours.includes(kind)) return kind;
  const isType = KIND_CATEGORIES[target.kind] === "type";
  const uses = ours.filter((own) => isType || (own !== "implements" && own !== "overrides"));
  if (kind === "references") return uses[0] ?? kind;
  if (kind !== "calls") return kind;
  if (isType || target.kind === "variant") return uses[0] ?? "instantiates";
  // Calling a field runs whatever it holds at the time.
  return target.kind === "field" ? "references" : kind;
}
