// Pascal's procedures and functions. One that is declared and then implemented is one symbol: the implementation.

import type { PatternSettings, TextRange } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { flagSettings } from "../tokenizing/stream.ts";
import { inactiveIn } from "./conditionals.ts";
import { PascalExpressions } from "./expressions.ts";

export const ROUTINE_WORDS = wordSet("procedure function constructor destructor operator");
const DIRECTIVES = wordSet(`
  abstract assembler cdecl deprecated dispid dynamic experimental export external far final forward inline library message
  near nostackframe overload override pascal platform register reintroduce safecall static stdcall varargs virtual winapi
`);
const PARAMETER_MODES = wordSet("const var out constref");
const BLOCK_WORDS = wordSet("begin try case asm repeat initialization");
const TEST_ATTRIBUTE = /\[\s*Test(?:Case)?\b/i;

/** Where a heading stands: `public` is the interface of a unit. */
export type Section = "public" | "private" | "class" | "contract";

interface Parameter {
  readonly name: TextRange;
  readonly type: TextRange | undefined;
  readonly isOptional: boolean;
}

interface Heading {
  readonly start: number;
  readonly keyword: number;
  readonly name: number;
  readonly ownerName: string;
  readonly owner: TextRange | undefined;
  readonly parameters: readonly Parameter[];
  readonly result: TextRange | undefined;
  readonly end: number;
}

interface Declared {
  readonly heading: Heading;
  readonly place: Section;
  readonly flags: string;
  readonly doc: TextRange | undefined;
  isImplemented: boolean;
}

export abstract class PascalRoutines extends PascalExpressions {
  /** The type that each class helper adds to. */
  protected readonly helped = new Map<string, TextRange | undefined>();
  private readonly isInactive = inactiveIn(this.source);
  private readonly declared = new Map<string, Declared[]>();

  /** Flags for the declaration at a token. */
  protected flagged(at: number, ...flags: (string | false)[]): PatternSettings {
    return flagSettings(...flags, this.isInactive(this.range(at).start) && "Inactive");
  }

  /** Reads declarations up to the block that follows them, and gives its position. */
  protected abstract localDeclarations(at: number): number;

  /** Reads the routine at `start`, whose attributes begin at `first`, and gives its end. */
  protected routineAt(first: number, start: number, place: Section, container = "", isPublished = false): number {
    const heading = this.heading(start);
    let { end } = heading;
    let hasBody = place === "private";
    let flags = this.text(start) === "class" ? "Static" : "";
    while (DIRECTIVES.has(this.text(end)) && !/^[:,=]$/.test(this.text(end + 1))) {
      if (this.text(end) === "forward" || this.text(end) === "external") hasBody = false;
      end = this.find(end, this.tokens.length, ";", "end", "begin");
      if (this.text(end) === ";") end++;
    }
    if (!this.isWord(heading.name)) return end;
    if (hasBody) return this.implementation(heading, end, flags);
    if (place === "contract") flags += " Abstract";
    const isTest =
      TEST_ATTRIBUTE.test(this.written(this.range(first, start))) ||
      (isPublished && this.text(heading.name).startsWith("test"));
    if (isTest) flags += " Test";
    const key = `${container}.${this.text(heading.name)}`;
    const namesakes = this.declared.get(key) ?? [];
    namesakes.push({
      heading: { ...heading, start: first, end },
      place,
      flags,
      doc: this.commentBefore(first),
      isImplemented: false,
    });
    this.declared.set(key, namesakes);
    return end;
  }

  /** Makes symbols of the routines that have no body in this file. */
  protected defineUnimplemented(): void {
    for (const { heading, flags, isImplemented } of [...this.declared.values()].flat()) {
      if (isImplemented) continue;
      this.define(heading, heading.end, flags, {});
      this.bindParameters(heading.parameters);
    }
  }

  protected anonymousMethod(at: number): number {
    const { parameters, result, end: afterHeading } = this.signature(at + 1, ["begin", "var", "const", ";"]);
    const [, end] = this.body(afterHeading, { name: undefined, result, parameterCount: 0 });
    this.emit({ "expr.lambda": this.range(at, end), type: result });
    this.bindParameters(parameters);
    return end;
  }

  /** Reads the statements of the block at `from`, and gives its end. */
  protected block(from: number): number {
    if (!this.opens(from)) this.pairBlocks(from);
    const end = this.after(from);
    if (this.text(from) !== "asm") this.expression(from + 1, end);
    return end;
  }

  protected parametersAt(open: number): Parameter[] {
    return this.listAt(open, ";").flatMap(([from, to]) => {
      let first = from;
      while (PARAMETER_MODES.has(this.text(first)) || this.text(first) === "[") first = this.after(first);
      const sign = this.find(first, to, "=");
      const colon = this.find(first, sign, ":");
      const type = this.type(colon + 1, sign);
      return this.split(first, colon).map(([name]) => ({ name: this.range(name), type, isOptional: sign < to }));
    });
  }

  protected bindParameters(parameters: readonly Parameter[], declared: readonly Parameter[] = []): void {
    parameters.forEach(({ name, type, isOptional }, at) => {
      this.emit(
        { parameter: name, name, type },
        isOptional || declared[at]?.isOptional ? { optional: null } : undefined,
      );
    });
  }

  /** Declares the type parameters in the `<…>` at `open`, if there is one, and gives its end. */
  protected typeParameters(open: number): number {
    const end = this.afterTypeArguments(open);
    if (end === undefined) return open;
    for (const [from, to] of this.listAt(open, ";")) {
      const colon = this.find(from, to, ":");
      const type = this.text(colon + 1) === "class" ? undefined : this.type(colon + 1, to);
      for (const [at] of this.split(from, colon))
        this.emit({ typeParameter: this.range(at), name: this.range(at), type });
    }
    return end;
  }

  protected signature(from: number, stops: string[]): Pick<Heading, "parameters" | "result" | "end"> {
    const hasList = this.text(from) === "(";
    const colon = hasList ? this.after(from) : from;
    const end = this.text(colon) === ":" ? this.find(colon, this.tokens.length, ...stops) : colon;
    return { parameters: hasList ? this.parametersAt(from) : [], result: this.type(colon + 1, end), end };
  }

  private heading(start: number): Heading {
    const keyword = ROUTINE_WORDS.has(this.text(start)) ? start : start + 1;
    let name = keyword + 1;
    let ownerAt: number | undefined;
    let at = this.typeParameters(name + 1);
    while (this.text(at) === "." && this.isWord(at + 1)) {
      ownerAt = name;
      name = at + 1;
      at = this.typeParameters(name + 1);
    }
    const { parameters, result, end } = this.signature(at, [";", "end", "begin"]);
    const ownerName = ownerAt === undefined ? "" : this.text(ownerAt);
    const owner = ownerAt === undefined ? undefined : (this.helped.get(ownerName) ?? this.type(keyword + 1, name - 1));
    return { start, keyword, name, ownerName, owner, parameters, result, end: this.text(end) === ";" ? end + 1 : end };
  }

  private implementation(heading: Heading, from: number, ownFlags: string): number {
    const { name, owner, parameters } = heading;
    // Conditional compilation may offer a second heading for the same body.
    const next = this.text(from) === "class" ? from + 1 : from;
    if (this.text(next) === this.text(heading.keyword) && this.text(next + name - heading.keyword) === this.text(name))
      return from;
    const declaration = this.declarationOf(heading);
    if (declaration) declaration.isImplemented = true;
    const result = heading.result ?? declaration?.heading.result;
    const [body, afterBody] = this.body(from, { name, result, parameterCount: parameters.length });
    const end = this.text(afterBody) === ";" ? afterBody + 1 : afterBody;
    const flags = `${declaration?.flags ?? ownFlags}${owner || declaration?.place === "public" ? "" : " Private"}`;
    this.define({ ...heading, result }, end, flags, { owner, body: this.range(body, end), source: declaration?.doc });
    this.bindParameters(parameters, declaration?.heading.parameters);
    return end;
  }

  /** The first declaration with these parameters, else the first, that has no body yet. */
  private declarationOf({ ownerName, name, parameters }: Heading): Declared | undefined {
    const namesakes = this.declared.get(`${ownerName}.${this.text(name)}`) ?? [];
    const open = namesakes.slice(0, 64).filter((each) => !each.isImplemented);
    const spelling = (list: readonly Parameter[]): string =>
      list
        .map(({ name, type }) => this.written(name) + (type ? this.written(type) : ""))
        .join()
        .toLowerCase();
    const own = spelling(parameters);
    return open.length > 1 ? (open.find((each) => spelling(each.heading.parameters) === own) ?? open[0]) : open[0];
  }

  private define(heading: Heading, end: number, flags: string, parts: Record<string, TextRange | undefined>): void {
    const { start, keyword, name, result } = heading;
    const isConstructor = this.text(keyword) === "constructor";
    const kind = isConstructor ? "constructor" : parts.owner ? "method" : "function";
    const type = isConstructor ? parts.owner : result;
    this.emit(
      { [`definition.${kind}`]: this.range(start, end), name: this.range(name), type, ...parts },
      this.flagged(name, flags.trim()),
    );
  }

  /** Reads a routine's declarations and block, and gives where the block starts and ends. */
  private body(from: number, routine: PascalRoutines["routine"]): [start: number, end: number] {
    return this.nested([from, from], () => {
      const outer = this.routine;
      const start = this.localDeclarations(from);
      this.routine = routine;
      const end = this.text(start) === "begin" || this.text(start) === "asm" ? this.block(start) : start;
      this.routine = outer;
      return [start, end];
    });
  }

  /** A named routine at the left margin ends blocks that an edit or conditional compilation left open. */
  private pairBlocks(from: number): void {
    const open = [from];
    let at = from + 1;
    for (; open.length > 0 && at < this.tokens.length; at++) {
      const text = this.text(at);
      if (this.text(at - 1) === ".") continue;
      if (BLOCK_WORDS.has(text)) open.push(at);
      else if (text === "end" || text === "until") this.pair(open.pop() as number, at + 1);
      else if (this.source[this.range(at).start - 1] === "\n" && this.startsRoutine(at)) break;
    }
    for (const start of open) this.pair(start, at);
  }

  private startsRoutine(at: number): boolean {
    const isHeading = ROUTINE_WORDS.has(this.text(at)) || this.text(at) === "class";
    return isHeading && this.isWord(at + 1) && !this.reserved.has(this.text(at + 1));
  }
}
