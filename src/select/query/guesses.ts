// Reads `terms`: the names and words that the caller guesses the code uses.

import { isSearchable, splitIdentifier, stem, wordsOf } from "../../text/terms.ts";

export interface Guess {
  /** `save` in `Store.save`. */
  readonly name: string;
  readonly qualifier: string;
  /** The stems of all its words. */
  readonly parts: readonly string[];
  /** The terms under which the index has its identifiers of several words. */
  readonly wholes: readonly string[];
}

const MAX_GUESSES = 24;

export function parseGuesses(terms: string): Guess[] {
  return [...new Set(terms.split(/[\s,]+/))]
    .map((term): Guess => {
      const names = term
        .replace(/\(\)$/, "")
        .split(/\.|::|#|->/)
        .filter(Boolean);
      // `send-mail` may be `sendMail` in the code.
      const identifiers = wordsOf(term.replace(/(?<=\w)-(?=\w)/g, "_")).map(splitIdentifier);
      return {
        name: names.at(-1)?.replaceAll("-", "_") ?? "",
        qualifier: names.at(-2) ?? "",
        parts: [...new Set(identifiers.flat().filter(isSearchable).map(stem))],
        wholes: identifiers.filter((words) => words.length > 1).map((words) => stem(words.join(""))),
      };
    })
    .filter(({ parts, wholes }) => parts.length + wholes.length > 0)
    .slice(0, MAX_GUESSES);
}
