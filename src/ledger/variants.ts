// Tells apart commands that read the same once they are blanked or cut. A plain digest would confirm a guess at a
// password, so it is made with a key of the user's, which is in no ledger, no project and no export.

import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inheritOwner, makeFolder } from "../project/folders.ts";
import type { Settings } from "../project/settings.ts";

/** The same number for the same text. */
export type VariantOf = (text: string) => number;

export function variantsFor({ dataDir, stateDir }: Settings): VariantOf {
  let key: string | undefined;
  return (text) => {
    key ??= keyIn(join(dataDir ?? stateDir, "check-key"));
    return new Bun.CryptoHasher("sha256", key).update(text).digest().readUIntBE(0, 6);
  };
}

/** A key that cannot be kept makes each such command a check of its own, which hides no failure. */
function keyIn(file: string): string {
  const read = (): string | undefined => {
    try {
      return readFileSync(file, "utf8") || undefined;
    } catch {
      return undefined;
    }
  };
  const kept = read();
  if (kept !== undefined) return kept;
  const key = crypto.randomUUID();
  const draft = `${file}.${process.pid}`;
  try {
    makeFolder(dirname(file), 0o700);
    writeFileSync(draft, key, { mode: 0o600, flush: true });
    inheritOwner(draft);
    try {
      // Of several processes, the first wins, and none sees half a key.
      linkSync(draft, file);
    } finally {
      rmSync(draft);
    }
  } catch {
    // Another process was first, or nothing can be written.
  }
  return read() ?? key;
}
