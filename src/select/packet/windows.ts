// A symbol's source as a packet shows it: whole, or cut around the lines that matter.

import type { GraphSymbol } from "../../model/graph.ts";
import type { SourceLine } from "../../model/source-lines.ts";
import type { SourceReader } from "../../model/source-reader.ts";
import { clip } from "../../text/clip.ts";
import type { Anchor, Focus, Selection, Window } from "../evidence.ts";
import { bestLines } from "../rank/passages.ts";
import { isCallable } from "../symbols/kinds.ts";
import { cutAround } from "./cutting.ts";

/** Makes the windows of one anchor. Its source and its focus are read once, and only if they are needed. */
export class Windows {
  private text: readonly string[] | undefined;
  private focus: readonly number[] | undefined;

  constructor(
    private readonly source: SourceReader,
    private readonly selection: Selection,
    readonly anchor: Anchor,
  ) {}

  /** How many of its lines are not blank. None if it is withheld. */
  get size(): number {
    return this.lines.filter((line) => line !== "").length;
  }

  /** The whole symbol if it has no more than `size` lines. */
  of(size: number): Window {
    const { start, nameLine, bodyLine, parent } = this.anchor.symbol;
    if (this.size <= size) return this.showing([...this.lines.keys()]);
    this.focus ??= this.findFocus();
    const offsets = this.focus.slice(0, Math.ceil(size / 7)).map((line) => line - start);
    const headLength = parent === null ? 0 : Math.min(bodyLine, nameLine + 3) - start + 1;
    return this.showing(cutAround(this.lines, offsets.length > 0 ? offsets : [nameLine - start], size, headLength));
  }

  /** The line with the query's exact text, which a catalog of messages shows too. */
  exactLine(): Window | undefined {
    const { focus } = this.selection;
    const { symbol, label } = this.anchor;
    const number = focus?.on === "query" ? focus.exactLines.get(symbol.id) : undefined;
    // A function's own name is on its anchor's line already.
    const text =
      number === undefined || (number === symbol.nameLine && isCallable(symbol) && symbol.end > number)
        ? undefined
        : this.source.showableLines(symbol)[number - 1];
    return number && text ? { type: "window", label, lines: [sourceLine(number, text, false)] } : undefined;
  }

  /** The line on which a step of the main chain calls the next. */
  callLine(): Window | undefined {
    const { symbol } = this.anchor;
    const hop = this.selection.chains[0]?.hops.find(({ source, kind }) => source === symbol.id && kind !== "dispatch");
    return hop && symbol.kind !== "route" && this.lines[hop.line - symbol.start]
      ? this.showing([hop.line - symbol.start])
      : undefined;
  }

  private get lines(): readonly string[] {
    const { symbol } = this.anchor;
    this.text ??= this.source.lines(symbol, symbol.start, symbol.end);
    return this.text;
  }

  private showing(offsets: readonly number[]): Window {
    const { symbol, label } = this.anchor;
    const lines = offsets.map((offset, at) =>
      sourceLine(
        symbol.start + offset,
        this.lines[offset] ?? "",
        offset > (offsets[at - 1] ?? -1) + 1 && offsets.length > 1,
      ),
    );
    const isCutShort = offsets.length > 1 && (offsets.at(-1) as number) < this.lines.length - 1;
    return { type: "window", label, lines, isCutShort };
  }

  /** Best first: its calls along the chains, then what the query or the diff points at. */
  private findFocus(): number[] {
    const { dependency, symbol } = this.anchor;
    const hops = [
      ...(dependency ? [dependency.hop] : []),
      ...this.selection.chains.slice(0, 2).flatMap((chain) => chain.hops),
    ];
    const calls = hops
      .filter(({ source, kind }) => source === symbol.id && kind !== "dispatch")
      .map(({ line }) => line);
    const { focus } = this.selection;
    const pointed =
      focus?.on === "query" ? [focus.citedLines, focus.exactLines].flatMap((lines) => lines.get(symbol.id) ?? []) : [];
    const all = [...pointed, ...calls, ...linesInFocus(this.source, symbol, focus)];
    // Lines that stand together are one focus.
    return all.filter(
      (line, at) =>
        symbol.start <= line && line <= symbol.end && !all.slice(0, at).some((earlier) => Math.abs(earlier - line) < 3),
    );
  }
}

export function sourceLine(number: number, text: string, afterGap: boolean): SourceLine {
  return { number, text: clip(text, MAX_LINE_LENGTH), afterGap };
}

const MAX_LINE_LENGTH = 240;
const MAX_FOCUS = 24;

function linesInFocus(source: SourceReader, symbol: GraphSymbol, focus: Focus | undefined): number[] {
  const { id, path, start, end } = symbol;
  if (focus === undefined) return [];
  if (focus.on === "changes") {
    const ranges = focus.changes.find((change) => change.path === path)?.ranges ?? [];
    return ranges
      .filter((range) => range.start <= end && range.end >= start)
      .map((range) => Math.max(start, range.start));
  }
  if (focus.citedLines.has(id)) return [];
  return bestLines(source.textToMatch(symbol, start, end), focus)
    .slice(0, MAX_FOCUS)
    .map((offset) => start + offset);
}
