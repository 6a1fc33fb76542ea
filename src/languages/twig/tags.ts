// The `{% tag %}` and `{{ output }}` of Twig and Liquid.

import type { TextRange } from "../../model/language.ts";
import { after, groupRange } from "../shared/text.ts";
import type { Words } from "../shared/words.ts";

export interface TwigTag extends TextRange {
  /** Empty for an output, and `#` for a comment. */
  readonly name: string;
  /** What follows the name, and where that starts. */
  readonly code: string;
  readonly codeStart: number;
}

const CLOSERS: Readonly<Record<string, string>> = { "{%": "%}", "{{": "}}", "{#": "#}" };
const NAME = /^[-~]?\s*(#|\w*)\s*/;

/** The content of a tag named in `raw` is passed over, up to its end tag. */
export function* templateTags(text: string, openers: RegExp, raw: Words): Generator<TwigTag> {
  const next = new RegExp(openers, "g");
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const { 0: opener, index: start } = match;
    const end = after(text, CLOSERS[opener] as string, start + 2);
    const inside = text.slice(start + 2, end - 2).replace(/[-~]$/, "");
    const [lead = "", name = opener === "{#" ? "#" : ""] = (opener === "{%" && NAME.exec(inside)) || [];
    next.lastIndex = end;
    if (raw.has(name)) {
      const closer = new RegExp(`\\{%[-~]?\\s*end${name}\\b`, "g");
      closer.lastIndex = end;
      next.lastIndex = closer.exec(text)?.index ?? text.length;
    }
    yield { start, end, name, code: inside.slice(lead.length), codeStart: start + 2 + lead.length };
  }
}

/** Where a group of a match, made with the `d` flag on a tag's code, stands in the file. */
export function groupIn({ codeStart }: TwigTag, match: RegExpMatchArray | null, group = 1): TextRange | undefined {
  return groupRange(match, group, codeStart);
}
