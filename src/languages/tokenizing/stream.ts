// A file's tokens by position, with brackets paired, and the captures that are made of them.
// Readers stay linear by one habit: what a search has passed over is consumed, or read one level deeper.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import type { Words } from "../shared/words.ts";
import type { Token } from "./lexer.ts";

/** Positions of tokens, the end excluded. */
export type TokenRange = readonly [from: number, to: number];

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);
/** Deeper code is passed over. */
export const MAX_DEPTH = 100;

/** The `flags` setting for those of the names that are given. */
export function flagSettings(...names: (string | false | undefined)[]): PatternSettings {
  return { flags: names.filter(Boolean).join(" ") || undefined };
}

export class TokenStream {
  readonly matches: TokenMatch[] = [];
  readonly tokens: Token[] = [];
  private readonly commentsBefore = new Map<number, TextRange>();
  /** For a token that opens something, the position after its end. */
  private readonly ends: Int32Array;
  private depth = 0;

  constructor(
    readonly source: string,
    tokens: readonly Token[],
  ) {
    for (const token of tokens) {
      if (token.kind === "comment") this.addComment(token);
      else this.tokens.push(token);
    }
    this.ends = new Int32Array(this.tokens.length);
    const open: number[] = [];
    this.tokens.forEach(({ text }, at) => {
      if (CLOSERS.has(text)) open.push(at);
      else if (open.length > 0 && CLOSERS.get(this.text(open.at(-1) as number)) === text)
        this.pair(open.pop() as number, at + 1);
    });
  }

  emit(captures: TokenMatch["captures"], settings?: PatternSettings): void {
    this.matches.push({ captures, settings });
  }

  text(at: number): string {
    return this.tokens[at]?.text ?? "";
  }

  isWord(at: number): boolean {
    return this.tokens[at]?.kind === "word";
  }

  isString(at: number): boolean {
    return this.tokens[at]?.kind === "string";
  }

  /** The text of one token or of a run, as a range. It is empty when there is none. */
  range(from: number, to: number = from + 1): TextRange {
    const start = this.tokens[from]?.start ?? this.source.length;
    return { start, end: Math.max(start, this.tokens[Math.min(to, this.tokens.length) - 1]?.end ?? start) };
  }

  /** A string without its quotes. */
  inside(at: number): TextRange {
    const { start, end } = this.range(at);
    return this.isString(at) && end - start > 1 ? { start: start + 1, end: end - 1 } : { start, end };
  }

  written({ start, end }: TextRange): string {
    return this.source.slice(start, end);
  }

  startsLine(at: number): boolean {
    return at === 0 || this.source.slice(this.range(at - 1).end, this.range(at).start).includes("\n");
  }

  /** The comments between a token and the one before it. */
  commentBefore(at: number): TextRange | undefined {
    return this.commentsBefore.get(at);
  }

  /** Makes a block of tokens one step for `after`, as brackets are. */
  pair(from: number, to: number): void {
    this.ends[from] = to;
  }

  opens(at: number): boolean {
    return (this.ends[at] ?? 0) > 0;
  }

  /** The position after a token and all that it opens. */
  after(at: number): number {
    return this.ends[at] || at + 1;
  }

  /** The first of these tokens outside brackets and blocks, else `to`. */
  find(from: number, to: number, ...texts: string[]): number {
    let at = from;
    while (at < to && !texts.includes(this.text(at))) at = this.after(at);
    return Math.min(at, to);
  }

  /** The runs between separators, without empty ones. */
  split(from: number, to: number, separator = ","): TokenRange[] {
    const runs: TokenRange[] = [];
    for (let at = from; at < to; ) {
      const end = this.find(at, to, separator);
      if (end > at) runs.push([at, end]);
      at = end + 1;
    }
    return runs;
  }

  /** The items between a bracket and its partner. */
  listAt(open: number, separator = ","): TokenRange[] {
    return this.split(open + 1, this.after(open) - 1, separator);
  }

  /** The end of a dotted name; `from` when none starts there. */
  afterPath(from: number): number {
    let at = from;
    if (this.isWord(at)) for (at++; this.text(at) === "." && this.isWord(at + 1); ) at += 2;
    return at;
  }

  /** The position after any of these words. */
  skip(from: number, words: Words): number {
    let at = from;
    while (words.has(this.text(at))) at++;
    return at;
  }

  /** Reads one level deeper, or gives `otherwise` where that is too deep. */
  nested<T>(otherwise: T, read: () => T): T {
    if (this.depth >= MAX_DEPTH) return otherwise;
    this.depth++;
    const result = read();
    this.depth--;
    return result;
  }

  private addComment(comment: Token): void {
    const at = this.tokens.length;
    this.commentsBefore.set(at, { start: this.commentsBefore.get(at)?.start ?? comment.start, end: comment.end });
    this.emit({ comment });
  }
}
