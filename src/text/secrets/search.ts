// One search for the credentials in a text: reads the value at a position, judges it and keeps its range.

import type { TextRange } from "../../model/language.ts";
import { dataIn, type Literal, type LiteralFinder, matchAt } from "./literals.ts";
import { atMost, Suspicion } from "./names.ts";
import { isCredential } from "./values.ts";

/** A quoted value. It ends after its closing delimiter. */
export interface Quoted {
  /** What stands between its delimiters, less the interpolations. */
  readonly data: readonly TextRange[];
  readonly isInterpolated: boolean;
  readonly end: number;
}

/** A prefix such as `b`, `@` or `r#`, then the delimiter. */
const OPENING = /(?:(?:[bBrRuUfFLNEcs]|[bB][rR]|[rR][bB]|u8|raw|@|\$|@\$|\$@|~[sScC])?#{0,3})("""|'''|\\?["'`])/y;
const OTHER_QUOTES = /%[qQ]?([({[])|\[=*\[(?![\s"'[])/y;
const HEREDOC = /<<[-~<]?[ \t]?["']?([A-Z_]{2,40})["']?[^\n]{0,80}\n/y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "{": "}", "[": "]" };
/** How far a closing delimiter is looked for where no grammar tells. */
const MAX_LINE_VALUE = 2048;
const MAX_BLOCK_VALUE = 16_384;

export class SecretSearch {
  readonly found: TextRange[] = [];

  constructor(
    readonly text: string,
    readonly literalAt: LiteralFinder,
  ) {}

  match(pattern: RegExp, position: number): RegExpExecArray | null {
    return matchAt(pattern, this.text, position);
  }

  /** The text before a position, as far back as any rule looks. */
  before(position: number, length = 48): string {
    return this.text.slice(Math.max(0, position - length), position);
  }

  /** The string that opens at this position, be it a literal or a quotation inside a literal or a comment. */
  quotedAt(position: number): Quoted | undefined {
    const opening = this.match(OPENING, position);
    if (!opening) return this.otherQuotedAt(position);
    const delimiter = opening[1] as string;
    const start = position + opening[0].length;
    const literal = this.literalAt(start - 1);
    if (!literal) return undefined;
    if (literal.kind === "string" && literal.start >= position && literal.end > start) {
      const closing = this.text.slice(start, literal.end).lastIndexOf(delimiter);
      if (closing >= 0) return quoted(literal, start, start + closing, literal.end);
    }
    if (delimiter.length === 3) return this.blockAt(literal, start, delimiter);
    // In `"password: '" + password + "'"` the quotation does not close inside its literal.
    const limit = Math.min(literal.kind === "string" ? literal.end - 1 : literal.end, start + MAX_LINE_VALUE);
    const rest = this.text.slice(start, Math.max(start, limit));
    const closing = rest.indexOf(delimiter);
    if (closing < 0 || rest.lastIndexOf("\n", closing) >= 0) return undefined;
    return quoted(literal, start, start + closing, start + closing + delimiter.length);
  }

  /** Blanks the value if it is a credential. The text around an interpolation is seldom one. */
  judge({ data, isInterpolated }: Quoted, suspicion: Suspicion, name?: string): boolean {
    const level = isInterpolated ? atMost(suspicion, Suspicion.Medium) : suspicion;
    const secrets = data.filter((range) => isCredential(this.text.slice(range.start, range.end), level, name));
    for (const range of secrets) this.found.push(range);
    return secrets.length > 0;
  }

  /** Blanks a range that lies in one literal or comment, clear of its interpolations. */
  addIfData(start: number, end: number): void {
    const literal = this.literalAt(start);
    if (!literal) return;
    const [first] = dataIn(literal, { start, end });
    if (first?.start === start && first.end === end && (end <= literal.end || literal.kind !== "string"))
      this.found.push(first);
  }

  /** Heredocs, `%q(…)` and `[[…]]`. */
  private otherQuotedAt(position: number): Quoted | undefined {
    const heredoc = this.match(HEREDOC, position);
    const opening = heredoc ?? this.match(OTHER_QUOTES, position);
    if (!opening) return undefined;
    const start = position + opening[0].length;
    const literal = this.literalAt(start);
    if (!literal || (!heredoc && literal.kind !== "unparsed" && literal.start !== position)) return undefined;
    return this.blockAt(literal, start, heredoc?.[1] ?? CLOSERS[opening[1] ?? "["] ?? "");
  }

  private blockAt(literal: Literal, start: number, closer: string): Quoted | undefined {
    const body = this.text.slice(start, start + MAX_BLOCK_VALUE);
    const closing = body.indexOf(closer);
    if (closing < 0) return undefined;
    return quoted(literal, start, start + body.slice(0, closing).trimEnd().length, start + closing + closer.length);
  }
}

function quoted(literal: Literal, start: number, closing: number, end: number): Quoted {
  const data = dataIn(literal, { start, end: closing });
  const isInterpolated = start < closing && (data[0]?.start !== start || data[0].end !== closing);
  return { data, isInterpolated, end };
}
