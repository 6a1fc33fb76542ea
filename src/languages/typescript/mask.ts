// Rewrites, at equal length, the TypeScript that the grammar cannot parse.

import { blanked } from "../shared/text.ts";

/** `export type *`, `import defer` and variance annotations. */
const UNKNOWN_WORDS =
  /(?<=\bexport\s)type(?=\s+\*)|\b(?:in out|in|out)(?= [A-Z]\w*\s*(?:[,>=]|extends\b))(?<=(?:[<,]|\*\/)\s{0,40}(?:in out|in|out))|\bdefer(?<=\bimport defer)(?= \*)/g;
/** The grammar takes `using` for a keyword where it is a name, and for an assignment where it declares. */
const USING = /\busing(?=\??[:,).])|\b(?:await )?using(?= [\w$]+ =)/g;
/** A module as a type, in `f<typeof import("a")>()` and `import("a").B[]`, where the grammar reads an expression. */
const IMPORT_TYPE = /\bimport\((?:"[^"\n]{1,200}"|'[^'\n]{1,200}')\)(?=>\(|(?:\.[A-Z]\w{0,100}){1,4}[<[])/g;
/** In `href="/a?b=1&c=2"`, the grammar expects an entity. */
const ATTRIBUTE_WITH_AMPERSAND = /="[^"\n&]{0,500}&[^"\n]{0,500}"/g;
const GENERIC_SIGNATURE = /^[ \t]+<(?:[A-Z].{0,300}>\(|\r?$)/m;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|$)/;
const ENDS_A_MEMBER = /(?:[\w\])}]|[^=]>)\r?$/;

export function mask(text: string): string {
  const masked = text
    .replace(UNKNOWN_WORDS, blanked)
    .replace(USING, replaceUsing)
    .replace(IMPORT_TYPE, (type) => "_".repeat(type.length))
    .replace(ATTRIBUTE_WITH_AMPERSAND, (value) => value.replace(/&(?=\w+=)/g, "_"));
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
