// Fits evidence into a budget. A record is whole or absent, and it is measured as the text that will be sent.

import type { Anchor, Detail, Intent, PacketRecord, Selection } from "../select/evidence.ts";
import { writeCursor } from "./cursor.ts";
import { lineCounter } from "./tokens.ts";

export interface Packet {
  readonly intent: Intent;
  readonly budget: number;
  readonly used: number;
  readonly records: readonly PacketRecord[];
  readonly details: readonly Detail[];
  /** Records that a later page holds, and those too long for a page of this budget. */
  readonly omitted: number;
  readonly cursor?: string;
  /** How many records and chains were left out because the caller has them, and the best anchors among them. */
  readonly sentBefore?: { readonly count: number; readonly best: readonly Anchor[] };
  /** Lines from the ledger, which stand before the records. */
  readonly continuity?: readonly string[];
}

export interface PackOptions {
  readonly budget: number;
  /** How many records earlier pages held. */
  readonly position: number;
  /** What a cursor is bound to. */
  readonly basis: string;
  readonly continuity?: readonly string[];
  readonly render: (packet: Packet) => string;
  readonly detailsFor: (page: readonly PacketRecord[], options: { readonly withWindows: boolean }) => Detail[][];
}

/** Up to this budget, tokens go to anchors; most of those beyond it buy source windows. */
const DEFAULT_BUDGET = 600;

export function pack(selection: Selection, options: PackOptions): Packet {
  const { budget, position, basis, continuity } = options;
  const { intent, records: all } = selection;
  const tokensOf = lineCounter();
  const measure = (packet: Packet): number => tokensOf(options.render(packet));
  const page = (start: number, end: number, details: readonly Detail[]): Packet => ({
    intent,
    budget,
    used: budget,
    records: all.slice(start, end),
    details,
    continuity,
    omitted: all.length - end + start - position,
    ...(end < all.length && { cursor: writeCursor(end, basis) }),
  });

  let start = position;
  while (start < all.length && measure(page(start, start + 1, [])) > budget) start++;
  let end = Math.min(start + 1, all.length);
  const details: Detail[] = [];
  const addRecords = (limit: number): void => {
    // Each try renders the whole page, so the first ones take long strides.
    for (const stride of [8, 3, 1]) {
      while (end + stride <= all.length && measure(page(start, end + stride, details)) <= limit) end += stride;
    }
  };
  addRecords(recordShare(intent, budget));
  const withWindows = intent === "inspect" || (budget > DEFAULT_BUDGET && intent !== "overview");
  for (const alternatives of options.detailsFor(all.slice(start, end), { withWindows })) {
    const fitting = alternatives.find((detail) => measure(page(start, end, [...details, detail])) <= budget);
    if (fitting) details.push(fitting);
  }
  addRecords(budget);
  return measured(page(start, end, details), options.render, tokensOf);
}

/** The packet with its true `used`. */
export function measured(packet: Packet, render: PackOptions["render"], tokensOf = lineCounter()): Packet {
  // A count of three digits is a token shorter than the budget that stood in for it.
  const first = tokensOf(render(packet));
  return { ...packet, used: tokensOf(render({ ...packet, used: first })) };
}

/** The tokens that records may take before details get theirs. What details leave goes to records again. */
function recordShare(intent: Intent, budget: number): number {
  if (intent === "inspect") return 50 + budget * 0.15;
  if (intent === "overview") return budget;
  const base = Math.min(budget, DEFAULT_BUDGET);
  return base - 25 - base * 0.06 + (budget - base) * 0.15;
}
