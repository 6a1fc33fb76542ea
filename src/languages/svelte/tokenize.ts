// Reads a Svelte component: its scripts, and the components, blocks and expressions of its markup.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { closingOf } from "../javascript/skipping.ts";
import { textOf } from "../shared/text.ts";
import { type Extent, Template } from "../vue/template.ts";
import type { Tag } from "../xml/tags.ts";

const KEYWORD = /^(?::else\s+if\b|[#:/@][a-z]+|\.\.\.)/;
const EVENT = /^on:?[a-z]/i;
/** A directive whose name is a function. */
const ACTION = /^(use|transition|in|out|animate):([\w$.]+)/;
const COMPONENT = /^(?:[A-Z]|\w+\.)/;
const SNIPPET = /^\s*([\w$]+)/;

export function tokenizeSvelte(text: string): TokenMatch[] {
  return new SvelteTemplate(text).read();
}

class SvelteTemplate extends Template {
  /** The branch being read of each block that is open. */
  private readonly blocks: Extent[] = [];

  read(): TokenMatch[] {
    this.readMarkup(0, (start, attribute) => this.readBraces(start, attribute?.name));
    return this.finish();
  }

  protected readRaw(tag: Tag, content: TextRange): void {
    this.script(tag, content);
  }

  protected readElement(tag: Tag, extent: Extent): void {
    if (COMPONENT.test(tag.name)) this.expression(tag.nameRange, "renders");
    for (const { name, nameRange, value } of tag.attributes) {
      const [, directive, action] = ACTION.exec(name) ?? [];
      if (directive && action) {
        const start = nameRange.start + directive.length + 1;
        this.expression({ start, end: start + action.length }, "calls");
      } else if (name.startsWith("let:")) {
        this.matches.push({ captures: { scope: extent } });
        this.bind(value ?? { start: nameRange.start + "let:".length, end: nameRange.end });
      }
    }
  }

  protected readBraces(start: number, attribute = ""): number {
    const { text } = this;
    const end = closingOf(text, start);
    const keyword = KEYWORD.exec(text.slice(start + 1, Math.min(end, start + 20)))?.[0] ?? "";
    const rest = { start: start + 1 + keyword.length, end: end - 1 };
    if (keyword.startsWith("/") || keyword.startsWith(":")) {
      const branch = this.blocks.pop();
      if (branch) branch.end = keyword.startsWith("/") ? end : start;
    }
    if (keyword.startsWith("#") || keyword.startsWith(":")) this.openBranch(keyword, start, rest);
    else if (keyword === "@const") this.expression({ start: start + 2, end: rest.end });
    else if (attribute === "this") this.expression(rest, "renders");
    else if (!attribute.startsWith("let:")) this.expression(rest, EVENT.test(attribute) ? "calls" : undefined);
    return end;
  }

  private openBranch(keyword: string, start: number, rest: TextRange): void {
    const extent = { start, end: this.text.length };
    this.blocks.push(extent);
    if (keyword === "#snippet") {
      this.defineSnippet(extent, rest);
      return;
    }
    this.matches.push({ captures: { scope: extent } });
    if (keyword === ":then" || keyword === ":catch") this.bind(rest);
    else if (keyword === "#each") this.readLoop(rest);
    else {
      const [value, pattern] = keyword === "#await" ? this.split(rest, /\s(?:then|catch)\b/g) : [rest];
      this.expression(value);
      if (pattern) this.bind(pattern);
    }
  }

  /** `list as item, index (key)` */
  private readLoop(head: TextRange): void {
    const [list, tail] = this.split(head, /\sas\s/g);
    const items = this.expression(list);
    if (!tail) return;
    const key = textOf(this.text, tail).indexOf("(");
    if (key >= 0) this.expression({ start: tail.start + key, end: tail.end });
    this.bind({ start: tail.start, end: key < 0 ? tail.end : tail.start + key }, items);
  }

  private defineSnippet(extent: Extent, head: TextRange): void {
    const [lead = "", word = ""] = SNIPPET.exec(textOf(this.text, head)) ?? [];
    const name = { start: head.start + lead.length - word.length, end: head.start + lead.length };
    this.matches.push({ captures: { "definition.function": extent, name, body: { start: head.end, end: head.end } } });
    // The names of types are left out.
    const parameters = /(?<=[(,]\s{0,40})(?:[\w$]+|\{[^{}]{0,500}\})/g;
    for (const { 0: pattern, index } of textOf(this.text, head).matchAll(parameters)) {
      this.bind({ start: head.start + index, end: head.start + index + pattern.length });
    }
  }

  /** What stands before and after the last match of a separator. */
  private split(range: TextRange, separator: RegExp): [TextRange, TextRange?] {
    const match = [...textOf(this.text, range).matchAll(separator)].at(-1);
    if (!match) return [range];
    const at = range.start + match.index;
    return [
      { start: range.start, end: at },
      { start: at + match[0].length, end: range.end },
    ];
  }
}
