// The answer to a query that is only anchors, such as `a.ts:3-9 b.ts:20-41`: those lines.

import type { GraphSymbol } from "../../model/graph.ts";
import type { PacketRecord, RangePart, Selection } from "../evidence.ts";
import { lookUpFile } from "../lookup/lookup.ts";
import type { AskedRange } from "../query/ranges.ts";
import type { Sources } from "../sources.ts";
import { sourceLine } from "./windows.ts";

const LINES_PER_PART = 4;

/** Undefined if what looked like a path with spaces is prose. */
export function selectRanges(sources: Sources, ranges: readonly AskedRange[]): Selection | undefined {
  const read = ranges.map((range) => ({ range, parts: partsOf(sources, range) }));
  if (read.some(({ range, parts }) => parts.length === 0 && /\s/.test(range.path))) return undefined;
  const unknown = read
    .filter(({ parts }) => parts.length === 0)
    .map(({ range }) => `${range.path}:${range.start}-${range.end}`);
  const notices: PacketRecord[] = unknown.length > 0 ? [{ type: "notice", notice: "no such range", unknown }] : [];
  return { intent: "inspect", chains: [], records: [...notices, ...read.flatMap(({ parts }) => parts)] };
}

/** None for a file that is unknown or ambiguous, or a range past its end. */
function partsOf({ reader, source }: Sources, { path, start, end }: AskedRange): RangePart[] {
  const lookup = lookUpFile(reader, path);
  const file = lookup.outcome === "found" ? lookup.symbols[0] : undefined;
  if (file === undefined) return [];
  const lines = source
    .showableLines(file)
    .slice(start - 1, end)
    .map((text, at) => sourceLine(start + at, text, false));
  const last = start + lines.length - 1;
  const holder = reader
    .symbolsInFile(reader.fileIdOf(file.id))
    .findLast((each) => each.start <= start && last <= each.end);
  const symbol: GraphSymbol = { ...(holder ?? file), start, end: last };
  return Array.from({ length: Math.ceil(lines.length / LINES_PER_PART) }, (_, at) => ({
    type: "range",
    symbol,
    lines: lines.slice(at * LINES_PER_PART, (at + 1) * LINES_PER_PART),
  }));
}
