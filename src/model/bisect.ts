// Binary search over anything that is sorted.

/** The last index below `length` at which `holds` is true, given that it is true for a prefix; else -1. */
export function lastWhere(length: number, holds: (index: number) => boolean): number {
  let low = -1;
  for (let high = length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}
