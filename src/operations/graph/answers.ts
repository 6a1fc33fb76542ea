// Answers `callers`, `callees`, `references`, `impact` and `path`.

import { UsageError } from "../../model/errors.ts";
import type { GraphSymbol } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { listing } from "../../model/listing.ts";
import { renderImpact } from "../../render/impact.ts";
import { renderCallees, renderCallers, renderPaths, renderReferences } from "../../render/relations.ts";
import { impactOf } from "../../select/change/impact.ts";
import { findPaths } from "../../select/graph/paths.ts";
import { relationOf } from "../../select/graph/provenance.ts";
import { calleesOf, callersOf, usesOf } from "../../select/graph/relations.ts";
import { GraphWalker, type Hop, type Mode, symbolsOn } from "../../select/graph/walker.ts";
import type { Found } from "../../select/lookup/lookup.ts";
import type { Unresolved } from "../../select/lookup/unlinked.ts";
import { withBodies, withMembers } from "../../select/symbols/members.ts";
import { readIndex } from "../../store/reader.ts";
import type { Answer, Workspace } from "../operation.ts";
import { answerMiss, answerWith, commandsToVerify, findSubject, unresolvedCalls } from "../workspace/subjects.ts";

export interface SymbolRequest {
  readonly symbol: string;
  readonly file?: string;
  readonly limit: number;
}

export interface PathRequest {
  readonly from: string;
  readonly to: string;
  readonly fromFile?: string;
  readonly toFile?: string;
  readonly mode: Mode;
  readonly maxHops: number;
}

export function answerCallers(workspace: Workspace, request: SymbolRequest): Answer {
  return about(workspace, request, (reader, found, unresolved) => {
    const all = callersOf(reader, found.symbols);
    const hasProven = all.some(({ certain }) => certain);
    return answerWith(
      { ...found, callers: listing(all, request.limit), hasProven, unresolved: unresolved() },
      renderCallers,
    );
  });
}

export function answerCallees(workspace: Workspace, request: SymbolRequest): Answer {
  return about(workspace, request, (reader, found) =>
    answerWith({ ...found, callees: listing(calleesOf(reader, found.symbols), request.limit) }, renderCallees),
  );
}

export function answerReferences(workspace: Workspace, request: SymbolRequest): Answer {
  return about(workspace, request, (reader, found, unresolved) => {
    const references = listing(usesOf(reader, found.symbols), request.limit);
    return answerWith({ ...found, references, unresolved: unresolved() }, renderReferences);
  });
}

export function answerImpact(workspace: Workspace, request: SymbolRequest & { readonly depth: number }): Answer {
  return about(workspace, request, (reader, found, unresolved) => {
    const impact = impactOf(reader, found.symbols, { ...request, testLimit: Math.ceil(request.limit / 4) });
    const verify = commandsToVerify(workspace, impact.tests.items);
    return answerWith({ ...found, ...impact, verify, unresolved: unresolved() }, renderImpact);
  });
}

export function answerPath(workspace: Workspace, request: PathRequest): Answer {
  const { mode, maxHops } = request;
  return readIndex(workspace.index, (reader) => {
    const from = findSubject(workspace, reader, request.from, request.fromFile);
    if (from.outcome !== "found") return answerMiss(from);
    const to = findSubject(workspace, reader, request.to, request.toFile);
    if (to.outcome !== "found") return answerMiss(to);
    if (from.symbols[0] === to.symbols[0]) throw new UsageError("both ends are the same symbol");
    const walker = new GraphWalker(reader, mode);
    const search = (start: Found, end: Found, limit: number): ReturnType<typeof findPaths> =>
      findPaths(walker, withBodies(reader, start.symbols), withMembers(reader, end.symbols), { maxHops, limit });
    const { paths, isComplete } = search(from, to, MAX_PATHS);
    const steps = paths.map((hops) =>
      symbolsOn(reader, hops).map((symbol, at) => ({
        symbol,
        via: at > 0 ? relationOf(hops[at - 1] as Hop) : undefined,
      })),
    );
    const leadsBack = paths.length === 0 && search(to, from, 1).paths.length > 0;
    const ends = { outcome: "found", from: from.symbols, to: to.symbols } as const;
    return answerWith({ ...ends, mode, maxHops, paths: steps, isComplete, leadsBack }, renderPaths);
  });
}

const MAX_PATHS = 3;

function about(
  workspace: Workspace,
  { symbol, file }: SymbolRequest,
  answer: (reader: IndexReader, found: Found, unresolved: () => Unresolved) => Answer,
): Answer {
  return readIndex(workspace.index, (reader) => {
    const lookup = findSubject(workspace, reader, symbol, file);
    if (lookup.outcome !== "found") return answerMiss(lookup);
    return answer(reader, lookup, () => unresolvedCalls(workspace, reader, lookup.symbols[0] as GraphSymbol));
  });
}
