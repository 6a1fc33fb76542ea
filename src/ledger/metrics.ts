// Local counters of what was sent. Nothing here is estimated, and nothing leaves the machine.

import { COUNTERS, type Counters } from "../model/ledger.ts";
import { readSettings } from "../project/settings.ts";
import type { State } from "../store/state.ts";

/** Needs a write transaction. */
export function count(state: State, amounts: Partial<Counters>): void {
  if (!readSettings().keepsMetrics) return;
  for (const [name, amount] of Object.entries(amounts)) if (amount) state.addToCounter(name, amount);
}

export function readCounters(state: State): Counters {
  const stored = state.counters();
  return Object.fromEntries(COUNTERS.map((name) => [name, stored.get(name) ?? 0])) as Counters;
}
