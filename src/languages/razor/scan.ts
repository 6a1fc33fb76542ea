// Separates a Razor file into markup and C#, and writes the C# as a program with every name where it was.

import type { TextRange } from "../../model/language.ts";
import { after } from "../shared/text.ts";
import { VOID_ELEMENTS } from "../xml/tags.ts";

export interface RazorScan {
  /** As long as the file. An expression in markup is the statement `!expression;`. */
  readonly code: string;
  readonly directives: readonly Directive[];
  /** The insides of `@code` and `@functions` blocks. */
  readonly members: readonly TextRange[];
  readonly comments: readonly TextRange[];
  /** The names of the tags that start with a capital. */
  readonly components: readonly TextRange[];
  /** The methods that events are bound to by name. */
  readonly handlers: readonly TextRange[];
}

export interface Directive extends TextRange {
  readonly word: string;
  readonly argument: TextRange;
}

const DIRECTIVE =
  /@(page|using(?![ \t]*\()|inject|inherits|implements|model|namespace|layout|attribute|typeparam|rendermode|preservewhitespace|(?:add|remove)TagHelper)(?:[ \t]+([^\r\n]*)|(?=\r?\n))/dy;
const MEMBERS = /@(?:code|functions)\s{0,200}\{/y;
const SECTION = /@section[ \t]+\w+/y;
const STATEMENT = /@(?=(?:if|for|foreach|while|switch|lock|using|try|do)\b)/y;
const CONTINUATION = /\s{0,400}(?:else|catch|finally)\b/y;
const LOOP_TEST = /\s{0,400}while\s{0,20}(?=\()/y;
const NAME = /(?:await[ \t]+)?[\p{L}_][\p{L}\p{N}_]*/uy;
const MEMBER = /[?!]?\.[\p{L}_][\p{L}\p{N}_]*/uy;
const TAG = /<(\/?)([A-Za-z][\w.:-]*)/y;
const ATTRIBUTE = /(@?[\w:-]+)(?:(=)"|=?)/y;
const CODE_ATTRIBUTE = /^(?:@(?!.*:(?:event|format)$)|On[A-Z]|.*Changed$)/;
const EVENT_ATTRIBUTE = /^(?:@on\w+$|On[A-Z]|.*Changed$|@bind.*:(?:after|set)$)/;
const HANDLER = /@?([\p{L}_][\p{L}\p{N}_]*)"/uy;
const LITERAL = /\/\/.*|'(?:[^'\\\n]|\\.{1,5}?)'|"(?:[^"\\\n]|\\.){0,2000}"?/y;
/** Markup in code in markup is followed this deep. */
const MAX_DEPTH = 100;
/** Once a bracket was never closed, the end of another is looked for only this far. */
const SHORT_REACH = 400;

export function scan(text: string): RazorScan {
  const scanner = new Scanner(text);
  scanner.markup("file", 0);
  return scanner;
}

class Scanner implements RazorScan {
  readonly directives: Directive[] = [];
  readonly members: TextRange[] = [];
  readonly comments: TextRange[] = [];
  readonly components: TextRange[] = [];
  readonly handlers: TextRange[] = [];
  private readonly pieces: string[] = [];
  private written = 0;
  private at = 0;
  /** Above zero inside a template that stands for a value, where no statement fits. */
  private muted = 0;
  private reach = Number.POSITIVE_INFINITY;

  constructor(private readonly text: string) {}

  get code(): string {
    return this.pieces.join("").padEnd(this.text.length).slice(0, this.text.length);
  }

  /** Reads markup to the end of the file, of the line or of the element that starts here. */
  markup(extent: "file" | "line" | "element", depth: number): void {
    const { text } = this;
    let open = 0;
    let root: string | undefined;
    while (this.at < text.length && !(extent === "line" && text[this.at] === "\n")) {
      const tag = text[this.at] === "<" ? this.read(TAG) : undefined;
      if (tag) {
        const name = tag[2] as string;
        if (!tag[1] && /^[A-Z]/.test(name)) this.components.push({ start: this.at - name.length, end: this.at });
        const isEmpty = this.attributes(depth) || VOID_ELEMENTS.has(name);
        root ??= name;
        if (name === root) open += tag[1] ? -1 : isEmpty ? 0 : 1;
        if (extent === "element" && open <= 0) return;
      } else if (text[this.at] === "@") this.transition(depth);
      else if (text.startsWith("<!--", this.at)) this.comment("-->");
      else this.at++;
    }
  }

  /** Reads to the end of a tag, and says whether it closes itself. */
  private attributes(depth: number): boolean {
    const { text } = this;
    while (this.at < text.length && text[this.at] !== ">") {
      const start = this.at;
      const [, name = "", hasValue] = this.read(ATTRIBUTE) ?? [];
      if (hasValue) this.attributeValue(name, depth);
      else if (text[start] === "@" && text[this.at - 1] !== "=") {
        this.at = start;
        this.transition(depth);
      } else if (!name) this.at++;
    }
    return text[this.at++ - 1] === "/";
  }

  private attributeValue(name: string, depth: number): void {
    const { text } = this;
    const start = this.at;
    const handler = EVENT_ATTRIBUTE.test(name) && this.read(HANDLER)?.[1];
    if (handler) {
      this.handlers.push({ start: this.at - 1 - handler.length, end: this.at - 1 });
      return;
    }
    if (text[start] !== "@" && text[start] !== '"' && CODE_ATTRIBUTE.test(name)) {
      while (this.at < text.length && text[this.at] !== '"') if (!this.brackets()) this.at++;
      this.write(start - 2, `!(${text.slice(start, this.at)});`);
    }
    while (this.at < text.length && text[this.at] !== '"') {
      if (text[this.at] === "@") this.transition(depth);
      else this.at++;
    }
    this.at++;
  }

  private transition(depth: number): void {
    const { text } = this;
    const start = this.at;
    const next = text[start + 1];
    const mayBeDirective = depth === 0 || /^@(?:model|inject) [A-Z]/.test(text.slice(start, start + 9));
    const directive = mayBeDirective && this.startsLine(start) ? this.read(DIRECTIVE) : undefined;
    if (directive) {
      const from = directive.indices?.[2]?.[0] ?? this.at;
      const end = from + (directive[2] ?? "").trimEnd().replace(/;$/, "").length;
      this.directives.push({ start, end, word: directive[1] as string, argument: { start: from, end } });
    } else if (next === "*") this.comment("*@");
    else if (next === "@") this.at += 2;
    // An address such as `name@host` is text.
    else if (depth > MAX_DEPTH || (next !== "(" && /\w/.test(text[start - 1] ?? "") && start >= this.written))
      this.at++;
    else if (depth === 0 && this.read(MEMBERS)) {
      const inside = this.at;
      this.block(depth + 1, "inside");
      this.members.push({ start: inside, end: Math.max(inside, this.at - 1) });
    } else if (next === "{") {
      // Its variables last beyond it.
      this.at += 2;
      this.block(depth + 1, "inside");
    } else if (this.read(STATEMENT)) {
      do this.block(depth + 1, "statement");
      while (this.keep(CONTINUATION));
      if (text.startsWith("@do", start) && this.keep(LOOP_TEST)) this.expression(this.at, "");
    } else if (!this.read(SECTION)) this.expression(++this.at, "!");
  }

  /** A name with its members, calls and subscripts, or anything in parentheses. */
  private expression(start: number, operator: string): void {
    if (this.read(NAME)) while (this.read(MEMBER) || this.brackets());
    else if (this.text[start] === "(") this.brackets();
    if (this.at === start) return;
    const end = this.text[this.at] === "@" && /[\w(]/.test(this.text[this.at + 1] ?? "") ? "+" : ";";
    this.write(start - operator.length, operator + this.text.slice(start, this.at) + end);
  }

  /** Reads a statement with its braces, or the inside of a block without them. */
  private block(depth: number, part: "statement" | "inside"): void {
    const { text } = this;
    let open = part === "inside" ? 1 : 0;
    let start = this.at;
    let previous = ";";
    while (this.at < text.length) {
      const char = text[this.at] as string;
      const next = text[this.at + 1] ?? "";
      const startsStatement = open > 0 && "{;}:".includes(previous);
      const isMarkup = char === "<" && startsStatement && /[A-Za-z!]/.test(next);
      if (isMarkup || (char === "@" && (next === "*" || next === "<" || (startsStatement && !/["$]/.test(next))))) {
        this.write(start, text.slice(start, this.at));
        this.inCode(startsStatement, depth);
        start = this.at;
      } else if (!this.literal()) {
        this.at++;
        if (char > " ") previous = char;
        if (char === "{") open++;
        else if (char === "}" && --open <= 0) break;
      } else if (char !== "/") previous = char;
    }
    this.write(start, text.slice(start, part === "inside" && open === 0 ? this.at - 1 : this.at));
  }

  private inCode(startsStatement: boolean, depth: number): void {
    const { text } = this;
    if (text.startsWith("<!--", this.at)) this.comment("-->");
    else if (text[this.at] === "<") this.markup("element", depth + 1);
    else if (text[this.at + 1] === ":") {
      this.at += 2;
      this.markup("line", depth + 1);
    } else if (text[this.at + 1] === "<") {
      if (!startsStatement) this.write(this.at, "0");
      this.at++;
      this.muted++;
      this.markup("element", depth + 1);
      this.muted--;
    } else this.transition(depth + 1);
  }

  /** Passes over the parentheses or square brackets that start here, if they are closed. */
  private brackets(): boolean {
    const { text, at: start } = this;
    const limit = Math.min(text.length, start + this.reach);
    if (text[this.at] !== "(" && text[this.at] !== "[") return false;
    let open = 0;
    do {
      if (this.literal()) continue;
      const char = text[this.at++];
      if (char === "(" || char === "[") open++;
      else if (char === ")" || char === "]") open--;
    } while (open > 0 && this.at < limit);
    if (open === 0) return true;
    this.at = start;
    this.reach = SHORT_REACH;
    return false;
  }

  /** Passes over a C# string, character or comment. */
  private literal(): boolean {
    const { text, at } = this;
    if (!"\"'/@".includes(text[at] as string)) return false;
    if (text.startsWith("/*", at)) this.skipPast("*/", 2);
    else if (text.startsWith('"""', at)) this.skipPast('"""', 3);
    else if (text.startsWith('@"', at)) this.skipPast('"', 2);
    else this.read(LITERAL);
    return this.at > at;
  }

  private comment(close: string): void {
    const start = this.at;
    this.skipPast(close, 2);
    this.comments.push({ start, end: this.at });
  }

  private skipPast(close: string, opening: number): void {
    this.at = after(this.text, close, this.at + opening);
  }

  private startsLine(position: number): boolean {
    let at = position;
    while (this.text[at - 1] === " " || this.text[at - 1] === "\t") at--;
    return at === 0 || this.text[at - 1] === "\n";
  }

  private keep(pattern: RegExp): boolean {
    const found = this.read(pattern);
    if (found) this.write(found.index, found[0]);
    return found !== undefined;
  }

  private read(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text) ?? undefined;
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** Where code follows an expression at once, that expression's last mark has taken its first place. */
  private write(position: number, code: string): void {
    if (this.muted > 0) return;
    this.pieces.push(
      " ".repeat(Math.max(0, position - this.written)),
      code.slice(Math.max(0, this.written - position)),
    );
    this.written = Math.max(this.written, position + code.length);
  }
}
