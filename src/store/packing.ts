// Facts as they are stored.

import type { FileFacts } from "../model/facts.ts";

export function packFacts(facts: FileFacts): Uint8Array {
  return Bun.zstdCompressSync(JSON.stringify(facts), { level: 1 });
}

export function unpackFacts(packed: Uint8Array): FileFacts {
  return JSON.parse(Bun.zstdDecompressSync(packed).toString());
}
