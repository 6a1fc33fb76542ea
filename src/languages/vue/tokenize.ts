// Reads a Vue single-file component: its scripts, and the components, directives and expressions of its template.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { after, textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import type { Attribute, Tag } from "../xml/tags.ts";
import { COMPONENT, camelCase, pascalCase } from "./components.ts";
import { optionsIn } from "./options.ts";
import { type Extent, Template } from "./template.ts";

const ELEMENTS = wordSet(`
  a abbr address area article aside audio b blockquote body br button canvas caption circle cite code col colgroup component
  data dd defs del details dialog div dl dt ellipse em embed fieldset figcaption figure filter footer form g h1 h2 h3 h4 h5 h6
  head header hr html i iframe image img input ins kbd label legend li line link main map mark marker mask menu meta meter nav
  object ol optgroup option output p path pattern picture polygon polyline pre progress q rect s search section select slot
  small source span stop strong sub summary sup svg switch symbol table tbody td template text textarea tfoot th thead time
  title tr track u ul use video view
`);
const DECLARATION = /\bimport\s(?!type\s)[^"'`;()]{1,2000}|\b(?:const|let|function|class)\s+[\w$]+/g;
const BOUND_WORD = /(?<![\w$]|\btype )[\w$]+(?![\w$]|\s+as\s)/g;
const REGISTERED = /components\s*:\s*$/;
const LOOP = /\s(?:in|of)\s/;
const SLOT = /^(?:#|v-slot\b|slot-scope$)/;
const EVENT = /^(?:@|v-on:)/;
const DIRECTIVE = /^(?::|\.|v-)/;

export function tokenizeVue(text: string): TokenMatch[] {
  return new VueTemplate(text).read();
}

class VueTemplate extends Template {
  private readonly components: Tag[] = [];
  private readonly declared = new Set<string>();
  private members: readonly TextRange[] = [];
  private root: Extent | undefined;

  read(): TokenMatch[] {
    this.readMarkup(0);
    for (const tag of this.components) this.render(tag);
    for (const value of this.members) this.matches.push({ captures: { "scope.receiver": this.root, value } });
    return this.finish();
  }

  protected override isRaw(tag: Tag, depth: number): boolean {
    return depth === 0 ? tag.name !== "template" : super.isRaw(tag, depth);
  }

  protected readRaw(tag: Tag, content: TextRange): void {
    if (!this.script(tag, content)) return;
    const options = optionsIn(this.text, content);
    const registered =
      options?.members.filter(({ start }) => REGISTERED.test(this.text.slice(start - 16, start))) ?? [];
    const declarations = textOf(this.text, content).match(DECLARATION) ?? [];
    for (const code of [...declarations, ...registered.map((range) => textOf(this.text, range))]) {
      for (const word of code.match(BOUND_WORD) ?? []) this.declared.add(word);
    }
    if (!options?.members.length) return;
    this.members = options.members;
    for (const { index } of textOf(this.text, options).matchAll(/\bthis(?=\.)/g)) {
      const self = { start: options.start + index, end: options.start + index + "this".length };
      this.matches.push({ captures: { "expr.all": self, item: options.members } });
    }
  }

  protected readBraces(start: number): number {
    if (this.text[start + 1] !== "{") return start + 1;
    const end = after(this.text, "}}", start + 2);
    this.expression({ start: start + 2, end: end - 2 });
    return end;
  }

  protected readElement(tag: Tag, extent: Extent): void {
    this.root ??= extent;
    if (!ELEMENTS.has(tag.name)) this.components.push(tag);
    for (const attribute of tag.attributes) this.readAttribute(attribute, tag, extent);
  }

  private readAttribute({ name, value }: Attribute, tag: Tag, extent: Extent): void {
    if (!value) return;
    const loop = name === "v-for" && LOOP.exec(textOf(this.text, value));
    if (loop) {
      const split = value.start + loop.index;
      this.matches.push({ captures: { scope: extent } });
      this.bind({ start: value.start, end: split }, this.expression({ start: split + loop[0].length, end: value.end }));
    } else if (SLOT.test(name)) {
      this.matches.push({ captures: { scope: extent } });
      this.bind(value);
    } else if (EVENT.test(name)) this.expression(value, "calls");
    else if (name === ":is" && tag.name === "component") this.expression(value, "renders");
    else if (DIRECTIVE.test(name)) this.expression(value);
  }

  /** A tag is a name of the script in either case, or else a component that the whole application has. */
  private render({ name, nameRange, start }: Tag): void {
    const { matches, declared } = this;
    const pascal = pascalCase(name);
    if (name.includes(".")) this.expression(nameRange, "renders");
    else if (declared.has(pascal)) matches.push({ captures: { "reference.renders": { start, end: nameRange.end } } });
    else if (declared.has(camelCase(name))) matches.push({ captures: { "reference.renders": nameRange } });
    else {
      const captures = { "expr.member": nameRange, "reference.renders": nameRange };
      matches.push({ captures, settings: { source: COMPONENT + pascal, name: "default" } });
    }
  }
}
