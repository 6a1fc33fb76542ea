// Reads a .wasm file that was imported as a file. The build embeds them compressed.

import { readFileSync } from "node:fs";

export function readWasm(path: string): Uint8Array<ArrayBuffer> {
  const bytes = readFileSync(path);
  return Bun.isStandaloneExecutable ? (Bun.zstdDecompressSync(bytes) as Uint8Array<ArrayBuffer>) : bytes;
}
