// Reduces the C++ in Objective-C++ to C, as far as methods need it to parse. C++ names become names that nothing has.

import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";

const MAX_TOKENS = 40;
const WORD = /^[A-Za-z_]/;

export function cppAsC({ texts, starts }: Tokens): Rewrite[] {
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
    else if (text === "<" && texts[at - 2] === "::") at = hideArguments(texts, at, hide);
    else if (text === "&" && (next === ")" || previous === "auto" || texts[at - 2] === "::" || previous === "const"))
      rewrites.push({ start, text: "*" });
  }
  return rewrites;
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
