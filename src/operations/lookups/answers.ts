// Answers `search`, `chunk` and `node`.

import { UsageError } from "../../model/errors.ts";
import type { GraphSymbol, SymbolKind } from "../../model/graph.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { listing } from "../../model/listing.ts";
import type { SourceReader } from "../../model/source-reader.ts";
import { countTokens } from "../../pack/tokens.ts";
import { type ChunkReport, type NodeReport, renderChunk, renderNode, renderSearch } from "../../render/lookups.ts";
import { noticeAsJson } from "../../render/words.ts";
import { calleesOf, callersOf, hierarchyOf } from "../../select/graph/relations.ts";
import { CHUNK_ID, chunkId, type Excerpt, excerptOf, findChunk } from "../../select/lookup/chunks.ts";
import { type Found, type Lookup, lookUpFile } from "../../select/lookup/lookup.ts";
import { searchSymbols } from "../../select/lookup/search.ts";
import { declarationOf } from "../../select/packet/details.ts";
import type { Sources } from "../../select/sources.ts";
import { isCallable } from "../../select/symbols/kinds.ts";
import { withBodies } from "../../select/symbols/members.ts";
import { clip } from "../../text/clip.ts";
import { quote } from "../messages.ts";
import type { Answer, Workspace } from "../operation.ts";
import { mayShow, withSources } from "../workspace/sources.ts";
import { answerMiss, answerWith, findSubject, projectPath } from "../workspace/subjects.ts";

export interface SearchRequest {
  readonly query: string;
  readonly kind?: SymbolKind;
  readonly limit: number;
  readonly fuzzy: boolean;
}

export interface NodeRequest {
  readonly symbol?: string;
  readonly file?: string;
  readonly includeCode: boolean;
  readonly offset?: number;
  readonly limit: number;
  readonly symbolsOnly: boolean;
  readonly line?: number;
}

export function answerSearch(workspace: Workspace, { query, kind, limit, fuzzy }: SearchRequest): Answer {
  return withSources(workspace, (sources) => {
    const names = fuzzy ? sources.names.names() : undefined;
    const { hits, hasMore, doubts } = searchSymbols(sources, query, { limit, kind, names });
    const results = hits.map((hit) => ({
      id: chunkId(sources.source, hit.symbol),
      ...hit,
      tokens: countTokens(renderChunk(chunkOf(sources.source, hit.symbol))),
    }));
    const notices = doubts.map(noticeAsJson);
    return answerWith({ results, hasMore, notices }, renderSearch);
  });
}

export function answerChunk(
  workspace: Workspace,
  request: { readonly chunkId: string; readonly offset?: number },
): Answer {
  const id = request.chunkId.trim();
  if (!CHUNK_ID.test(id)) throw new UsageError(`${quote(id)} is not a chunk id; take one from search`);
  return withSources(workspace, (sources) => {
    const { current, successors } = findChunk(sources, id);
    if (current) return answerWith(chunkOf(sources.source, current, request.offset), renderChunk);
    const now = successors.map((symbol) => ({ id: chunkId(sources.source, symbol), symbol }));
    return answerWith<ChunkReport>({ outcome: "stale", successors: listing(now, MAX_RELATED) }, renderChunk);
  });
}

export function answerNode(workspace: Workspace, request: NodeRequest): Answer {
  return withSources(workspace, (sources) => {
    const lookup = findNode(workspace, sources.reader, request);
    return lookup.outcome === "found"
      ? answerWith(describeNode(sources, lookup, request), renderNode)
      : answerMiss(lookup);
  });
}

const CHUNK_LINES = 400;
const MAX_RELATED = 8;
const MAX_MEMBERS = 40;
const MAX_SIGNATURE = 300;

function chunkOf(source: SourceReader, symbol: GraphSymbol, offset?: number): ChunkReport {
  return { outcome: "found", symbol, source: sourceOf(source, symbol, offset, CHUNK_LINES) };
}

function sourceOf(source: SourceReader, symbol: GraphSymbol, offset = 1, limit: number): Excerpt | "withheld" {
  return mayShow(symbol.language) ? excerptOf(source, symbol, Math.max(offset, symbol.start), limit) : "withheld";
}

function findNode(workspace: Workspace, reader: IndexReader, { symbol, file, line }: NodeRequest): Lookup {
  if (symbol === undefined) {
    if (file === undefined) throw new UsageError("give a symbol or a file");
    return lookUpFile(reader, projectPath(workspace.project.root, file), line);
  }
  const lookup = findSubject(workspace, reader, { symbol, file });
  if (line === undefined || lookup.outcome === "unknown") return lookup;
  const all = lookup.outcome === "found" ? lookup.symbols : lookup.candidates.items;
  const [only, ...others] = all.filter(({ start, end }) => start <= line && line <= end);
  if (only?.parent === null) return lookUpFile(reader, only.path, line);
  return only && others.length === 0 ? { outcome: "found", symbols: [only], passedOver: 0 } : lookup;
}

function describeNode({ reader, source }: Sources, found: Found, request: NodeRequest): NodeReport {
  const { includeCode, symbolsOnly, offset = 1, limit } = request;
  const symbol = found.symbols[0] as GraphSymbol;
  const isFile = symbol.parent === null;
  const isShown = mayShow(symbol.language);
  const inside = isFile ? reader.symbolsInFile(reader.fileIdOf(symbol.id)) : withBodies(reader, [symbol]);
  const members = inside.filter((each) => each !== symbol && each.kind !== "extension" && each.start >= offset);
  if (symbolsOnly) return { ...found, members: listing(members, limit) };
  const text = (): Excerpt | "withheld" => sourceOf(source, symbol, offset, limit);
  if (isFile) return { ...found, source: text(), ...(!isShown && { members: listing(members, limit) }) };

  const relations = {
    supertypes: listing(hierarchyOf(reader, symbol, "up"), MAX_RELATED),
    subtypes: listing(hierarchyOf(reader, symbol, "down"), MAX_RELATED),
    callers: listing(callersOf(reader, found.symbols), MAX_RELATED),
    callees: listing(
      isCallable(symbol) ? calleesOf(reader, found.symbols).filter(({ kind }) => kind !== "dispatch") : [],
      MAX_RELATED,
    ),
  };
  if (includeCode) return { ...found, source: text(), relations };
  const signature = declarationOf(source, symbol).replace(/\s+/g, " ");
  return {
    ...found,
    signature: clip(signature, MAX_SIGNATURE),
    members: listing(members, Math.min(limit, MAX_MEMBERS)),
    relations,
  };
}
