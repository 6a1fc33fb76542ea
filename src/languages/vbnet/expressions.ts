// Visual Basic's types and expressions.

import type { TextRange } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { ChainReader } from "../tokenizing/chains.ts";

const RESERVED = wordSet(`
  addhandler and andalso as async await by byref byval call case catch continue do each else elseif end exit finally for
  get goto if in is isnot like loop mod next not of on or orelse preserve raiseevent redim removehandler return select set
  step synclock then throw to try typeof until using when while with xor yield
`);
const CASTS = wordSet("ctype directcast trycast");
const QUERY_VARIABLES = wordSet("from join aggregate let");
const QUERY_WORDS = wordSet("where order group into equals skip take distinct ascending descending");
const PARAMETER_MODES = wordSet("byval byref optional paramarray");
const STATEMENT_STARTS = wordSet(": call then else raiseevent");

export abstract class BasicExpressions extends ChainReader {
  protected readonly reserved = RESERVED;
  /** What a leading dot is a member of. */
  protected subject: TextRange | undefined;
  private isInQuery = false;

  /** Reads the statements of a multi-line lambda. */
  protected abstract statements(from: number, to: number): void;

  /** The end of the type that starts at `from`. After `New`, parentheses hold arguments. */
  protected afterType(from: number, isNew = false): number {
    let at = this.afterPath(from);
    if (at === from) return this.after(from);
    while (this.text(at) === "(" && this.text(at + 1) === "of") {
      at = this.after(at);
      if (this.text(at) === ".") at = Math.max(at + 1, this.afterPath(at + 1));
    }
    if (this.text(at) === "?") at++;
    while (!isNew && this.text(at) === "(") at = this.after(at);
    return at;
  }

  /** Captures the type in a run. */
  protected type(from: number, to: number = this.afterType(from)): TextRange | undefined {
    let at = this.afterPath(from);
    if (at === from) return undefined;
    let type = this.path(from, at);
    if (this.text(at) === "(" && this.text(at + 1) === "of") {
      const items = this.split(at + 2, this.after(at) - 1);
      const item = this.nested([], () => items.map(([start]) => this.type(start) ?? this.range(start)));
      at = this.after(at);
      this.emit({ "expr.generic": this.range(from, at), type, item }, { typeArguments: null });
      type = this.range(from, at);
    }
    if (at < to && this.text(at) === ".") return undefined;
    return at < to && this.text(at) === "(" ? this.arrayOf(type, at) : type;
  }

  /** Lets the parentheses at `open` stand for an array type. */
  protected arrayOf(item: TextRange | undefined, open: number): TextRange {
    this.emit({ "expr.generic": this.range(open), item }, { type: "_array" });
    return this.range(open);
  }

  /** The position after any attributes. */
  protected afterAttributes(from: number, to: number): number {
    let at = from;
    while (at < to && this.text(at) === "<") {
      at = this.find(at, to, ">") + 1;
      if (this.text(at) === "\n") at++;
    }
    return at;
  }

  /** Captures the parameters at `open` in a role, and gives the first one's type. */
  protected parameters(open: number, role: "parameter" | "binding", hasReceiver = false): TextRange | undefined {
    return this.listAt(open).map(([from, to], position) => {
      const first = this.afterAttributes(this.text(from) === "\n" ? from + 1 : from, to);
      const name = this.skip(first, PARAMETER_MODES);
      if (!this.isWord(name)) return undefined;
      const as = this.find(name, to, "as");
      const written = as < to ? this.type(as + 1) : undefined;
      const type = this.text(name + 1) === "(" ? this.arrayOf(written, name + 1) : written;
      const settings = {
        optional: this.find(name, to, "=") < to ? null : undefined,
        rest: this.find(first, name, "paramarray") < name ? null : undefined,
        receiver: hasReceiver && position === 0 ? null : undefined,
      };
      this.emit({ [role]: this.range(name, to), name: this.range(name), type }, settings);
      return type;
    })[0];
  }

  /** The position after the heading of the lambda at `at`, if one is there. */
  protected afterLambdaHeading(at: number): number | undefined {
    if ((this.text(at) !== "sub" && this.text(at) !== "function") || this.text(at + 1) !== "(") return undefined;
    if (this.text(at - 1) === ".") return undefined;
    const end = this.after(at + 1);
    return this.text(end) === "as" ? this.afterType(end + 1) : end;
  }

  protected statement(at: number, to: number): number | undefined {
    const word = this.text(at);
    const body = this.afterLambdaHeading(at);
    if (body !== undefined) return this.lambda(at, body, to);
    if (word === "return") {
      const end = this.find(at, to, "else");
      this.emit({ return: this.range(at, end), value: this.expression(at + 1, end) });
      return end;
    }
    if (word === "addressof") return this.address(at + 1, to);
    if (word === "nameof" || word === "gettype") {
      if (this.text(at + 1) === "(" && word === "gettype")
        this.emit({ reference: this.type(at + 2) }, { isType: null });
      return this.after(at + 1);
    }
    if (QUERY_VARIABLES.has(word) && this.isWord(at + 1) && /^(?:in|as|=)$/.test(this.text(at + 2))) {
      this.isInQuery = true;
      return this.rangeVariable(at + 1, to);
    }
    return this.isInQuery && QUERY_WORDS.has(word) && this.text(at + 1) !== "(" ? at + 1 : undefined;
  }

  protected operand(at: number, to: number): number | undefined {
    const word = this.text(at);
    if (word === "new") return this.construction(at, to);
    if ((word === "." || word === "?.") && this.isWord(at + 1))
      return this.member(at, this.subject ?? this.range(at), at + 1);
    if (word === "await" && at + 1 < to) {
      const end = this.chain(at + 1, to);
      this.emit({ "expr.same": this.range(at, end), value: this.range(at + 1, end) }, { via: "_awaited" });
      return end;
    }
    if ((!CASTS.has(word) && word !== "if") || this.text(at + 1) !== "(") return undefined;
    const whole = this.range(at, this.after(at + 1));
    if (word === "if") this.emit({ "expr.either": whole, item: this.argumentsAt(at + 1).slice(-2) });
    else {
      const [value, type] = this.listAt(at + 1);
      this.emit({ "expr.cast": whole, value: value && this.expression(...value), type: type && this.type(type[0]) });
    }
    return this.after(at + 1);
  }

  protected suffix(from: number, at: number): number | undefined {
    const value = this.range(from, at);
    if (this.text(at) === "." && this.text(at + 1) === "new") {
      const hasArguments = this.text(at + 2) === "(";
      const end = hasArguments ? this.after(at + 2) : at + 2;
      this.emit({ "expr.call": this.range(from, end), value, item: hasArguments ? this.argumentsAt(at + 2) : [] });
      return end;
    }
    if (this.text(at) !== "(" || this.text(at + 1) !== "of") return undefined;
    const end = this.after(at);
    const item = this.split(at + 2, end - 1).map(([start]) => this.type(start) ?? this.range(start));
    this.emit({ "expr.generic": this.range(from, end), type: value, item }, { typeArguments: null });
    return end;
  }

  protected afterLabel(at: number): number {
    return this.text(at + 1) === ":=" ? at + 2 : at;
  }

  protected override isCommand(from: number, to: number): boolean {
    const before = this.text(from - 1);
    return this.text(to) === "\n" && (STATEMENT_STARTS.has(before) || (before === "\n" && !this.isInList(to)));
  }

  /** Reads `name [As type] In value` or `name [As type] = value`, and gives its end. */
  protected rangeVariable(name: number, to: number): number {
    const hasType = this.text(name + 1) === "as";
    const sign = hasType ? this.afterType(name + 2) : name + 1;
    const end = sign + 1 < to ? this.chain(sign + 1, to) : sign;
    const type = hasType ? this.type(name + 2) : undefined;
    const via = this.text(sign) === "in" ? "_index" : undefined;
    this.emit(
      { binding: this.range(name, end), name: this.range(name), type, value: this.range(sign + 1, end) },
      { via },
    );
    return end;
  }

  private isInList(lineEnd: number): boolean {
    return this.text(lineEnd + 1) === ")" || this.text(lineEnd + 1) === "}";
  }

  private lambda(at: number, body: number, to: number): number {
    const isBlock = this.opens(at);
    const end = Math.max(body, isBlock ? this.after(at) : this.find(body, to, ",", "\n"));
    const afterParameters = this.after(at + 1);
    const type = body > afterParameters ? this.type(afterParameters + 1) : undefined;
    this.parameters(at + 1, "parameter");
    if (isBlock) this.statements(body, end - 2);
    this.emit({ "expr.lambda": this.range(at, end), type, value: isBlock ? undefined : this.expression(body, end) });
    return end;
  }

  /** A method that is named and not called. */
  private address(from: number, to: number): number {
    const end = this.afterPath(from);
    if (end === from || this.text(end) === "(") return from;
    const value = end > from + 1 ? this.expression(from, Math.min(to, end - 2)) : undefined;
    this.emit({ "expr.call": this.range(from, end), value, name: this.range(end - 1) }, { edge: "references" });
    return end;
  }

  private construction(at: number, to: number): number {
    const isAnonymous = this.text(at + 1) === "with";
    const afterType = isAnonymous ? at + 1 : this.afterType(at + 1, true);
    const type = isAnonymous ? undefined : this.type(at + 1, afterType);
    const hasArguments = this.text(afterType) === "(";
    const item = hasArguments ? this.argumentsAt(afterType) : [];
    let end = hasArguments ? this.after(afterType) : afterType;
    const isArray = this.text(end) === "{";
    const open = isArray ? end : this.text(end + 1) === "\n" ? end + 2 : end + 1;
    const hasInitializer =
      (isArray || this.text(end) === "with" || this.text(end) === "from") && this.text(open) === "{" && open < to;
    const outer = this.subject;
    if (hasInitializer) {
      if (this.text(end) === "with") this.subject = this.range(at, this.after(open));
      end = this.after(open);
      this.argumentsAt(open);
    }
    this.subject = outer;
    if (isArray) this.emit({ "expr.cast": this.range(at, end), type: this.arrayOf(type, open) });
    else this.emit({ "expr.new": this.range(at, end), type, item });
    return end;
  }
}
