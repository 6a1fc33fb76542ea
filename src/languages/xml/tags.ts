// The tags of XML and of the HTML in single-file components, with their positions, from htmlparser2's tokenizer.

import type * as Htmlparser from "htmlparser2";
import type { TextRange } from "../../model/language.ts";
import { after, textOf } from "../shared/text.ts";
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

export interface MarkupVisitor {
  /** May give a position to go on from, such as the end of a script's code. A comment is a tag named `#comment`. */
  readonly tag: (tag: Tag) => number | undefined;
  /** Reads the code that starts at a brace in text, as in `<p>{a < b}</p>`, and gives the position after it. */
  readonly textBraces?: (start: number) => number;
  /** The same inside a tag, as in `<p hidden={a > b}>`. There is no attribute in `<p {...rest}>`. */
  readonly tagBraces?: (start: number, attribute: Attribute | undefined) => number;
}

/** The elements of HTML that have no end tag. */
export const VOID_ELEMENTS = wordSet("area base br col embed hr img input link meta source track wbr");

/** The tokenizer takes anything after a `<` of XML for a name, even the rest of a value: `<password>a<1b!</password>`. */
const TAG_NAME = /^[\p{L}_][^<]*$/u;

export function visitXml(text: string, tag: MarkupVisitor["tag"]): void {
  new TagReader(text, { tag }, { xmlMode: true }).read(0);
}

export function visitHtml(text: string, from: number, visitor: MarkupVisitor): void {
  new TagReader(text, visitor, { xmlMode: false }).read(from);
}

export function attributeOf({ attributes }: Tag, name: string): TextRange | undefined {
  return attributes.find((attribute) => attribute.name === name)?.value;
}

class TagReader implements Htmlparser.TokenizerCallbacks {
  private readonly tokenizer: Htmlparser.Tokenizer;
  /** The place in the text from which the tokenizer counts. */
  private origin = 0;
  /** Where the tokenizer is to start again, once the visitor has passed over something. */
  private restart: number | undefined;
  private textEnd = 0;
  /** The start tag and the attribute that are being read. */
  private tag: { readonly nameRange: TextRange; readonly attributes: Attribute[] } | undefined;
  private attribute: { readonly name: string; readonly nameRange: TextRange; value: TextRange | undefined } | undefined;

  constructor(
    private readonly text: string,
    private readonly visitor: MarkupVisitor,
    { xmlMode }: { readonly xmlMode: boolean },
  ) {
    // The library unpacks its table of entities as it loads, which only a project with markup should wait for.
    const { Tokenizer }: typeof Htmlparser = require("htmlparser2");
    this.tokenizer = new Tokenizer({ xmlMode, decodeEntities: false }, this);
  }

  /** Feeds the tokenizer up to each brace, and then a filler in place of the code, whose `<` and quotes are no markup. */
  read(from: number): void {
    const { text, tokenizer } = this;
    this.origin = from;
    for (let at = from, end = 0; at < text.length; ) {
      if (end <= at) end = this.visitor.textBraces ? after(text, "{", at) : text.length;
      tokenizer.write(text.slice(at, end));
      if (this.restart === undefined) {
        at = text[end - 1] === "{" ? this.readBraces(end - 1) : end;
        if (at > end) tokenizer.write("_".repeat(at - end));
      } else {
        at = this.origin = this.restart;
        this.restart = undefined;
        tokenizer.reset();
      }
    }
  }

  onopentagname(start: number, end: number): void {
    this.tag = { nameRange: this.range(start, end), attributes: [] };
  }

  onattribname(start: number, end: number): void {
    const nameRange = this.range(start, end);
    this.attribute = { name: textOf(this.text, nameRange), nameRange, value: undefined };
  }

  /** A value comes in pieces when it holds braces. */
  onattribdata(start: number, end: number): void {
    if (!this.attribute) return;
    this.attribute.value = { start: this.attribute.value?.start ?? this.origin + start, end: this.origin + end };
  }

  onattribend(): void {
    if (this.attribute) this.tag?.attributes.push(this.attribute);
    this.attribute = undefined;
  }

  onopentagend(last: number): void {
    const end = this.origin + last + 1;
    // In `<Row id={id}/>` the tokenizer takes the slash for part of the value.
    if (this.tag)
      this.emit(this.text[end - 2] === "/" ? "empty" : "open", this.tag.nameRange, end, this.tag.attributes);
    this.tag = undefined;
  }

  onselfclosingtag(last: number): void {
    this.onopentagend(last);
  }

  onclosetag(start: number, end: number): void {
    this.emit("close", this.range(start, end), after(this.text, ">", this.origin + end), []);
  }

  oncomment(contentStart: number, last: number): void {
    const range = { start: this.text.lastIndexOf("<", this.origin + contentStart - 1), end: this.origin + last + 1 };
    this.visitor.tag({ ...range, name: "#comment", nameRange: range, kind: "empty", attributes: [] });
  }

  ontext(_start: number, end: number): void {
    this.textEnd = this.origin + end;
  }

  /** Keeps the tokenizer from choosing which elements hold no markup: in a component, `<title>{name}</title>` does. */
  isInForeignContext(): boolean {
    return true;
  }

  onattribentity(): void {}
  oncdata(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  /** A brace that is in neither a tag nor text is in a comment. */
  private readBraces(start: number): number {
    const { tagBraces, textBraces } = this.visitor;
    if (this.tag) return tagBraces?.(start, this.attribute) ?? start + 1;
    return textBraces && this.textEnd > start ? textBraces(start) : start + 1;
  }

  private emit(kind: Tag["kind"], nameRange: TextRange, end: number, attributes: readonly Attribute[]): void {
    const name = textOf(this.text, nameRange);
    if (!TAG_NAME.test(name)) return;
    const start = this.text.lastIndexOf("<", nameRange.start);
    const next = this.visitor.tag({ start, end, name, nameRange, kind, attributes });
    if (next === undefined || next === end) return;
    this.restart = next;
    this.tokenizer.pause();
  }

  private range(start: number, end: number): TextRange {
    return { start: this.origin + start, end: this.origin + end };
  }
}
