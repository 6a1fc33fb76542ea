// The calls that leave their language or their process, or pass through a framework.

import { DELIVERIES, type DeliveryKind } from "./channels.ts";

/** What such an edge crosses by. Undefined for any other. */
export function crossingOf({
  kind,
  evidence,
}: {
  readonly kind: string;
  readonly evidence: string;
}): Crossing | undefined {
  return kind === "calls" || kind === "renders" ? CROSSINGS.get(evidence) : undefined;
}

type Crossing = "bridge" | "request" | DeliveryKind;

const CROSSINGS = new Map<string, Crossing>([
  ["bridge name", "bridge"],
  ["route name", "request"],
  ["request path", "request"],
  ["possible request", "request"],
]);

for (const [kind, { proof, guess, crosses }] of Object.entries(DELIVERIES)) {
  if (crosses) CROSSINGS.set(proof, kind as DeliveryKind).set(guess, kind as DeliveryKind);
}
