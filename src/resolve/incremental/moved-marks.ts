// Tells whether an edit has only moved a file's marks. Its routes then stand, which spares joining all routes again.

import type { FileFacts } from "../../model/facts.ts";
import { CONSTANT, constantPlaceholder } from "../../model/marks.ts";
import { expressionDigestsOf, symbolKeysOf } from "./digests.ts";
import { isRouting } from "./keys.ts";

/** Where each line of a mark has gone. Nothing if routing could read anything else differently. */
export function movedLines(before: FileFacts, after: FileFacts): Map<number, number> | undefined {
  const [was, is] = [formOf(before), formOf(after)];
  return was.text === is.text ? new Map(was.lines.map((line, at) => [line, is.lines[at] as number])) : undefined;
}

/** The marks with digests in place of ids. Of lines, only their order counts, and of sites, which are the same. */
function formOf(facts: FileFacts): { text: string; lines: number[] } {
  const marks = facts.marks?.filter(isRouting) ?? [];
  if (marks.length === 0) return { text: "", lines: [] };
  const symbolKeys = symbolKeysOf(facts.symbols);
  const digestOf = expressionDigestsOf(facts, symbolKeys);
  const written = marks.flatMap((mark) => ("start" in mark ? [mark.start, mark.end] : "line" in mark ? mark.line : []));
  const lines = [...new Set(written)].sort((a, b) => a - b);
  const ranks = new Map(lines.map((line, rank) => [line, rank]));
  const sites = new Map<number, number>();
  const portableConstant = (_: string, id: string): string => constantPlaceholder(digestOf(Number(id)));
  const portable = (key: string, value: unknown): unknown => {
    if (typeof value === "string") return value.replace(CONSTANT, portableConstant);
    if (typeof value !== "number" || key === "parameter" || key === "phase") return value;
    if (key === "line" || key === "start" || key === "end") return ranks.get(value);
    if (key === "site") return sites.getOrInsert(value, sites.size);
    return key === "symbol" ? symbolKeys[value] : digestOf(value);
  };
  return { text: JSON.stringify(marks, portable), lines };
}
