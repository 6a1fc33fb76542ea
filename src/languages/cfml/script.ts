// CFScript, and the expressions that tags hold.

import type { PatternSettings, TextRange } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { ChainReader } from "../tokenizing/chains.ts";
import type { TokenRange } from "../tokenizing/stream.ts";
import { TEMPLATE } from "./modules.ts";

const RESERVED = wordSet(`
  and break case contains continue default do else eq finally for gt gte if in is lt lte mod neq not or switch try var while xor
`);
const MODIFIERS = wordSet("abstract default final package private public remote static");
const BUILT_IN_TYPES = wordSet(
  "any array binary boolean component date function guid numeric query string struct uuid void xml",
);
/** A built-in function wins over a method of its name that is called without a receiver. */
const BUILT_IN_FUNCTIONS = wordSet(
  "abs compare duplicate evaluate find hash insert invoke left len max min now replace right sleep throw trim val",
);
const VALUE_ENDS = wordSet("; , ) ] } #");
const MAX_TYPE_TOKENS = 24;

/** The values of a tag's or declaration's attributes, by position. */
export type Attributes = ReadonlyMap<string, number>;

export abstract class ScriptReader extends ChainReader {
  protected readonly reserved = RESERVED;
  protected abstract readonly componentName: string;
  protected isInComponent = false;
  /** The names that the function being read has declared, and those around it. */
  protected locals: Set<string> | undefined;

  /** Captures the component whose dotted path a run or a string holds. */
  protected component(from: number | undefined, to?: number): TextRange | undefined {
    if (from === undefined) return undefined;
    return this.componentAt(this.isString(from) ? this.inside(from) : this.range(from, to ?? this.afterPath(from)));
  }

  /** Reads `name = value` pairs and lone names, and gives them and their end. */
  protected attributes(from: number, to: number): [Attributes, number] {
    const values = new Map<string, number>();
    let at = from;
    while (at < to && this.isWord(at)) {
      const hasValue = this.text(at + 1) === "=" || this.text(at + 1) === ":";
      if (hasValue) values.set(this.text(at), at + 2);
      at = hasValue ? this.afterValue(at + 2, to) : at + 1;
    }
    return [values, at];
  }

  /** The name that an attribute gives to a variable, without its scope. */
  protected variableName(at: number | undefined): TextRange | undefined {
    if (at === undefined || !(this.isString(at) || this.isWord(at))) return undefined;
    const { start, end } = this.inside(at);
    return { start: start + (/^(?:local|variables)\./i.exec(this.written({ start, end }))?.[0].length ?? 0), end };
  }

  protected defineComponent(whole: TextRange, kind: string, attributes: Attributes, body: TextRange): void {
    this.emit({ [`definition.${kind === "interface" ? kind : "class"}`]: whole, body }, { name: this.componentName });
    for (const role of ["extends", "implements"]) {
      const at = attributes.get(role);
      if (at === undefined) continue;
      const list = this.isString(at) ? this.inside(at) : this.range(at, this.afterPath(at));
      for (const { index, 0: path } of this.written(list).matchAll(/[^,\s]+/g)) {
        this.emit({ [role]: this.componentAt({ start: list.start + index, end: list.start + index + path.length }) });
      }
    }
  }

  protected include(at: number | undefined, settings: PatternSettings = { glob: null, fileWide: null }): void {
    if (at !== undefined && this.isString(at))
      this.emit({ import: this.range(at), source: this.inside(at) }, { ...settings, source: TEMPLATE });
  }

  protected statement(at: number, to: number): number | undefined {
    const word = this.text(at);
    const next = this.text(at + 1);
    if (word === "(" && /^[=-]>$/.test(this.text(this.after(at)))) return this.arrow(at, to);
    if (!this.isWord(at)) return word === "." ? at + 2 : undefined;
    if (next === "=>") return this.arrow(at, to);
    // The key of a struct's entry.
    if (
      (next === ":" || next === "=") &&
      (this.text(at - 1) === "," || (this.text(at - 1) === "{" && this.isStruct(at - 1)))
    )
      return at + 2;
    if (word === "var") this.locals?.add(next);
    return this.keywordStatement(at, to) ?? this.functionAt(at, to) ?? this.assignment(at, to);
  }

  protected operand(at: number, to: number): number | undefined {
    const word = this.text(at);
    const next = this.text(at + 1);
    if (word === "new" && (this.isWord(at + 1) || this.isString(at + 1))) return this.construction(at);
    if (next === "." && this.isWord(at + 2) && this.isPlainScope(word)) {
      const isCall = this.text(at + 3) === "(";
      this.emit({
        "expr.same": this.range(at, at + 3),
        value: this.range(at + 2),
        reference: isCall ? undefined : this.range(at + 2),
      });
      return at + 3;
    }
    const end = this.afterPath(at);
    if (this.text(end) === "::" && end > at && end < to) {
      this.emit({ reference: this.component(at, end) }, { isType: null });
      return end;
    }
    if (next !== "(" || (word !== "createobject" && !BUILT_IN_FUNCTIONS.has(word))) return undefined;
    const items = this.listAt(at + 1);
    const [first, second] = items.map(([from, stop]) =>
      this.isString(stop - 1) && this.afterLabel(from) === stop - 1 ? stop - 1 : undefined,
    );
    const isComponent =
      first !== undefined && (items.length === 1 || /^component$/i.test(this.written(this.inside(first))));
    const type =
      word === "createobject" && isComponent ? this.component(items.length === 1 ? first : second) : undefined;
    // `createObject` does not run `init`.
    if (type)
      this.emit(
        { "expr.cast": this.range(at, this.after(at + 1)), type, "reference.instantiates": type },
        { isType: null },
      );
    else this.argumentsAt(at + 1);
    return this.after(at + 1);
  }

  protected suffix(): undefined {
    return undefined;
  }

  protected afterLabel(at: number): number {
    return this.isWord(at) && (this.text(at + 1) === "=" || this.text(at + 1) === ":") ? at + 2 : at;
  }

  /** Reads the chain at `from`, and gives its end and a range that stands for the value that starts there. */
  protected value(from: number, to: number): [TextRange, number] {
    if (from >= to) return [this.range(from, from), from];
    const end = this.chain(from, to);
    const isWhole = end >= to || VALUE_ENDS.has(this.text(end)) || (this.isWord(end) && !RESERVED.has(this.text(end)));
    return [this.range(from, isWhole ? end : end + 1), end];
  }

  /** Captures a variable that is given a value, in the scope that its prefix or its place implies. */
  protected assign(whole: TextRange, scope: string, name: TextRange, value: TextRange): void {
    const key = this.written(name).toLowerCase();
    if (scope === "local" || scope === "arguments") this.locals?.add(key);
    // A variable that a method does not declare belongs to the component.
    const isMember = scope === "this" || scope === "variables" || !this.locals?.has(key);
    if (isMember && this.isInComponent) this.emit({ "definition.field": whole, name, value }, { hoist: null });
    else if (this.locals) this.emit({ binding: whole, name, value }, { functionWide: null });
    else this.emit({ "definition.variable": whole, name, value });
  }

  private componentAt(source: TextRange): TextRange | undefined {
    const path = this.written(source).toLowerCase();
    if (BUILT_IN_TYPES.has(path) || !/^[\w./$-]+$/.test(path)) return undefined;
    this.emit({ "expr.member": source, source }, { name: path.split(/[./]/).at(-1) });
    return source;
  }

  private afterValue(at: number, to: number): number {
    const mark = this.text(at);
    if (mark !== '"' && mark !== "'" && mark !== "#") return Math.max(this.after(at), this.afterPath(at));
    const end = this.find(at + 1, to, mark);
    this.expression(at + 1, end);
    return end + 1;
  }

  /** Whether a prefix only repeats where a plain name is found anyway. */
  private isPlainScope(word: string): boolean {
    return word === "local" || word === "arguments" || (word === "variables" && !this.isInComponent);
  }

  private isStruct(open: number): boolean {
    return /^(?:[=:,([?]|return)$/.test(this.text(open - 1));
  }

  private keywordStatement(at: number, to: number): number | undefined {
    const next = this.text(at + 1);
    switch (this.text(at)) {
      case "abstract":
      case "final":
        return next === "component" ? this.componentBlock(at, at + 1, to) : undefined;
      case "component":
      case "interface":
        return this.isInComponent || !(next === "{" || this.isWord(at + 1))
          ? undefined
          : this.componentBlock(at, at, to);
      case "property":
        return this.isInComponent && !this.locals && this.isWord(at + 1) ? this.property(at, to) : undefined;
      case "include":
      case "cfinclude": {
        const start = next === "(" ? at + 2 : at + 1;
        const template = this.afterLabel(start);
        if (!this.isString(template)) return undefined;
        if (this.text(template + 1) !== "&") this.include(template);
        return at + 1;
      }
      case "return": {
        const [value, end] = this.value(at + 1, VALUE_ENDS.has(next) ? at : to);
        this.emit({ return: this.range(at, end), value });
        return end;
      }
      case "catch":
      case "for":
        if (next === "(") this.loopVariable(at + 1);
        return this.text(at) === "catch" ? this.after(at + 1) : undefined;
    }
    return undefined;
  }

  private loopVariable(open: number): void {
    const at =
      this.text(open - 1) === "catch" ? this.after(open) - 2 : this.text(open + 1) === "var" ? open + 2 : open + 1;
    const isBound = this.text(at + 1) === "in" || this.text(at + 1) === ")";
    if (!isBound || !this.isWord(at) || !this.locals) return;
    this.locals.add(this.text(at));
    this.emit({ binding: this.range(at), name: this.range(at) }, { functionWide: null });
  }

  private componentBlock(start: number, keyword: number, to: number): number {
    const [attributes, open] = this.attributes(keyword + 1, to);
    if (this.text(open) !== "{") return open;
    const end = this.opens(open) ? this.after(open) : to;
    this.isInComponent = true;
    this.expression(open + 1, end);
    this.defineComponent(this.range(start, end), this.text(keyword), attributes, this.range(open, end));
    return end;
  }

  /** `property type name;`, or the same by attributes. */
  private property(start: number, to: number): number {
    const words: number[] = [];
    let at = start + 1;
    for (; words.length < 2 && this.isWord(at) && this.text(at + 1) !== "="; at = this.afterPath(at)) words.push(at);
    let stop = at;
    while (stop < to && !/^[;{}]$/.test(this.text(stop)) && !(this.startsLine(stop) && this.text(stop + 1) !== "="))
      stop++;
    const [attributes] = this.attributes(at, stop);
    const name = this.variableName(attributes.get("name") ?? words.pop());
    if (name)
      this.emit({
        "definition.property": this.range(start, stop),
        name,
        type: this.component(attributes.get("type") ?? words[0]),
      });
    return stop;
  }

  private assignment(start: number, to: number): number | undefined {
    const first = this.text(start) === "var" ? start + 1 : start;
    const scope = this.text(first + 1) === "." ? this.text(first) : "";
    const name = scope ? first + 2 : first;
    if (this.text(name + 1) !== "=" || !this.isWord(name) || !/^(?:|this|variables|local|arguments)$/.test(scope))
      return undefined;
    // After a word on the same line, it is an attribute of a statement such as `lock`.
    if (first === start && this.isWord(start - 1) && !RESERVED.has(this.text(start - 1)) && !this.startsLine(start))
      return name + 2;
    if (first === start && this.isString(start - 1) && !this.startsLine(start)) return name + 2;
    const [value, end] = this.value(name + 2, to);
    const whole = {
      start: this.range(start).start,
      end: Math.max(value.end, this.range(name + 1, this.after(name + 2)).end),
    };
    if (this.text(name + 2) === "queryexecute") this.emit({ "definition.statement": whole, name: this.range(name) });
    else this.assign(whole, first > start ? "local" : scope, this.range(name), value);
    if (this.text(start - 1) === "=") this.emit({ "expr.same": whole, value });
    return end;
  }

  private construction(at: number): number {
    const open = this.isString(at + 1) ? at + 2 : this.afterPath(at + 1);
    if (this.text(open) !== "(") return open;
    const end = this.after(open);
    this.emit({ "expr.new": this.range(at, end), type: this.component(at + 1, open), item: this.argumentsAt(open) });
    return end;
  }

  private functionAt(start: number, to: number): number | undefined {
    let typeAt = start;
    while (typeAt < start + 4 && MODIFIERS.has(this.text(typeAt))) typeAt++;
    let keyword = typeAt;
    if (this.text(keyword) !== "function" || this.text(keyword + 1) === "function") {
      keyword = Math.min(this.afterPath(typeAt), typeAt + MAX_TYPE_TOKENS);
      if (this.text(keyword) === "[" && this.text(keyword + 1) === "]") keyword += 2;
    }
    if (this.text(keyword) !== "function") return undefined;
    const isNamed = this.isWord(keyword + 1);
    const list = isNamed ? keyword + 2 : keyword + 1;
    if (this.text(list) !== "(" || (keyword > start && (!isNamed || (typeAt === start && this.startsLine(keyword)))))
      return undefined;
    const isBodiless = MODIFIERS.has(this.text(this.after(list))) || this.text(this.after(list)) === "function";
    const open = isBodiless ? this.after(list) : this.attributes(this.after(list), to)[1];
    const hasBody = this.text(open) === "{";
    const end = hasBody ? this.after(open) : open;
    this.inFunction(list, open + 1, end - 1);
    const whole = this.range(start, end);
    if (!isNamed) this.emit({ "expr.lambda": whole });
    else {
      const type = keyword > typeAt && this.text(keyword - 1) !== "]" ? this.component(typeAt, keyword) : undefined;
      const flags = this.find(start, typeAt, "static") < typeAt ? "Static" : hasBody ? undefined : "Abstract";
      this.emit(
        { "definition.function": whole, name: this.range(keyword + 1), type, body: this.range(open) },
        { flags },
      );
    }
    return end;
  }

  private arrow(at: number, to: number): number {
    const body = this.after(at) + 1;
    const end = this.text(body) === "{" ? this.after(body) : Math.max(body, this.find(body, to, ",", ";"));
    this.inFunction(at, body, end);
    this.emit({ "expr.lambda": this.range(at, end) });
    return end;
  }

  private inFunction(parameters: number, from: number, to: number): void {
    const outer = this.locals;
    this.locals ??= new Set();
    this.parameters(this.isWord(parameters) ? [[parameters, parameters + 1]] : this.listAt(parameters));
    this.expression(from, to);
    this.locals = outer;
  }

  /** `required type name = default`, with attributes after it. */
  private parameters(runs: readonly TokenRange[]): void {
    for (const [from, to] of runs) {
      const first = this.text(from) === "required" && from + 1 < to ? from + 1 : from;
      const second = this.afterPath(first);
      const name = second < to && this.isWord(second) ? second : first;
      if (!this.isWord(name)) continue;
      this.locals?.add(this.text(name));
      if (this.text(name + 1) === "=") this.value(name + 2, to);
      const type = name > first ? this.component(first, second) : undefined;
      this.emit({ parameter: this.range(from, to), name: this.range(name), type }, { optional: null });
    }
  }
}
