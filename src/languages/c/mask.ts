// Hides the uses of macros that no grammar can parse, telling them by their spelling and by what stands around them.

import { blanked } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { GENERATED_NAME } from "./generated.ts";
import { macroOperands } from "./operands.ts";
import { blank, type Rewrite, rewritten, type Tokens, tokensOf } from "./tokens.ts";
import { C_WORD, isKeyword, isName, MACRO, OPERATORS, PRIMITIVES, QUALIFIERS, RECORDS, SPECIFIERS } from "./words.ts";

const ANNOTATIONS = wordSet("__attribute__ __attribute __declspec __launch_bounds__ __pragma _Pragma alignas _Alignas");
const BOUNDARIES = new Set([";", "{", "}", "@end"]);
const DECLARATOR_ENDS = new Set([";", "{", "=", ",", ":", ")"]);
/** How far a rule looks along a row of macros or qualifiers. */
const MAX_ROW = 8;

/** Rewrites for a dialect's own syntax, which win over the general ones. */
export type DialectRewrites = (tokens: Tokens) => Rewrite[];

export function maskMacros(text: string, ...dialects: DialectRewrites[]): string {
  const directives: Rewrite[] = [];
  const tokens = tokensOf(text, directives);
  // A table of numbers, to be included between braces, is slow to reject and defines nothing.
  if (/^\d/.test(tokens.texts[0] ?? "") && tokens.texts[1] === "," && !tokens.texts.includes(";")) return blanked(text);
  const macros = new MacroFinder(text, tokens).find();
  return rewritten(text, [
    ...dialects.flatMap((dialect) => dialect(tokens)),
    ...macros,
    ...macroOperands(text, tokens),
    ...directives,
  ]);
}

/** An empty comment, which the query reads as an attribute, so that it stays part of the declaration after it. */
export function asAttribute(start: number, end: number): Rewrite {
  return end - start < 4 ? blank(start, end) : { start, text: `/*${"~".repeat(end - start - 4)}*/` };
}

type Contents = "code" | "members" | "constants" | "declarations";

class MacroFinder {
  private readonly rewrites: Rewrite[] = [];
  /** The positions of the tokens of the current statement that are left in place. */
  private statement: number[] = [];
  /** What each open brace holds. */
  private readonly braces: Contents[] = [];
  private readonly records = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly tokens: Tokens,
  ) {}

  find(): Rewrite[] {
    const { texts, starts } = this.tokens;
    for (let at = 0; at < texts.length; at++) {
      const token = texts[at] as string;
      const last = MACRO.test(token) || token === "alignas" ? this.hide(at) : this.hideLowerCase(at);
      if (RECORDS.has(token) && this.isTypeArgument(at))
        this.rewrites.push(blank(starts[at] as number, this.endOf(at)));
      else if (last === undefined) this.keep(token, at);
      else at = last;
    }
    return this.rewrites;
  }

  private get isInCode(): boolean {
    return this.braces.at(-1) === "code";
  }

  private keep(token: string, at: number): void {
    if (token === "{") this.braces.push(this.opened());
    else if (token === "}") this.braces.pop();
    else if (
      RECORDS.has(this.before(1)) &&
      (this.token(at + 1) === "{" || this.token(at + 1) === ":" || this.token(at + 1) === "final")
    )
      this.records.add(token);
    const isCase = token === ":" && ["case", "default"].includes(this.token(this.statement[0] ?? -1));
    const endsLabel = isCase || (token === ":" && SPECIFIERS.has(this.before(1)));
    if (BOUNDARIES.has(token) || endsLabel || (token === ")" && this.endsMacroStatement(at))) this.statement = [];
    else this.statement.push(at);
  }

  private opened(): Contents {
    const words = this.statement.map((at) => this.token(at));
    if (words.includes(")") || words.at(-1) === "=") return "code";
    if (words.includes("enum")) return "constants";
    if (words.some((word) => RECORDS.has(word))) return "members";
    return this.isInCode ? "code" : "declarations";
  }

  /** Supplies the semicolon after `each(item, list) { … }`, and after a macro that brings its own. */
  private endsMacroStatement(close: number): boolean {
    const [head = -1] = this.statement;
    if (!this.isInCode || this.tokens.partners.get(close) !== head + 1 || !isName(this.token(head))) return false;
    const next = this.token(close + 1);
    if (next === "}" && this.startsInitializer(head)) return false;
    const end = this.endOf(close);
    if (!(next === "{" || next === "}" || C_WORD.test(next)) || !/\s/.test(this.text[end] ?? "")) return false;
    this.rewrites.push({ start: end, text: ";" });
    return true;
  }

  /** The first item in `Name{ f() }` or `return { f() }`. */
  private startsInitializer(at: number): boolean {
    let before = at - 1;
    while (this.token(before) === "{" && before > at - MAX_ROW) before--;
    const opener = this.token(before);
    return before < at - 1 && (isName(opener) || [">", "=", "(", ",", "return"].includes(opener));
  }

  /** A macro that only its place gives away: `local int f()`, `void printflike(1, 2) log(…)`. */
  private hideLowerCase(at: number): number | undefined {
    const isFirst = this.statement.length === 0;
    if (!isFirst && this.isInCode) return undefined;
    const isSpecifier = isFirst && PRIMITIVES.has(this.token(at + 1));
    const last = isFirst ? at : this.lastOf(at);
    const isAttribute =
      last > at && /^\d/.test(this.token(at + 2)) && isName(this.token(last + 1)) && this.token(last + 2) === "(";
    if (!(isSpecifier || isAttribute) || !isName(this.token(at))) return undefined;
    this.rewrites.push((isSpecifier ? asAttribute : blank)(this.tokens.starts[at] as number, this.endOf(last)));
    return last;
  }

  /** Hides the macro at a position, if it is in the way, and gives the position of its last token. */
  private hide(at: number): number | undefined {
    const token = this.token(at);
    if (OPERATORS.has(token)) return undefined;
    const last = this.lastOf(at);
    const start = this.tokens.starts[at] as number;
    const end = this.endOf(last);
    if (this.wrapsResultType(at, last) || this.wrapsPrototype(at, last)) {
      this.rewrites.push(asAttribute(start, this.endOf(at + 1)), blank(end - 1, end));
      this.statement.push(last - 1);
    } else if (this.isGenericType(at, last)) {
      this.rewrites.push(blank(this.endOf(at), end));
      this.statement.push(at);
    } else if (last > at && this.braces.at(-1) === "constants" && ["", ","].includes(this.before(1))) {
      // It stands for some of an enum's constants.
      this.rewrites.push(blank(start, this.token(last + 1) === "," ? this.endOf(last + 1) : end));
    } else if (this.isFunctionBody(at, last)) {
      this.rewrites.push({ start, text: "{".padEnd(end - start - 1).concat("}") });
      this.statement = [];
    } else if (last > at && !this.isInCode && this.before(1) === "," && this.token(last + 1) === ">") {
      // It stands for a template parameter.
      this.rewrites.push({ start, text: "int".padEnd(end - start) });
    } else if (this.headsFunction(at, last)) {
      this.rewrites.push({ start, text: `${`T ${GENERATED_NAME}(`.padEnd(end - start - 1)})` });
      this.statement.push(last);
    } else if (this.standsAlone(at, last)) {
      this.rewrites.push(blank(start, end));
    } else if (ANNOTATIONS.has(token) || this.precedesType(at, last)) {
      this.rewrites.push(this.statement.length === 0 ? asAttribute(start, end) : blank(start, end));
    } else if (this.precedesName(at, last) || this.followsDeclarator(last)) {
      this.rewrites.push(blank(start, end));
    } else {
      return undefined;
    }
    return last;
  }

  /** The keyword in `container_of(link, struct item, next)` */
  private isTypeArgument(at: number): boolean {
    return this.isInCode && this.token(at - 1) === "," && [",", ")"].includes(this.token(at + 2));
  }

  /** `API(char *) name(…)` */
  private wrapsResultType(at: number, last: number): boolean {
    if (
      this.isInCode ||
      last < at + 3 ||
      !this.statement.slice(0, MAX_ROW).every((each) => SPECIFIERS.has(this.token(each)))
    )
      return false;
    const name = this.token(last + 1);
    if (!isName(name) || MACRO.test(name) || this.token(last + 2) !== "(") return false;
    // Before a constructor, the parentheses hold an annotation's arguments.
    if (this.braces.at(-1) === "members" && this.endsLine(last)) return false;
    return (
      last - at <= MAX_ROW && this.tokens.texts.slice(at + 2, last).every((each) => each === "*" || C_WORD.test(each))
    );
  }

  /** `UNUSED(static int name(…))` */
  private wrapsPrototype(at: number, last: number): boolean {
    const first = this.token(at + 2);
    const isDeclaration = isKeyword(first) && this.token(at + 3) !== "(" && this.token(last - 1) === ")";
    return !this.isInCode && this.statement.length === 0 && last > at && isDeclaration;
  }

  /** `LIST_HEAD(jobs, job) all;`, `struct VECTOR(int) all;` */
  private isGenericType(at: number, last: number): boolean {
    const name = this.token(last + 1);
    if (last === at || !isName(name) || MACRO.test(name) || ![";", "="].includes(this.token(last + 2))) return false;
    if (RECORDS.has(this.before(1))) return !ANNOTATIONS.has(this.token(at)) && this.before(1) !== "class";
    const hasNoType = this.statement.slice(0, MAX_ROW).every((each) => SPECIFIERS.has(this.token(each)));
    return !this.isInCode && hasNoType && this.tokens.texts.slice(at, last).includes(",");
  }

  /** `int f(int a) NOT_REACHED`, with another declaration on the next line. */
  private isFunctionBody(at: number, last: number): boolean {
    if (this.isInCode || this.before(1) !== ")" || this.statement.length < 4 || !this.endsLine(last)) return false;
    const name = this.token((this.tokens.partners.get(this.statement.at(-1) as number) ?? 0) - 1);
    const next = this.token(last + 1);
    const isDeclarationNext = QUALIFIERS.has(next)
      ? C_WORD.test(this.token(last + 2)) && !QUALIFIERS.has(this.token(last + 2))
      : C_WORD.test(next) && !MACRO.test(next) && !OPERATORS.has(next);
    return isName(name) && !MACRO.test(name) && !ANNOTATIONS.has(this.token(at)) && (next === "" || isDeclarationNext);
  }

  /** `TEST(Suite, Name) {`, which among members would be a constructor. */
  private headsFunction(at: number, last: number): boolean {
    const isOutside = !this.isInCode && this.braces.at(-1) !== "members";
    return isOutside && last > at && this.statement.length === 0 && this.token(last + 1) === "{";
  }

  /** A macro on a line of its own among declarations, such as `BEGIN_DECLS` or `DECLARE(x)`. */
  private standsAlone(at: number, last: number): boolean {
    if (this.statement.length > 0) return false;
    const next = this.token(last + 1);
    if (this.isInCode && last === at && (next === "{" || (next === "}" && this.token(at - 1) !== "{"))) return true;
    if (!this.endsLine(last)) return false;
    if (last > at) return !this.isInCode && (next === "" || next === "}" || next[0] === "@" || C_WORD.test(next));
    const isApart = /\n.*\n/s.test(this.text.slice(this.endOf(last), this.tokens.starts[last + 1]));
    if (isApart && C_WORD.test(next)) return true;
    if (next === "}") return !this.isInCode && this.braces.at(-1) !== "constants";
    const isResultType = isName(next) && !MACRO.test(next) && this.token(last + 2) === "(" && !this.isInCode;
    return next === "" || next[0] === "@" || (C_WORD.test(next) && !isResultType && !this.precedesType(at, last));
  }

  /** `EXPORT Status open()`, `static INLINE int f()` */
  private precedesType(at: number, last: number): boolean {
    const previous = this.before(1);
    if (RECORDS.has(previous) || previous === "[" || (last > at && this.isInCode)) return false;
    if (!this.isInCode && this.startsRowOfMacros(last)) return true;
    let next = last + 1;
    while (QUALIFIERS.has(this.token(next)) && next < last + MAX_ROW) next++;
    const type = this.token(next);
    if (PRIMITIVES.has(type) || RECORDS.has(type) || SPECIFIERS.has(type)) return true;
    if (type === "~" || type[0] === "@") return this.statement.length === 0 && !this.isInCode;
    if (
      !isName(type) ||
      !(["", "(", ",", ">"].includes(previous) || isKeyword(previous) || (previous === "]" && this.before(2) === "]"))
    )
      return false;
    while (this.token(next + 1) === "::" && next < last + MAX_ROW) next += 2;
    const after = this.token(next + 1);
    const isConstructor =
      this.token(next - 1) === "::" ? this.token(next) === this.token(next - 2) : this.records.has(type);
    if (after === "(" || this.token(next) === "~") return !this.isInCode && (isConstructor || after !== "(");
    if (MACRO.test(after) && DECLARATOR_ENDS.has(this.token(this.lastOf(next + 1) + 1)) && !MACRO.test(type))
      return false;
    return after === "*" || after === "&" || after === "<" || C_WORD.test(after);
  }

  /** The first macro in `MALLOC SIZE(1) void *make(int n)`. */
  private startsRowOfMacros(last: number): boolean {
    let next = last + 1;
    for (let count = 0; count < MAX_ROW && MACRO.test(this.token(next)); count++) next = this.lastOf(next) + 1;
    const type = this.token(next);
    if (next === last + 1 || this.statement.length > 0) return false;
    const isDeclared = isName(type) && (this.token(next + 1) === "*" || isName(this.token(next + 1)));
    return (
      PRIMITIVES.has(type) || SPECIFIERS.has(type) || type[0] === "@" || (isDeclared && this.token(next - 1) === ")")
    );
  }

  /** `class EXPORT Name {`, `int CALLBACK name(`, `void FORMAT(1, 2) name(`, `char *RESTRICT name`, `void (CALLBACK *name)(` */
  private precedesName(at: number, last: number): boolean {
    const previous = this.before(1);
    const next = this.token(last + 1);
    const after = this.token(last + 2);
    if (RECORDS.has(previous)) {
      const isFollowed = after === "{" || after === ":" || after === "::" || C_WORD.test(after);
      return isName(next) && (isFollowed || previous === "class");
    }
    if (last > at)
      return !this.isInCode && PRIMITIVES.has(previous) && isName(next) && (after === "(" || after === "::");
    if (previous === "(") return next === "*" && this.token(last + 3) === ")" && this.token(last + 4) === "(";
    const followsType =
      PRIMITIVES.has(previous) ||
      previous === "*" ||
      previous === "&" ||
      isName(previous) ||
      (previous === ">" && after === "::" && !this.isInCode && this.token(this.statement[0] as number) !== "template");
    if (next === "*") return followsType && C_WORD.test(previous) && !this.isInCode;
    return followsType && (isName(next) || next === "operator");
  }

  /** `void f() const REQUIRES(mutex);`, `int count GUARDED_BY(mutex);` */
  private followsDeclarator(last: number): boolean {
    const next = this.token(last + 1);
    if (!DECLARATOR_ENDS.has(next) && !QUALIFIERS.has(next) && !MACRO.test(next) && next !== "->") return false;
    if (next === ":" && this.isInCode) return false;
    let back = 1;
    while (QUALIFIERS.has(this.before(back)) && back < MAX_ROW) back++;
    const previous = this.before(back);
    if (previous === ")") {
      const open = this.tokens.partners.get(this.statement.at(-back) as number) ?? 0;
      const callee = this.token(open - 1);
      const isOperator = [1, 2, 3].some((distance) => this.token(open - 1 - distance) === "operator");
      return isName(callee) || isOperator || (callee === ")" && !this.isInCode);
    }
    if (back > 1 || this.statement.length < 2) return false;
    if (previous === "]") return !this.isInCode && this.before(2) !== "]";
    const type = this.before(QUALIFIERS.has(this.before(2)) ? 3 : 2);
    const isType = PRIMITIVES.has(type) || isName(type) || type === "*" || type === "&" || type === ">";
    return isName(previous) && isType && !(type === ">" && this.token(this.statement[0] as number) === "template");
  }

  private token(at: number): string {
    return this.tokens.texts[at] ?? "";
  }

  /** The kept token of this statement that is so many places back. */
  private before(distance: number): string {
    return this.token(this.statement.at(-distance) ?? -1);
  }

  /** The end of a macro's arguments, or the macro itself. */
  private lastOf(at: number): number {
    return (this.token(at + 1) === "(" && this.tokens.partners.get(at + 1)) || at;
  }

  private endOf(at: number): number {
    return (this.tokens.starts[at] as number) + this.token(at).length;
  }

  private endsLine(at: number): boolean {
    const next = this.tokens.starts[at + 1];
    return next === undefined || this.text.slice(this.endOf(at), next).includes("\n");
  }
}
