// Reads the actions of a Go template, and follows what the dot stands for through `range` and `with`.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { wordSet } from "../shared/words.ts";
import { Blocks, Code, type CodeRules } from "../templates/code.ts";
import type { ScannedTemplate } from "../templates/template.ts";

/** The expression that the dot stands for; nothing where it is the template's own data. */
type Dot = TextRange | undefined;

const RULES: CodeRules = { reserved: wordSet("true false nil") };
const ITEM = { via: "_index|_key" };

export function readActions({ text, regions }: ScannedTemplate): TokenMatch[] {
  const matches: TokenMatch[] = [];
  const blocks = new Blocks<{ dot: Dot; readonly outer: Dot }>(text.length);
  for (const { kind, code, start, end } of regions) {
    if (kind === "comment") continue;
    const action = new Action(text, code, RULES, matches);
    const block = blocks.innermost?.state;
    const word = action.text(0);
    if (word === "else" && block) block.dot = block.outer;
    const outer = block?.dot;
    action.dot = outer;
    if (word === "end") blocks.leave(end);
    else if (word === "else") {
      const value = action.pipeline(2, action.length);
      if (block && action.text(1) === "with") block.dot = value;
    } else if (word === "define" || word === "block") {
      if (word === "block") action.pipeline(0, action.length);
      const extent = blocks.enter(word, word === "block" ? end : start, { dot: undefined, outer: undefined });
      const captures = { "definition.block": extent, body: { start: end - 1, end } };
      action.emit(captures, { name: action.written(action.inside(1)), anonymous: null, rebinds: null });
    } else if (word === "if" || word === "with" || word === "range") {
      const value = action.declaration(1, word === "range");
      action.emit({ scope: blocks.enter(word, start, { dot: word === "if" ? outer : value, outer }) });
    } else if (word !== "break" && word !== "continue") action.declaration(0, false);
  }
  return matches;
}

class Action extends Code {
  dot: Dot;

  /** A pipeline, perhaps after `$index, $item :=`. Gives its value, or in a loop one item, for which the keyword stands. */
  declaration(from: number, isLoop: boolean): TextRange {
    const sign = this.find(from, this.length, ":=", "=");
    const isDeclared = sign < this.length;
    const whole = this.pipeline(isDeclared ? sign + 1 : from, this.length);
    const value = isLoop ? this.range(0) : whole;
    if (isLoop) this.emit({ "expr.same": value, value: whole }, ITEM);
    if (this.text(sign) !== ":=") return value;
    for (let at = from; at < sign; at++) {
      const name = this.range(at);
      const captures = { binding: this.range(at, this.length), name, value: at === sign - 1 ? value : undefined };
      if (this.isWord(at)) this.emit(captures, { after: null });
    }
    return value;
  }

  /** Each command takes the one before it as its last argument. */
  pipeline(from: number, to: number): TextRange {
    let piped: TextRange | undefined;
    for (const [start, end] of this.split(from, to, "|")) {
      const whole = this.range(from, end);
      const [, headEnd = end] = this.terms(start, end)[0] ?? [];
      const item = [...this.termsAsArguments(headEnd, end), ...(piped ? [piped] : [])];
      if (this.text(start) === "index")
        this.emit({ "expr.same": whole, value: item[0] }, { via: item.length === 2 ? "_index" : "_none" });
      else if (this.isFunction(start) && headEnd === start + 1)
        this.callOf(Sigil.Filter, this.range(start), whole, item);
      else {
        const value = this.expression(start, headEnd);
        if (item.length > 0) this.emit({ "expr.call": whole, value, item });
      }
      piped = whole;
    }
    return this.range(from, to);
  }

  protected override statement(): undefined {
    return undefined;
  }

  protected override suffix(): undefined {
    return undefined;
  }

  protected override operand(at: number): number | undefined {
    const [mark, own] = [this.text(at), this.range(at)];
    if (mark === "(" && this.opens(at)) {
      const end = this.after(at);
      this.emit({ "expr.same": this.range(at, end), value: this.pipeline(at + 1, end - 1) });
      return end;
    }
    if (mark === "." && this.isWord(at + 1) && this.touches(at + 1)) return this.member(at, this.dot, at + 1);
    if (mark === "." && this.dot) this.emit({ "expr.same": own, value: this.dot });
    else if (mark === "." || mark === "$") this.emit({ "expr.self": own });
    else if (this.isFunction(at)) this.callOf(Sigil.Filter, own, own, []);
    else return undefined;
    return at + 1;
  }

  private isFunction(at: number): boolean {
    return this.isWord(at) && !this.text(at).startsWith("$") && !this.reserved.has(this.text(at));
  }
}
