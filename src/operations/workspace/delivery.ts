// Decides how much of a packet a caller is sent, and counts it. Whatever goes wrong, the packet goes out whole.

import { count } from "../../ledger/metrics.ts";
import { exchangeReceipts } from "../../ledger/receipts.ts";
import { tryWrite } from "../../ledger/storage.ts";
import type { GraphSymbol } from "../../model/graph.ts";
import type { Source } from "../../model/ledger.ts";
import { claimsOf, leaveOut } from "../../pack/delta.ts";
import { measured, type Packet } from "../../pack/pack.ts";
import type { Project } from "../../project/project.ts";
import type { State } from "../../store/state.ts";

export interface Delivery {
  readonly source: Source | undefined;
  /** Sends everything, and forgets what was sent before. */
  readonly isFull: boolean;
  readonly render: (packet: Packet) => string;
  readonly sourceOf: (symbol: GraphSymbol) => string;
}

export function deliver(project: Project, packet: Packet, delivery: Delivery): Packet {
  const sent = tryWrite(project, (state) => {
    const delta = deltaOf(state, packet, delivery);
    count(state, {
      context_calls: 1,
      context_tokens: delta.used,
      delta_calls: delta.sentBefore ? 1 : 0,
      records_left_out: delta.sentBefore?.count ?? 0,
      delta_tokens_saved: packet.used - delta.used,
    });
    return delta;
  });
  return sent ?? packet;
}

function deltaOf(state: State, packet: Packet, { source, isFull, render, sourceOf }: Delivery): Packet {
  if (source === undefined) return packet;
  const claims = claimsOf(packet, sourceOf);
  const held = exchangeReceipts(state, source, [...claims.values()].flat(), { isReset: isFull });
  const delta = leaveOut(packet, claims, held);
  const shorter = delta === packet ? packet : measured(delta, render);
  return shorter.used < packet.used ? shorter : packet;
}
