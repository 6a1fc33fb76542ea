// Counts tokens as o200k_base does, so that a budget is a true ceiling and none of it is lost to a safety margin.

import { buildVocabulary } from "./vocabulary.ts" with { type: "macro" };
import { fingerprintOf, SLOT_COUNT, SLOT_WIDTH, slotOf, ZERO } from "./vocabulary.ts";

/** Counts add up over lines that each end in a line break, unless one is blank or starts with `/`. */
export function countTokens(text: string): number {
  let total = 0;
  for (const piece of text.match(piecePattern(text)) ?? []) {
    let count = counts.get(piece);
    if (count === undefined) {
      if (counts.size >= MAX_CACHED_PIECES) counts.clear();
      count = rankOf(piece) < Infinity ? 1 : countMerged(Buffer.from(piece));
      counts.set(piece, count);
    }
    total += count;
  }
  return total;
}

/** For many texts that share most of their lines. The line break that ends the output counts too. */
export function lineCounter(): (text: string) => number {
  const costs = new Map<string, number>();
  const countLine = (line: string): number => countTokens(`${line}\n`);
  return (text) => text.split("\n").reduce((sum, line) => sum + costs.getOrInsertComputed(line, countLine), 0);
}

// A macro's promise is settled while bundling.
const VOCABULARY = buildVocabulary() as unknown as string;
/** Unicode's white space, which is not quite `\s`. */
const SPACE = "\\t-\\r \\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const MAX_CACHED_PIECES = 20_000;
const counts = new Map<string, number>();

let asciiPattern: RegExp | undefined;
let unicodePattern: RegExp | undefined;

/** Unicode classes are slow to compile, and most packets are ASCII. */
function piecePattern(text: string): RegExp {
  if (/[^\0-\x7f]/.test(text)) {
    const caseless = "\\p{Lm}\\p{Lo}\\p{M}";
    unicodePattern ??= compile("\\p{L}", "\\p{N}", `\\p{Lu}\\p{Lt}${caseless}`, `\\p{Ll}${caseless}`, "gu");
    return unicodePattern;
  }
  asciiPattern ??= compile("A-Za-z", "0-9", "A-Z", "a-z", "g");
  return asciiPattern;
}

/** The encoding's rule for cutting text into pieces, which no token spans. */
function compile(letter: string, digit: string, upper: string, lower: string, flags: string): RegExp {
  const lead = `[^\\r\\n${letter}${digit}]?`;
  const contraction = "(?:'(?:[sStTmMdD]|[rRvV][eE]|[lL][lL]))?";
  const alternatives = [
    `${lead}[${upper}]*[${lower}]+${contraction}`,
    `${lead}[${upper}]+[${lower}]*${contraction}`,
    `[${digit}]{1,3}`,
    ` ?[^${SPACE}${letter}${digit}]+[\\r\\n/]*`,
    `[${SPACE}]*[\\r\\n]+|[${SPACE}]+(?![^${SPACE}])|[${SPACE}]+`,
  ];
  return new RegExp(alternatives.join("|"), flags);
}

/** Byte-pair encoding: joins the two neighbours that make the earliest token, until none do. */
function countMerged(bytes: Uint8Array): number {
  const cuts = Array.from({ length: bytes.length + 1 }, (_, at) => at);
  const joined = (at: number): number => rankOf(bytes.subarray(cuts[at], cuts[at + 2]));
  const ranks = cuts.slice(2).map((_, at) => joined(at));
  for (let best = Math.min(...ranks); best < Infinity; best = Math.min(...ranks)) {
    const at = ranks.indexOf(best);
    cuts.splice(at + 1, 1);
    ranks.splice(at, 1);
    if (at < ranks.length) ranks[at] = joined(at);
    if (at > 0) ranks[at - 1] = joined(at - 1);
  }
  return cuts.length - 1;
}

function rankOf(token: string | Uint8Array): number {
  const fingerprint = fingerprintOf(token);
  for (let slot = slotOf(token); ; slot = (slot + 1) % SLOT_COUNT) {
    const rank = readDigits(slot * SLOT_WIDTH, 3);
    if (rank === 0) return Infinity;
    if (readDigits(slot * SLOT_WIDTH + 3, 5) === fingerprint) return rank;
  }
}

function readDigits(start: number, count: number): number {
  let value = 0;
  for (let at = start; at < start + count; at++) value = (value << 6) | (VOCABULARY.charCodeAt(at) - ZERO);
  return value;
}
