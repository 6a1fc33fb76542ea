// What Vue, Svelte and Astro share: markup whose scripts and expressions are handed to the JavaScript adapters.

import type { LookupRules, SyntaxRules, TextRange, TokenMatch } from "../../model/language.ts";
import { fileNameOf, folderOf } from "../../text/paths.ts";
import { scriptLookup, scriptSyntax } from "../javascript/rules.ts";
import { textOf } from "../shared/text.ts";
import { attributeOf, type MarkupVisitor, type Tag, VOID_ELEMENTS, visitHtml } from "../xml/tags.ts";

export interface Extent {
  readonly start: number;
  end: number;
}

const PATH = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*){0,20}$/;
const CONSTANT = /^(?:[\d.-]*|'[^']*'|"[^"]*")$/;
/** In a pattern: a default value or a type, to pass over it; else a name that is no property key. */
const BOUND_NAME = /=[^,}\]]*|([A-Za-z_$][\w$]*)(\s*:)?/g;
const SCRIPT_LANGUAGES = new Map([
  ["ts", "typescript"],
  ["typescript", "typescript"],
  ["tsx", "tsx"],
]);
const SCRIPT_TYPE = /^(?:|module|(?:text|application)\/(?:javascript|typescript|babel))$/;

export const componentSyntax: SyntaxRules = {
  ...scriptSyntax,
  fileDefines: (path) => ({ kind: "component", name: componentName(path), exportedAs: "default" }),
  // On its own, an object would be read as a block.
  embed: (text, { start, end }) => (text[start] === "{" ? { start, end, prefix: "(", suffix: ")" } : { start, end }),
};

/** A component is a module, so its functions are never another file's globals. */
export const componentLookup: LookupRules = { ...scriptLookup, guessesUnboundNames: false };

/** The file's name, or its folder's where the file is an index. */
export function componentName(path: string): string {
  const stem = fileNameOf(path).replace(/\.\w+$/, "");
  return (stem === "index" && fileNameOf(folderOf(path))) || stem;
}

export abstract class Template {
  protected readonly matches: TokenMatch[] = [];
  /** The id of the language that reads expressions. */
  protected language = "javascript";
  private readonly expressions: TextRange[] = [];
  private readonly elements: { readonly name: string; readonly extent: Extent }[] = [];
  private readonly openCounts = new Map<string, number>();

  constructor(protected readonly text: string) {}

  /** Reads what starts with a brace, and gives the position after it. */
  protected abstract readBraces(start: number): number;

  /** `extent` grows to the whole element once that is closed. */
  protected abstract readElement(tag: Tag, extent: Extent): void;

  /** Reads an element whose content is no markup. */
  protected abstract readRaw(tag: Tag, content: TextRange): void;

  protected isRaw({ name }: Tag, _depth: number): boolean {
    return name === "script" || name === "style";
  }

  protected readMarkup(from: number, tagBraces?: MarkupVisitor["tagBraces"]): void {
    visitHtml(this.text, from, {
      tag: (tag) => (tag.name === "#comment" ? undefined : this.place(tag)),
      textBraces: (start) => this.readBraces(start),
      tagBraces,
    });
  }

  /** Expressions come last, since the script that names their language may stand below them. */
  protected finish(): TokenMatch[] {
    for (const range of this.expressions) this.embed(range, this.languageOfExpression(range));
    return this.matches;
  }

  protected languageOfExpression(_range: TextRange): string {
    return this.language;
  }

  protected embed(range: TextRange, language: string): void {
    this.matches.push({ captures: { embed: range }, settings: { language } });
  }

  /** Embeds a script element, unless it holds data. Says whether it did. */
  protected script(tag: Tag, content: TextRange): boolean {
    if (tag.name !== "script" || !SCRIPT_TYPE.test(textOf(this.text, attributeOf(tag, "type")))) return false;
    const source = attributeOf(tag, "src");
    if (source) this.matches.push({ captures: { import: source, source }, settings: { bindsNothing: "" } });
    this.language = SCRIPT_LANGUAGES.get(textOf(this.text, attributeOf(tag, "lang"))) ?? this.language;
    this.embed(content, this.language);
    return true;
  }

  /** With `edge`, an expression that only names something makes that kind of edge to it. */
  protected expression(written: TextRange, edge?: "calls" | "renders"): TextRange {
    const range = this.trim(written);
    const code = textOf(this.text, range);
    if (!PATH.test(code)) {
      if (!CONSTANT.test(code)) this.expressions.push(range);
      return range;
    }
    // Most expressions are such paths, which need no parser.
    const [head = "", ...names] = code.split(".");
    let value = { start: range.start, end: range.start + head.length };
    for (const { length } of names) {
      const name = { start: value.end + 1, end: value.end + 1 + length };
      const member = { start: range.start, end: name.end };
      this.matches.push({ captures: { "expr.member": member, value, name } });
      value = member;
    }
    this.matches.push({ captures: { [edge ? `reference.${edge}` : "reference"]: range } });
    return range;
  }

  /** Binds the names of a pattern or parameter list in the scope around it. The first may be an item of `list`. */
  protected bind(pattern: TextRange, list?: TextRange): void {
    const code = textOf(this.text, pattern);
    let isItem = list !== undefined;
    const bracket = code.search(/[{[]/);
    for (const { 1: word, 2: colon, index } of code.matchAll(BOUND_NAME)) {
      const isNested = bracket >= 0 && index > bracket;
      if (!word || (colon && isNested)) continue;
      const name = { start: pattern.start + index, end: pattern.start + index + word.length };
      const value = isItem && !isNested ? list : undefined;
      this.matches.push({ captures: { binding: name, name, value }, settings: { early: "", via: "_index" } });
      isItem = false;
    }
  }

  protected trim({ start, end }: TextRange): TextRange {
    const code = this.text.slice(start, end);
    const first = start + code.length - code.trimStart().length;
    return { start: first, end: first + code.trim().length };
  }

  /** Gives the position to go on from. */
  private place(tag: Tag): number {
    const { name, kind, start, end } = tag;
    if (kind === "close") {
      this.close(tag);
      return end;
    }
    if (this.isRaw(tag, this.elements.length)) {
      const closing = kind === "empty" ? end : this.text.indexOf(`</${name}`, end);
      const content = { start: end, end: closing < 0 ? this.text.length : closing };
      this.readRaw(tag, content);
      return content.end;
    }
    const isOpen = kind === "open" && !VOID_ELEMENTS.has(name);
    const extent = { start, end: isOpen ? this.text.length : end };
    if (isOpen) {
      this.elements.push({ name, extent });
      this.openCounts.set(name, (this.openCounts.get(name) ?? 0) + 1);
    }
    this.readElement(tag, extent);
    return end;
  }

  /** Also closes the elements inside, whose end tags HTML lets authors leave out. */
  private close({ name, end }: Tag): void {
    if (!this.openCounts.get(name)) return;
    for (let element = this.elements.pop(); element; element = this.elements.pop()) {
      element.extent.end = end;
      this.openCounts.set(element.name, (this.openCounts.get(element.name) ?? 1) - 1);
      if (element.name === name) return;
    }
  }
}
