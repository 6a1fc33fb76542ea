// Results go to stdout; progress goes to stderr, and only when that is a terminal.

import type { Progress } from "../operations/workspace/workspace.ts";

const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

let stdout: Bun.FileSink | undefined;

/** Prints `text` and a line break. Resolves once the reader has all of it, so the process may exit. */
export async function print(text: string): Promise<void> {
  stdout ??= Bun.stdout.writer();
  await stdout.write(`${text}\n`);
  await stdout.flush();
}

/** A line that stays away when the work is over quickly. */
export function progressLine(): { readonly update: Progress; clear(): void } {
  let drawnAt = performance.now();
  let isShown = false;
  return {
    update(done, total): void {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      isShown = process.stderr.isTTY && process.env.TERM !== "dumb";
      if (isShown) process.stderr.write(`${ERASE_LINE}Indexing ${done}/${total} files`);
    },
    clear(): void {
      if (isShown) process.stderr.write(ERASE_LINE);
    },
  };
}
