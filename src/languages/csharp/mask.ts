// Rewrites the C# that the grammar cannot parse.

import { blanked } from "../shared/text.ts";
import { maskConditionals } from "./conditionals.ts";

/** `#pragma` needs a line break after it, and a single-file program starts with `#:package`. */
const DIRECTIVE = /^[ \t]{0,80}#(?:pragma\b|:).*/gm;
/** The `?` of `a?.b = c`, and the `..` of the pattern `[first, .. var rest]`. */
const UNREAD = /\?(?=(?:\.\w{1,100}|\[[^\]\n]{1,100}\])(?:\??\.\w{1,100}){0,8} (?:[-+*/|&]|\?\?)?= )|\.\.(?= var )/g;
const ASYNC_AS_NAME = /\basync(?=[;,)])/g;
/** The members of `extension(string text) { … }` are read as those of the class around it. */
const EXTENSION = /^([ \t]{1,40})(extension[<(][^{};]{1,400}\{)([\s\S]{0,50000}?\n\1)\}/gm;

export function mask(text: string): string {
  return maskConditionals(text)
    .replace(DIRECTIVE, blanked)
    .replace(UNREAD, blanked)
    .replace(ASYNC_AS_NAME, "asynC")
    .replace(
      EXTENSION,
      (_, indent: string, head: string, members: string) => `${indent}${head.replace(/./g, " ")}${members} `,
    );
}
