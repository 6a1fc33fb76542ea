// Hides the valid C++ that the grammar does not know.

import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";

const MAX_INSTANTIATION_TOKENS = 100;

export function grammarGaps({ texts, starts }: Tokens): Rewrite[] {
  const rewrites: Rewrite[] = [];
  texts.forEach((text, at) => {
    const start = starts[at] as number;
    if (text === "{" && texts[at - 1] === "=" && texts[at + 1] === "}" && [",", ")"].includes(texts[at + 2] ?? "")) {
      // A default argument in braces.
      rewrites.push({ start, text: "0".padEnd((starts[at + 1] as number) + 1 - start) });
    } else if (
      text === "=" &&
      (texts[at - 1] === "*" || texts[at - 1] === "&") &&
      start > (starts[at - 1] as number) + 1
    ) {
      // A default for a parameter without a name: `Stream* = nullptr`.
      if (texts[at - 2] !== "operator") rewrites.push({ start: (starts[at - 1] as number) + 1, text: "_" });
    } else if (text === "template" && (texts[at + 1] === "class" || texts[at + 1] === "struct")) {
      // An explicit instantiation.
      const length = texts.slice(at, at + MAX_INSTANTIATION_TOKENS).indexOf(";");
      const first = texts[at - 1] === "extern" ? at - 1 : at;
      if (length > 0) rewrites.push(blank(starts[first] as number, (starts[at + length] as number) + 1));
    } else if (text === "->" && texts[at + 1] === "*") {
      rewrites.push({ start, text: " ." });
    }
  });
  return rewrites;
}
