// What the frameworks that have senders and receivers share: reading a key, and the handler that is given with it.

import type { Key } from "../../model/channels.ts";
import type { FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { literalOf } from "./literals.ts";
import { unwrapped } from "./nodes.ts";

/** The text where this file spells it out, and otherwise what the expression names. */
export function keyOf(file: FileView, range: TextRange): Key {
  const text = literalOf(file, range);
  return text === undefined ? { value: file.expressionAt(unwrapped(file, range)) } : { text };
}
