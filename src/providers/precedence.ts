// Who decides a site: the first provider that speaks of it, and else our own resolver. A site is a name on a line.

import type { EdgeKind } from "../model/graph.ts";
import type { Claim, OwnEdge } from "../store/provided.ts";

export interface Ruling {
  readonly overruled: OwnEdge[];
  /** Each with a site between two of ours, which keeps a symbol's edges in source order. */
  readonly added: (readonly [claim: Claim, site: number])[];
}

/** Tools differ on which of these a use is. */
const USES: ReadonlySet<EdgeKind> = new Set(["calls", "instantiates", "renders", "references"]);

/** For one file. Claims come in their order of precedence. */
export function rule(own: readonly OwnEdge[], claims: readonly Claim[]): Ruling {
  const ownByLine = Map.groupBy(own, ({ line }) => line);
  const overruled: OwnEdge[] = [];
  const prevailing: Claim[] = [];
  for (const [line, onLine] of Map.groupBy(claims, (claim) => claim.line)) {
    const winners = firstSpoken(onLine);
    for (const edge of displaced(ownByLine.get(line) ?? [], winners)) overruled.push(edge);
    for (const claim of winners) if (claim.target) prevailing.push(claim);
  }
  const ownBySource = Map.groupBy(own, ({ source }) => source);
  const added = [...Map.groupBy(prevailing, ({ source }) => source)].flatMap(([source, ofSource]) =>
    placed(ofSource, ownBySource.get(source) ?? []),
  );
  return { overruled, added };
}

function firstSpoken(claims: readonly Claim[]): Claim[] {
  const deciders = new Map<string, string>();
  return claims.filter(({ provider, name, target }) => {
    const names = [name, target?.name ?? name];
    if (names.some((each) => (deciders.get(each) ?? provider) !== provider)) return false;
    for (const each of names) deciders.set(each, provider);
    return true;
  });
}

function displaced(own: readonly OwnEdge[], claims: readonly Claim[]): OwnEdge[] {
  const direct = own.filter((edge) => claims.some((claim) => contests(claim, edge, own)));
  // A wrong class takes the call of its constructor along.
  const wrong = direct.filter(
    ({ kind, target }) => kind === "instantiates" && !claims.some((c) => c.target === target),
  );
  const isOfWrongClass = ({ kind, target }: OwnEdge): boolean =>
    kind === "calls" && wrong.some((edge) => edge.target.id === target.parent);
  return own.filter((edge) => direct.includes(edge) || isOfWrongClass(edge));
}

function contests(claim: Claim, edge: OwnEdge, own: readonly OwnEdge[]): boolean {
  const { name } = edge.target;
  if (name !== claim.name && name !== claim.target?.name) return false;
  // A constructor goes by the name of its class, and calling it does instantiate that.
  if (edge.kind === "instantiates" && claim.target?.parent === edge.target.id) return false;
  const isSameUse = edge.kind === claim.kind || (USES.has(edge.kind) && USES.has(claim.kind));
  if (edge.target === claim.target) {
    const hasTwin = own.some((other) => other.kind === claim.kind && other.target === claim.target);
    return hasTwin ? edge.kind === claim.kind : isSameUse;
  }
  // A name may stand twice on a line, as in `size: list.size()`, and the provider may have resolved only one.
  if (own.some((other) => other.certain && other.target === claim.target)) return false;
  return claim.kind === "references" ? edge.kind === "references" : isSameUse;
}

/** For the claims and our edges of one symbol. */
function placed(claims: readonly Claim[], own: readonly OwnEdge[]): Ruling["added"] {
  const ownByLine = Map.groupBy(own, ({ line }) => line);
  let next = 0;
  return claims
    .toSorted((a, b) => a.line - b.line)
    .map((claim, at) => {
      while (next < own.length && (own[next] as OwnEdge).line <= claim.line) next++;
      const twin = ownByLine.get(claim.line)?.find(({ target }) => target === claim.target);
      return [claim, ((twin ?? own[next - 1])?.site ?? -1) + (at + 1) / (claims.length + 1)];
    });
}
