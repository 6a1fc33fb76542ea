// Rewrites ArkUI's syntax as TypeScript of equal length. Names are read from the true text, so a name that
// is spoiled here stands for nothing.

import { skipInert } from "../javascript/skipping.ts";
import { endOf } from "../shared/text.ts";

interface Bracket {
  readonly at: number;
  /** `call`: the arguments of what may be a component. `children`: its block. `styles`: attributes as a value. */
  readonly kind: "class" | "call" | "children" | "styles" | "other";
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const SPACE = /\s*/y;
const STRUCT_NAME = /\s+[\p{L}_$]/uy;
const LAZY_IMPORT = /(?<=\bimport\s)lazy(?=\s+(?!from\b))/y;
const FUNCTION_DECORATOR =
  /@\w{4,40}(?:\([\w ]{0,40}\))?(?=(?:\s+@\w+(?:\([\w ]{0,40}\))?){0,4}\s+(?:export\s+)?(?:default\s+)?(?:async\s+)?function\b)/y;
const STYLE_FUNCTION = /@(?:Styles|(?:Animatable)?Extend\(\w+\))\s+function\s+(\w+)/g;

export function maskArkUi(text: string): string {
  return new Masker(text).run();
}

class Masker {
  private readonly edits = new Map<number, string>();
  private readonly open: Bracket[] = [];
  /** Functions that are called like attributes. */
  private readonly styles: ReadonlySet<string | undefined>;
  /** The last word or sign, and the one before it. */
  private last = "";
  private beforeLast = "";
  private isInClassHeader = false;
  /** The bracket that the last sign closed. */
  private closed: Bracket | undefined;
  private closedAt = 0;

  constructor(private readonly text: string) {
    this.styles = new Set(Array.from(text.matchAll(STYLE_FUNCTION), (match) => match[1]));
  }

  run(): string {
    const { text } = this;
    for (let at = endOf(SPACE, text, 0); at < text.length; at = endOf(SPACE, text, at)) at = this.readToken(at);
    let masked = "";
    for (const [at, replacement] of [...this.edits].sort(([a], [b]) => a - b)) {
      if (at >= masked.length) masked += text.slice(masked.length, at) + replacement;
    }
    return masked + text.slice(masked.length);
  }

  private readToken(at: number): number {
    const { text } = this;
    const char = text[at] as string;
    let end = skipInert(text, at);
    if (end > at && char === "/") return end;
    if (end === at) end = endOf(WORD, text, at);
    if (end === at) end = this.readSign(char, at);
    const token = text.slice(at, end);
    const isKeyword =
      (token === "struct" || token === "class") && this.last !== "." && endOf(STRUCT_NAME, text, end) > end;
    if (isKeyword && token === "struct") this.edits.set(at, "class ");
    else if (token === "lazy" && endOf(LAZY_IMPORT, text, at) > at) this.edits.set(at, "    ");
    this.isInClassHeader ||= isKeyword || token === "interface";
    this.beforeLast = this.last;
    this.last = token;
    return end;
  }

  private readSign(sign: string, at: number): number {
    const { text, open, last } = this;
    if (sign === "(") {
      const isDeclared = this.beforeLast === "function" || this.isInClassHeader || open.at(-1)?.kind === "class";
      open.push({ at, kind: /^[A-Z]/.test(last) && !isDeclared ? "call" : "other" });
    } else if (sign === "{") open.push({ at, kind: this.blockAt(at) });
    else if (sign === ")" || sign === "}") {
      this.closed = open.pop();
      this.closedAt = at;
      if (this.closed?.kind === "styles") this.edits.set(at, ")");
    } else if (sign === ".") this.readDot(at);
    else if (sign === "@") {
      // The grammar allows no decorator on a function, so it becomes a comment that the query knows.
      const end = endOf(FUNCTION_DECORATOR, text, at);
      if (end > at) this.edits.set(at, `${"/*@".padEnd(end - at - 2)}*/`);
      return Math.max(end, at + 1);
    }
    return at + 1;
  }

  private blockAt(at: number): Bracket["kind"] {
    const { text, closed } = this;
    if (this.isInClassHeader) {
      this.isInClassHeader = false;
      return "class";
    }
    const first = endOf(SPACE, text, at + 1);
    if (this.last === ":" && text[first] === "." && text[first + 1] !== ".") {
      this.edits.set(at, "(");
      return "styles";
    }
    if (this.last !== ")" || closed?.kind !== "call") return "other";
    // `Row(a) {` becomes a call and a block, and `Row(a){`, which has no room for that, `Row,a;{`.
    if (at > this.closedAt + 1) {
      if (text.charCodeAt(at - 1) <= 32) this.edits.set(at - 1, ";");
    } else {
      this.edits.set(closed.at, this.closedAt > endOf(SPACE, text, closed.at + 1) ? "," : " ");
      this.edits.set(this.closedAt, ";");
    }
    return "children";
  }

  /** An attribute with no component before it becomes a call of its own. */
  private readDot(at: number): void {
    const name = this.text.slice(at + 1, endOf(WORD, this.text, at + 1));
    if (name === "") return;
    const isFirst = this.last === "{" || this.last === ";" || (this.last === "}" && this.closed?.kind === "children");
    if (this.styles.has(name) && (isFirst || this.last === ")")) {
      this.edits.set(at, this.open.at(-1)?.kind !== "styles" ? ";" : isFirst ? " " : ",");
    } else if (isFirst) this.edits.set(at, "_");
  }
}
