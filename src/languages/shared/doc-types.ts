// Reads the types that PHPDoc, YARD and Lua annotations write in comments, and describes them as a query would.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import type { Words } from "./words.ts";

export interface DocDialect {
  /** A sticky pattern for a type's name. */
  readonly name: RegExp;
  /** The prelude type that `T[]` stands for. Without one it is a tuple, which gives any of its items as its element. */
  readonly listType?: string;
  /** Names that a parameter list follows. */
  readonly callables: Words;
  /** Whether a callable's parameters are written `name: type`, as opposed to `type name`. */
  readonly namesFirst?: boolean;
  /** What a name with these type arguments stands for, when it is not simply looked up. */
  describe(name: string, at: TextRange, args: readonly TextRange[]): DocumentedType | undefined;
}

export interface DocumentedType {
  readonly role: string;
  readonly parts?: TokenMatch["captures"];
  readonly settings?: PatternSettings;
  /** Whether this is the name alone, to which the type arguments are still to be applied. */
  readonly isHead?: boolean;
}

export interface DocType extends TextRange {
  /** Where the text after the type starts. */
  readonly next: number;
  readonly matches: readonly TokenMatch[];
}

const MAX_LENGTH = 1000;
const MAX_DEPTH = 12;
/** White space, with the decoration that starts a comment's next line. */
const GAP = /(?:[ \t]|\r?\n[ \t]*(?:\*(?!\/)|---)?){0,200}/y;
const LITERAL = /-?\d[\w.]*|'[^'\n]{0,200}'|"[^"\n]{0,200}"|\*/y;
const KEY = /['"]?[\w$.-]{1,100}['"]?\?? ?:(?!:)/y;
const CONDITION = / is (?:not )?/y;
const PARAMETER_NAME = /[ &.]{0,6}(?:\$\w{1,100})?=?/y;

/** The type that starts at `start`, or nothing when it is malformed. */
export function readDocType(text: string, start: number, dialect: DocDialect): DocType | undefined {
  const reader = new TypeReader(text, start, dialect);
  const range = reader.union(0);
  return range && { start: range.start, end: range.end, next: reader.at, matches: reader.matches };
}

class TypeReader {
  readonly matches: TokenMatch[] = [];
  at: number;

  constructor(
    private readonly text: string,
    private readonly start: number,
    private readonly dialect: DocDialect,
  ) {
    this.at = start;
  }

  union(depth: number): TextRange | undefined {
    const start = this.at;
    const item: TextRange[] = [];
    let operator: string | undefined;
    do {
      const option = this.suffixed(depth);
      if (!option) return undefined;
      item.push(option);
      const next = this.read(/ ?(?:\||&(?![$.])) ?/y);
      if (!next) break;
      if (operator !== "|") operator = next.trim();
    } while (this.at - this.start < MAX_LENGTH);
    return item.length === 1 ? item[0] : this.emit(start, operator === "&" ? "all" : "either", { item });
  }

  private suffixed(depth: number): TextRange | undefined {
    if (depth > MAX_DEPTH || this.at - this.start > MAX_LENGTH) return undefined;
    const start = this.at;
    this.read(/\?|(?:co|contra)variant /y);
    let type = this.primary(depth);
    for (let level = 0; type && level < MAX_DEPTH && this.read(/\[\]/y); level++) {
      const { listType } = this.dialect;
      type = this.emit(start, listType ? "generic" : "tuple", { item: type }, { type: listType });
    }
    this.read(/\?/y);
    return type;
  }

  private primary(depth: number): TextRange | undefined {
    const start = this.at;
    if (this.take("(")) return this.parenthesized(start, depth);
    if (this.read(LITERAL)) return this.emit(start, "nothing");
    if (this.text[start] === "{") return this.shape(start, depth);
    const name = this.read(this.dialect.name);
    if (!name) return undefined;
    const head = { start, end: this.at };
    if (this.text[this.at] === "{") return this.shape(start, depth);
    if (this.read(/::[\w*]{1,100}/y)) return this.emit(start, "unknown");
    if (this.dialect.callables.has(name) && this.text[this.at] === "(") return this.callable(start, depth);
    const args = this.text[this.at] === "<" ? this.list("<", ">", () => this.union(depth + 1)) : [];
    if (!args) return undefined;
    const described = this.dialect.describe(name, head, args);
    if (described && !described.isHead) return this.emit(start, described.role, described.parts, described.settings);
    if (described) this.emit(start, described.role, described.parts, described.settings, head.end);
    return args.length > 0 ? this.emit(start, "generic", { type: head, item: args }, { typeArguments: null }) : head;
  }

  /** A group, or a conditional type, which is either of its results. */
  private parenthesized(start: number, depth: number): TextRange | undefined {
    this.read(GAP);
    const inner = this.union(depth + 1);
    if (!inner || !this.read(CONDITION)) return this.take(")") ? inner : undefined;
    const item: TextRange[] = [];
    if (!this.union(depth + 1)) return undefined;
    for (const mark of ["?", ":"]) {
      const result = this.take(mark) && this.afterGap(() => this.union(depth + 1));
      if (!result) return undefined;
      item.push(result);
    }
    return this.take(")") ? this.emit(start, "either", { item }) : undefined;
  }

  /** `{Foo, Bar}` is a tuple; the entries of a shape with keys are not told apart. */
  private shape(start: number, depth: number): TextRange | undefined {
    let hasKeys = false;
    const item = this.list("{", "}", () => {
      if (this.read(KEY)) hasKeys = true;
      return this.read(/\.\.\./y) ? { start: this.at - 3, end: this.at } : this.afterGap(() => this.union(depth + 1));
    });
    return item && (hasKeys ? this.emit(start, "unknown") : this.emit(start, "tuple", { item }));
  }

  private callable(start: number, depth: number): TextRange | undefined {
    const item = this.list("(", ")", () => {
      const from = this.at;
      if (this.dialect.namesFirst && !this.read(KEY)) {
        return this.read(/[\w.?]{1,100}/y) ? this.emit(from, "unknown") : undefined;
      }
      const type = this.afterGap(() => this.union(depth + 1));
      this.read(PARAMETER_NAME);
      return type;
    });
    const type = item && this.read(/ ?: ?/y) ? this.suffixed(depth + 1) : undefined;
    return item && this.emit(start, "signature", { item, type });
  }

  private list(open: string, close: string, readItem: () => TextRange | undefined): TextRange[] | undefined {
    const items: TextRange[] = [];
    this.take(open);
    while (!this.take(close)) {
      const item = this.afterGap(readItem);
      if (!item || this.at - this.start > MAX_LENGTH) return undefined;
      items.push(item);
      if (!this.take(",")) return this.take(close) ? items : undefined;
    }
    return items;
  }

  private afterGap(next: () => TextRange | undefined): TextRange | undefined {
    this.read(GAP);
    return next();
  }

  private take(mark: string): boolean {
    const before = this.at;
    this.read(GAP);
    const isNext = this.text[this.at] === mark;
    this.at = isNext ? this.at + 1 : before;
    return isNext;
  }

  private read(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private emit(
    start: number,
    role: string,
    parts?: TokenMatch["captures"],
    settings?: PatternSettings,
    end = this.at,
  ): TextRange {
    const range = { start, end };
    this.matches.push({ captures: { ...parts, [`expr.${role}`]: range }, settings });
    return range;
  }
}
