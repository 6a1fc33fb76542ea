// The last lines of a server's answer: whether it is whole and current, and how the watcher is doing.

export interface Freshness {
  readonly state: "current" | "partial" | "outdated" | "absent";
  /** Of a partial index, how much is built. */
  readonly share?: number;
  readonly autosync: "active" | "degraded";
  readonly pending: number;
}

export function renderFreshness({ state, share = 0, autosync, pending }: Freshness): string {
  const health = `autosync=${autosync} pending=${pending}`;
  if (state === "current") return health;
  const warnings = {
    partial: `the index is ${Math.min(99, Math.floor(share * 100))}% built, so symbols and relations are missing`,
    outdated: "the index is being updated, so recent changes are missing",
    absent: "the index is still being built, and has no answer yet",
  };
  return `partial: ${warnings[state]}. Ask again.\n${health}`;
}
