// Hides the valid C++ that the grammar does not know.

import { blank, type Rewrite, type Tokens } from "../c/tokens.ts";
import { isName } from "../c/words.ts";

const MAX_INSTANTIATION_TOKENS = 100;
const MAX_TYPE_TOKENS = 6;
const ACCESS = new Set(["public", "protected", "private"]);

export function grammarGaps({ texts, starts, partners }: Tokens): Rewrite[] {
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
    } else if (text === "decltype" && ["=", "(", ",", "return"].includes(texts[at - 1] ?? "")) {
      // `a = decltype(b){}`
      const close = partners.get(at + 1) ?? at;
      if (texts[close + 1] === "{") rewrites.push({ start, text: "_".repeat((starts[close] as number) + 1 - start) });
    } else {
      const end = lastUnread(texts, at);
      if (end !== undefined) rewrites.push(blank(start, (starts[end] as number) + (texts[end] as string).length));
      else if ((text === "signals" || text === "Q_SIGNALS") && isAccessLabel(texts, at))
        rewrites.push({ start, text: "public".padEnd(text.length) });
    }
  });
  return rewrites;
}

/** The last of the tokens from `at` on that can be left out, where the grammar has no place for them. */
function lastUnread(texts: readonly string[], at: number): number | undefined {
  const near = (offset: number): string => texts[at + offset] ?? "";
  switch (texts[at]) {
    // Qt's `public slots:`, and `emit changed(a);`, which would be a declaration.
    case "slots":
    case "Q_SLOTS":
      return near(1) === ":" && ACCESS.has(near(-1)) ? at : undefined;
    case "emit":
    case "Q_EMIT":
      return isName(near(1)) && !isName(near(-1)) && ["(", "->", ".", "::"].includes(near(2)) ? at : undefined;
    // `new Row*[count]`
    case "*":
      return near(1) === "[" && texts.slice(Math.max(0, at - MAX_TYPE_TOKENS), at).includes("new") ? at : undefined;
    // `enum : int { … }`
    case ":":
      return near(-1) === "enum" && near(2) === "{" ? at + 1 : undefined;
    default:
      // The class in `void (Table::*method)()`.
      return near(2) === "*" && near(1) === "::" && near(-1) !== "::" && near(0) !== ">" ? at + 1 : undefined;
  }
}

function isAccessLabel(texts: readonly string[], at: number): boolean {
  return texts[at + 1] === ":" && !["?", "case", "::", ".", "->"].includes(texts[at - 1] ?? "");
}
