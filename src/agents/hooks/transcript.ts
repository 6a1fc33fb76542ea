// Reads the end of a host's transcript, for what its hooks leave unsaid. No host promises the format.

import { closeSync, openSync, readSync, statSync } from "node:fs";

export const LONGEST_TAIL = 8 * 1024 * 1024;

/** The last `length` bytes and where they start. Empty when the file cannot be read. */
export function tailOf(file: string, length: number): { readonly bytes: Buffer; readonly start: number } {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return NOTHING;
    const start = Math.max(0, stats.size - length);
    const bytes = Buffer.alloc(stats.size - start);
    const descriptor = openSync(file, "r");
    readSync(descriptor, bytes, 0, bytes.length, start);
    closeSync(descriptor);
    return { bytes, start };
  } catch {
    return NOTHING;
  }
}

const NOTHING = { bytes: Buffer.alloc(0), start: 0 };
