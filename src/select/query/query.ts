// Takes a query apart. It may be prose, keywords, identifiers, `path:line`, an error, a stack trace or a bug report.

import { isSearchable, splitIdentifier, stem, termsOfWord, wordsOf } from "../../text/terms.ts";
import { TUNING } from "../tuning.ts";
import { expansionsOf, isQuestionWord } from "./expansions.ts";
import { type Guess, parseGuesses } from "./guesses.ts";
import { asksForChange } from "./intent.ts";
import { findExactTexts, findPhrases } from "./quotations.ts";
import wordWeights from "./word-weights.json";

export interface ParsedQuery {
  readonly concepts: readonly Concept[];
  readonly names: readonly QueryName[];
  /** The terms that the caller guesses the code uses. */
  readonly guesses: readonly Guess[];
  /** Quoted text and identifiers, as they are written. */
  readonly literals: readonly string[];
  readonly locations: readonly CitedLocation[];
  /** In words that say something; a path or a qualified name is one. At least 1. */
  readonly length: number;
  /** Whether it asks for tests, which otherwise rank low. */
  readonly wantsTests: boolean;
  /** Whether it asks where something is configured. */
  readonly wantsSetting: boolean;
  /** Whether it asks for a change to the product. */
  readonly isRequest: boolean;
  /** Whether it is a stack trace and little else. */
  readonly isTrace: boolean;
  /** Quoted text and error messages, as lower-case words. */
  readonly phrases: readonly (readonly string[])[];
}

/** One thing that the query speaks of, and the terms that can stand for it. */
export interface Concept {
  /** As the user wrote it. */
  readonly word: string;
  readonly term: string;
  /** In the question, and among the guessed terms. */
  readonly weight: number;
  readonly guessWeight: number;
  /** Whether it was made by joining neighbouring words, and so may well match nothing. */
  readonly isJoined: boolean;
  readonly inTitle: boolean;
  /** Other terms, each with the share of a direct match that it earns. */
  readonly variants: ReadonlyMap<string, number>;
}

/** A word that may name a symbol. */
export interface QueryName {
  readonly name: string;
  /** What stood before it, as `Router` does in `Router.dispatch`. */
  readonly qualifier: string;
  /** 1 for what is plainly code, less for an ordinary word. */
  readonly strength: number;
  readonly inTitle: boolean;
}

export interface CitedLocation {
  /** With `/`; it may have more leading folders than the repository's path, or fewer. */
  readonly path: string;
  readonly line?: number;
  /** The function that a stack frame names. */
  readonly name?: string;
  /** How many frames lie between this one and the fault. */
  readonly depth: number;
}

export function parseQuery(text: string, terms = ""): ParsedQuery {
  const guesses = parseGuesses(terms);
  const cleaned = text.replace(/\r\n?/g, "\n").replace(TEMPLATE_COMMENT, " ").trim();
  const locations = findLocations(cleaned);
  const passages = splitPassages(cleaned.replace(WEB_ADDRESS, " ").replace(UNSPACED_FRAMING, " "));
  const length = Math.max(1, cleaned.split(/\s+/).filter(saysSomething).length);
  return {
    length,
    concepts: withGuesses(findConcepts(passages, length > 1), guesses),
    guesses,
    literals: findExactTexts(cleaned),
    isRequest: asksForChange(cleaned),
    names: findNames(passages, length === 1),
    locations,
    wantsTests: passages.length === 1 && ASKS_FOR_TESTS.test(cleaned),
    wantsSetting: passages.length === 1 && ASKS_FOR_SETTING.test(cleaned),
    isTrace: isTrace(passages),
    phrases: findPhrases(cleaned),
  };
}

/** A line of the query, and how much its words count. */
interface Passage {
  readonly text: string;
  readonly weight: number;
  readonly isCode: boolean;
  readonly inTitle: boolean;
}

const TEMPLATE_COMMENT = /<!--[^<>]{0,2000}-->/g;
const WEB_ADDRESS = /\bhttps?:\/\/\S+/g;
const LONG_PATH = /(?<![\w.@-])(?:[\w.@-]{1,80}[/\\]){2,}(?=[\w.-]+[/\\])/g;
/** As a frame writes the owner of a method: `(*Router).dispatch`. */
const POINTER_RECEIVER = /\(\*(\w{1,80})\)(?=\.\w)/g;
const CODE_LINE = /^(?:\s{4}|\t|>>>|\.\.\.|\$ |In ?\[|Out ?\[|\s*(?:at|File) )/;
const ASKS_FOR_TESTS =
  /^(?:(?:find|show|list|me|where|is|are|the|an?|which|what|unit|integration) )*(?:tests?|specs?) (?:cases? )?(?:for|of|that|cover|check|exercise)|\btested\W*$|^\S+ (?:\S+ )?tests\W*$/i;
/** Question words of a script without spaces, which would otherwise pair up with their neighbours. */
const UNSPACED_FRAMING = /在?哪[里儿个些]?|是?(?:如何|怎么样?|怎样|什么)|的?(?:流程|调用链)|的|[吗呢]/g;
const FRAME = /^\s|^#\d|^(?:at|from) |\.\w+[:(]\d|\)$|^(?:Traceback|Stack trace|stack backtrace|goroutine|Caused by)/;
const ASKS_FOR_SETTING = /\bconfigured\b|\b(?:config(?:uration)?|settings?)(?: keys?| (?:for|of) .*)?\W*$|配置/i;
const KIND_WORD = /^(?:class|function|method|struct|interface|constant|declared)$/;
const MAX_NAMES = 120;
const MAX_LOCATIONS = 40;

function saysSomething(word: string): boolean {
  const plain = word.toLowerCase().replace(/^[^\w\u00c0-\uffff]+|[?.,!]$/g, "");
  return plain !== "" && isSearchable(plain) && !isQuestionWord(plain) && !KIND_WORD.test(plain);
}

function isTrace(passages: readonly Passage[]): boolean {
  return passages.length > 1 && passages.filter(({ text }) => !FRAME.test(text)).length <= 1;
}

function splitPassages(text: string): Passage[] {
  const lines = text.split("\n");
  const passages: Passage[] = [];
  let fenced = false;
  for (const line of lines) {
    if (/^\s*```[^`]*$/.test(line)) fenced = !fenced;
    else if (line.trim() !== "") {
      const isCode = fenced || CODE_LINE.test(line);
      const inTitle = passages.length === 0;
      const weight = inTitle ? 1 : isCode ? TUNING.codeLine : TUNING.bodyLine;
      passages.push({ text: line.replace(LONG_PATH, " ").replace(POINTER_RECEIVER, "$1"), weight, isCode, inTitle });
    }
  }
  return passages;
}

/** In prose, a word counts by how often it has proved to stand in the answer. A lone word is meant as it is. */
function findConcepts(passages: readonly Passage[], isProse: boolean): Concept[] {
  const found = new Map<string, { word: string; best: number; total: number; isJoined: boolean; inTitle: boolean }>();
  for (const { text, weight, isCode, inTitle } of passages) {
    const add = (word: string, term: string, share: number, isJoined: boolean): void => {
      const entry = found.get(term) ?? { word, best: 0, total: 0, isJoined, inTitle };
      entry.best = Math.max(entry.best, weight * share);
      entry.total += weight * share;
      entry.isJoined &&= isJoined;
      found.set(term, entry);
    };
    let previous = "";
    for (const word of wordsOf(text)) {
      const parts = splitIdentifier(word);
      const part = parts.length === 1 ? (parts[0] as string) : "";
      if (part === "") {
        const whole = stem(parts.join(""));
        for (const term of termsOfWord(word)) {
          const source = parts.find((candidate) => stem(candidate) === term) ?? word;
          add(source, term, term === whole ? 1 : TUNING.identifierPart, false);
        }
      } else if (isSearchable(part)) {
        // A capital within a sentence makes a name of any word.
        const isFraming =
          isQuestionWord(part) && (word === part || text.startsWith(word) || text.includes(`. ${word}`));
        add(part, stem(part), isFraming ? TUNING.questionWord : 1, false);
      }
      if (previous !== "" && part !== "" && !isCode) {
        add(previous + part, stem(previous + part), TUNING.joinedWords, true);
        const base = previous.replace(/(?:s|ed|ing)$/, "");
        if (base !== previous && base.length > 2) add(base + part, stem(base + part), TUNING.joinedWords, true);
      }
      if (!/^(?:a|an|the|s)$/.test(part)) previous = isSearchable(part) ? part : "";
    }
  }
  return [...found].map(([term, { word, best, total, isJoined, inTitle }]) => ({
    word,
    term,
    weight: best * (1 + TUNING.repetition * Math.log(total / best)) * (isProse ? worthOf(term) : 1),
    guessWeight: 0,
    isJoined,
    inTitle,
    variants: isJoined || best * (isProse ? worthOf(term) : 1) < TUNING.bodyLine ? new Map() : expansionsOf(word, term),
  }));
}

function worthOf(term: string): number {
  return Object.hasOwn(wordWeights, term) ? ((wordWeights as Record<string, number>)[term] as number) : 1;
}

function withGuesses(asked: readonly Concept[], guesses: readonly Guess[]): Concept[] {
  const concepts = new Map(asked.map((concept) => [concept.term, concept]));
  const add = (term: string, word: string, guessWeight: number): void => {
    const known = concepts.get(term) ?? {
      word,
      term,
      weight: 0,
      guessWeight: 0,
      isJoined: false,
      inTitle: false,
      variants: new Map(),
    };
    // A word that several terms share is the more likely to be the code's.
    const higher =
      Math.max(guessWeight, known.guessWeight) + TUNING.repetition * Math.min(guessWeight, known.guessWeight);
    concepts.set(term, { ...known, guessWeight: Math.min(higher, 1.2) });
  };
  for (const { name, parts, wholes } of guesses) {
    for (const whole of wholes) add(whole, name, TUNING.guess);
    for (const part of parts) add(part, part, parts.length > 1 ? TUNING.guessPart : TUNING.guess);
  }
  return [...concepts.values()];
}

const NAME_CHAIN = /[A-Za-z_$\u00c0-\u1fff][\w$\u00c0-\u1fff]*(?:(?:\.|::|#|->)[A-Za-z_$][\w$]*)*/g;

function findNames(passages: readonly Passage[], isLookUp: boolean): QueryName[] {
  const found = new Map<string, QueryName>();
  for (const { text, isCode, inTitle } of passages) {
    for (const { 0: chain, index } of text.matchAll(NAME_CHAIN)) {
      const names = chain.split(/\.|::|#|->/);
      const isMarked =
        (isLookUp && (saysSomething(chain) || chain === text)) ||
        names.length > 1 ||
        text[index - 1] === "`" ||
        text[index + chain.length] === "(";
      // The name of a setting may have dots of its own.
      if (isLookUp && names.length > 1) found.set(`.${chain}`, { name: chain, qualifier: "", strength: 1, inTitle });
      names.forEach((name, at) => {
        const looksLikeCode = isMarked || /_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/.test(name);
        const isCapitalised = index > 1 && /^[A-Z]/.test(name) && text[index - 2] !== ".";
        const isPlain = !isCode && inTitle && saysSomething(name);
        const isOwner = isLookUp && at < names.length - 1;
        const strength = isOwner ? 0.25 : looksLikeCode ? 1 : isCapitalised ? 0.5 : isPlain ? 0.25 : 0;
        const qualifier = names[at - 1] ?? "";
        const key = `${qualifier}.${name}`;
        if (strength <= (found.get(key)?.strength ?? 0) || found.size >= MAX_NAMES) return;
        found.set(key, { name, qualifier, strength, inTitle: found.get(key)?.inTitle ?? inTitle });
      });
    }
  }
  return [...found.values()];
}

const LOCATION = new RegExp(
  "(?<![\\w@.\\\\/\\u00c0-\\uffff-])([\\w@.\\\\/\\u00c0-\\uffff-]{1,400}\\.[A-Za-z]\\w{0,9})(?![\\w(/])" +
    '(?:(?::|#L|\\(|"?,? line |:line )(\\d{1,7}))?(?:(?::|,)? in <?([\\w$]+))?',
  "g",
);

function findLocations(text: string): CitedLocation[] {
  const found: Omit<CitedLocation, "depth">[] = [];
  for (const match of text.matchAll(LOCATION)) {
    const before = text.slice(Math.max(0, match.index - 80), match.index);
    const name = match[3] ?? /([\w$]+) ?\((?:[A-Za-z]:|file:)?$/.exec(before)?.[1];
    const path = (match[1] as string).replaceAll("\\", "/");
    found.push({ path, ...(match[2] && { line: Number(match[2]) }), ...(name && { name }) });
  }
  // Some runtimes print the innermost frame last, and say so.
  if (/most recent call last/.test(text)) found.reverse();
  const frames = found.filter((location) => location.line !== undefined || location.name !== undefined);
  const files = new Set(found.filter((location) => !frames.includes(location)).map((location) => location.path));
  return [
    ...frames.slice(0, MAX_LOCATIONS).map((frame, depth) => ({ ...frame, depth })),
    ...[...files].slice(0, MAX_LOCATIONS).map((path) => ({ path, depth: 0 })),
  ];
}
