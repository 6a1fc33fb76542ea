// The parts of a query that may stand in the code letter for letter: quoted text, error messages and identifiers.

import { wordsOf } from "../../text/terms.ts";

const MAX_PHRASES = 8;
const MAX_LITERALS = 4;

const QUOTED =
  /"([^"\n]{6,300})"|“([^”\n]{6,300})”|(?:Error|Exception|Warning|error|warning|panic)\]?: ([^\n]{6,300})/g;

/** Quoted text and error messages, as lower-case words. */
export function findPhrases(text: string): string[][] {
  const quoted = [...text.matchAll(QUOTED)].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
  // A short query may be a pasted message, without its quotes.
  const whole = text.length <= 300 && !text.includes("\n") && !text.includes("?") && quoted.length === 0 ? [text] : [];
  return [...new Set([...quoted, ...whole])]
    .filter((phrase) => phrase.includes(" "))
    .map((phrase) => wordsOf(phrase.toLowerCase()))
    .filter((words) => words.length >= 3)
    .slice(-MAX_PHRASES);
}

/** `MAX_SIZE`, `mail.from-address` or `retry_after`, but no plain word or camel case, which the index finds as well. */
const SPELLED_OUT =
  /(?<![\w./-])(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|[a-z][a-z\d]*(?:[._-][a-z\d]+){2,}|[a-z]+_[a-z]+)(?![\w/(])/g;
const SINGLY_QUOTED = /(?<!\w)['‘]([^'’\n]{6,300})['’](?!\w)/g;

/** As they are written. Of a long report only the first line counts, since its body quotes much that is beside the point. */
export function findExactTexts(text: string): string[] {
  const head = text.length > 600 ? (text.split("\n")[0] as string) : text;
  const quoted = [...head.matchAll(QUOTED), ...head.matchAll(SINGLY_QUOTED)].map(
    (match) => match.slice(1).find(Boolean) ?? "",
  );
  const messages = quoted.map((each) => each.trim().replace(/[.!…]+$/, ""));
  return [...new Set([...messages, ...(head.match(SPELLED_OUT) ?? [])])].filter(Boolean).slice(0, MAX_LITERALS);
}

/** What may be left of a message without the values that were put into it, longest first. */
export function fixedPiecesOf(message: string): string[] {
  const pieces = message
    .split(/\s*(?:[:.;,!]\s|['"`‘’][^'"`‘’]*['"`‘’]|\S*\d\S*)\s*/)
    .filter((piece) => piece !== message);
  const words = message.split(" ");
  const halves = words.length >= 6 ? [words.slice(0, 4).join(" "), words.slice(-4).join(" ")] : [];
  return [...pieces.sort((a, b) => b.length - a.length).slice(0, 2), ...halves].filter(
    (piece) => wordsOf(piece).length >= 3,
  );
}
