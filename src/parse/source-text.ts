// A file's text as the extractor reads it: names, paths and lines by position.

import type { SyntaxRules, TextRange } from "../model/language.ts";
import type { Span } from "./site.ts";

const NAME = /^[\p{L}_$#][\p{L}\p{N}\p{M}_$]*$/u;
const MAX_NAME_LENGTH = 200;
/** How much text is read for a label, which shrinks when its white space is folded. */
const MAX_LABEL_SOURCE = 4 * MAX_NAME_LENGTH;
const QUOTED = /^(["'`]|<(?=.*\w.*>$))(.*).$/s;

export class SourceText {
  private readonly lineStarts: number[] = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  slice(range: TextRange): string {
    return this.text.slice(range.start, range.end);
  }

  /** The text of a range that holds one name, and nothing for any other range. */
  nameAt(range: Span, syntax: SyntaxRules): string | undefined {
    if (range.pieces) return this.labelAt(range);
    if (range.end - range.start > MAX_NAME_LENGTH) return undefined;
    const name = this.slice(range);
    const isName = syntax.namePattern ? syntax.namePattern.test(name) : isPlainName(name) || NAME.test(name);
    if (!isName) return undefined;
    return syntax.canonicalName?.(name) ?? name;
  }

  /** The text of a range on one line, without the quotes around it. */
  labelAt(range: Span): string {
    const { pieces } = range;
    if (pieces) return pieces.ranges.map((piece) => this.slice(piece) + pieces.suffix).join("");
    const text = this.slice(range);
    if (isPlainName(text)) return text.slice(0, MAX_NAME_LENGTH);
    const head = text.slice(0, MAX_LABEL_SOURCE);
    return (QUOTED.exec(head)?.[2] ?? head).replace(/\s+/g, " ").trim().slice(0, MAX_NAME_LENGTH);
  }

  /** A label in the spelling under which it is looked up. */
  keyAt(range: TextRange, syntax: SyntaxRules): string {
    const label = this.labelAt(range);
    return syntax.canonicalName?.(label) ?? label;
  }

  /** The names in a dotted path. */
  pathAt(range: TextRange, syntax: SyntaxRules): string[] {
    return this.labelAt(range)
      .split(syntax.pathSeparator ?? ".")
      .map((name) => syntax.canonicalName?.(name.trim()) ?? name.trim())
      .filter((name) => name !== "");
  }

  /** 1-based. It runs for every reference, so it searches without a callback. */
  lineAt(position: number): number {
    let low = 0;
    let high = this.lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] as number) <= position) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The position after the last character before `position` that is not white space. */
  skipSpaceBack(position: number): number {
    let at = position;
    while (at > 0 && this.text.charCodeAt(at - 1) <= 32) at--;
    return at;
  }

  startsItsLine(position: number): boolean {
    const before = this.skipSpaceBack(position);
    return before === 0 || this.lineAt(before - 1) < this.lineAt(position);
  }
}

/** Whether it matches `[A-Za-z_]\w*`, as most names do. This is quicker than a regular expression. */
function isPlainName(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isLetter = (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
    if (!isLetter && (at === 0 || code < 48 || code > 57)) return false;
  }
  return text.length > 0;
}
