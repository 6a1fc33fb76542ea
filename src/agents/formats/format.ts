// What a configuration format offers. A library finds the place of an edit; no character outside it changes.

export type KeyPath = readonly (string | number)[];

export interface Format {
  /** Throws a Failure that says where a malformed text goes wrong. A text without a value gives undefined. */
  parse(text: string): unknown;
  /** Replaces the value at `path`, or adds it along with the tables that lead to it. */
  set(text: string, path: KeyPath, value: unknown): string;
  /** Also removes the tables that are left empty. A document with nothing left becomes "". */
  remove(text: string, path: KeyPath): string;
}

export function valueAt(data: unknown, path: KeyPath): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], data);
}

/** `value` inside the tables and lists that `path` leads through. */
export function wrapAt(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}
