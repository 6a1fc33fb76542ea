// The calls that leave their language or their process.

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

type Crossing = "bridge" | "request";

const CROSSINGS = new Map<string, Crossing>([
  ["bridge name", "bridge"],
  ["request path", "request"],
  ["possible request", "request"],
]);
