// Reads expressions as chains of members, calls and subscripts. Operators are passed over: their result is unknown.

import type { TextRange } from "../../model/language.ts";
import type { Words } from "../shared/words.ts";
import { TokenStream } from "./stream.ts";

export abstract class ChainReader extends TokenStream {
  /** Words that name nothing. */
  protected abstract readonly reserved: Words;

  /** Captures every chain in a run. The range stands for the chain when the run is just one. */
  expression(from: number, to: number): TextRange {
    for (let at = from; at < to; ) at = this.chain(at, to);
    return this.range(from, to);
  }

  /** Captures the chain at `from`, or passes one token, and gives the position after it. */
  chain(from: number, to: number): number {
    return this.nested(this.after(from), () => this.statement(from, to) ?? this.links(from, to));
  }

  /** Captures the arguments in the brackets at `open`. */
  argumentsAt(open: number): TextRange[] {
    return this.listAt(open).map(([from, to]) => this.expression(this.afterLabel(from), to));
  }

  /** Captures a name or a dotted name as a type. */
  path(from: number, to: number): TextRange {
    const range = this.range(from, to);
    if (to > from + 1) this.emit({ "expr.path": range });
    return range;
  }

  /** Reads a form of the language's own that has no value, and gives its end. */
  protected abstract statement(at: number, to: number): number | undefined;

  /** Reads a form of the language's own that may start a chain, and gives its end. */
  protected abstract operand(at: number, to: number): number | undefined;

  /** Reads a form of the language's own that continues the chain from `from` to `at`, and gives its end. */
  protected abstract suffix(from: number, at: number, to: number): number | undefined;

  /** The position after the name of a named argument. */
  protected abstract afterLabel(at: number): number;

  /** Whether a chain that ends in a name is a call all the same, by where it stands. */
  protected isCommand(_from: number, _to: number): boolean {
    return false;
  }

  /** Captures the member `name` of `value`, which ends a chain that starts at `from`. */
  protected member(from: number, value: TextRange | undefined, name: number): number {
    const role = this.isCommand(from, name + 1) ? "expr.call" : "expr.member";
    this.emit({ [role]: this.range(from, name + 1), value, name: this.range(name) });
    return name + 1;
  }

  private links(from: number, to: number): number {
    const special = this.operand(from, to);
    let end = special ?? this.plainOperand(from);
    if (end === undefined) return from + 1;
    for (let next: number | undefined = end; next !== undefined && end < to; end = next ?? end) {
      next = this.suffix(from, end, to) ?? this.link(from, end);
    }
    if (special === undefined && end === from + 1 && this.isWord(from)) {
      const name = this.range(from);
      this.emit(this.isCommand(from, end) ? { "expr.call": name, name } : { reference: name });
    }
    return end;
  }

  private plainOperand(at: number): number | undefined {
    if (this.isWord(at)) return this.reserved.has(this.text(at)) ? undefined : at + 1;
    if (this.isString(at)) {
      this.emit({ "expr.literal": this.range(at) }, { type: "string" });
      return at + 1;
    }
    if (this.text(at) !== "(" || !this.opens(at)) return undefined;
    const end = this.after(at);
    this.emit({ "expr.same": this.range(at, end), value: this.expression(at + 1, end - 1) });
    return end;
  }

  private link(from: number, at: number): number | undefined {
    const mark = this.text(at);
    if ((mark === "." || mark === "?." || mark === "::") && this.isWord(at + 1)) {
      return this.member(from, this.range(from, at), at + 1);
    }
    if ((mark !== "(" && mark !== "[") || !this.opens(at)) return undefined;
    const end = this.after(at);
    const [whole, value, item] = [this.range(from, end), this.range(from, at), this.argumentsAt(at)];
    if (mark === "(") this.emit({ "expr.call": whole, value, item });
    else this.emit({ "expr.same": whole, value }, { via: "_index" });
    if (mark === "[" && at === from + 1) this.emit({ reference: value });
    return end;
  }
}
