// Reads a .wasm file that was imported as a file. The build embeds them compressed.

export async function readWasm(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await Bun.file(path).bytes();
  return Bun.isStandaloneExecutable ? new Uint8Array(Bun.zstdDecompressSync(bytes)) : bytes;
}
