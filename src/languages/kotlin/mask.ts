// Rewrites the Kotlin that the grammar misreads. Names are read from the source, so their spelling here is free.

import { blanked } from "../shared/text.ts";
import { closeGaps } from "./gaps.ts";
import { mendHeaders } from "./headers.ts";

/** `f<T>(x)` and `f<T> { }` are read as comparisons. A class's own type parameters are matched only to be left alone. */
const TYPE_ARGUMENT =
  /\b(?:class|interface) \w{1,100}<(?:[^<>\n]|<[^<>\n]{0,100}>){0,200}>|(?<=\w<|, )[A-Z][\w.]{0,100}(?=>(?:\((?!\))| ?\{))/g;
/** `@A(x) class B` is read as the infix call `(x) class B`, unless the argument ends in a comma. */
const LONE_ARGUMENT = /^([ \t]{0,40}@[\w.]{1,100}\([^()\n,]{1,300})\)\s/gm;
const MODIFIER =
  "abstract|annotation|companion|external|final|infix|inline|inner|internal|lateinit|open|operator|override|private|protected|public|sealed|suspend|tailrec|vararg";
/** Names that are taken for keywords: `suspend { }`, `private = true`, and `get("/a") { }` after a variable. */
const SOFT_KEYWORD = new RegExp(
  String.raw`\b(?<!@)(?:in(?=[\d_])|(?:${MODIFIER})(?=[.,:)]|\((?![^()\n]{0,200}\) ?->)| [-+={?]|\s{1,80}\})|(?:[gs]et(?= [-+]?=)|get(?=\([^)])|set(?=\((?!\s{0,80}(?:@\w{1,100} )?\w{1,100}(?::|,?\s{0,80}\)\s{0,80}[:={]))))(?<=^[ \t]{0,40}[gs]et))`,
  "gm",
);
/** An annotation on an accessor detaches it from its declaration. */
const DETACHING = /^[ \t]{0,40}@\w{1,100}(?= [gs]et\()/gm;
/** `@A private fun f() {}` at the top of a file is read as the infix call `private fun f() {}`. */
const ANNOTATED_MODIFIERS =
  /^((?:@[^\n]{0,300}|\))\r?\n|@\w{1,100} )((?:(?:private|internal|public|abstract|open|sealed|data|annotation|const|suspend|inline|expect|actual) ){1,4})/gm;
/** A class without a body is read on into the annotation of the next declaration, and not into its own constructor's. */
const BARE_CLASS = /^(class \w{1,100})(\r?\n)(?=\r?\n@|( {1,8})@)/gm;

export function mask(text: string): string {
  return mendHeaders(closeGaps(text))
    .replace(ANNOTATED_MODIFIERS, (_, annotation: string, words: string) => annotation + blanked(words))
    .replace(TYPE_ARGUMENT, (type) => (type.endsWith(">") ? type : unmistakable(type)))
    .replace(
      BARE_CLASS,
      (_, head: string, end: string, indent?: string) => head + (indent ? " " : ";").padEnd(end.length),
    )
    .replace(LONE_ARGUMENT, "$1,)")
    .replace(DETACHING, blanked)
    .replace(SOFT_KEYWORD, (word) => `_${word.slice(1)}`);
}

/** What can only be a type. The query reads the name under it. */
function unmistakable(type: string): string {
  return type.length === 1 ? "*" : `${"_".repeat(type.length - 1)}?`;
}
