// How a program starts this one.

import { realpathSync } from "node:fs";

/** For a command that is written down. Prefers the name on the PATH, which outlives an upgrade that moves the file. */
export function programWords(): string[] {
  const onPath = Bun.isStandaloneExecutable ? Bun.which("spectra") : null;
  return onPath !== null && realpathSync(onPath) === realpathSync(process.execPath) ? [onPath] : ownWords();
}

/** This very copy. */
export function ownWords(): string[] {
  return Bun.isStandaloneExecutable ? [process.execPath] : [process.execPath, Bun.main];
}
