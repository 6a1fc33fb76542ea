// Tells binary data from text.

/** How much of a file's start is examined, as by Git. */
export const BINARY_PROBE = 8000;
const MAX_UNPRINTABLE_SHARE = 0.1;
/** Control characters other than white space, and bytes that are not UTF-8. */
const UNPRINTABLE = /[^\P{Cc}\s]|\uFFFD/gu;

/** A NUL makes a file binary. Source may have one in a string, so it must be full of such characters too. */
export function isBinary(text: string, { isSource }: { readonly isSource: boolean }): boolean {
  const start = text.slice(0, BINARY_PROBE);
  if (!start.includes("\0")) return false;
  return !isSource || (start.match(UNPRINTABLE)?.length ?? 0) > start.length * MAX_UNPRINTABLE_SHARE;
}
