// A symbol's id is its file's id and a slot, so the rows of one file are one range of any table.

export const SLOTS_PER_FILE = 2 ** 20;

/** Slot 0 is the file's own symbol. */
export function symbolId(fileId: number, slot = 0): number {
  return fileId * SLOTS_PER_FILE + slot;
}

/** The first and the last id that a file's symbols may have. */
export function idsOf(fileId: number): [first: number, last: number] {
  return [symbolId(fileId), symbolId(fileId + 1) - 1];
}

export function fileIdOf(symbol: number): number {
  return Math.floor(symbol / SLOTS_PER_FILE);
}

/** The slots and the edge sites from these on hold what is derived from several files. */
export const DERIVED_SLOT = SLOTS_PER_FILE / 2;
export const DERIVED_SITE = 2 ** 30;
