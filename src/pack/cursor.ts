// A cursor is a position in one selection, sealed with everything that the selection came from.

import { Failure } from "../model/errors.ts";

export function writeCursor(position: number, basis: string): string {
  return `${position}x${seal(position, basis)}`;
}

export function readCursor(cursor: string, basis: string): number {
  const position = Number.parseInt(cursor, 10);
  if (position >= 0 && cursor === writeCursor(position, basis)) return position;
  throw new Failure(
    "cursor_stale: the code, the query or the intent is not what this cursor came from; ask again without it",
  );
}

/** Nine digits, which are three tokens whatever their value. */
function seal(position: number, basis: string): string {
  return String(Bun.hash.wyhash(`${position} ${basis}`) % 1_000_000_000n).padStart(9, "0");
}
