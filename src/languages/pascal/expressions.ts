// Pascal's types, statements and expressions.

import type { TextRange } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { ChainReader } from "../tokenizing/chains.ts";

const RESERVED = wordSet(`
  and array as asm begin case const div do downto else end except finally for goto if in is mod not of or raise repeat
  shl shr then to try until var while xor
`);
const STATEMENT_STARTS = wordSet("; begin then do else try finally except repeat initialization finalization :");
const STATEMENT_ENDS = wordSet("; end else until finally except finalization");
const AFTER_TYPE_ARGUMENTS = wordSet(". ( ) ; , do then");
const TYPE_NAME = /^[TE][A-Z]/;
const MAX_UNIT_TOKENS = 20;
const MAX_TYPE_ARGUMENT_TOKENS = 60;

/** The routine whose body is being read. */
export interface Routine {
  readonly name: number | undefined;
  readonly result: TextRange | undefined;
  /** How many arguments a bare `inherited` passes on. */
  readonly parameterCount: number;
}

export abstract class PascalExpressions extends ChainReader {
  protected readonly reserved = RESERVED;
  protected routine: Routine | undefined;

  /** The units in use whose names have dots. */
  protected readonly dottedUnits = new Set<string>();

  override path(from: number, to: number): TextRange {
    return this.unitMember(from) === to ? this.captureUnitMember(from, to) : super.path(from, to);
  }

  /** Reads the anonymous method at `at`, and gives its end. */
  protected abstract anonymousMethod(at: number): number;

  /** Captures the type in a run. */
  protected type(from: number, to: number): TextRange | undefined {
    return this.nested(undefined, () => {
      const first = this.text(from);
      if (from >= to || first === "procedure" || first === "function" || first === "reference") return undefined;
      if (first === "^" || first === "packed" || first === "type" || first === "specialize")
        return this.type(from + 1, to);
      if (first === "array" || first === "class" || first === "set") {
        const item = this.type(this.find(from, to, "of") + 1, to);
        return first === "array" ? this.arrayOf(item, this.range(from)) : item;
      }
      const end = Math.min(to, this.afterPath(from));
      if (end === from) return undefined;
      const base = this.path(from, end);
      const close = this.afterTypeArguments(end);
      return close === undefined ? base : this.generic(from, end, close);
    });
  }

  /** Lets the text at `range` stand for an array type. */
  protected arrayOf(item: TextRange | undefined, range: TextRange): TextRange {
    this.emit({ "expr.generic": range, item }, { type: "_array" });
    return range;
  }

  /** The end of the `<…>` at `open`, which is from then on one step like a bracket. */
  protected afterTypeArguments(open: number): number | undefined {
    if (this.text(open) !== "<") return undefined;
    const unclosed: number[] = [];
    const pairs: [number, number][] = [];
    for (let at = open; at < open + MAX_TYPE_ARGUMENT_TOKENS; at++) {
      const text = this.text(at);
      if (text === "<") unclosed.push(at);
      else if (text === ">") pairs.push([unclosed.pop() as number, at + 1]);
      else if (this.isWord(at) ? RESERVED.has(text) : !/^[.,:;]$/.test(text)) return undefined;
      if (unclosed.length > 0) continue;
      for (const [from, to] of pairs) this.pair(from, to);
      return at + 1;
    }
    return undefined;
  }

  protected generic(from: number, open: number, end: number): TextRange {
    const range = this.range(from, end);
    const item = this.listAt(open).map(([start, stop]) => this.type(start, stop) ?? this.range(start));
    this.emit({ "expr.generic": range, type: this.range(from, open), item }, { typeArguments: null });
    return range;
  }

  protected statement(at: number, to: number): number | undefined {
    switch (this.text(at)) {
      case "asm":
        return this.after(at);
      case "begin":
        this.emit({ scope: this.range(at, this.after(at)) });
        return at + 1;
      case "with":
        return this.withStatement(at, to);
      case "var":
      case "const":
        return this.inlineVariable(at, to);
      case "on":
        return this.text(at + 2) === ":" ? this.exceptionHandler(at, to) : undefined;
      case "procedure":
      case "function":
        return this.anonymousMethod(at);
      case "@":
        return this.address(at);
    }
    // Assigning to a function's name sets its result.
    const name = this.routine?.name;
    return name !== undefined && this.text(at + 1) === ":=" && this.text(at) === this.text(name) ? at + 1 : undefined;
  }

  protected operand(at: number): number | undefined {
    if (this.text(at) === "result" && this.routine?.result) {
      this.emit({ "expr.cast": this.range(at), type: this.routine.result });
      return at + 1;
    }
    const qualified = this.unitMember(at);
    if (qualified !== undefined) {
      this.captureUnitMember(at, qualified);
      return qualified;
    }
    if (this.text(at) !== "inherited") return undefined;
    const value = this.range(at);
    if (this.isWord(at + 1) && !RESERVED.has(this.text(at + 1))) return this.member(at, value, at + 1);
    const { name, parameterCount = 0 } = this.routine ?? {};
    if (name === undefined) return at + 1;
    const item = Array.from({ length: Math.min(parameterCount, 32) }, () => this.range(at, at));
    // The call takes the next token too, so that its range differs from its receiver's.
    this.emit({ "expr.call": this.range(at, at + 2), value, item }, { name: this.text(name) });
    return at + 1;
  }

  protected suffix(from: number, at: number): number | undefined {
    const mark = this.text(at);
    if (mark === "^") {
      this.emit({ "expr.same": this.range(from, at + 1), value: this.range(from, at) });
      return at + 1;
    }
    if (mark === "as" && this.isWord(at + 1)) {
      const end = this.afterPath(at + 1);
      this.emit({ "expr.cast": this.range(from, end), value: this.range(from, at), type: this.path(at + 1, end) });
      return end;
    }
    if (mark === "." && this.text(at + 1) === "create") return this.construction(from, at);
    const end = this.isWord(at - 1) ? this.afterTypeArguments(at) : undefined;
    if (end === undefined || !AFTER_TYPE_ARGUMENTS.has(this.text(end))) return undefined;
    this.generic(from, at, end);
    return end;
  }

  protected afterLabel(at: number): number {
    return at;
  }

  protected override isCommand(from: number, to: number): boolean {
    return STATEMENT_ENDS.has(this.text(to)) && STATEMENT_STARTS.has(this.text(from - 1));
  }

  /** Captures a routine that is named and not called. */
  protected refer(from: number, to: number): void {
    const value = to > from + 1 ? this.path(from, to - 2) : undefined;
    this.emit({ "expr.call": this.range(from, to), value, name: this.range(to - 1) }, { edge: "references" });
  }

  /** The end of a name that is qualified by a dotted unit, as in `Shop.Stores.TStore`. */
  private unitMember(from: number): number | undefined {
    let end: number | undefined;
    let unit = this.text(from);
    for (
      let at = from + 2;
      at < from + MAX_UNIT_TOKENS && this.text(at - 1) === "." && this.text(at + 1) === ".";
      at += 2
    ) {
      unit += `.${this.text(at)}`;
      if (this.dottedUnits.has(unit)) end = at + 3;
    }
    return end;
  }

  private captureUnitMember(from: number, to: number): TextRange {
    const whole = this.range(from, to);
    const role = this.isCommand(from, to) && this.text(from - 1) !== ":" ? "expr.call" : "expr.member";
    this.emit({ [role]: whole, source: this.range(from, to - 2), name: this.range(to - 1) }, { source: "" });
    return whole;
  }

  /** `TStore.Create` is a `TStore` even where the constructor is inherited. */
  private construction(from: number, dot: number): number | undefined {
    const last = this.afterPath(from) > dot ? dot - 1 : from;
    const isType = last === dot - 1 || (this.text(from + 1) === "<" && this.after(from + 1) === dot);
    if (!isType || !TYPE_NAME.test(this.written(this.range(last)))) return undefined;
    const hasArguments = this.text(dot + 2) === "(";
    const end = hasArguments ? this.after(dot + 2) : dot + 2;
    const type = this.range(from, dot);
    const item = hasArguments ? this.argumentsAt(dot + 2) : [];
    this.emit({ "expr.cast": this.range(from, end), type });
    this.emit({ "reference.instantiates": type }, { isType: null });
    this.emit({ "expr.call": this.range(dot, end), value: type, name: this.range(dot + 1), item });
    return end;
  }

  private address(at: number): number {
    const end = this.afterPath(at + 1);
    if (end === at + 1 || /^[[(^]$/.test(this.text(end))) return at + 1;
    if (end > at + 4) this.expression(at + 1, end);
    else this.refer(at + 1, end);
    return end;
  }

  /** Reads the statement after the `do` at `at`, and gives its end. */
  private loopBody(at: number, to: number): number {
    let end = at + 1;
    for (let open = 0; end < to; end = this.after(end)) {
      const text = this.text(end);
      if (text === "if") open++;
      else if (text === "else" ? open-- === 0 : STATEMENT_ENDS.has(text)) break;
    }
    this.expression(at + 1, end);
    return end;
  }

  private withStatement(at: number, to: number): number {
    const body = this.find(at, to, "do", ";");
    const receivers = this.split(at + 1, body).map(([from, stop]) => ({ stop, value: this.expression(from, stop) }));
    const end = this.loopBody(body, to);
    for (const { stop, value } of receivers) this.emit({ "scope.receiver": this.range(stop, end), value });
    return end;
  }

  private exceptionHandler(at: number, to: number): number {
    const body = this.find(at, to, "do", ";");
    const type = this.type(at + 3, body);
    const end = this.loopBody(body, to);
    this.emit({ binding: this.range(at, body), name: this.range(at + 1), type, within: this.range(body, end) });
    return end;
  }

  private inlineVariable(at: number, to: number): number {
    const end = this.find(at, to, ";", "do");
    const sign = this.find(at, end, ":=", "=", "in");
    const colon = this.find(at, sign, ":");
    const type = this.type(colon + 1, sign);
    const value = sign < end ? this.expression(sign + 1, end) : undefined;
    const via = this.text(sign) === "in" ? "_index" : undefined;
    for (const [name] of this.split(at + 1, colon)) {
      this.emit({ binding: this.range(name, end), name: this.range(name), type, value }, { via });
    }
    return end;
  }
}
