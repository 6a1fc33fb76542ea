// Reads the tags of XML and of the HTML in single-file components.

import type { TextRange } from "../../model/language.ts";
import { after, endOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";

export interface Attribute {
  readonly name: string;
  readonly nameRange: TextRange;
  /** Without its quotes. */
  readonly value: TextRange | undefined;
}

export interface Tag extends TextRange {
  readonly name: string;
  readonly nameRange: TextRange;
  readonly kind: "open" | "close" | "empty";
  readonly attributes: readonly Attribute[];
}

/** Reads the code in braces that starts at a position, and gives the position after it. */
export type BraceReader = (start: number, attribute: string) => number;

/** The elements of HTML that have no end tag. */
export const VOID_ELEMENTS = wordSet("area base br col embed hr img input link meta source track wbr");

const TAG_NAME = /<(\/?)([\p{L}_][^\s/<>{]*)/uy;
const ATTRIBUTE_NAME = /[^\s/<>={"']+/y;
const EQUALS = /\s*=\s*/y;
const BARE_VALUE = /(?:[^\s/>]|\/(?!>)){0,2000}/y;

/** The tag that starts at a position, if one does. */
export function readTag(text: string, start: number, readBraces?: BraceReader): Tag | undefined {
  TAG_NAME.lastIndex = start;
  const [, slash, name] = TAG_NAME.exec(text) ?? [];
  if (!name) return undefined;
  let at = TAG_NAME.lastIndex;
  const nameRange = { start: at - name.length, end: at };
  const attributes: Attribute[] = [];
  while (at < text.length && text[at] !== ">" && text[at] !== "<") {
    const nameEnd = endOf(ATTRIBUTE_NAME, text, at);
    if (nameEnd === at) {
      at = readBraces && text[at] === "{" ? readBraces(at, "") : at + 1;
      continue;
    }
    const attribute = text.slice(at, nameEnd);
    const valueStart = endOf(EQUALS, text, nameEnd);
    const read = valueStart > nameEnd ? readValue(text, valueStart, attribute, readBraces) : undefined;
    attributes.push({ name: attribute, nameRange: { start: at, end: nameEnd }, value: read?.value });
    at = read?.end ?? nameEnd;
  }
  const kind = slash ? "close" : text[at - 1] === "/" ? "empty" : "open";
  return { start, end: text[at] === ">" ? at + 1 : at, name, nameRange, kind, attributes };
}

/** The tags of a document, with a `#comment` tag for each comment. */
export function* xmlTags(text: string): Generator<Tag> {
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at)) {
    const start = at;
    const tag = readTag(text, start);
    if (tag) {
      at = tag.end;
      yield tag;
    } else if (text.startsWith("<!--", start)) {
      at = after(text, "-->", start);
      yield { start, end: at, name: "#comment", nameRange: { start, end: at }, kind: "empty", attributes: [] };
    } else if (text.startsWith("<![CDATA[", start)) at = after(text, "]]>", start);
    else at = text[start + 1] === "?" ? after(text, "?>", start) : start + 1;
  }
}

export function attributeOf({ attributes }: Tag, name: string): TextRange | undefined {
  return attributes.find((attribute) => attribute.name === name)?.value;
}

function readValue(
  text: string,
  start: number,
  attribute: string,
  readBraces: BraceReader | undefined,
): { value: TextRange; end: number } {
  const first = text[start];
  if (first !== '"' && first !== "'") {
    const end = readBraces && first === "{" ? readBraces(start, attribute) : endOf(BARE_VALUE, text, start);
    return { value: { start, end }, end };
  }
  let at = start + 1;
  while (at < text.length && text[at] !== first)
    at = readBraces && text[at] === "{" ? readBraces(at, attribute) : at + 1;
  return { value: { start: start + 1, end: at }, end: Math.min(at + 1, text.length) };
}
