// Rewrites the headers of classes, accessors and branches that the grammar takes for something else.

import { blanked } from "../shared/text.ts";

/** In a nested class, a constructor on the line after the name is read as a member of the class around it. */
const LATE_CONSTRUCTOR =
  /(\bclass \w{1,100}(?:<[^\n]{1,200}>)?)(\r?\n)(?=[ \t]{0,80}(?:(?:@[^\n]{1,200}?|private|protected|internal|public|actual)\s{1,80}){0,4}constructor\b)/g;
/**
 * In `: Store by inner {` the class's body is read as a lambda for `inner`. It becomes `: Store(_= inner){`.
 * A property's `by lazy {` is matched only to be left alone.
 */
const LAST_DELEGATE =
  / by (?<=[:,]\s{1,80}[A-Z][\w.]{0,100}(?:<[^\n=]{1,200}>)? by )(?<=(\bva[lr] [\w.`]{1,100} ?: [^\n=()]{1,300})|)([\w.]{1,100}(?:(?:<[^\n=]{1,100}>)?\([^\n{}]{0,200}\))?) \{/g;
/** An annotation on the line above an accessor detaches it from its property. */
const ACCESSOR_ANNOTATION =
  /^[ \t]{0,40}@\w{1,100}(?:\([^\n]{0,200}\))?(?=\r?\n[ \t]{1,80}(?:get\(\)|set\(\w{1,100}\) [={]))/gm;
/** `where` starts constraints only before `T :`, and `get` is no accessor in `insert { } get id`. */
const PLAIN_NAME = /\bwhere\b(?!\s{1,80}(?:@\w{1,100} )?\w{1,100} ?:)|get(?<=[})] get)(?= (?:\w|\([^)]))/g;
/** A branch `in range ->` is read as the end of the branch before it. */
const RANGE_BRANCH = / (?=!?in [^\n]{1,200} ->)(?<=[^\s{,]\s{0,80}\n[ \t]{1,80})/g;

export function mendHeaders(text: string): string {
  return text
    .replace(LATE_CONSTRUCTOR, (_, head: string, end: string) => head + " ".repeat(end.length))
    .replace(LAST_DELEGATE, (whole: string, property: string | undefined, delegate: string) =>
      property ? whole : `(_= ${delegate}){`,
    )
    .replace(RANGE_BRANCH, ";")
    .replace(ACCESSOR_ANNOTATION, blanked)
    .replace(PLAIN_NAME, (word) => `_${word.slice(1)}`);
}
