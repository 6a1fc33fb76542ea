// A context packet as text and as JSON. Each anchor is written whole, last on the line that names its symbol.

import type { Packet } from "../pack/pack.ts";
import type { Anchor, Chain, ChainStep, Detail, PacketRecord, Window } from "../select/evidence.ts";
import type { Hop } from "../select/graph/walker.ts";
import { printable } from "./report.ts";
import { mentionLine, renderCaveat } from "./unlinked.ts";
import {
  kindLabel,
  nameOf,
  noticeAsJson,
  numberedLine,
  oneLine,
  renderAnchor,
  renderHop,
  renderNotice,
  symbolAsJson,
} from "./words.ts";

export function renderPacket(packet: Packet): string {
  const { intent, used, budget, records, details } = packet;
  return [
    `C1 intent=${intent} used=${used}/${budget}`,
    ...(packet.continuity ?? []),
    ...renderSentBefore(packet),
    ...records.map((record) => renderRecord(record, details)),
    ...details.filter((detail) => detail.type === "chain").map(renderChain),
    ...renderFooter(packet),
  ].join("\n");
}

export function packetAsJson(packet: Packet): object {
  const { intent, used, budget, omitted, cursor, records, details } = packet;
  const ofType = <Type extends PacketRecord["type"]>(type: Type): Extract<PacketRecord, { type: Type }>[] =>
    records.filter((record): record is Extract<PacketRecord, { type: Type }> => record.type === type);
  return {
    intent,
    used,
    budget,
    continuity: packet.continuity,
    sentBefore: packet.sentBefore?.count,
    anchors: ofType("anchor").map((anchor) => anchorAsJson(anchor, details)),
    chains: details
      .filter((detail) => detail.type === "chain")
      .map(({ steps, hops }) => steps.map((step, at) => ({ ...stepAsJson(step), via: hopAsJson(hops[at - 1]) }))),
    modules: ofType("module").map(({ label, path, files, offers, uses }) => ({
      id: `M${label}`,
      path,
      files,
      offers,
      uses: uses.map((used) => `M${used}`),
    })),
    files: ofType("file").map(({ change: { path, status, previousPath } }) => ({ path, status, previousPath })),
    uses: ofType("use").map(({ standing, use: { path, line, text } }) => ({ standing, path, line, text })),
    notices: ofType("notice").map(noticeAsJson),
    omitted,
    next: cursor ?? null,
    text: renderPacket(packet),
  };
}

const CLEAR_LEAD = 1.2;

function renderSentBefore({ sentBefore }: Packet): string[] {
  if (sentBefore === undefined) return [];
  const named = sentBefore.best.map(({ label, symbol }) => `A${label} ${nameOf(symbol)}`);
  const rest = sentBefore.count - named.length;
  const more = rest === 0 ? [] : [`${rest} ${named.length > 0 ? "more" : "of these"}`];
  return [`Sent before: ${[...named, ...more].join(", ")} (delivery=full repeats)`];
}

function renderRecord(record: PacketRecord, details: readonly Detail[]): string {
  switch (record.type) {
    case "anchor":
      return renderAnchorRecord(record, details);
    case "notice":
      return renderNotice(record);
    case "caveat":
      return renderCaveat(record.unlinked);
    case "use":
      return `${record.standing} ${mentionLine(record.use)}`;
    case "module": {
      const { label, path, files, offers, uses } = record;
      const size = files > 1 ? ` ${files} files` : "";
      const names = offers.length > 0 ? ` (${offers.map(oneLine).join(", ")})` : "";
      return `M${label} ${printable(path)}${size}${names}${uses.length > 0 ? ` uses M${uses.join(" M")}` : ""}`;
    }
    case "file": {
      const { status, path, previousPath } = record.change;
      return `${status} ${previousPath ? `${oneLine(previousPath)} to ` : ""}${printable(path)}`;
    }
  }
}

function renderAnchorRecord(anchor: Anchor, details: readonly Detail[]): string {
  const { head, tail } = ANCHOR_LINES.getOrInsertComputed(anchor, anchorLine);
  const { signature = "", lines = [] } = detailsOf(anchor, details);
  const window = lines.map(({ number, text, afterGap }) => `\n${afterGap ? "...\n" : ""}${numberedLine(number, text)}`);
  return head + (signature && printable(signature)) + tail + window.join("");
}

/** What stands before and after the signature. */
type AnchorLine = Readonly<Record<"head" | "tail", string>>;

/** Fitting a packet renders it many times. */
const ANCHOR_LINES = new WeakMap<Anchor, AnchorLine>();

function anchorLine({ label, symbol, part, dependency }: Anchor): AnchorLine {
  const words = [
    `A${label}`,
    part ?? (symbol.role === "source" || symbol.kind === "heading" ? "" : symbol.role),
    kindLabel(symbol),
    symbol.parent === null ? "" : nameOf(symbol),
  ];
  const relation = dependency ? ` ${renderHop(dependency.hop)} ${renderStep(dependency.on)}` : "";
  return { head: words.filter(Boolean).join(" "), tail: `${relation} @ ${renderAnchor(symbol)}` };
}

function detailsOf({ label }: Anchor, details: readonly Detail[]): { signature?: string; lines?: Window["lines"] } {
  let signature: string | undefined;
  let lines: Window["lines"] | undefined;
  for (const detail of details) {
    if (detail.type === "chain" || detail.label !== label) continue;
    if (detail.type === "signature") signature = detail.text;
    else lines = detail.lines;
  }
  return { signature, lines };
}

function renderChain({ steps, hops }: Chain): string {
  return `flow ${steps.map((step, at) => `${at > 0 ? `${renderHop(hops[at - 1] as Hop)} ` : ""}${renderStep(step)}`).join(" ")}`;
}

function renderStep({ symbol, label }: ChainStep): string {
  return label === undefined ? nameOf(symbol) : `A${label}`;
}

function renderFooter({ intent, records, omitted, cursor }: Packet): string[] {
  const anchors = records.filter((record) => record.type === "anchor");
  const isWeak = records.some((record) => record.type === "notice" && record.notice.endsWith("match"));
  const test = anchors.find(({ part }) => part === "test");
  const reads = anchors[0]?.label === 1 && (intent === "locate" || intent === "flow");
  const advice = isWeak
    ? "Try other words, a name or a path."
    : test
      ? `Run A${test.label} first.`
      : reads
        ? whereToStart(anchors)
        : "";
  const rest = omitted === 0 ? "" : `omitted=${omitted} ${cursor ? `next=${cursor}` : "(raise the budget)"}`;
  return [[advice, rest].filter(Boolean).join(" ")].filter(Boolean);
}

/** With less than a clear lead, the first anchor is the answer only about one time in three. */
function whereToStart([first, second]: readonly Anchor[]): string {
  const isClose = (first?.score ?? Infinity) - (second?.score ?? -Infinity) < CLEAR_LEAD;
  return isClose ? "Close ranks: choose by name." : "Read A1 first.";
}

function anchorAsJson(anchor: Anchor, details: readonly Detail[]): object {
  const { part, dependency, score, likelihood, signals } = anchor;
  const round = (value: number | undefined): number | undefined => value && Number(value.toFixed(3));
  const earned = Object.entries(signals ?? {}).filter(([, value]) => round(value));
  return {
    ...stepAsJson(anchor),
    part,
    dependency: dependency && { ...hopAsJson(dependency.hop), on: stepAsJson(dependency.on) },
    ...detailsOf(anchor, details),
    score: round(score),
    likelihood: round(likelihood),
    signals: signals && Object.fromEntries(earned.map(([name, value]) => [name, round(value)])),
  };
}

function stepAsJson({ symbol, label }: ChainStep): object {
  return { id: label && `A${label}`, ...symbolAsJson(symbol) };
}

function hopAsJson(hop: Hop | undefined): object | undefined {
  return hop && { kind: hop.kind, line: hop.line, certain: hop.certain, evidence: (hop.testimony ?? hop).evidence };
}
