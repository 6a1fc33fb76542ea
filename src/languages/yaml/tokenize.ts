// Finds YAML's keys by indentation. Whatever might be part of a value is passed over as one.
// The `yaml` package's lexer is not used: it takes four times as long, which slows the index of a repository of
// charts by nearly half, and it ends a quoted value at an unindented line, whose text would then be stored as a key.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { after, endOf } from "../shared/text.ts";
import { KeyTree, sharesKeys, type YamlKey } from "./keys.ts";

const MAX_KEYS = 1000;
const LOCK_FILE = /[./-]lock\.ya?ml$/;

const KEY =
  /(?:"(?:[^"\\\n]|\\.){1,200}"|'[^'\n]{1,200}'|(?![?:][ \t])[^\s[\]{}#&*!|>'"%@`,](?:[^\s:]|:(?=\S)|[ \t](?![ \t]*[#:])){0,200})(?=[ \t]*:(?:\s|$))/y;
const QUOTED = { '"': /\\[\s\S]|"/g, "'": /''|'/g };
const FLOW_PLAIN_END = /[,[\]{}]|:[\s,[\]{}]|\s#/g;
const WORD_END = /[\s,[\]{}]/g;
const DOCUMENT_MARK = /(?:---|\.\.\.)(?=\s|$)/y;
/** A line of Helm or Jinja, whose indentation says nothing. */
const TEMPLATE_TAG = /\{[{%#]/y;
/** A comment of theirs may run over several lines, whose prose holds no keys. */
const TEMPLATE_COMMENT = /\{\{-? *\/\*[\s\S]*?(?:\*\/|$)|\{#[\s\S]*?(?:#\}|$)/y;
const POINTER = /^["']#\/([^"'\s]+)["']/;

export function tokenizeYaml(text: string, path: string): Iterable<TokenMatch> {
  if (LOCK_FILE.test(`/${path}`)) return [];
  return yamlKeys(text).matches(MAX_KEYS, sharesKeys(path));
}

export function yamlKeys(text: string): KeyTree {
  const scanner = new Scanner(text);
  scanner.readLines();
  return scanner.tree;
}

class Scanner {
  readonly tree: KeyTree;
  private readonly open: { readonly key: YamlKey; readonly column: number }[] = [];
  private readonly anchors = new Map<string, YamlKey>();
  private at = 0;
  /** Where the last line with content ends. */
  private contentEnd = 0;

  constructor(private readonly text: string) {
    this.tree = new KeyTree(text);
  }

  readLines(): void {
    while (this.at < this.text.length) {
      const lineStart = this.at;
      if (this.sees(DOCUMENT_MARK)) {
        this.closeFrom(0);
        this.tree.nextDocument();
        this.at += 3;
        this.readValue(-1, undefined);
        continue;
      }
      this.skipBlanks();
      if (this.isLineOver() || this.sees(TEMPLATE_TAG) || this.text[lineStart] === "%") this.skipLine();
      else this.readEntry(lineStart);
    }
    this.closeFrom(0);
  }

  private readEntry(lineStart: number): void {
    const { text } = this;
    let dash: number | undefined;
    while (text[this.at] === "-" && !(text.charCodeAt(this.at + 1) > 32)) {
      dash = this.at - lineStart;
      // A list may stand at the column of its key.
      this.closeFrom(dash + 1);
      this.at++;
      this.skipBlanks();
    }
    const column = this.at - lineStart;
    this.skipProperties(undefined);
    if (dash === undefined) this.closeFrom(column);
    if (!this.sees(KEY)) {
      this.readValue(dash ?? this.open.at(-1)?.column ?? 0, undefined);
      return;
    }
    const written = { start: this.at, end: KEY.lastIndex };
    const isMerge = text.startsWith("<<", written.start);
    const key = isMerge ? undefined : this.addKey(written, this.open.at(-1)?.key);
    if (key) this.open.push({ key, column });
    this.at = text.indexOf(":", written.end) + 1;
    this.readValue(column, key);
  }

  private addKey({ start, end }: TextRange, parent: YamlKey | undefined): YamlKey {
    const quote = this.text[start] === '"' || this.text[start] === "'" ? 1 : 0;
    return this.tree.add({ start: start + quote, end: end - quote }, parent, start);
  }

  /** Reads the rest of the line and, if a value starts on it, every line indented past `column`. */
  private readValue(column: number, key: YamlKey | undefined): void {
    const { text } = this;
    this.skipProperties(key);
    if (this.isLineOver()) {
      this.contentEnd = this.at;
      this.nextLine();
      return;
    }
    const start = this.at;
    const first = text[start];
    if (first === '"' || first === "'") this.readQuoted(first, key);
    else if (first === "*") this.readAlias();
    else if ((first === "[" || first === "{") && !this.sees(TEMPLATE_TAG)) this.readFlow(this.open.at(-1)?.key);
    const isBlock = first === "|" || first === ">";
    this.readRestOfLine(isBlock);
    while (this.at < text.length && !this.sees(DOCUMENT_MARK)) {
      const lineStart = this.at;
      this.skipBlanks();
      const isInside = this.at - lineStart > column;
      if (isInside && (isBlock ? text.charCodeAt(this.at) > 32 : !this.isLineOver())) this.readRestOfLine(isBlock);
      else if (this.isLineOver() || this.sees(TEMPLATE_TAG)) this.skipLine();
      else {
        this.at = lineStart;
        return;
      }
    }
  }

  private readRestOfLine(isBlock: boolean): void {
    const start = this.at;
    this.nextLine();
    this.contentEnd = this.at;
    const comment = isBlock ? -1 : this.text.slice(start, this.at).indexOf(" #");
    this.tree.readPlaceholders(start, comment < 0 ? this.at : start + comment);
  }

  private readQuoted(quote: '"' | "'", key: YamlKey | undefined): void {
    const start = this.at;
    const pattern = QUOTED[quote];
    pattern.lastIndex = start + 1;
    let match = pattern.exec(this.text);
    while (match && match[0] !== quote) match = pattern.exec(this.text);
    this.at = match ? pattern.lastIndex : this.text.length;
    this.tree.readPlaceholders(start, this.at);
    const isPointer = key && this.text.slice(key.name.start, key.name.end) === "$ref";
    const pointer = isPointer && POINTER.exec(this.text.slice(start, this.at))?.[1];
    if (pointer) this.tree.refer({ start, end: this.at }, pointer.replaceAll("/", ".").replaceAll("~1", "/"));
  }

  private readAlias(): void {
    const start = this.at;
    this.skipTo(WORD_END);
    const target = this.anchors.get(this.text.slice(start + 1, this.at));
    if (target) this.tree.refer({ start, end: this.at }, target);
  }

  /** Reads from an opening bracket to the one that closes it. */
  private readFlow(owner: YamlKey | undefined): void {
    const { text } = this;
    const levels: { readonly parent: YamlKey | undefined; key?: YamlKey }[] = [];
    do {
      const start = this.at;
      const char = text[start] as string;
      const level = levels.at(-1);
      if (char === "#") this.nextLine();
      else if (char <= " " || "[]{},:".includes(char)) {
        this.at++;
        if (char === "[" || char === "{") levels.push({ parent: level ? (level.key ?? level.parent) : owner });
        else if (char === "]" || char === "}") levels.pop();
        else if (char === "," && level) level.key = undefined;
        const around = levels.at(-1)?.key;
        if (around && char > " ") around.end = this.at;
      } else if (level) {
        this.readFlowScalar(char, level.key);
        if (level.key) level.key.end = this.at;
        else if (text[this.at] === ":" && !text.slice(start, this.at).includes("\n")) {
          level.key = this.addKey({ start, end: this.at }, level.parent);
        }
      }
    } while (levels.length > 0 && this.at < text.length);
  }

  private readFlowScalar(first: string, key: YamlKey | undefined): void {
    const start = this.at;
    if (first === '"' || first === "'") this.readQuoted(first, key);
    else if (first === "*") this.readAlias();
    else {
      this.skipTo(FLOW_PLAIN_END);
      while (this.at > start + 1 && this.text.charCodeAt(this.at - 1) <= 32) this.at--;
    }
  }

  /** Passes over a node's anchor and tag. */
  private skipProperties(key: YamlKey | undefined): void {
    for (this.skipBlanks(); this.text[this.at] === "&" || this.text[this.at] === "!"; this.skipBlanks()) {
      const start = this.at;
      while (this.text.charCodeAt(this.at) > 32) this.at++;
      if (key && this.text[start] === "&") this.anchors.set(this.text.slice(start + 1, this.at), key);
    }
  }

  private closeFrom(column: number): void {
    for (let last = this.open.at(-1); last && last.column >= column; last = this.open.at(-1)) {
      last.key.end = Math.max(last.key.end, this.contentEnd);
      this.open.pop();
    }
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private skipTo(pattern: RegExp): void {
    pattern.lastIndex = this.at + 1;
    this.at = pattern.exec(this.text)?.index ?? this.text.length;
  }

  private skipBlanks(): void {
    while (this.text[this.at] === " " || this.text[this.at] === "\t") this.at++;
  }

  private isLineOver(): boolean {
    const char = this.text[this.at];
    return char === undefined || char === "\n" || char === "\r" || char === "#";
  }

  private skipLine(): void {
    this.at = endOf(TEMPLATE_COMMENT, this.text, this.at);
    this.nextLine();
  }

  private nextLine(): void {
    this.at = after(this.text, "\n", this.at);
  }
}
