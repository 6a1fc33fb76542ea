// What COBOL's statements name: paragraphs, programs, copybooks and data.

import { wordSet } from "../shared/words.ts";
import { TokenStream } from "../tokenizing/stream.ts";

const RESERVED = wordSet(`
  accept add advancing after all also and are at before by call cancel close compute continue converting copy corresponding
  declaratives delete delimited depending display divide eject else end entry equal error evaluate exit false filler for forever
  from function giving go goback greater high-values if in initialize input inspect into invalid is key length less linkage
  local-storage low-values move multiply next not numeric of on open or other output perform pic picture read redefines
  reference replacing return returning rewrite run search sentence set size skip1 skip2 skip3 sort space spaces start stop
  string subtract tallying test than then through thru times to true unstring until upon usage using value varying when with
  working-storage write zero zeroes zeros file end-accept end-add end-call end-compute end-delete end-display end-divide
  end-evaluate end-exec end-if end-multiply end-perform end-read end-return end-rewrite end-search end-start end-string
  end-subtract end-unstring end-write
`);
const BLANKS = wordSet("space spaces low-values");

export class StatementReader extends TokenStream {
  protected readonly nestedPrograms = new Set<string>();
  /** A token in the heading of the program that is being read. */
  protected programStart: number | undefined;
  /** The one literal that a data item ever holds; empty when it holds several things. */
  private readonly constants = new Map<string, string>();
  private readonly programCalls: number[] = [];

  protected isReserved(at: number): boolean {
    return RESERVED.has(this.text(at));
  }

  protected statements(from: number, to: number): void {
    for (let at = from; at < to; ) at = this.statement(at, to);
  }

  protected noteValue(name: number, value: number): void {
    if (BLANKS.has(this.text(value))) return;
    const literal = this.isString(value) ? this.written(this.inside(value)).trim().toLowerCase() : "";
    const earlier = this.constants.get(this.text(name)) ?? literal;
    this.constants.set(this.text(name), earlier === literal ? literal : "");
  }

  /** Captures the calls of programs, once it is known what the data items that name them hold. */
  protected linkPrograms(): void {
    for (const at of this.programCalls) {
      const name = this.isString(at)
        ? this.written(this.inside(at)).trim().toLowerCase()
        : this.constants.get(this.text(at));
      const edge = this.text(at - 1) === "entry" ? "references" : undefined;
      if (!name) this.emit({ reference: this.range(at) });
      else if (this.isString(at) && this.nestedPrograms.has(name))
        this.emit({ "expr.call": this.range(at), name: this.inside(at) }, { edge });
      else this.emit({ "expr.call": this.range(at) }, { source: "", name, edge });
    }
  }

  private statement(at: number, to: number): number {
    switch (this.text(at)) {
      case "copy":
        this.copy(at + 1);
        return to;
      case "exec":
        return this.embedded(at, to);
      case "call":
        this.programCalls.push(at + 1);
        return at + 2;
      case "entry":
        if (this.text(at - 1) === "to" && this.isString(at + 1)) this.programCalls.push(at + 1);
        return at + 1;
      case "perform":
        return this.perform(at + 1);
      case "go":
        return this.goTo(this.text(at + 1) === "to" ? at + 2 : at + 1);
      case "function":
        return at + 2;
      case "to":
      case "into":
        // Whatever is not a literal moved to it makes an item's value unknown.
        for (let target = at + 1; this.isName(target); target++)
          this.noteValue(target, this.text(at - 2) === "move" ? at - 1 : at);
    }
    return this.isName(at) && /[^\d-]/.test(this.text(at)) ? this.name(at, "reference") : at + 1;
  }

  private isName(at: number): boolean {
    return this.isWord(at) && !this.isReserved(at) && this.text(at) !== "exec";
  }

  /** Captures a name with its qualifier, as in `TOTAL OF ORDER`, and gives its end. */
  private name(at: number, role: "reference" | "expr.call"): number {
    const name = this.range(at);
    const isQualified = (this.text(at + 1) === "of" || this.text(at + 1) === "in") && this.isName(at + 2);
    if (!isQualified) {
      this.emit({ [role]: name, name });
      return at + 1;
    }
    let end = at + 3;
    while ((this.text(end) === "of" || this.text(end) === "in") && this.isName(end + 1)) end += 2;
    this.emit({ [role === "reference" ? "expr.member" : role]: this.range(at, end), name, value: this.range(end - 1) });
    return end;
  }

  private perform(at: number): number {
    if (!this.isName(at) || this.text(at + 1) === "times" || this.text(at - 2) === "exit") return at;
    const end = this.name(at, "expr.call");
    return this.text(end) === "thru" || this.text(end) === "through" ? this.name(end + 1, "expr.call") : end;
  }

  private goTo(from: number): number {
    let at = from;
    while (this.isName(at)) at = this.name(at, "expr.call");
    return at;
  }

  private copy(at: number): void {
    const hasExtension = this.text(at + 1) === "." && this.isWord(at + 2);
    const source = hasExtension ? this.range(at, at + 3) : this.inside(at);
    // Wherever it is copied to, the whole program sees its names.
    this.emit({ import: this.range(this.programStart ?? at), source }, { glob: null, fileWide: null, shares: null });
  }

  /** `EXEC … END-EXEC`, in which only host variables and the operands in parentheses are COBOL's names. */
  private embedded(from: number, to: number): number {
    const isCics = this.text(from + 1) === "cics";
    const isLink = isCics && (this.text(from + 2) === "link" || this.text(from + 2) === "xctl");
    if (this.text(from + 2) === "include") this.copy(from + 3);
    let at = from + 2;
    for (; at < to && this.text(at) !== "end-exec"; at++) {
      if (this.text(at - 1) !== (isCics ? "(" : ":")) continue;
      if (isLink && this.text(at - 2) === "program") this.programCalls.push(at);
      else if (this.isName(at)) this.name(at, this.text(at - 2) === "label" ? "expr.call" : "reference");
    }
    return at;
  }
}
