// Finds statements by their indentation, in text that the grammar could not divide.

import { lastWhere } from "../../model/bisect.ts";
import type { TextRange } from "../../model/language.ts";

/** Whole lines, without the last line break. */
export interface Statement extends TextRange {
  /** Zero-based line numbers. */
  readonly first: number;
  readonly last: number;
  /** Whether it is only one item of a list. */
  readonly isItem: boolean;
}

/** A line that goes on with the statement above it, although it is indented no deeper. */
const CONTINUES = /^(?:[{}\]).]|(?:end|else|elif|elsif|elseif|catch|except|rescue|finally|fi|done|esac)\b)/;
/** A line that belongs to the declaration below it, and would attach itself to the next one. */
const DECORATES = /^(?:@|#?\[)/;
const PRECEDES_ITEM = /[,(]$/;

export class StatementLines {
  /** Where each line starts, and where one more would. */
  private readonly starts: number[] = [0];
  private readonly indents: number[] = [];
  private readonly contents: string[] = [];

  constructor(text: string) {
    for (const line of text.split("\n")) {
      this.starts.push((this.starts.at(-1) as number) + line.length + 1);
      this.indents.push(line.search(/\S/));
      this.contents.push(line.trim());
    }
  }

  /** The statement at a position, and then each one around that. */
  *around(position: number): Generator<Statement> {
    const line = lastWhere(this.starts.length, (at) => (this.starts[at] as number) <= position);
    for (let head = this.above(line + 1); head >= 0; head = this.above(head, this.indent(head))) {
      while (head > 0 && CONTINUES.test(this.content(head)))
        head = Math.max(0, this.above(head, this.indent(head) + 1));
      yield this.statementFrom(head);
    }
  }

  /** The first statement from a position on that leaves a brace open, as a later line's closing brace shows by its indentation. */
  unclosedFrom(position: number): Statement | undefined {
    const open: number[] = [];
    for (const [line, content] of this.contents.entries()) {
      const isTooDeep = (back: number): boolean => this.indent(open.at(-back) ?? -1) >= this.indent(line);
      if (content.startsWith("}") && isTooDeep(1) && isTooDeep(2)) {
        const statement = this.statementFrom(open.at(-1) as number);
        if (statement.start >= position) return statement;
        while (isTooDeep(2)) open.pop();
      }
      for (const [brace] of content.matchAll(/[{}]/g)) {
        if (brace === "{") open.push(line);
        else open.pop();
      }
    }
    return undefined;
  }

  private statementFrom(head: number): Statement {
    const indent = this.indent(head);
    let first = head;
    while (this.indent(first - 1) === indent && DECORATES.test(this.content(first - 1))) first--;
    let last = head;
    for (let line = head + 1; line < this.contents.length; line++) {
      if (this.isBlank(line)) continue;
      if (this.indent(line) < indent || (this.indent(line) === indent && !CONTINUES.test(this.content(line)))) break;
      last = line;
    }
    const isItem = PRECEDES_ITEM.test(this.content(this.above(first))) || this.content(last).endsWith(",");
    return { start: this.starts[first] as number, end: (this.starts[last + 1] as number) - 1, first, last, isItem };
  }

  /** The nearest line above that is not blank and is indented less than `indent`, or -1. */
  private above(line: number, indent = Number.POSITIVE_INFINITY): number {
    let at = line - 1;
    while (at >= 0 && (this.isBlank(at) || this.indent(at) >= indent)) at--;
    return at;
  }

  private isBlank(line: number): boolean {
    return this.indent(line) < 0;
  }

  private indent(line: number): number {
    return this.indents[line] ?? -1;
  }

  private content(line: number): string {
    return this.contents[line] ?? "";
  }
}
