// A chunk is a symbol's source. Its id is three hashes, of the path, the name and the text, so it is the same in every
// index, survives edits elsewhere in the file, and can tell a chunk that changed from one that is gone.

import type { GraphSymbol } from "../../model/graph.ts";
import type { SourceReader } from "../../model/source-reader.ts";
import { clip } from "../../text/clip.ts";
import type { Sources } from "../sources.ts";

export interface Excerpt {
  /** The number of the first line. */
  readonly start: number;
  readonly lines: readonly string[];
  /** The line at which to go on, when the excerpt was cut. */
  readonly next?: number;
}

export const CHUNK_ID = /^[0-9a-z]{13}$/;

export function chunkId(source: SourceReader, symbol: GraphSymbol): string {
  // Only text that may be shown is hashed, so an id confirms no guess at a secret.
  const text = source.lines(symbol, symbol.start, symbol.end).join("\n") || String(symbol.start);
  return digest(symbol.path, PATH_DIGITS) + nameDigest(symbol) + digest(text, 5);
}

/** The symbol that has this id or, if none does, those that now stand in its place. */
export function findChunk(
  { reader, source }: Sources,
  id: string,
): { current?: GraphSymbol; successors: GraphSymbol[] } {
  const successors = reader
    .files()
    .filter(({ path }) => id.startsWith(digest(path, PATH_DIGITS)))
    .flatMap((file) => reader.symbolsInFile(file.id))
    .filter((symbol) => id.startsWith(nameDigest(symbol), PATH_DIGITS));
  return { current: successors.find((symbol) => chunkId(source, symbol) === id), successors };
}

/** At most `limit` lines of a symbol from line `start` on, and fewer if they are very long. */
export function excerptOf(source: SourceReader, symbol: GraphSymbol, start: number, limit: number): Excerpt {
  const lines: string[] = [];
  let size = 0;
  for (const line of source.lines(symbol, start, Math.min(symbol.end, start + limit - 1))) {
    const shown = line.length > MAX_LINE ? `${clip(line, MAX_LINE)} (line cut)` : line;
    size += shown.length;
    if (size > MAX_CHARACTERS) break;
    lines.push(shown);
  }
  const next = start + lines.length;
  return { start, lines, ...(lines.length > 0 && next <= symbol.end && { next }) };
}

const PATH_DIGITS = 4;
const MAX_LINE = 500;
const MAX_CHARACTERS = 40_000;

function nameDigest({ kind, qualifiedName }: GraphSymbol): string {
  return digest(`${kind} ${qualifiedName}`, 4);
}

function digest(text: string, digits: number): string {
  return Bun.hash(text).toString(36).padStart(digits, "0").slice(-digits);
}
