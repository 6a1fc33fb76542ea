// The o200k_base vocabulary as a hash table in one string. It is built when Spectra is bundled, and read in place, so
// counting tokens needs none of the 100 ms that a tokenizer library takes to load.

export const SLOT_COUNT = 1 << 18;
/** A slot is eight six-bit characters: three for the rank plus one, five for a fingerprint. */
export const SLOT_WIDTH = 8;
export const ZERO = 48;

/** Runs as a macro. */
export async function buildVocabulary(): Promise<string> {
  const library = "gpt-tokenizer/bpeRanks/o200k_base";
  // Named indirectly, so that the bundler leaves the library out of the program.
  const tokens: readonly (string | readonly number[])[] = (await import(library)).default;
  const table = Buffer.alloc(SLOT_COUNT * SLOT_WIDTH, ZERO);
  const taken = new Uint8Array(SLOT_COUNT);
  tokens.forEach((token, rank) => {
    const bytes = typeof token === "string" ? token : Uint8Array.from(token);
    let slot = slotOf(bytes);
    while (taken[slot]) slot = (slot + 1) % SLOT_COUNT;
    taken[slot] = 1;
    let value = (rank + 1) * 2 ** 30 + fingerprintOf(bytes);
    for (let digit = SLOT_WIDTH - 1; digit >= 0; digit--) {
      table[slot * SLOT_WIDTH + digit] = ZERO + (value % 64);
      value = Math.floor(value / 64);
    }
  });
  return table.toString("latin1");
}

/** A text is hashed as its UTF-8 bytes. */
export function slotOf(token: string | Uint8Array): number {
  return Bun.hash.xxHash32(token) >>> 14;
}

export function fingerprintOf(token: string | Uint8Array): number {
  return Bun.hash.murmur32v3(token) >>> 2;
}
