// Reduces the C++ in Objective-C++ to C, as far as methods need it to parse. C++ names become names that nothing has.

import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";

const MAX_TOKENS = 40;
const WORD = /^[A-Za-z_]/;

export function cppAsC({ texts, starts, partners }: Tokens): Rewrite[] {
  const rewrites: Rewrite[] = [];
  if (!texts.includes("::") && !texts.includes("namespace")) return rewrites;
  const hide = (first: number, last: number): number => {
    rewrites.push(blank(starts[first] as number, (starts[last] as number) + 1));
    return last;
  };
  /** For each open brace, whether it is a namespace's. */
  const braces: boolean[] = [];
  for (let at = 0; at < texts.length; at++) {
    const [previous = ";", text, next = ""] = [texts[at - 1], texts[at], texts[at + 1]];
    const start = starts[at] as number;
    if ((text === "using" || text === "namespace") && (next === "{" || WORD.test(next))) {
      const length = texts.slice(at, at + MAX_TOKENS).findIndex((each) => each === ";" || each === "{");
      if (length > 0) at = hide(at, at + length);
      if (texts[at] === "{") braces.push(true);
    } else if (text === "{") braces.push(false);
    else if (text === "}" && braces.pop()) hide(at, at);
    else if (text === "::" && WORD.test(next)) rewrites.push({ start, text: "__" });
    else if (text === "for") at = rangeLoopAsTest(texts, starts, at, rewrites);
    else if (text === "[" && /^[=,(]$/.test(previous)) {
      // A lambda becomes a block.
      const close = at + texts.slice(at, at + MAX_TOKENS).indexOf("]");
      if (close > at && texts[close + 1] === "(" && texts[(partners.get(close + 1) ?? close) + 1] === "{") {
        rewrites.push({ start, text: "^".padEnd((starts[close] as number) + 1 - start) });
        at = close;
      }
    } else if (text === "auto") rewrites.push({ start, text: "id  " });
    else if (text === "<" && (texts[at - 2] === "::" || previous.endsWith("_cast")))
      at = hideArguments(texts, at, hide);
    else if (text === "&" && (next === ")" || previous === "auto" || texts[at - 2] === "::" || previous === "const"))
      rewrites.push({ start, text: "*" });
  }
  return rewrites;
}

/** `for (T item : list)` becomes `if (list)`. Gives the position of the last token that it hides. */
function rangeLoopAsTest(texts: readonly string[], starts: readonly number[], at: number, rewrites: Rewrite[]): number {
  const end = at + texts.slice(at, at + MAX_TOKENS).findIndex((each) => /^(?:[:;=)]|in)$/.test(each));
  if (texts[end] !== ":") return at;
  const start = starts[at] as number;
  rewrites.push({ start, text: "if(".padEnd((starts[end] as number) + 1 - start) });
  return end;
}

/** Hides template arguments and gives the position of their end. A comparison has none. */
function hideArguments(texts: readonly string[], open: number, hide: (first: number, last: number) => number): number {
  let depth = 0;
  for (let at = open; at < open + MAX_TOKENS && texts[at] !== ";" && texts[at] !== "{"; at++) {
    if (texts[at] === "<") depth++;
    else if (texts[at] === ">" && --depth === 0) return hide(open, at);
  }
  return open;
}
