// Rewrites the Scala that the grammar cannot parse.

import { blanked } from "../shared/text.ts";

/** The grammar knows only the indented form of this body. */
const GIVEN_WITH_BRACES = /(\bgiven [^\n={]{1,200} )with \{/g;
/** An enum's modifier, and the dot in `a.match`. */
const UNREAD = /\b(?:private|protected)(?:\[\w{1,100}\])?(?= enum )|\.(?=match\b)/g;
/** The types in `forAll: (a: Int, b: List[Int]) =>`, a lambda that is passed after a colon. */
const COLON_LAMBDA = /(?<=[\w)\]]): \((\w{1,100}: [^\n]{1,300})\) =>(?=\r?\n)/g;
const PARAMETER_TYPE = /: .*?(?=, \w+: |$)/g;

export function mask(text: string): string {
  return text
    .replace(GIVEN_WITH_BRACES, "$1=new {")
    .replace(UNREAD, blanked)
    .replace(COLON_LAMBDA, (_, parameters: string) => `: (${parameters.replace(PARAMETER_TYPE, blanked)}) =>`);
}
