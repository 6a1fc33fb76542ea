// Astro components: TypeScript front matter, then markup whose expressions may hold JSX.

import type { Language, TextRange, TokenMatch } from "../../model/language.ts";
import { closingOf } from "../javascript/skipping.ts";
import { textOf } from "../shared/text.ts";
import { componentLookup, componentSyntax, Template } from "../vue/template.ts";
import type { Attribute, Tag } from "../xml/tags.ts";

const FRONT_MATTER = /^(\s*---)([\s\S]*?\n)[ \t]*---/;
const COMPONENT = /^(?:[A-Z]|\w+\.)/;

export const astro: Language = {
  id: "astro",
  title: "Astro",
  extensions: [".astro"],
  reader: { tokenize: (text) => new AstroTemplate(text).read() },
  syntax: componentSyntax,
  lookup: componentLookup,
};

class AstroTemplate extends Template {
  read(): TokenMatch[] {
    this.language = "typescript";
    const [whole = "", fence = "", code] = FRONT_MATTER.exec(this.text) ?? [];
    if (code) this.embed({ start: fence.length, end: fence.length + code.length }, this.language);
    this.readMarkup(whole.length, (start, attribute) =>
      this.isQuoted(attribute) ? start + 1 : this.readBraces(start),
    );
    return this.finish();
  }

  protected override isRaw(tag: Tag, depth: number): boolean {
    return super.isRaw(tag, depth) || tag.attributes.some(({ name }) => name === "is:raw");
  }

  /** A script runs in the browser, apart from the front matter. */
  protected readRaw(tag: Tag, content: TextRange): void {
    if (this.script(tag, content)) this.matches.push({ captures: { scope: content } });
  }

  protected readElement(tag: Tag): void {
    if (COMPONENT.test(tag.name)) this.expression(tag.nameRange, "renders");
  }

  protected readBraces(start: number): number {
    const end = closingOf(this.text, start);
    this.expression({ start: start + (this.text.startsWith("...", start + 1) ? 4 : 1), end: end - 1 });
    return end;
  }

  protected override languageOfExpression(range: TextRange): string {
    return /<[A-Za-z>]/.test(textOf(this.text, range)) ? "tsx" : this.language;
  }

  /** Unlike Svelte, Astro takes the brace of `title="a {b"` as text. */
  private isQuoted(attribute: Attribute | undefined): boolean {
    return attribute?.value !== undefined && /["']/.test(this.text.charAt(attribute.value.start - 1));
  }
}
