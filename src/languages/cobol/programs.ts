// COBOL's programs, data items, sections and paragraphs, a sentence at a time.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { MAX_DEPTH } from "../tokenizing/stream.ts";
import { StatementReader } from "./statements.ts";
import { tokensOf } from "./tokens.ts";

/** What is open nests by rank: a program, a section, a paragraph or a file, then data items by level. */
const PROGRAM = -3;
const SECTION = -2;
const PARAGRAPH = -1;
const CONDITION_LEVEL = 88;
const LONE_LEVELS = new Set([66, 77, 78]);
const LISTING_CONTROL = /^(?:eject|skip[123])$/;

interface Item {
  readonly rank: number;
  readonly start: number;
  readonly name: TextRange;
  kind: string;
}

export function tokenizeCobol(text: string): TokenMatch[] {
  return new ProgramReader(text, tokensOf(text)).read();
}

class ProgramReader extends StatementReader {
  private readonly open: Item[] = [];
  /** Empty in a copybook, which may hold data or procedures. */
  private division = "";
  private divisionStart: number | undefined;

  read(): TokenMatch[] {
    const { length } = this.tokens;
    for (let at = 0; at < length; ) {
      if (this.text(at) === "\n" || LISTING_CONTROL.test(this.text(at))) {
        at++;
        continue;
      }
      let end = at + 1;
      // Free text, such as an author's name, may hide its period in what looks like a string.
      while (end < length && this.text(end) !== "\n" && this.text(end + 1) !== "division") end++;
      at = this.sentence(at, end);
      if (at === end + 1 && this.text(end) !== "\n") at = end;
    }
    this.close(PROGRAM, length);
    this.linkPrograms();
    return this.matches;
  }

  /** Reads the sentence from `at` to its period at `end`, and gives the position of the next. */
  private sentence(at: number, end: number): number {
    const [first, second] = [this.text(at), this.text(at + 1)];
    const isProcedure = this.division === "procedure" || this.division === "";
    if (second === "division") {
      this.close(SECTION, at);
      this.division = first === "id" ? "identification" : first;
      if (this.division === "identification") this.divisionStart = at;
      else this.statements(at + 2, end);
    } else if (first === "program-id" || first === "function-id") return this.program(at);
    else if (first === "end" && (second === "program" || second === "function")) this.endProgram(at, end + 1);
    else if (second === "section") {
      this.close(SECTION, at);
      if (isProcedure && !this.isReserved(at)) this.begin(SECTION, "module", at, at);
    } else if (isProcedure && end === at + 1 && this.isWord(at) && !this.isReserved(at))
      this.begin(PARAGRAPH, "paragraph", at, at);
    else if (this.division === "data" || this.division === "") this.dataEntry(at, end);
    else if (this.division !== "identification") this.statements(at, end);
    return end + 1;
  }

  private program(at: number): number {
    const name = this.text(at + 1) === "\n" ? at + 2 : at + 1;
    const start = this.divisionStart ?? at;
    this.close(this.open.length > MAX_DEPTH ? PROGRAM : SECTION, start);
    if (this.open.length > 0) this.nestedPrograms.add(this.written(this.inside(name)).toLowerCase());
    this.open.push({ rank: PROGRAM, start, name: this.inside(name), kind: "program" });
    this.programStart = at;
    this.division = "identification";
    this.divisionStart = undefined;
    return name + 1;
  }

  private endProgram(at: number, end: number): void {
    this.close(SECTION, at);
    const program = this.open.pop();
    if (program) this.define(program, end, undefined);
  }

  private dataEntry(at: number, end: number): void {
    const first = this.text(at);
    if (first === "fd" || first === "sd") this.begin(PARAGRAPH, "struct", at, at + 1);
    else if (/^\d\d?$/.test(first)) {
      const level = Number(first);
      const rank = LONE_LEVELS.has(level) ? 1 : level;
      this.close(rank, at);
      const parent = this.open.at(-1);
      if (parent?.kind === "variable" && level !== CONDITION_LEVEL) parent.kind = "struct";
      const isNamed = this.isWord(at + 1) && !this.isReserved(at + 1);
      if (isNamed) this.begin(rank, level === CONDITION_LEVEL || level === 78 ? "constant" : "variable", at, at + 1);
      const value = this.find(at, end, "value");
      if (isNamed && value < end) this.noteValue(at + 1, this.text(value + 1) === "is" ? value + 2 : value + 1);
      const other = this.find(at, end, "redefines", "renames", "depending", "copy");
      if (other < end) this.statements(other, this.text(other) === "copy" ? end : Math.min(end, other + 3));
    } else this.statements(at, end);
  }

  private begin(rank: number, kind: string, start: number, name: number): void {
    this.close(rank, start);
    this.open.push({ rank, start, name: this.range(name), kind });
  }

  /** Ends what is open at this rank or inside it. */
  private close(rank: number, end: number): void {
    while ((this.open.at(-1)?.rank ?? Number.NEGATIVE_INFINITY) >= rank) {
      const item = this.open.pop() as Item;
      // Only a program's name is global, and any name inside it can be used without those around it.
      const flags = item.kind === "paragraph" ? "Private" : "Private Transparent";
      this.define(
        item,
        end,
        item.kind === "program" ? undefined : { flags, shownAs: item.kind === "module" ? "block" : undefined },
      );
    }
  }

  private define({ kind, start, name }: Item, end: number, settings: PatternSettings | undefined): void {
    const whole = this.range(start, end);
    // The sequence number before a name is part of its line, and of what a comment above is attached to.
    const margin = this.source.slice(Math.max(0, whole.start - 80), whole.start);
    const lineStart = this.startsLine(start)
      ? whole.start - (margin.length - margin.lastIndexOf("\n") - 1)
      : whole.start;
    this.emit({ [`definition.${kind}`]: { start: lineStart, end: whole.end }, name, body: name }, settings);
  }
}
