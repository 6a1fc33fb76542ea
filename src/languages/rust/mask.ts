// Rewrites the Rust that the grammar cannot parse, or parses so that a query cannot read it.

import { blanked } from "../shared/text.ts";

/** The grammar gives `_` no node, which would move the rest of a tuple pattern up by one. */
const PLACEHOLDER = /\b_(?=\s*,)/g;
/** A variable named `raw`, which is a keyword only in `&raw const` and `&raw mut`. */
const RAW = /&raw\b(?! (?:const|mut)\b)/g;
/** The marks of `unsafe extern "C" { safe fn f(); }`. */
const SAFETY = /\bunsafe(?= extern(?: "[\w-]{1,20}")? \{)|\bsafe(?= (?:fn|static) )/g;

export function mask(text: string): string {
  return text.replace(PLACEHOLDER, "x").replace(RAW, "&raW").replace(SAFETY, blanked);
}
