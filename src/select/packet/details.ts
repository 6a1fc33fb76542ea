// What a page can add to its anchors: chains, signatures and source windows.

import { type GraphSymbol, KIND_CATEGORIES } from "../../model/graph.ts";
import type { SourceReader } from "../../model/source-reader.ts";
import { clip } from "../../text/clip.ts";
import type { Anchor, Chain, Detail, Focus, PacketRecord, Selection, Signature, Window } from "../evidence.ts";
import { bestLines } from "../rank/passages.ts";

/** Details in order of worth. Each entry lists alternatives, fullest first, of which at most one is shown. */
export function selectDetails(
  source: SourceReader,
  selection: Selection,
  page: readonly PacketRecord[],
  options: { readonly withWindows: boolean },
): Detail[][] {
  const anchors = page.filter((record) => record.type === "anchor");
  const lastLabel = anchors.at(-1)?.label ?? 0;
  const chains = anchors[0]?.label === 1 ? selection.chains.map((chain) => shortenings(chain, lastLabel)) : [];
  const windowed = options.withWindows ? anchors.slice(0, MAX_WINDOWS) : [];
  const windows = windowed.map((anchor) => {
    const calls = selection.chains
      .flatMap(({ hops }) => hops)
      .filter((hop) => hop.source === anchor.symbol.id && hop.kind !== "dispatch");
    const { dependency, symbol } = anchor;
    const uses = dependency && dependency.hop.kind !== "dispatch" ? [dependency.hop] : [];
    const focus = [...[...uses, ...calls].map((hop) => hop.line), ...linesInFocus(source, symbol, selection.focus)];
    const sizes = selection.intent !== "inspect" ? SHORT_WINDOWS : anchor === anchors[0] ? FIRST_WINDOWS : LONG_WINDOWS;
    return windowsOf(source, anchor, focus, sizes);
  });
  const signed = selection.intent === "locate" && !options.withWindows ? anchors.slice(0, MAX_SIGNATURES) : [];
  return [...chains, ...signed.map((anchor) => signaturesOf(source, anchor)), ...windows];
}

/** A symbol's declaration on one line, from the line of its name. */
export function declarationOf(source: SourceReader, symbol: GraphSymbol): string {
  const lines = source
    .lines(symbol, symbol.nameLine, Math.min(symbol.bodyLine, symbol.nameLine + MAX_DECLARATION_LINES))
    .map((line) => line.replace(/(?:^|\s)(?:\/\/|#\s).*/, "").trim());
  // Where no bracket opens a body, its first line is already a statement.
  let depth = 0;
  const last = lines.findIndex((line, at) => {
    for (const char of line) depth += "([".includes(char) ? 1 : ")]".includes(char) ? -1 : 0;
    return depth <= 0 && !/(?:[,<=|]|->)$/.test(line) && !CONTINUES.test(lines[at + 1] ?? "");
  });
  return (last < 0 ? lines : lines.slice(0, last + 1)).join(" ").trim();
}

const CONTINUES = /^(?:[(=>|]|->|::? |(?:throws|extends|implements|where|returns)\b)/;
const MAX_DECLARATION_LINES = 12;
const MAX_SIGNATURES = 3;
const MAX_SIGNATURE_LENGTH = 72;
const MAX_WINDOWS = 12;
const MAX_LINE_LENGTH = 160;
/** In lines. */
const SHORT_WINDOWS = [14, 7];
const LONG_WINDOWS = [24, 12, 6];
const FIRST_WINDOWS = [120, 60, 36, 24, 12, 6, 3, 1];

/** The lines of a symbol that are worth a window, best first. */
function linesInFocus(source: SourceReader, symbol: GraphSymbol, focus: Focus | undefined): number[] {
  const { id, path, start, end } = symbol;
  if (focus === undefined) return [];
  if (focus.on === "changes") {
    const ranges = focus.changes.find((change) => change.path === path)?.ranges ?? [];
    return ranges
      .filter((range) => range.start <= end && range.end >= start)
      .map((range) => Math.max(start, range.start));
  }
  const cited = focus.citedLines.get(id);
  if (cited !== undefined) return [cited];
  return bestLines(source.textToMatch(symbol, start, end), focus).map((offset) => start + offset);
}

/** A chain starts and ends on the page, and names the steps between that are not on it. Longest first. */
function shortenings(chain: Chain, lastLabel: number): Chain[] {
  const steps = chain.steps.map((step) => ((step.label ?? 0) <= lastLabel ? step : { symbol: step.symbol }));
  const shown = steps.flatMap(({ label }, at) => (label === undefined ? [] : [at]));
  const first = shown[0] ?? 0;
  const part = (last: number): Chain => ({
    ...chain,
    steps: steps.slice(first, last + 1),
    hops: chain.hops.slice(first, last),
  });
  return shown.slice(1).reverse().map(part);
}

function signaturesOf(source: SourceReader, { symbol, label }: Anchor): Signature[] {
  if (symbol.parent === null) return [];
  const declaration = declarationOf(source, symbol);
  const name = new RegExp(`(?<![\\w$])${RegExp.escape(symbol.name)}(?![\\w$])`).exec(declaration);
  if (name === null) return [];
  const rest = declaration.slice(name.index + symbol.name.length, name.index + 1000);
  const isValue = ["value", "type"].includes(KIND_CATEGORIES[symbol.kind]) && rest.trimStart().startsWith("=");
  const text = (isValue ? rest : beforeBody(rest.replace(/^ ?[=:] ?(?:async ?)?(?:function ?)?(?=[(<])/, "")))
    .replace(/\s+/g, " ")
    .replace(/([(<[]) /g, "$1")
    .replace(/,? ([)\]])/g, "$1")
    .replace(/(?:=>| do)?[\s:;,{[(=]*$/, "")
    .trimEnd();
  const lastComma = text.lastIndexOf(", ", MAX_SIGNATURE_LENGTH);
  const short = clip(text, text.length > MAX_SIGNATURE_LENGTH && lastComma > 0 ? lastComma + 2 : MAX_SIGNATURE_LENGTH);
  return text === "" ? [] : [{ type: "signature", label, text: short }];
}

/** Cuts where a body, a docstring or a list of bounds starts, outside brackets. */
function beforeBody(text: string): string {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if ("([".includes(char)) depth++;
    else if (")]".includes(char)) depth--;
    else if (
      depth === 0 &&
      (char === "{" || text.startsWith("=> ", at) || text.startsWith('"""', at) || text.startsWith(" where ", at))
    )
      return text.slice(0, at);
  }
  return text;
}

function windowsOf(
  source: SourceReader,
  { symbol, label }: Anchor,
  focus: readonly number[],
  sizes: readonly number[],
): Window[] {
  const text = source.lines(symbol, symbol.start, symbol.end);
  return sizes.flatMap((size) => {
    const numbers = linesAround(symbol, focus, size);
    const lines = numbers
      .map((number) => ({ number, text: text[number - symbol.start] ?? "" }))
      .filter((line) => line.text !== "")
      .map((line, at, kept) => {
        const previous = kept[at - 1]?.number ?? line.number;
        return { ...line, afterGap: numbers.indexOf(line.number) - numbers.indexOf(previous) < line.number - previous };
      });
    const margin = Math.min(...lines.map((line) => line.text.search(/\S/)));
    const dedented = lines.map((line) => ({ ...line, text: clip(line.text.slice(margin), MAX_LINE_LENGTH) }));
    return lines.length === 0 ? [] : [{ type: "window" as const, label, lines: dedented }];
  });
}

/** All of a symbol if it fits in `size` lines; otherwise the line with its name and runs around the best lines. */
function linesAround({ start, end, nameLine, parent }: GraphSymbol, focus: readonly number[], size: number): number[] {
  const chosen = new Set<number>(size > 3 && parent !== null ? [nameLine] : []);
  const centres = [...focus.filter((line) => start <= line && line <= end).slice(0, Math.ceil(size / 6))];
  if (centres.length === 0) centres.push(nameLine);
  const limit = Math.min(size, end - start + 1);
  const add = (line: number): void => {
    if (start <= line && line <= end && chosen.size < limit) chosen.add(line);
  };
  for (const centre of centres) for (const step of [0, 1, -1, 2, -2]) add(centre + step);
  for (let reach = 3; chosen.size < limit; reach++) {
    for (const centre of centres) for (const step of [reach, -reach]) add(centre + step);
  }
  return [...chosen].sort((a, b) => a - b);
}
