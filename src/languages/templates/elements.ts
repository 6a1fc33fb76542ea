// The elements of a template's markup, once its code is out of the way.

import type { TextRange } from "../../model/language.ts";
import { COMPUTED } from "../../model/marks.ts";
import type { MarkupAttribute, MarkupElement } from "../../model/templates.ts";
import { textOf } from "../shared/text.ts";
import { type Attribute, VOID_ELEMENTS, visitHtml } from "../xml/tags.ts";

/** Stands for each character of code. To the tokenizer it is part of a word. */
export const FILLER = "\u00a4";
const FILLERS = /\u00a4+/g;
const RAW = /^(?:script|style)$/;

type OpenElement = MarkupElement & { end: number };

/** The text with each range withRangesAs at equal length. The ranges are in order. */
export function withRangesAs<T extends TextRange>(
  text: string,
  ranges: readonly T[],
  rewrite: (range: T) => string,
): string {
  let result = "";
  for (const range of ranges) {
    const length = range.end - range.start;
    if (range.start >= result.length)
      result += text.slice(result.length, range.start) + rewrite(range).padEnd(length).slice(0, length);
  }
  return result + text.slice(result.length);
}

/** `markup` has `FILLER` in place of code. */
export function elementsIn(markup: string): MarkupElement[] {
  const elements: OpenElement[] = [];
  const open: OpenElement[] = [];
  const openCounts = new Map<string, number>();
  visitHtml(markup, 0, {
    tag({ name: written, kind, start, end, attributes }) {
      const name = written.replace(FILLERS, "");
      if (kind === "close") {
        // HTML lets authors leave out the end tags of the elements inside.
        for (let isClosed = !openCounts.get(name); !isClosed; ) {
          const element = open.pop() as OpenElement;
          element.end = end;
          openCounts.set(element.name, (openCounts.get(element.name) ?? 1) - 1);
          isClosed = element.name === name;
        }
        return undefined;
      }
      if (name === "#comment") return undefined;
      const own = attributes.map((attribute) => attributeIn(markup, attribute));
      const element = { name, start, end, contentStart: end, parent: open.at(-1), attributes: own };
      elements.push(element);
      if (kind === "empty" || VOID_ELEMENTS.has(name)) return undefined;
      element.end = markup.length;
      open.push(element);
      openCounts.set(name, (openCounts.get(name) ?? 0) + 1);
      const closing = RAW.test(name) ? markup.indexOf(`</${name}`, end) : end;
      return closing < 0 ? markup.length : closing;
    },
  });
  return elements;
}

/** Code may touch a name, as in `<a {% if next %}href="/next"{% endif %}>`. */
function attributeIn(markup: string, { name, nameRange, value }: Attribute): MarkupAttribute {
  const own = name.slice(name.lastIndexOf(FILLER) + 1);
  return {
    name: own,
    start: nameRange.end - own.length,
    value,
    text: textOf(markup, value).replace(FILLERS, COMPUTED),
  };
}
