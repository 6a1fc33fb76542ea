// Rewrites the PowerShell that the grammar cannot parse.

import { blanked } from "../shared/text.ts";

/** The starts of bare words that the grammar takes for operators or variables. */
const WORD_START = /(?<=^|[\s({|;=])(?:\.\.?[\\/]|\$(?:env:)?(?=[a-z]\w*[\\/][a-z.$])|--(?=[a-z\s])(?<!\$\w+\s--))/gi;
const BASE_CALL = /(?<=\))\s{0,40}:\s{0,40}base ?\([^{}]{0,400}\)/gi;
const INLINE_PARAMETERS = /(\bparam ?\([^()\n]{0,400}\)) (?=[^\s}#])/gi;
/** The grammar takes attributes only on parameters and members. */
const STATEMENT_ATTRIBUTE = /\[(?:[\w.]{0,60}SuppressMessage\w{0,9}\([^\n]{0,300}\)|Flags\(\))\]/gi;
const SIZE_SUFFIX = /(?<=\b\d{1,20})[KMGTP][Bb]\b/g;
/** The method, which is taken for the keyword. */
const FOR_EACH = /(?<=\.f)o(?=reach\()/gi;
/** The commas in `Select-Object name, version`, and the label in `continue outer`. */
const UNREAD =
  /,(?<=\b[a-z]{2,20}-[a-z]{2,40}(?: [\w.*-]{1,40},?){1,12})(?= ?[a-z*])|(?<=^[ \t]{0,80}(?:break|continue) )\w{1,40}(?=\r?$)/gim;
const EMPTY_BLOCK = /\{\}(?<=(?:=|\bMock [\w-]{1,100}) \{\})/g;
/** `$a ?? $b` and `$a ? $b : $c` become sums. */
const CHOICE = /(?<=[\w)\]] )(?:\?\?(?= )|\?( [^\n|{]{1,200} ):(?= ))/g;

export function mask(text: string): string {
  return text
    .replace(WORD_START, (start) => "_".repeat(start.length))
    .replace(BASE_CALL, blanked)
    .replace(STATEMENT_ATTRIBUTE, (attribute) => "<#@".padEnd(attribute.length - 2).concat("#>"))
    .replace(INLINE_PARAMETERS, "$1;")
    .replace(FOR_EACH, "_")
    .replace(UNREAD, blanked)
    .replace(EMPTY_BLOCK, "''")
    .replace(CHOICE, (_, chosen?: string) => (chosen ? `+${chosen}+` : "+ "))
    .replace(SIZE_SUFFIX, (suffix) => suffix.toLowerCase());
}
