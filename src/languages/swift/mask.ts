// Rewrites the Swift that the grammar cannot parse.

import { blanked } from "../shared/text.ts";

/** Each branch of a condition is whole code, so the branches can stand side by side. */
const UNREAD =
  /^[ \t]{0,80}#(?:if|elseif|else|endif|warning|error)\b[^\n/*]*|(?<=(?::|->) )sending(?= [@(A-Z])|(?<=@\w{1,60})\(\)|(?<== )#(?=\w{1,40}[,)\s])|\bnonisolated\(\w{1,12}\)/gm;
const EMPTY_TUPLE = /(?<=\(|: |, |= |return )\(\)(?=[,)\r\n])/g;
/** The operator would be read as part of the type. */
const CAST_THEN_DEFAULT = /(\bas\? [\w.[\]: ]{1,80} )\?\?/g;
/** In `if let a = try await f() { … }`, the block would be read as a closure that is passed to `f`. */
const AWAIT_BEFORE_BLOCK = /(?<=\btry[?!]? )await(?= [^\n]{0,300}\{\r?$)|(?<= in )try(?= [^\n]{0,300}\{\r?$)/gm;
/** `_$id`, the key path `\.[0]`, and the case path `/Action.tap`. */
const ODD_NAME = /(?<=\w)\$(?=\w)|(?<=\\)\.(?=\[)/g;
const UNREAD_PREFIX = /(?<=: |\()\/(?=[A-Z]\w{0,100}[.)][^/\n]{0,200}$)|(?<=: )isolated(?= [(A-Z])/gm;
/** The constraints of a type alias. */
const ALIAS_CONSTRAINTS = /(\btypealias [^\n]{1,300}?\s{1,40})(where [^\n]{1,300})/g;

export function mask(text: string): string {
  return text
    .replace(UNREAD, blanked)
    .replace(EMPTY_TUPLE, "__")
    .replace(CAST_THEN_DEFAULT, "$1||")
    .replace(AWAIT_BEFORE_BLOCK, blanked)
    .replace(ODD_NAME, "_")
    .replace(UNREAD_PREFIX, blanked)
    .replace(ALIAS_CONSTRAINTS, (_, alias: string, constraints: string) => alias + blanked(constraints));
}
