// Handlebars and Mustache. A name is a member of the context, which `each` and `with` change.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { javascript } from "../javascript/index.ts";
import { wordSet } from "../shared/words.ts";
import { Blocks, Code, type CodeRules } from "../templates/code.ts";
import { delimited } from "../templates/regions.ts";
import { type ScannedTemplate, templateLanguage } from "../templates/template.ts";

export const handlebars = templateLanguage({
  id: "handlebars",
  title: "Handlebars",
  extensions: [".hbs", ".handlebars", ".mustache"],
  claims: {
    extensions: [".html"],
    matches: (text) => /\{\{#(?:if|each|unless|with) /.test(text) && !text.includes("{%"),
  },
  host: javascript,
  lookup: { readingCalls: true, guessesUnboundNames: false },
  regionsIn: delimited(
    ["{{!--", "--}}", "comment"],
    ["{{!", "}}", "comment"],
    ["{{{", "}}}", "output"],
    ["{{", "}}", "output"],
  ),
  read,
});

const RULES: CodeRules = { reserved: wordSet("true false null undefined else as"), hasLabels: true };

function read({ text, regions }: ScannedTemplate): TokenMatch[] {
  const matches: TokenMatch[] = [];
  const blocks = new Blocks<TextRange | undefined>(text.length);
  for (const { kind, code, start, end } of regions) {
    if (kind === "comment") continue;
    const mustache = new Mustache(text, code, RULES, matches);
    mustache.context = blocks.innermost?.state;
    const mark = mustache.text(0);
    if (mark === "/") blocks.leave(end);
    else if (mark === "#" || mark === "^") {
      const context = mustache.open();
      mustache.emit({ scope: blocks.enter(mark, start, context) });
    } else mustache.command(mark === "else" ? 1 : 0, mustache.length);
  }
  return matches;
}

class Mustache extends Code {
  /** Nothing where it is the template's own data. */
  context: TextRange | undefined;
  private readonly parameters = this.find(0, this.length, "as");

  /** Reads the start of a block, and gives the context inside it. For an item, the `#` stands. */
  open(): TextRange | undefined {
    const [subject] = this.command(1, this.parameters);
    const word = this.text(1);
    if (word === "if" || word === "unless" || this.text(0) === "^") return this.context;
    const inner = this.range(0);
    const value = word === "each" || word === "with" ? subject : undefined;
    this.emit(
      value ? { "expr.same": inner, value } : { "expr.unknown": inner },
      word === "each" ? { via: "_index" } : {},
    );
    this.bind(this.parameters + 2, inner);
    return inner;
  }

  /** A helper with arguments, a partial, or one value. Gives the arguments. */
  command(from: number, to: number): TextRange[] {
    const isPartial = this.text(from) === ">";
    const terms = this.terms(isPartial ? from + 1 : from, to);
    const [start = to, end = to] = terms[0] ?? [];
    if (terms.length < 2 && !isPartial) return [this.expression(from, to)];
    const item = this.termsAsArguments(end, to);
    if (isPartial) this.callOf(Sigil.Tag, this.range(from), this.range(from, to), [this.range(start, end), ...item]);
    else this.callOf(Sigil.Filter, this.range(start, end), this.range(from, to), item);
    return item;
  }

  protected override suffix(): undefined {
    return undefined;
  }

  /** What `../` leads to is not followed. */
  protected override statement(at: number): number | undefined {
    return this.text(at - 1) === "/" ? at + 1 : super.statement(at);
  }

  protected override operand(at: number): number | undefined {
    const own = this.range(at);
    if (this.text(at) === "(" && this.opens(at)) {
      this.command(at + 1, this.after(at) - 1);
      return this.after(at);
    }
    if (!this.isWord(at) || this.reserved.has(this.text(at))) return undefined;
    if (this.text(at) === "this")
      this.emit(this.context ? { "expr.same": own, value: this.context } : { "expr.self": own });
    else if (this.context && !isBlockParameter(this.source, this.text(at), own.start))
      this.member(at, this.context, at);
    else return undefined;
    return at + 1;
  }
}

/** Whether a block that has started before the position says `as |name|`. */
function isBlockParameter(text: string, name: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - 4000), position);
  return before.includes(`|${name}|`) || before.includes(`as |${name} `);
}
