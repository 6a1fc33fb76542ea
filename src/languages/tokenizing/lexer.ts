// Cuts text into tokens by tables of patterns, for the languages that are read without a grammar.

import type { TextRange } from "../../model/language.ts";

/** A `break` ends a statement by ending its line; a `space` is dropped. */
type TokenKind = "word" | "string" | "number" | "mark" | "break" | "comment" | "space";

export interface Token extends TextRange {
  readonly kind: TokenKind;
  /** In lower case unless case is kept. Empty for literals and comments, so that it can be compared without a look at the kind. */
  readonly text: string;
}

/** A pattern never matches nothing, and may have the flags `m` and `u`. `next` is a mode to enter, or `LEAVE`. */
export type Rule = readonly [kind: TokenKind, pattern: RegExp, next?: string];
export type Modes = Readonly<Record<string, readonly Rule[]>>;

export const LEAVE = "";
export const WORD = /[a-z_$\u00c0-\u2fff\u3001-\ufefe][\w$\u00c0-\u2fff\u3001-\ufefe]*/;
export const NUMBER = /\d\w*(?:\.\d\w*)?/;

interface LexerOptions {
  /** Whether the patterns and the tokens' text tell capitals from small letters. By default they do not. */
  readonly keepsCase?: boolean;
}

export function lex(text: string, modes: Modes, firstMode: string): Token[] {
  const lexer = new Lexer(text, modes, firstMode);
  const tokens: Token[] = [];
  for (let token = lexer.next(); token; token = lexer.next()) tokens.push(token);
  return tokens;
}

/** Gives one token at a time. The first rule that matches wins, and a character that none matches is a mark. */
export class Lexer {
  /** Where the next token is looked for. A reader moves it past what no fixed pattern describes, such as `$tag$…$tag$`. */
  at = 0;
  private readonly modes: Modes;
  private readonly keepsCase: boolean;
  private readonly outer: (readonly Rule[])[] = [];
  private rules: readonly Rule[];

  constructor(
    private readonly text: string,
    modes: Modes,
    firstMode: string,
    { keepsCase = false }: LexerOptions = {},
  ) {
    this.keepsCase = keepsCase;
    this.modes = stickyModes(modes, keepsCase ? "y" : "iy");
    this.rules = this.modes[firstMode] as readonly Rule[];
  }

  next(): Token | undefined {
    while (this.at < this.text.length) {
      const start = this.at;
      const kind = this.advance();
      if (kind !== "space") return { kind, start, end: this.at, text: this.textOf(kind, start) };
    }
    return undefined;
  }

  private advance(): TokenKind {
    for (const rule of this.rules) {
      const pattern = rule[1];
      pattern.lastIndex = this.at;
      if (!pattern.test(this.text)) continue;
      this.at = pattern.lastIndex;
      if (rule[2] !== undefined) this.enter(rule[2]);
      return rule[0];
    }
    this.at++;
    return "mark";
  }

  private enter(mode: string): void {
    if (mode !== LEAVE) this.outer.push(this.rules);
    this.rules = (mode === LEAVE ? this.outer.pop() : this.modes[mode]) ?? this.rules;
  }

  private textOf(kind: TokenKind, start: number): string {
    if (kind !== "word" && kind !== "mark") return kind === "break" ? "\n" : "";
    const written = this.text.slice(start, this.at);
    return this.keepsCase ? written : written.toLowerCase();
  }
}

/** A table is compiled once, so it serves one choice of case. */
const compiled = new WeakMap<Modes, Modes>();

function stickyModes(modes: Modes, flags: string): Modes {
  let sticky = compiled.get(modes);
  if (!sticky) {
    const compile = ([kind, pattern, next]: Rule): Rule => [kind, new RegExp(pattern, pattern.flags + flags), next];
    sticky = Object.fromEntries(Object.entries(modes).map(([mode, rules]) => [mode, rules.map(compile)]));
    compiled.set(modes, sticky);
  }
  return sticky;
}
