// The pieces that the focused answers share: a symbol's line, a list that says when it was cut, source, and JSON.

import type { GraphSymbol } from "../model/graph.ts";
import type { Listing } from "../model/listing.ts";
import type { Provenance } from "../select/graph/provenance.ts";
import type { Excerpt } from "../select/lookup/chunks.ts";
import type { Found, Miss } from "../select/lookup/lookup.ts";
import { printable } from "./report.ts";
import { counted, kindLabel, nameOf, numberedLine, oneLine, renderAnchor, symbolAsJson } from "./words.ts";

/** Names a symbol, then `notes`, then its anchor. */
export function symbolLine(symbol: GraphSymbol, ...notes: (string | false | undefined)[]): string {
  const { role, parent } = symbol;
  const words = [role !== "source" && role, kindLabel(symbol), parent !== null && nameOf(symbol), ...notes];
  return printable(`${words.filter(Boolean).join(" ")} @ ${renderAnchor(symbol)}`);
}

/** What an answer is about. */
export function subjectLines(
  title: string,
  { symbols, passedOver }: Pick<Found, "symbols" | "passedOver">,
  limit = 0,
): string[] {
  const shown = symbols
    .slice(0, Math.max(MIN_OVERLOADS, limit))
    .map((symbol, at) => `${at > 0 ? "and" : title} ${symbolLine(symbol)}`.trim());
  const more = symbols.length - shown.length;
  return [
    ...shown,
    ...(more > 0 ? [`and ${counted(more, "more overload")}`] : []),
    ...(passedOver > 0
      ? [`(${counted(passedOver, "namesake")} outside the source passed over; name a file for those)`]
      : []),
  ];
}

/** Nothing for an empty list. `remedy` tells how to see what was cut. */
export function section<Item>(
  title: string,
  { items, total }: Listing<Item>,
  line: (item: Item) => string,
  remedy?: string,
): string[] {
  if (total === 0) return [];
  const size = items.length === total ? total : `${items.length} of ${total}${remedy ? `; ${remedy}` : ""}`;
  return [`${title} (${size}):`, ...items.map(line)];
}

export function renderMiss(miss: Miss): string {
  const name = `"${oneLine(miss.name)}"`;
  if (miss.outcome === "ambiguous") {
    const advice = `${name} is ambiguous. Give a file, a qualified name or an anchor.`;
    return [advice, ...section("Candidates", miss.candidates, (each) => symbolLine(each))].join("\n");
  }
  const place = miss.file === undefined ? "the index" : oneLine(miss.file);
  const nearest = miss.nearest.map((each) => symbolLine(each));
  return [`Nothing in ${place} is called ${name}.${nearest.length > 0 ? " Nearest:" : ""}`, ...nearest].join("\n");
}

export function renderExcerpt({ start, lines, next }: Excerpt): string[] {
  const numbered = lines.map((line, at) => numberedLine(start + at, line).trimEnd());
  return next === undefined ? numbered : [...numbered, `Cut; continue with offset ${next}.`];
}

export function renderProvenance({ provider, confidence, evidence }: Provenance): string {
  return `[${oneLine(provider)} ${confidence} ${oneLine(evidence)}]`;
}

/** A report with each symbol reduced to what does not depend on the index's history. */
export function asJson(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asJson);
  if (typeof value !== "object" || value === null) return value;
  if (!("qualifiedName" in value)) return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, asJson(v)]));
  return symbolAsJson(value as GraphSymbol);
}

const MIN_OVERLOADS = 5;
