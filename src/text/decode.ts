// Bytes to text.

/** Honours a byte order mark (UTF-8, UTF-16); anything else is UTF-8, with undecodable bytes replaced. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  return new TextDecoder(ENCODING_BY_MARK[mark] ?? "utf-8").decode(bytes);
}

const ENCODING_BY_MARK: Readonly<Record<number, "utf-16le" | "utf-16be">> = { 65534: "utf-16le", 65279: "utf-16be" };
