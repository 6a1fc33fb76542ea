// The keys of a JSON text with their places, from jsonc-parser's scanner, which no depth of nesting can overflow.

import { createScanner } from "jsonc-parser";
import type { TextRange } from "../../model/language.ts";

/** A key with its value. */
export interface KeyEntry extends TextRange {
  /** Without its quotes. */
  readonly name: TextRange;
  /** The name, where it is not the text of that range. */
  readonly label?: string;
  readonly parent?: KeyEntry | undefined;
}

interface Level {
  readonly owner: KeyEntry | undefined;
  readonly isInList: boolean;
  entry?: KeyEntry & { end: number };
}

/** In source order, without the keys inside lists. */
export function jsonKeys(text: string): KeyEntry[] {
  const scanner = createScanner(text, true);
  const entries: KeyEntry[] = [];
  const levels: Level[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const char = text[start];
    if (char === "}" || char === "]") levels.pop();
    const level = levels.at(-1);
    if (char === "{" || char === "[") levels.push({ owner: level?.entry, isInList: char === "[" || !!level?.isInList });
    else if (!level || level.isInList) continue;
    else if (char === ",") level.entry = undefined;
    else if (level.entry) level.entry.end = end;
    else if (char === '"') {
      const label = scanner.getTokenValue();
      const name = { start: start + 1, end: end - 1 };
      level.entry = {
        start,
        end,
        name,
        label: label.length < end - start - 2 ? label : undefined,
        parent: level.owner,
      };
      entries.push(level.entry);
    }
  }
  return entries;
}
