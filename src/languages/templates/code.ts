// Reads the small expression languages of templates: names, members and calls, filters, and commands without parentheses.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { textOf } from "../shared/text.ts";
import type { Words } from "../shared/words.ts";
import { ChainReader } from "../tokenizing/chains.ts";
import { Lexer, type Modes, NUMBER, type Token } from "../tokenizing/lexer.ts";
import type { TokenRange } from "../tokenizing/stream.ts";

export interface CodeRules {
  readonly reserved: Words;
  /** Whether `name=` labels a value, rather than assigns to a variable. */
  readonly hasLabels?: boolean;
}

/** A loop's variable, in whichever language the list is declared. */
export const EACH_ITEM = "_element|_index|__iter__() _element|iterator() next()";

const MODES: Modes = {
  code: [
    ["space", /\s+/],
    ["word", /[\p{L}_$][\p{L}\p{N}_$]*/u],
    ["string", /"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\]|\\[\s\S])*'?|`[^`]*`?/],
    ["number", NUMBER],
    ["mark", /\?\.|\|\||[=!<>]==?|:=|=>/],
  ],
};

/** One piece of code. What it captures goes to the template's list. */
export class Code extends ChainReader {
  protected readonly reserved: Words;
  private isInFilter = false;

  constructor(
    text: string,
    code: TextRange,
    private readonly rules: CodeRules,
    private readonly captured: TokenMatch[],
  ) {
    super(text, tokensIn(text, code));
    this.reserved = rules.reserved;
  }

  get length(): number {
    return this.tokens.length;
  }

  override emit(captures: TokenMatch["captures"], settings?: PatternSettings): void {
    this.captured.push({ captures, settings });
  }

  /** The runs that white space separates, as the arguments in `{% url "edit" book.id page=2 %}`. */
  terms(from: number, to: number): TokenRange[] {
    const terms: [number, number][] = [];
    for (let at = from; at < to; at = this.after(at)) {
      const last = terms.at(-1);
      if (last && this.touches(at)) last[1] = this.after(at);
      else terms.push([at, this.after(at)]);
    }
    return terms;
  }

  /** Captures each term, without its label. */
  termsAsArguments(from: number, to: number): TextRange[] {
    return this.terms(from, to).map(([start, end]) => this.expression(this.afterLabel(start), end));
  }

  /** Captures a call of what the template's receiver has under a sigil. */
  callOf(sigil: string, name: TextRange, whole: TextRange, item: readonly TextRange[]): void {
    this.emit({ "expr.call": whole, name, item }, { name: this.written(name), prefix: sigil });
  }

  /** Binds a word in the scope around it, to a value or with `via` to a part of it. */
  bind(word: number, value?: TextRange, settings?: PatternSettings): void {
    const name = this.range(word);
    if (this.isWord(word)) this.emit({ binding: name, name, value }, settings);
  }

  protected touches(at: number): boolean {
    return this.range(at - 1).end === this.range(at).start;
  }

  /** Passes over the words that name no value: labels, an object's keys, and the test in `x is defined`. */
  protected statement(at: number): number | undefined {
    if (!this.isWord(at)) return undefined;
    const [before, next] = [this.text(at - 1), this.text(at + 1)];
    const isKey = next === ":" && (before === "{" || before === ",");
    const isTest = before === "is" || (before === "not" && this.text(at - 2) === "is");
    const isAfterUnread = before === "." || before === "?." || before === "#" || before === "@";
    return isKey || isTest || isAfterUnread || (this.rules.hasLabels && next === "=") ? at + 1 : undefined;
  }

  protected operand(_at: number, _to: number): number | undefined {
    return undefined;
  }

  /** `value|name`, `value|name(argument)`, `value | name: first : second`, and the `!` that says a value is there. */
  protected suffix(from: number, at: number, to: number): number | undefined {
    const mark = this.text(at);
    if (mark === "!" && this.touches(at)) {
      this.emit({ "expr.same": this.range(from, at + 1), value: this.range(from, at) });
      return at + 1;
    }
    if (mark !== "|" || !this.isWord(at + 1) || this.isInFilter) return undefined;
    const item = [this.range(from, at)];
    let end = at + 2;
    if (this.text(end) === "(" && this.opens(end)) {
      item.push(...this.argumentsAt(end));
      end = this.after(end);
    }
    while (this.text(end) === ":" && end + 1 < to) {
      const start = end + 1;
      this.isInFilter = !this.opens(start);
      end = this.opens(start) ? this.after(start) : this.chain(start, to);
      item.push(this.opens(start) ? this.expression(start, end) : this.range(start, end));
      this.isInFilter = false;
    }
    this.callOf(Sigil.Filter, this.range(at + 1), this.range(from, end), item);
    return end;
  }

  protected afterLabel(at: number): number {
    return this.rules.hasLabels && this.isWord(at) && this.text(at + 1) === "=" ? at + 2 : at;
  }
}

function tokensIn(text: string, code: TextRange): Token[] {
  const lexer = new Lexer(textOf(text, code), MODES, "code", { keepsCase: true });
  const tokens: Token[] = [];
  for (let token = lexer.next(); token; token = lexer.next())
    tokens.push({ ...token, start: token.start + code.start, end: token.end + code.start });
  return tokens;
}

/** The blocks that are open at a point of a template. Each lasts to the end of the text until it is closed. */
export class Blocks<State = undefined> {
  private readonly open: { readonly name: string; readonly extent: { start: number; end: number }; state: State }[] =
    [];

  constructor(private readonly length: number) {}

  get innermost(): { readonly name: string; state: State } | undefined {
    return this.open.at(-1);
  }

  enter(name: string, start: number, state: State): TextRange {
    const extent = { start, end: this.length };
    this.open.push({ name, extent, state });
    return extent;
  }

  /** Closes the innermost block, or with a name only one of that name. */
  leave(end: number, name?: string): void {
    const block = name === undefined || this.innermost?.name === name ? this.open.pop() : undefined;
    if (block) block.extent.end = end;
  }
}
