// The other terms under which code may speak of a query's word.

import { stem } from "../../text/terms.ts";
import { TUNING } from "../tuning.ts";
import everydayWords from "./everyday-words.txt" with { type: "text" };
import { ABBREVIATIONS, IRREGULAR_FORMS, QUESTION_WORDS, SYNONYMS } from "./lexicon.ts";

/** Terms that can stand for `word`, whose own is `term`, each with the share of a direct match that it earns. */
export function expansionsOf(word: string, term: string): Map<string, number> {
  const variants = new Map<string, number>();
  const add = (words: readonly string[], share: number): void => {
    for (const variant of words.map(stem)) {
      if (variant !== term && share > (variants.get(variant) ?? 0)) variants.set(variant, share);
    }
  };
  if (!/^[a-z]{2,24}$/.test(word)) return variants;
  const forms = groupsWith(IRREGULAR_FORMS, term);
  add(forms, TUNING.wordForm);
  add(derivations(word), TUNING.derivedWord);
  add(groupsWith(ABBREVIATIONS, term), TUNING.abbreviation);
  add(groupsWith(SYNONYMS, forms[0] ? stem(forms[0]) : term), TUNING.synonym);
  add(codeWordsFor(forms[0] ? stem(forms[0]) : term), TUNING.codeWord);
  return variants;
}

export function isQuestionWord(word: string): boolean {
  return questionWords.has(word) || questionWords.has(word.replace(/s$/, ""));
}

const questionWords = new Set(QUESTION_WORDS.split(/\s+/));

/** The words of every group that holds `term`. Only words that begin like it are stemmed, which spares start-up. */
function groupsWith(table: string, term: string): string[] {
  const start = term.length > 3 ? term.slice(0, -1) : term.slice(0, 2);
  const words: string[] = [];
  for (let at = table.indexOf(start); at >= 0; at = table.indexOf(start, at + 1)) {
    if (at > 0 && table[at - 1] !== " ") continue;
    const end = table.indexOf(",", at);
    const group = table
      .slice(table.lastIndexOf(",", at) + 1, end < 0 ? undefined : end)
      .trim()
      .split(/\s+/);
    if (group.some((word) => word.startsWith(start) && stem(word) === term)) words.push(...group);
  }
  return words;
}

/** What code calls the thing that an everyday word names. The table is sorted, with lines like `picture: image photo`. */
function codeWordsFor(term: string): string[] {
  const start = `\n${term.length > 3 ? term.slice(0, -1) : term}`;
  const words: string[] = [];
  for (let at = everydayWords.indexOf(start); at >= 0 && everydayWords.startsWith(start, at); ) {
    const end = everydayWords.indexOf("\n", at + 1);
    const [word = "", ...others] = everydayWords.slice(at + 1, end).split(/:? /);
    if (stem(word) === term) words.push(...others);
    at = end;
  }
  return words;
}

/** The stemmer keeps a short verb apart from its agent: `parse` from `parser`, `bind` from `binder`. */
function derivations(word: string): string[] {
  const agent = /^(.{3,}?)(?:er|or)s?$/.exec(word)?.[1];
  if (agent !== undefined) return [`${agent}ing`];
  const base = word.replace(/(?:ing|ed|es|e|s)$/, "");
  return base.length < 3 ? [] : [`${base}er`];
}
