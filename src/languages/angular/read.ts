// Reads an Angular template: interpolations, control flow, bindings, and the components and directives that it uses.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { type MarkupAttribute, type MarkupElement, Sigil } from "../../model/templates.ts";
import { after } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { Code, type CodeRules } from "../templates/code.ts";
import { afterBrackets } from "../templates/regions.ts";
import type { Region, ScannedTemplate } from "../templates/template.ts";

const RULES: CodeRules = { reserved: wordSet("true false null undefined typeof in void $event $any") };
const OPENER = /<!--|\{\{|@(?:if|else if|for|switch|case|defer)\s*\(|@let\s/g;
const DECLARATION = /(?:[^;"'`]|"[^"]*"|'[^']*'|`[^`]*`)*/y;
const BINDING = /^(?:\[\(|\[|\(|\*)([\w.@-]+)/;
/** A directive's selector has a capital or a dash, as few of HTML's own attributes do. */
const MAY_SELECT = /^[a-z]+[A-Z]\w*$|^(?!data-|aria-)[a-z]+-[a-z-]+$/;
const EARLY = { early: null };

export function angularRegions(text: string): Region[] {
  const regions: Region[] = [];
  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match; match = OPENER.exec(text)) {
    const { 0: opener, index: start } = match;
    const from = start + opener.length;
    let end: number;
    if (opener === "<!--" || opener === "{{") end = after(text, opener === "{{" ? "}}" : "-->", from);
    else if (opener.endsWith("(")) end = afterBrackets(text, from - 1);
    else {
      DECLARATION.lastIndex = from;
      end = Math.min(text.length, from + (DECLARATION.exec(text)?.[0].length ?? 0) + 1);
    }
    const kind = opener === "<!--" ? "comment" : opener === "{{" ? "output" : "statement";
    regions.push({ start, end, kind, code: { start: from, end: Math.max(from, end - (kind === "output" ? 2 : 1)) } });
    OPENER.lastIndex = end;
  }
  return regions;
}

export function readAngular({ text, markup, regions, elements }: ScannedTemplate): TokenMatch[] {
  const matches: TokenMatch[] = [];
  const codeAt = (range: TextRange): AngularCode => new AngularCode(text, range, RULES, matches);
  const blockEnds = pairBraces(markup);
  for (const { kind, start, end, code: range } of regions) {
    if (kind === "comment") continue;
    const code = codeAt(range);
    if (kind === "output") code.expression(0, code.length);
    else if (text.startsWith("@let", start)) code.bind(0, code.expression(2, code.length));
    else {
      code.emit({ scope: { start, end: blockEnds.get(after(markup, "{", end) - 1) ?? end } });
      code.clauses(text.startsWith("@for", start));
    }
  }
  for (const element of elements) readElement(element, codeAt, matches);
  return matches;
}

/** For each opening brace, the position after its partner. */
function pairBraces(markup: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else ends.set(open.pop() ?? -1, index + 1);
  }
  return ends;
}

function readElement(element: MarkupElement, codeAt: (range: TextRange) => AngularCode, matches: TokenMatch[]): void {
  const { start, attributes } = element;
  const tag = { start: start + 1, end: start + 1 + element.name.length };
  // The `<` stands for the component's instance.
  const instance = element.name.includes("-") ? { start, end: start + 1 } : undefined;
  if (instance) {
    matches.push(selected(tag, element.name, "renders"), { captures: { "expr.cast": instance, type: tag } });
  }
  if (attributes.some(({ name }) => /^(?:\*|let-)/.test(name))) matches.push({ captures: { scope: element } });
  for (const attribute of attributes) {
    const { name, value } = attribute;
    const bound = BINDING.exec(name)?.[1];
    const own = bound ?? name;
    const place = nameIn(attribute, own);
    if (name.startsWith("#")) {
      const reference = nameIn(attribute, name.slice(1));
      const captures = { binding: reference, name: reference, value: value ? undefined : instance };
      matches.push({ captures, settings: EARLY });
    } else if (name.startsWith("let-")) {
      const variable = nameIn(attribute, name.slice("let-".length));
      matches.push({ captures: { binding: variable, name: variable }, settings: EARLY });
    } else {
      // A directive's site is the name's first letter, since the whole name may also be an input of the component.
      const second = { start: place.start + 1, end: place.start + 2 };
      if (MAY_SELECT.test(own)) matches.push(selected(second, `[${own}]`, "references"));
      if (instance && bound && /^\w+$/.test(bound) && name[0] !== "*")
        matches.push({ captures: { "expr.member": place, value: instance, name: place } });
    }
    const code = bound && value ? codeAt(value) : undefined;
    if (name.startsWith("*")) code?.clauses(false);
    else code?.expression(0, code.length);
  }
}

function nameIn({ name, start }: MarkupAttribute, part: string): TextRange {
  const from = start + name.lastIndexOf(part);
  return { start: from, end: from + part.length };
}

function selected(site: TextRange, selector: string, edge: string): TokenMatch {
  const captures = { "expr.member": site, [`reference.${edge}`]: site };
  return { captures, settings: { name: selector, prefix: Sigil.Selector } };
}

class AngularCode extends Code {
  /** `let book of books; trackBy: byId`, `book of books; track book.id; let i = $index` or `user$ | async as user`. */
  clauses(isLoop: boolean): void {
    let subject: TextRange | undefined;
    for (const [from, to] of this.split(0, this.length, ";")) {
      const variable = this.text(from) === "let" ? from + 1 : isLoop && from === 0 ? 0 : undefined;
      const alias = this.find(from, to, "as");
      if (variable !== undefined && /^(?:of|in)$/.test(this.text(variable + 1))) {
        this.bindFrom(variable, to, this.expression(variable + 2, alias), "_index");
      } else if (variable !== undefined) {
        for (let at = variable; at < to; at++) if (this.text(at + 1) === "=" || at === variable) this.bindFrom(at, to);
      } else if (from === 0) subject = this.expression(0, alias);
      else if (alias === to) this.expression(from + (this.text(from + 1) === ":" ? 2 : 1), to);
      if (alias < to) this.bindFrom(alias + 1, to, from === 0 || from === alias ? subject : undefined);
    }
  }

  protected override operand(at: number): number | undefined {
    if (this.text(at) !== "this") return undefined;
    this.emit({ "expr.self": this.range(at) });
    return at + 1;
  }

  /** Visible after its clause, so that `@if (user(); as user)` reads the component's. */
  private bindFrom(word: number, to: number, value?: TextRange, via?: string): void {
    if (this.isWord(word))
      this.emit({ binding: this.range(word, to), name: this.range(word), value }, { after: null, via });
  }
}
