// How another program starts this one.

import { realpathSync } from "node:fs";

/** Prefers the name on the PATH, which outlives an upgrade that moves the file behind it. */
export function programWords(): string[] {
  if (!Bun.isStandaloneExecutable) return [process.execPath, Bun.main];
  const onPath = Bun.which("spectra");
  return [onPath !== null && realpathSync(onPath) === realpathSync(process.execPath) ? onPath : process.execPath];
}
