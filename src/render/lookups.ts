// The answers of `search`, `chunk`, `node` and `files`.

import type { GraphSymbol } from "../model/graph.ts";
import type { Listing } from "../model/listing.ts";
import type { Notice } from "../select/evidence.ts";
import type { Neighbour } from "../select/graph/relations.ts";
import type { Excerpt } from "../select/lookup/chunks.ts";
import type { FileEntry, TreeEntry } from "../select/lookup/inventory.ts";
import type { Found } from "../select/lookup/lookup.ts";
import type { SearchHit } from "../select/lookup/search.ts";
import { neighbourLine } from "./relations.ts";
import { printable } from "./report.ts";
import { renderExcerpt, section, subjectLines, symbolLine } from "./symbols.ts";
import { counted, oneLine } from "./words.ts";

export interface SearchReport {
  /** `tokens` is what the answer of `chunk` costs. */
  readonly results: readonly (SearchHit & { readonly id: string; readonly tokens: number })[];
  readonly hasMore: boolean;
  readonly notices: readonly Omit<Notice, "type">[];
}

export type ChunkReport =
  | { readonly outcome: "found"; readonly symbol: GraphSymbol; readonly source: Excerpt | "withheld" }
  | { readonly outcome: "stale"; readonly successors: Listing<{ readonly id: string; readonly symbol: GraphSymbol }> };

export interface NodeReport extends Found {
  readonly signature?: string;
  readonly members?: Listing<GraphSymbol>;
  readonly relations?: Readonly<Record<"supertypes" | "subtypes" | "callers" | "callees", Listing<Neighbour>>>;
  readonly source?: Excerpt | "withheld";
}

export type FilesReport = { readonly folder: string; readonly files: number } & (
  | { readonly format: "tree"; readonly entries: Listing<TreeEntry> }
  | { readonly format: "flat" | "grouped"; readonly entries: Listing<FileEntry> }
);

export function renderSearch({ results, hasMore, notices }: SearchReport): string {
  const warnings = notices.map(({ notice, nearest = [] }) => {
    const names = nearest.length > 0 ? ` Nearest names: ${nearest.map(oneLine).join(", ")}.` : "";
    return (notice === "weak match" ? "Weak match: these may be unrelated." : "No good match.") + names;
  });
  const lines = results.map(({ id, symbol, score, signals, tokens }) => {
    const strongest = Object.entries(signals).filter(([, share]) => share > 0);
    const names = strongest.slice(0, SIGNALS_SHOWN).map(([name]) => name);
    const kind = ["function", "method"].includes(symbol.kind) && symbol.kind;
    return `${id} ${symbolLine(symbol, kind && `(${kind})`, `score=${score}`, `by=${names}`, `tokens=${tokens}`)}`;
  });
  return [...warnings, ...lines, ...(hasMore ? ["More matches were left out."] : [])].join("\n") || "No match.";
}

export function renderChunk(report: ChunkReport): string {
  if (report.outcome === "found") return [symbolLine(report.symbol), ...sourceLines(report.source)].join("\n");
  if (report.successors.total === 0)
    return "Stale: no such chunk. Its symbol was removed, renamed or moved; search again.";
  return [
    "Stale: this chunk has changed.",
    ...section("Now", report.successors, ({ id, symbol }) => `${id} ${symbolLine(symbol)}`),
  ].join("\n");
}

export function renderNode(report: NodeReport): string {
  const { signature, members, relations, source } = report;
  const { supertypes, subtypes, callers, callees } = relations ?? {};
  const related = Object.entries({ Above: supertypes, Below: subtypes, Callers: callers, Callees: callees });
  return [
    ...subjectLines("", report),
    ...(signature ? [printable(signature)] : []),
    ...(source ? sourceLines(source) : []),
    ...(members ? section("Symbols", members, (member) => symbolLine(member), "offset and limit show more") : []),
    ...related.flatMap(([title, list]) => (list ? section(title, list, (each) => neighbourLine(each)) : [])),
  ].join("\n");
}

export function renderFiles(report: FilesReport, withMetadata: boolean): string {
  const { folder, files, entries } = report;
  if (files === 0) return "No indexed file matches.";
  const metadata = ({ language, role, symbols }: FileEntry): string => {
    const notes = [
      report.format !== "grouped" && language,
      role !== "source" && role,
      symbols > 0 && counted(symbols, "symbol"),
    ];
    return withMetadata && notes.some(Boolean) ? ` (${notes.filter(Boolean).join(", ")})` : "";
  };
  const lines =
    report.format === "tree"
      ? report.entries.items.map((entry) => {
          const note =
            entry.type === "file" ? metadata(entry) : entry.isFolded ? ` (${counted(entry.files, "file")})` : "";
          return " ".repeat(2 * (entry.depth - 1)) + entry.name + note;
        })
      : report.entries.items.flatMap((entry, at, all) => [
          ...(report.format === "grouped" && entry.language !== all[at - 1]?.language ? [`${entry.language}:`] : []),
          entry.path + metadata(entry),
        ]);
  const left = entries.total - entries.items.length;
  const cut = left > 0 ? [`${left} more left out; narrow path or pattern.`] : [];
  return [counted(files, "file") + (folder && ` in ${folder}`), ...lines, ...cut].map(printable).join("\n");
}

const SIGNALS_SHOWN = 3;

function sourceLines(source: Excerpt | "withheld"): string[] {
  if (source === "withheld") return ["Text withheld: this file is not code, and may hold settings."];
  return source.lines.length > 0 ? renderExcerpt(source) : [`No line ${source.start} here.`];
}
