// Visual Basic's declarations and statements, a line at a time, with a stack of the blocks that are open.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { flagSettings, MAX_DEPTH } from "../tokenizing/stream.ts";
import { BasicExpressions } from "./expressions.ts";
import { tokensOf } from "./tokens.ts";

const MODIFIERS = wordSet(`
  async const declare default dim friend iterator mustinherit mustoverride narrowing notinheritable notoverridable overloads
  overridable overrides partial private protected public readonly shadows shared static widening withevents writeonly delegate
`);
const CONTAINERS = new Map([
  ["namespace", "module"],
  ["module", "module"],
  ["class", "class"],
  ["structure", "struct"],
  ["interface", "interface"],
  ["enum", "enum"],
]);
const CHARSETS = wordSet("ansi auto unicode");
const BLOCKS = wordSet("do for if select synclock try using while with");
const TEST_ATTRIBUTE = /[<,\s.](?:Fact|Theory|Test|TestCase|TestMethod|TestClass|TestFixture)\s*[>(,]/i;
const EXTENSION_ATTRIBUTE = /[<,\s.]Extension(?:Attribute)?\s*[>(,]/i;
/** Bounds the search for the block that an `End` closes. */
const MAX_UNCLOSED = 32;

interface Block {
  /** The word after `End`. */
  readonly word: string;
  readonly start: number;
  /** Captures the block once its end is known. */
  readonly close: (whole: TextRange) => void;
}

/** A statement that may declare something: `keyword` is its first token after attributes and modifiers. */
interface Line {
  readonly start: number;
  readonly keyword: number;
  readonly end: number;
  readonly attributes: string;
  readonly modifiers: ReadonlySet<string>;
  readonly open: Block[];
}

export function tokenizeBasic(text: string): TokenMatch[] {
  return new BasicReader(text, tokensOf(text)).read();
}

class BasicReader extends BasicExpressions {
  private topLevelCount = 0;
  private functionName = "";

  read(): TokenMatch[] {
    const lambdas: number[] = [];
    this.tokens.forEach(({ text }, at) => {
      const body = this.afterLambdaHeading(at);
      if (body !== undefined && this.text(body) === "\n") lambdas.push(at);
      else if (lambdas.length > 0 && text === "end" && /^(?:sub|function)$/.test(this.text(at + 1))) {
        this.pair(lambdas.pop() as number, at + 2);
      }
    });
    this.statements(0, this.tokens.length);
    return this.matches;
  }

  protected statements(from: number, to: number): void {
    const open: Block[] = [];
    for (let start = from; start < to; ) {
      const first = this.afterAttributes(start, to);
      const end = Math.max(start, this.find(first, to, "\n", ":"));
      let keyword = this.skip(first, MODIFIERS);
      if (this.text(keyword) === "custom" && this.text(keyword + 1) === "event") keyword++;
      const modifiers = new Set(this.tokens.slice(first, keyword).map(({ text }) => text));
      const attributes = first > start ? this.written(this.range(start, first)) : "";
      if (keyword < end) this.line({ start, keyword, end, attributes, modifiers, open });
      start = end + 1;
    }
    this.closeFrom(open, 0, to);
  }

  private line(line: Line): void {
    const { keyword, end, modifiers, open } = line;
    const word = this.text(keyword);
    const around = open.at(-1)?.word;
    if (word !== "end" && open.length > MAX_DEPTH) return;
    if (word === "end") this.closeBlock(open, this.text(keyword + 1), end);
    else if (word === "loop") this.closeBlock(open, "do", end, keyword);
    else if (word === "next") for (const _ of this.split(keyword, end)) this.closeBlock(open, "for", end);
    else if (around === "enum")
      this.emit({ "definition.variant": this.range(line.start, end), name: this.range(keyword) });
    else if (CONTAINERS.has(word) && this.isWord(keyword + 1)) this.container(line);
    else if (word === "imports") for (const [from, to] of this.split(keyword + 1, end)) this.importClause(from, to);
    else if (word === "inherits" || word === "implements") {
      for (const [from] of this.split(keyword + 1, end))
        this.emit({ [word === "inherits" ? "extends" : word]: this.type(from) });
    } else if (word === "property") this.property(line);
    else if (around === "property" || around === "event") this.accessor(line);
    else if (this.startsMethod(line)) this.method(line);
    else if (modifiers.size > 0)
      this.variables(line.start, keyword, end, modifiers.has("const") ? "constant" : "variable", flagsOf(line));
    else if (word !== "option") this.executable(line);
  }

  private startsMethod({ keyword, modifiers }: Line): boolean {
    const word = this.text(keyword);
    if (word === "operator" || word === "event" || modifiers.has("declare")) return true;
    return (word === "sub" || word === "function") && this.isWord(keyword + 1);
  }

  private closeBlock(open: Block[], word: string, end: number, condition = end): void {
    this.expression(condition, end);
    const recent = open.slice(-MAX_UNCLOSED);
    const at = recent.findLastIndex((block) => block.word === word);
    if (at >= 0) this.closeFrom(open, open.length - recent.length + at, end);
  }

  private closeFrom(open: Block[], depth: number, end: number): void {
    for (const { start, close } of open.splice(depth).reverse()) close(this.range(start, end));
  }

  private importClause(from: number, to: number): void {
    const hasAlias = this.text(from + 1) === "=";
    const start = hasAlias ? from + 2 : from;
    const end = this.afterPath(start);
    if (end === start) return;
    const whole = this.range(from, to);
    if (!hasAlias) this.emit({ import: whole, source: this.range(start, end) }, { glob: null });
    else {
      const source = end > start + 1 ? this.range(start, end - 2) : undefined;
      this.emit({ import: whole, alias: this.range(from), source, name: this.range(end - 1) }, { source: "" });
    }
  }

  private container(line: Line): void {
    const { start, keyword, end, open } = line;
    const word = this.text(keyword);
    const isRooted = this.text(keyword + 1) === "global" && this.text(keyword + 2) === ".";
    const name = this.range(keyword + (isRooted ? 3 : 1), this.afterPath(keyword + 1));
    this.typeParameters(keyword + 2);
    let headingEnd = end;
    while (/^(?:inherits|implements)$/.test(this.text(headingEnd + 1)))
      headingEnd = this.find(headingEnd + 1, this.tokens.length, "\n", ":");
    const isFirst = open.length === 0 && this.topLevelCount++ === 0;
    // Only one part of a class has to say `Partial`, so any class may have others.
    const flags = flagsOf(line, word !== "enum" && "Open", word === "module" && "Transparent");
    const close = (whole: TextRange): void => {
      const isPackage = word === "namespace" && isFirst && whole.end >= this.range(this.tokens.length - 2).end;
      const body = { start: this.range(headingEnd).start, end: whole.end };
      if (isPackage) this.emit({ namespace: whole, name });
      else this.emit({ [`definition.${CONTAINERS.get(word)}`]: whole, name, body }, flags);
    };
    open.push({ word, start, close });
  }

  /** Declares the type parameters in the `(Of …)` at `open`, if there is one, and gives its end. */
  private typeParameters(open: number): number {
    if (this.text(open) !== "(" || this.text(open + 1) !== "of") return open;
    for (const [from, to] of this.split(open + 2, this.after(open) - 1)) {
      const as = this.find(from, to, "as");
      const bounds = this.text(as + 1) === "{" ? this.listAt(as + 1) : this.split(as + 1, to);
      const bound = bounds.find(([at]) => !/^(?:new|class|structure)$/.test(this.text(at)));
      this.emit({ typeParameter: this.range(as - 1), name: this.range(as - 1), type: bound && this.type(bound[0]) });
    }
    return this.after(open);
  }

  private method(line: Line): void {
    const { start, end, modifiers, open } = line;
    const keyword = this.skip(line.keyword, CHARSETS);
    const word = this.text(keyword);
    const list =
      modifiers.has("declare") || word === "operator" ? this.find(keyword, end, "(") : this.typeParameters(keyword + 2);
    const isExtension = EXTENSION_ATTRIBUTE.test(line.attributes);
    const hasList = this.text(list) === "(";
    const receiver = hasList ? this.parameters(list, "parameter", isExtension) : undefined;
    // The parameters of this event are those of its delegate.
    if (word === "event" && !hasList) this.emit({ parameter: this.range(list) }, { rest: "_array" });
    const as = hasList ? this.after(list) : list;
    const type = this.text(as) === "as" ? this.type(this.afterAttributes(as + 1, end)) : undefined;
    this.clauses(as, end, this.text(keyword + 1));
    const isAbstract = open.at(-1)?.word === "interface" || modifiers.has("mustoverride");
    const name = this.range(keyword + 1);
    if (modifiers.has("delegate")) {
      const value = this.range(keyword, end);
      this.emit({ "definition.type": this.range(start, end), name, value });
      this.emit({ "expr.signature": value, type });
      return;
    }
    const kind = word === "event" ? "event" : this.text(keyword + 1) === "new" ? "constructor" : "function";
    const owner = isExtension ? receiver : undefined;
    const settings = {
      ...flagsOf(line, isAbstract && "Abstract", owner && "Static"),
      prefix: word === "operator" ? "Operator " : undefined,
      extension: owner && null,
    };
    const close = (whole: TextRange): void =>
      this.emit({ [`definition.${kind}`]: whole, name, type, owner, body: this.range(end - 1) }, settings);
    const hasBody = word === "event" ? modifiers.has("custom") : !isAbstract && !modifiers.has("declare");
    if (hasBody) this.functionName = word === "function" ? this.text(keyword + 1) : "";
    if (hasBody) open.push({ word, start, close });
    else close(this.range(start, end));
  }

  /** The events that a member handles, and the members of other names that it implements. */
  private clauses(from: number, to: number, ownName: string): void {
    const at = this.find(from, to, "handles", "implements");
    for (const [start, end] of this.split(at + 1, to)) {
      if (!this.isWord(end - 1) || this.text(end - 2) !== ".") continue;
      const value = this.expression(start, end - 2);
      const [whole, name] = [this.range(start, end), this.range(end - 1)];
      if (this.text(at) === "handles") this.emit({ "expr.call": whole, value, name }, { edge: "references" });
      else if (this.text(end - 1) !== ownName) {
        this.emit({ "expr.member": whole, "reference.implements": whole, value, name }, { method: null });
      }
    }
  }

  private property(line: Line): void {
    const { start, keyword, end, open } = line;
    const name = this.range(keyword + 1);
    const hasList = this.text(keyword + 2) === "(";
    const { type, value } = this.initializer(
      hasList ? this.after(keyword + 2) : keyword + 2,
      this.find(keyword, end, "implements"),
    );
    const isIndexed = hasList && this.listAt(keyword + 2).length > 0;
    if (isIndexed) this.parameters(keyword + 2, "parameter");
    const close = (whole: TextRange): void => {
      // One that takes arguments is called, as a method is.
      const parts = isIndexed ? { "definition.function": whole } : { "definition.property": whole, value };
      this.emit({ ...parts, name, type, body: this.range(end - 1) }, { ...flagsOf(line), shownAs: "property" });
    };
    const next = this.text(
      this.skip(this.afterAttributes(end + 1, Math.min(end + 100, this.tokens.length)), MODIFIERS),
    );
    if (next === "get" || next === "set") open.push({ word: "property", start, close });
    else close(this.range(start, end));
  }

  private accessor({ start, keyword, open }: Line): void {
    if (this.text(keyword + 1) === "(") this.parameters(keyword + 1, "parameter");
    const settings = this.text(keyword) === "set" ? { implicit: "value" } : undefined;
    open.push({ word: this.text(keyword), start, close: (whole) => this.emit({ "expr.lambda": whole }, settings) });
  }

  /** Reads `As type = value` or `As New type(…)`. */
  private initializer(from: number, to: number): { type?: TextRange; value?: TextRange } {
    const hasType = this.text(from) === "as";
    if (hasType && this.text(from + 1) === "new") return { value: this.expression(from + 1, to) };
    const sign = this.find(from, to, "=");
    return {
      type: hasType ? this.type(from + 1) : undefined,
      value: sign < to ? this.expression(sign + 1, to) : undefined,
    };
  }

  private variables(start: number, from: number, to: number, kind: string, settings?: PatternSettings): void {
    let shared: TextRange | undefined;
    const runs = this.split(from, to);
    // In `a, b As Integer` the type is that of both.
    for (const [name, end] of runs.toReversed()) {
      if (!this.isWord(name)) continue;
      const isArray = this.text(name + 1) === "(";
      if (isArray) this.argumentsAt(name + 1);
      const rest = this.find(name + 1, end, "as", "=");
      const own = this.initializer(rest, end);
      if (rest < end) shared = own.type;
      const type = isArray ? this.arrayOf(shared, name + 1) : shared;
      const whole = this.range(name === from ? start : name, end);
      this.emit({ [`definition.${kind}`]: whole, name: this.range(name), type, value: own.value }, settings);
    }
  }

  private executable({ start, keyword, end, open }: Line): void {
    const word = this.text(keyword);
    const name = this.text(keyword + 1) === "each" ? keyword + 2 : keyword + 1;
    const declares = /^(?:as|=|in)$/.test(this.text(name + 1));
    const outer = this.subject;
    if (word === "using" && declares) this.variables(name, name, end, "variable");
    else if (word === "for" && declares) this.expression(this.rangeVariable(name, end), end);
    else if (word === "catch" && declares) {
      const guard = this.find(name, end, "when");
      this.variables(name, name, guard, "variable");
      this.expression(guard, end);
    } else if (word === "with") this.subject = this.expression(keyword + 1, end);
    // Assigning to a function's name sets its result.
    else if (word === this.functionName && this.text(keyword + 1) === "=") this.expression(keyword + 2, end);
    // A name and a colon at the start of a line is a label.
    else if (end > keyword + 1 || this.text(end) !== ":" || this.text(keyword - 1) !== "\n") {
      this.expression(
        word === "if" || word === "exit" || word === "goto" ? keyword + (word === "if" ? 1 : 2) : keyword,
        end,
      );
    }
    const isOneLine = word === "if" && this.find(keyword, end, "then") < end - 1;
    if (!BLOCKS.has(word) || isOneLine || (word === "select" && this.text(keyword + 1) !== "case")) return;
    const close = (whole: TextRange): void => {
      this.subject = outer;
      this.emit({ scope: whole });
    };
    open.push({ word, start, close });
  }
}

function flagsOf({ modifiers, attributes }: Line, ...others: (string | false | undefined)[]): PatternSettings {
  return flagSettings(modifiers.has("shared") && "Static", TEST_ATTRIBUTE.test(attributes) && "Test", ...others);
}
