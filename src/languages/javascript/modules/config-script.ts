// Works out the literals and paths in a tool's config script from its tokens. The script is never run.

import { posix } from "node:path";
import { LEAVE, Lexer, type Modes, type Token } from "../../tokenizing/lexer.ts";
import { TokenStream } from "../../tokenizing/stream.ts";

/** `undefined` is what only running the script would tell. */
export type ConfigValue =
  string | { readonly pattern: string } | readonly ConfigValue[] | ReadonlyMap<string, ConfigValue> | undefined;

/** Stands for the repository's root in absolute paths. It is deep, so that a path which climbs out of it names no file. */
export const ROOT = "/\0".repeat(16);

type Arguments = ReadonlyMap<string, ConfigValue>;
type Reading = readonly [value: ConfigValue, next: number];

const NO_ARGUMENTS: Arguments = new Map();
const MAX_STEPS = 50_000;
const MAX_STRING = 1000;
const MAX_ITEMS = 2000;
const OPERATOR = /^[-?|&*/<>=]$/;
const KEEPS_ITS_ARGUMENT = /^(?:fileURLToPath|normalize|normalizePath|realpathSync|slash|freeze|fromEntries)$/;

const MODES: Modes = {
  code: [
    ["space", /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/],
    ["word", /[\p{ID_Start}_$][\p{ID_Continue}$]*/u],
    ["string", /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/],
    // A regular expression, where a value may start.
    ["string", /(?=\/)(?<=[:(,=[]\s{0,80})\/(?:\\.|\[[^\]\n]{0,80}\]|[^/\\\n[]){1,300}\/[a-z]*/],
    ["mark", /`/, "template"],
    ["mark", /\{/, "code"],
    ["mark", /\}/, LEAVE],
    ["mark", /=>|\.\.\.|===?/],
  ],
  template: [
    ["mark", /`/, LEAVE],
    ["mark", /(?<=\$)\{/, "code"],
    ["space", /\$(?=\{)/],
    ["string", /(?:[^`$\\]|\\[\s\S]|\$(?!\{))+/],
  ],
};

export class ConfigScript extends TokenStream {
  /** Where the value or the parameters of each name start. A name that is declared twice has no position. */
  private readonly declared = new Map<string, number | undefined>();
  private readonly path: string;
  private readonly workingFolder: string;
  private steps = 0;

  constructor(text: string, place: { readonly path: string; readonly workingFolder: string }) {
    super(text, tokensOf(text));
    this.path = posix.join(ROOT, place.path);
    this.workingFolder = posix.join(ROOT, place.workingFolder);
    this.tokens.forEach(({ text: keyword }, at) => {
      if (!/^(?:const|let|var|function)$/.test(keyword) || !this.isWord(at + 1)) return;
      const name = this.text(at + 1);
      const start = keyword === "function" ? at + 2 : this.find(at + 2, at + 16, "=", ";") + 1;
      this.declared.set(name, this.declared.has(name) ? undefined : start);
    });
  }

  /** The name of a property, with or without quotes. */
  keyAt(at: number): string {
    return this.isString(at) ? unescaped(this.written(this.inside(at))) : this.text(at);
  }

  /** The value of the expression that starts here. */
  valueAt(from: number, given: Arguments = NO_ARGUMENTS): ConfigValue {
    if (++this.steps > MAX_STEPS) return undefined;
    return this.nested(undefined, () => {
      let [value, at] = this.chain(from, given);
      while (this.text(at) === "+") {
        const [right, next] = this.chain(at + 1, given);
        [value, at] = [concatenated([value, right]), next];
      }
      return OPERATOR.test(this.text(at)) ? undefined : value;
    });
  }

  /** A value with the members that are read of it. */
  private chain(from: number, given: Arguments): Reading {
    let [value, at] = this.operand(from, given);
    while (this.text(at) === ".") {
      value = memberOf(value, this.text(at + 1));
      at = this.text(at + 2) === "(" ? this.after(at + 2) : at + 2;
    }
    return [this.text(at) === "[" ? undefined : value, at];
  }

  private operand(at: number, given: Arguments): Reading {
    const text = this.text(at);
    if (this.isString(at)) {
      const pattern = /^\/(.*)\/[a-z]*$/.exec(this.written(this.range(at)))?.[1];
      return [pattern === undefined ? this.keyAt(at) : { pattern }, at + 1];
    }
    if (text === "`") return this.template(at + 1, given);
    if (text === "(") return [this.valueAt(at + 1, given), this.after(at)];
    if (text === "[") return [this.items(at, given), this.after(at)];
    if (text === "{") return [this.entries(at, given), this.after(at)];
    const start = text === "new" ? at + 1 : at;
    const end = this.afterPath(start);
    const names = this.tokens.slice(start, end).flatMap((token) => (token.kind === "word" ? token.text : []));
    if (this.text(end) !== "(") return [this.named(names, given), end];
    return [this.called(names, this.items(end, given), given), this.after(end)];
  }

  private template(from: number, given: Arguments): Reading {
    const parts: ConfigValue[] = [];
    let at = from;
    for (; this.isString(at) || this.text(at) === "{"; at = this.after(at))
      parts.push(this.isString(at) ? unescaped(this.written(this.range(at))) : this.valueAt(at + 1, given));
    return [concatenated(parts), at + 1];
  }

  private items(open: number, given: Arguments): ConfigValue[] {
    const items: ConfigValue[] = [];
    for (const [from] of this.listAt(open)) {
      if (items.length > MAX_ITEMS) break;
      const isSpread = this.text(from) === "...";
      const value = this.valueAt(isSpread ? from + 1 : from, given);
      items.push(...(isSpread && Array.isArray(value) ? value : [value]));
    }
    return items;
  }

  private entries(open: number, given: Arguments): ConfigValue {
    const entries = new Map<string, ConfigValue>();
    for (const [from, to] of this.listAt(open).slice(0, MAX_ITEMS)) {
      const colon = this.after(from);
      if (this.text(from) === "...") {
        const spread = this.valueAt(from + 1, given);
        if (spread instanceof Map) for (const [key, value] of spread) entries.set(key, value);
      } else if (colon === to || this.text(colon) === ":") {
        const key = this.text(from) === "[" ? this.valueAt(from + 1, given) : this.keyAt(from);
        if (typeof key === "string") entries.set(key, this.valueAt(colon === to ? from : colon + 1, given));
      }
    }
    return entries;
  }

  private named(names: readonly string[], given: Arguments): ConfigValue {
    const [head = "", ...members] = names;
    const written = names.join(".");
    if (/^(?:__dirname|import\.meta\.dir(?:name)?)$/.test(written)) return posix.dirname(this.path);
    if (/^(?:__filename|import\.meta\.(?:url|filename))$/.test(written)) return this.path;
    if (written === "path.sep") return "/";
    const start = this.declared.get(head);
    const value = given.has(head) || start === undefined ? given.get(head) : this.valueAt(start, given);
    return members.reduce(memberOf, value);
  }

  private called(names: readonly string[], values: readonly ConfigValue[], given: Arguments): ConfigValue {
    const name = names.at(-1) ?? "";
    // `const resolve = require("path").resolve` only names the library's.
    const start = this.declared.get(name);
    const isBorrowed =
      start !== undefined && /^(?:require|path)$/.test(this.text(start)) && this.text(start + 1) !== "=>";
    if (names.length === 1 && this.declared.has(name) && !isBorrowed) return this.resultOf(start, values, given);
    if (KEEPS_ITS_ARGUMENT.test(name)) return values[0];
    if (!values.every((value) => typeof value === "string")) return undefined;
    const [first = "", second] = values;
    if (name === "cwd") return this.workingFolder;
    if (name === "RegExp") return { pattern: first };
    if (name === "dirname") return posix.dirname(first);
    if (name === "join") return concatenated([posix.join(...values)]);
    if (name === "URL" && second)
      return posix.join(second.replace(/[^/]*$/, ""), first.replace(/(?<=^\.\.?|\/\.\.?)$/, "/"));
    if (name !== "resolve") return undefined;
    if (names[0] !== "require") return concatenated([posix.resolve(this.workingFolder, ...values)]);
    return first.startsWith(".") ? posix.join(posix.dirname(this.path), first) : first;
  }

  /** Calls a function of the script that only returns: `const at = (folder) => path.join(__dirname, folder)`. */
  private resultOf(start: number | undefined, values: readonly ConfigValue[], given: Arguments): ConfigValue {
    if (start === undefined) return undefined;
    const open = this.text(start) === "function" ? start + 1 : start;
    if (this.text(open) !== "(" && this.text(open + 1) !== "=>") return undefined;
    const parameters = this.text(open) === "(" ? this.listAt(open).map(([from]) => from) : [open];
    const inner = new Map(given);
    parameters.forEach((at, position) => {
      if (this.text(at) === "...") inner.set(this.text(at + 1), values.slice(position));
      else inner.set(this.text(at), values[position]);
    });
    const sign = this.find(this.after(open), this.after(open) + 4, "=>", "{");
    const body = this.text(sign) === "=>" ? sign + 1 : sign;
    if (this.text(body) !== "{") return this.valueAt(body, inner);
    return this.text(body + 1) === "return" ? this.valueAt(body + 2, inner) : undefined;
  }
}

function tokensOf(text: string): Token[] {
  const lexer = new Lexer(text, MODES, "code", { keepsCase: true });
  const tokens: Token[] = [];
  for (let token = lexer.next(); token; token = lexer.next()) tokens.push(token);
  return tokens;
}

/** A URL is kept as its path. */
function memberOf(value: ConfigValue, name: string): ConfigValue {
  if (value instanceof Map) return value.get(name);
  return typeof value === "string" && /^(?:pathname|href|toString)$/.test(name) ? value : undefined;
}

function concatenated(parts: readonly ConfigValue[]): string | undefined {
  const text = parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
  return text !== undefined && text.length <= MAX_STRING ? text : undefined;
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, "$1");
}
