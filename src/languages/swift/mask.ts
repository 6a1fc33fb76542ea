// Rewrites the Swift that the grammar cannot parse.

import { blanked } from "../shared/text.ts";

/** Each branch of a condition is whole code, so the branches can stand side by side. */
const UNREAD =
  /^[ \t]{0,80}#(?:if|elseif|else|endif|warning|error)\b[^\n/*]*|(?<=(?::|->) )sending(?= [@(A-Z])|(?<=@\w{1,60})\(\)|(?<== )#(?=\w{1,40}[,)\s])|\bnonisolated\(\w{1,12}\)/gm;
const EMPTY_TUPLE = /(?<=\(|: |, |= |return )\(\)(?=[,)\r\n])/g;
/** The operator would be read as part of the type. */
const CAST_THEN_DEFAULT = /(\bas\? [\w.[\]: ]{1,80} )\?\?/g;

export function mask(text: string): string {
  return text.replace(UNREAD, blanked).replace(EMPTY_TUPLE, "__").replace(CAST_THEN_DEFAULT, "$1||");
}
