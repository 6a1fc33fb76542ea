// Java properties: keys are symbols, and values are withheld.

import type { Language } from "../../model/language.ts";
import { after } from "../shared/text.ts";
import { KeyTree, keyLookup, keySyntax, sharesKeys } from "../yaml/keys.ts";

const MAX_KEYS = 2000;
/** A key and its separator. A word that stands alone may be a stray value. */
const KEY = /^([ \t\f]*)((?:[^\s:=\\]|\\.){1,200})(?=[ \t\f]*[:=]|[ \t\f]+\S)/;
const COMMENT = /^[ \t\f]*[#!]/;
/** The last line of pasted Base64 ends in `=`, as a key without a value does. */
const BASE64 = /^\s*[A-Za-z\d+/]{16,}={1,2}\s*$/;
const ARMOR = /-----(BEGIN|END) /g;

export const properties: Language = {
  id: "properties",
  title: "Properties",
  extensions: [".properties"],
  reader: { tokenize: (text, path) => propertyKeys(text).matches(MAX_KEYS, sharesKeys(path)) },
  syntax: keySyntax,
  lookup: keyLookup,
  withholdsValues: true,
};

export function propertyKeys(text: string): KeyTree {
  const tree = new KeyTree(text);
  let isInArmor = false;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = after(text, "\n", start);
    if (COMMENT.test(text.slice(start, end))) continue;
    while (end < text.length && isContinued(text, end)) end = after(text, "\n", end);
    const entry = text.slice(start, end);
    const [whole, indent = ""] = (!isInArmor && !BASE64.test(entry) && KEY.exec(entry)) || [];
    for (const [, mark] of entry.matchAll(ARMOR)) isInArmor = mark === "BEGIN";
    if (!whole) continue;
    tree.add({ start: start + indent.length, end: start + whole.length }, undefined).end = end;
    tree.readPlaceholders(start + whole.length, end);
  }
  return tree;
}

/** Whether the line that ends here ends in a backslash that is not itself escaped. */
function isContinued(text: string, end: number): boolean {
  const last = text[end - 2] === "\r" ? end - 3 : end - 2;
  let at = last;
  while (text[at] === "\\") at--;
  return (last - at) % 2 === 1;
}
