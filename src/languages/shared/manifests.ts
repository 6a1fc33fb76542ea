// Reads manifests. A manifest is anybody's text, so each part is checked before it is used.

import { isTable } from "../../text/tables.ts";

export interface Manifest {
  readonly path: string;
  readonly text: string;
}

export function tableOf(value: unknown): Record<string, unknown> {
  return isTable(value) ? value : {};
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** A manifest that does not parse says nothing. */
export function parsedOrEmpty(parse: (text: string) => unknown, text: string): Record<string, unknown> {
  try {
    return tableOf(parse(text));
  } catch {
    return {};
  }
}

export function jsonOrEmpty(text: string): Record<string, unknown> {
  return parsedOrEmpty(Bun.JSONC.parse, text);
}

/** The first group of each match. */
export function groupsIn(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, group = ""]) => group);
}

/** The manifests' paths, by the first group of a pattern in their text. */
export function pathsByName(manifests: readonly Manifest[], name: RegExp): Map<string | undefined, string[]> {
  const byName = Map.groupBy(manifests, ({ text }) => name.exec(text)?.[1]);
  return new Map(Array.from(byName, ([key, group]) => [key, group.map(({ path }) => path)]));
}
