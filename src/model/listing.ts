// The first items of a list, with the count that tells when it was cut.

export interface Listing<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

export function listing<Item>(items: readonly Item[], limit: number): Listing<Item> {
  return { items: items.slice(0, limit), total: items.length };
}

export function shorten<Item>({ items, total }: Listing<Item>, limit: number): Listing<Item> {
  return { items: items.slice(0, limit), total };
}
