// Makes expressions of what only a macro can take as an argument, or stand beside.

import { blank, type Rewrite, type Tokens } from "./tokens.ts";
import { isKeyword, isName, MACRO, PRIMITIVES, RECORDS } from "./words.ts";

/** A unit or a piece of text, such as `KB` or `PRIu64`. */
const PIECE = /^[A-Z][A-Z\d_]+$|^PRI/;
const MAX_TYPE_WORDS = 6;

export function macroOperands(text: string, tokens: Tokens): Rewrite[] {
  const { texts, partners } = tokens;
  const rewrites: Rewrite[] = [];
  for (let at = 0; at < texts.length; at++) {
    const token = texts[at] as string;
    if (texts[at + 1] === "(" && takesAnything(token, texts[at - 1] ?? "")) {
      for (const [from, to] of argumentsAt(tokens, at + 1)) rewrites.push(...asExpression(tokens, from, to));
    }
    // `64 KB` and `"port " STRING(PORT) "."` become sums.
    if (token[0] === '"' ? ["extern", "operator"].includes(texts[at - 1] ?? "") : !isDigit(token)) continue;
    const first = isPiece(texts[(partners.get(at - 1) ?? 0) - 1]) && texts[at - 1] === ")" ? at - 1 : at;
    const ends = first < at && token[0] === '"' ? [first] : [];
    while (isPiece(texts[at + 1]) || texts[at + 1]?.[0] === '"') {
      if (isPiece(texts[at + 1]) || texts[at]?.[0] !== '"') ends.push(at);
      at = (texts[at + 2] === "(" && partners.get(at + 2)) || at + 1;
    }
    for (const start of ends.map((last) => endOf(tokens, last)))
      if (/\s/.test(text[start] ?? "")) rewrites.push({ start, text: "+" });
  }
  return rewrites;
}

function isDigit(token: string): boolean {
  const code = token.charCodeAt(0);
  return code >= 48 && code <= 57;
}

function isPiece(token = ""): boolean {
  return PIECE.test(token);
}

/** After a type, a name in capitals is a function that is being declared. */
function takesAnything(name: string, previous: string): boolean {
  if (name === "va_arg" || name === "timercmp") return true;
  return (
    name.charCodeAt(0) < 97 &&
    name.includes("_") &&
    MACRO.test(name) &&
    !isName(previous) &&
    !isKeyword(previous) &&
    previous !== "*"
  );
}

/** For an argument that is empty, a type or an operator. A name can be read as either a value or a type. */
function asExpression(tokens: Tokens, from: number, to: number): Rewrite[] {
  const start = tokens.starts[from] as number;
  if (from === to) return tokens.texts[to] === "," ? [blank(start, start + 1)] : [];
  if (to - from > MAX_TYPE_WORDS) return [];
  const words = tokens.texts.slice(from, to);
  const end = endOf(tokens, to - 1);
  const isBuiltIn =
    words.some((word) => PRIMITIVES.has(word)) && words.every((word) => isKeyword(word) || word === "*");
  if (isBuiltIn || /^[<>]=?$/.test(words.join(""))) return [{ start, text: "_".repeat(end - start) }];
  const isPointer = words.length > 1 && /^[*&]$/.test(words.at(-1) as string);
  const isKnownType = isPointer || (words.length === 2 && RECORDS.has(words[0] as string));
  const extra = isKnownType
    ? words.flatMap((word, at) => (isKeyword(word) || /^[*&]$/.test(word) ? from + at : []))
    : [];
  return extra.map((at) => blank(tokens.starts[at] as number, endOf(tokens, at)));
}

/** Each argument's first token and the one after its last. */
function* argumentsAt({ texts, partners }: Tokens, open: number): Generator<[number, number]> {
  const close = partners.get(open) ?? open;
  let from = open + 1;
  let angles = 0;
  for (let at = from; at <= close; at++) {
    const token = texts[at];
    if (token === "(") at = partners.get(at) ?? at;
    else if (token === "<" && at > from) angles++;
    else if (token === ">" && angles > 0) angles--;
    else if (at === close || (token === "," && angles === 0)) {
      yield [from, at];
      from = at + 1;
    }
  }
}

function endOf({ starts, texts }: Tokens, at: number): number {
  return (starts[at] as number) + (texts[at] as string).length;
}
