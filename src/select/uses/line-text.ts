// The text of a line that uses a name, and whether that use reads or writes.

import type { SourceFile, SourceReader } from "../../model/source-reader.ts";
import { clip } from "../../text/clip.ts";
import { wordPattern } from "../../text/words.ts";

/** Without its indentation. A long line is cut around the name. */
export function lineText(source: SourceReader, file: SourceFile, line: number, name: string): string {
  const text = (source.showableLines(file)[line - 1] ?? "").trim();
  if (text.length <= MAX_LENGTH) return text;
  const start = Math.max(0, text.search(wordPattern(name, { ignoresCase: true })) - MAX_LENGTH / 3);
  return (start > 0 ? "..." : "") + clip(text.slice(start, start + 2 * MAX_LENGTH).toWellFormed(), MAX_LENGTH);
}

export type ValueAccess = "reads" | "writes" | "reads and writes";

/** What a line does with the variable or field that it names. `total = total + 1` does both. */
export function accessIn(text: string, name: string): ValueAccess {
  const accesses = new Set(
    text.matchAll(wordPattern(name, { ignoresCase: false })).map(({ index }) => {
      const before = text.slice(0, index);
      const after = text.slice(index + name.length);
      return WRITES.find(([, , pattern]) => pattern.test(`${before}\0${after}`))?.[0] ?? "reads";
    }),
  );
  return accesses.size > 1 ? "reads and writes" : ([...accesses][0] ?? "reads");
}

const MAX_LENGTH = 150;

/** In a pattern, `\0` stands for the name, which is `n` in the example. The first row that matches decides. */
export const WRITES: readonly (readonly [access: ValueAccess, example: string, pattern: RegExp])[] = [
  ["reads", "const { n = 1 } = cart", /\{[^{}]*\0[^{}]*\}\s*=(?!=)/],
  ["reads", "def total(count: n = 1)", /[(,]\s*\w+: *[\w.]*\0\s*=/],
  ["reads and writes", "cart.n += 1", /\0(?:["']\])?\s*(?:[-+*/%&|^.]|<<|>>>?|\*\*|\/\/|&&|\|\||\?\?)=(?!=)/],
  ["reads and writes", "cart.n++", /\0\s*(?:\+\+|--)(?!\s*[\w"'([])/],
  ["reads and writes", "++cart.n", /(?:\+\+|--)[\w$@.>-]*\0(?![.[]|->)/],
  ["writes", "cart.n = 1", /\0(?:["']\])?\s*(?::?=(?![=>~])|<<?- )/],
  ["writes", "cart.n, err = count()", /^[([]?[\w$@.,*\s>-]*\0(?:\s*,\s*[\w$@.*>-]+)*[)\]]?\s*:?=(?![=>~])/],
  ["writes", "delete cart.n", /\b(?:delete|del|unset\()\s*[\w$@.>-]*\0(?![.[]|->)/],
  ["writes", "Cart{n: 1}", /(?:^|[{,(])\s*\0\s*:(?!:)\s*\S/],
];
