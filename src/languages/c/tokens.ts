// The tokens of a C-like file as one build sees them, with the conditional directives taken out.

import { Lexer, type Modes } from "../tokenizing/lexer.ts";
import { MACRO } from "./words.ts";

/** Text that takes the place of as much text at `start`. */
export interface Rewrite {
  readonly start: number;
  readonly text: string;
}

export interface Tokens {
  readonly texts: readonly string[];
  readonly starts: readonly number[];
  /** For a parenthesis, the position of the one that matches it. */
  readonly partners: ReadonlyMap<number, number>;
}

const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const LINE_COMMENT = String.raw`//[^\n]*`;
const STRING = String.raw`"[^"\\\n]*(?:\\\r?[^][^"\\\n]*)*"?`;
const CHARACTER = String.raw`'(?:[^'\\\n]|\\.){1,8}'`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"([^(\s]{0,16})\([^]*?(?:\)\1"|$)`;
const DIRECTIVE = String.raw`#(?<=(?:^|\n)[ \t]*#)(?:[^\n\\/"']+|\\\r?\n?|${BLOCK_COMMENT}|${LINE_COMMENT}|${STRING}|${CHARACTER}|[/'])*`;
/** A whole directive is one mark, and `##` takes the spaces around it. */
const MODES: Modes = {
  code: [
    ["space", /(?:(?! ##)\s)+/],
    // The commonest signs come first, which spares them the other rules.
    ["mark", /[(){}[\];,*=&.]/],
    ["string", new RegExp(RAW_STRING)],
    ["word", /\d[\w.']*|@?[\w$\x80-\uffff]+/],
    ["comment", new RegExp(`${BLOCK_COMMENT}|${LINE_COMMENT}`)],
    ["string", new RegExp(`${STRING}|${CHARACTER}`)],
    ["mark", new RegExp(`${DIRECTIVE}|::|->|<<| ?## ?`)],
  ],
};
const IN_DEFINITION = new RegExp(`${STRING}|${CHARACTER}|${BLOCK_COMMENT}|${LINE_COMMENT}`, "g");
const NEVER = /^#\s*(?:el)?if\s+(?:0|false)\s*(?:$|\/)/;
const STATEMENT_ENDS = new Set([";", "}", "{", ",", ":", "@end"]);

/** Adds to `rewrites` what hides the directives, and the branches that cannot stand beside the first. */
export function tokensOf(text: string, rewrites: Rewrite[]): Tokens {
  const scanner = new Scanner(text, rewrites);
  const lexer = new Lexer(text, MODES, "code", { keepsCase: true });
  for (let token = lexer.next(); token; token = lexer.next()) {
    scanner.take(token.text || text.slice(token.start, token.end), token.start);
  }
  return scanner;
}

export function blank(start: number, end: number): Rewrite {
  return { start, text: " ".repeat(end - start) };
}

/** Where two rewrites overlap, the one that starts first is kept. */
export function rewritten(text: string, rewrites: Rewrite[]): string {
  let result = "";
  let at = 0;
  for (const rewrite of rewrites.sort((a, b) => a.start - b.start)) {
    if (rewrite.start < at) continue;
    result += text.slice(at, rewrite.start) + rewrite.text;
    at = rewrite.start + rewrite.text.length;
  }
  return result + text.slice(at);
}

interface Conditional {
  /** The open brackets and the number of tokens at its `#if`. */
  readonly depth: number;
  readonly tokenCount: number;
  readonly isInHidden: boolean;
}

class Scanner implements Tokens {
  readonly texts: string[] = [];
  readonly starts: number[] = [];
  readonly partners = new Map<number, number>();
  private readonly parentheses: number[] = [];
  private readonly conditionals: Conditional[] = [];
  private depth = 0;
  private isHidden = false;

  constructor(
    private readonly text: string,
    private readonly rewrites: Rewrite[],
  ) {}

  take(token: string, start: number): void {
    const first = token[0];
    // A macro's body may paste names together or quote one.
    const isQuote = token === "#" && /\w/.test(this.text[start + 1] ?? "");
    if (isQuote || first === " " || token.startsWith("##"))
      this.rewrites.push({ start, text: "_".repeat(token.length) });
    else if (first === "#") this.directive(token, start);
    else if (this.isHidden) this.rewrites.push(blank(start, start + token.length));
    else if (first !== "\\" && (first !== "/" || token.length === 1)) this.add(token, start);
  }

  private add(token: string, start: number): void {
    const at = this.texts.push(token) - 1;
    this.starts.push(start);
    if (token === "(" || token === "{") this.depth++;
    else if (token === ")" || token === "}") this.depth--;
    if (token === "(") this.parentheses.push(at);
    const open = token === ")" ? this.parentheses.pop() : undefined;
    if (open !== undefined) this.partners.set(open, at).set(at, open);
  }

  private directive(line: string, start: number): void {
    const word = /^#\s*(\w*)/.exec(line)?.[1] ?? "";
    const current = this.conditionals.at(-1);
    if (word.startsWith("if")) {
      this.conditionals.push({ depth: this.depth, tokenCount: this.texts.length, isInHidden: this.isHidden });
      this.isHidden ||= NEVER.test(line);
    } else if (word.startsWith("el") && current) {
      this.isHidden = current.isInHidden || NEVER.test(line) || !this.isComplete(current);
    } else if (word === "endif") {
      this.isHidden = this.conditionals.pop()?.isInHidden ?? false;
    }
    // An include or a definition stands on its own, so it is kept even in a branch that is hidden.
    const isKept = (word === "define" || word === "include" || word === "import") && this.parentheses.length === 0;
    if (!isKept) this.rewrites.push(blank(start, start + line.length));
    else if (word === "define" && line.includes("/")) this.rewrites.push({ start, text: withoutComments(line) });
  }

  /** Whether the branches so far are whole statements or items, which another may follow. */
  private isComplete({ depth, tokenCount }: Conditional): boolean {
    if (this.texts.length === tokenCount) return true;
    // What follows `do` or `else` is one statement only.
    if (this.texts[tokenCount - 1] === "do" || this.texts[tokenCount - 1] === "else") return false;
    if (this.depth !== depth || this.parentheses.length > 0) return false;
    // A macro may bring its own semicolon or body.
    const last = this.texts.length - 1;
    const endsInMacro = MACRO.test(this.texts[(this.partners.get(last) ?? last + 1) - 1] ?? "");
    const startsStatement = [";", "}"].includes(this.texts[tokenCount - 1] ?? ";");
    return STATEMENT_ENDS.has(this.texts[last] as string) || (endsInMacro && startsStatement);
  }
}

/** The grammars end a macro at its first comment, even one that is inside a string. */
function withoutComments(line: string): string {
  return line.replace(IN_DEFINITION, (part) => (part[0] === "/" ? " ".repeat(part.length) : part.replaceAll("/", " ")));
}
