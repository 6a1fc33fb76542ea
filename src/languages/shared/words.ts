// Sets of words, and the flags that a declaration's modifiers give.

import type { Header } from "../../model/language.ts";

export type Modifiers = readonly (readonly [pattern: RegExp, flag: number])[];

export interface Words {
  has(word: string): boolean;
}

/** Of words with white space between them. Every process loads every language, so the set is made on first use. */
export function wordSet(words: string, others?: Words): Words {
  return new LazyWords(words, others);
}

/** The flags whose pattern is found in `text`. */
export function flagsIn(text: string, modifiers: Modifiers): number {
  let flags = 0;
  for (const [pattern, flag] of modifiers) if (pattern.test(text)) flags |= flag;
  return flags;
}

/** A `flagsOf` rule for modifiers that any declaration may have. */
export function flagsBy(modifiers: Modifiers): (header: Header) => number {
  return ({ kind, text }) => (kind === "file" || kind === "import" ? 0 : flagsIn(text, modifiers));
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

class LazyWords implements Words {
  private set: ReadonlySet<string> | undefined;

  constructor(
    private readonly words: string,
    private readonly others: Words | undefined,
  ) {}

  has(word: string): boolean {
    this.set ??= new Set(this.words.trim().split(/\s+/));
    return this.set.has(word) || this.others?.has(word) === true;
  }
}
