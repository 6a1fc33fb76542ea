// Rewrites, at equal length, the TypeScript that the grammar cannot parse.

import { blanked } from "../shared/text.ts";

/** `export type *` and variance annotations. */
const UNKNOWN_WORDS =
  /(?<=\bexport\s)type(?=\s+\*)|\b(?:in out|in|out)(?= [A-Z]\w*\s*(?:[,>=]|extends\b))(?<=[<,]\s{0,40}(?:in out|in|out))/g;
/** The grammar takes `using` for a keyword where it is a name, and for an assignment where it declares. */
const USING = /\busing(?=\??[:,).])|\b(?:await )?using(?= [\w$]+ =)/g;
const GENERIC_SIGNATURE = /^[ \t]+<(?:[A-Z].{0,300}>\(|\r?$)/m;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|$)/;
const ENDS_A_MEMBER = /(?:[\w\])}]|[^=]>)\r?$/;

export function mask(text: string): string {
  const masked = text.replace(UNKNOWN_WORDS, blanked).replace(USING, replaceUsing);
  return GENERIC_SIGNATURE.test(masked) ? separateSignatures(masked) : masked;
}

function replaceUsing(words: string, at: number, text: string): string {
  return text[at + words.length] === " " ? "const".padStart(words.length) : "usinG";
}

/** Without a semicolon before it, `<T>(value: T): T` is read as type arguments of the member above. */
function separateSignatures(text: string): string {
  let previous = "";
  const lines = text.split("\n").map((line) => {
    const needsSeparator = GENERIC_SIGNATURE.test(line) && ENDS_A_MEMBER.test(previous);
    if (!COMMENT_LINE.test(line)) previous = line;
    return needsSeparator ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}
