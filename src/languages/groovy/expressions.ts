// Reads Groovy's types and expressions from tokens. Operators are passed over: only their operands name anything.

import type { PatternSettings, TextRange, TokenMatch } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { afterTypeArguments, extentOfTokens, type GroovyToken, itemsIn } from "./tokens.ts";

export type GroovyTokens = readonly GroovyToken[];

const PRIMITIVES = wordSet("void boolean byte char short int long float double");
const DOTS = wordSet(". ?. *. .& .@ ::");
const OPERATOR_WORDS = wordSet("as in instanceof assert throw case default break continue yield");
/** Longer names are no types, which keeps the look-ahead short. */
const MAX_TYPE_TOKENS = 24;

export abstract class ExpressionReader {
  readonly matches: TokenMatch[] = [];

  protected abstract closure(group: GroovyToken): void;
  protected abstract members(body: GroovyToken, typeName: string): void;

  protected add(captures: TokenMatch["captures"], settings?: PatternSettings): void {
    this.matches.push({ captures, settings });
  }

  /** Describes the type that `tokens` spell. */
  protected type(tokens: GroovyTokens): TextRange | undefined {
    const open = tokens.findIndex(({ text }) => text === "<");
    const whole = extentOfTokens(tokens);
    if (tokens.at(-1)?.text === "[") {
      this.add({ "expr.generic": whole, item: this.type(tokens.slice(0, -1)) }, { type: "List" });
    } else if (open > 0) {
      const item = itemsIn(tokens.slice(open + 1, -1)).flatMap(
        (each) => this.type(each[0]?.text === "?" ? each.slice(2) : each) ?? [],
      );
      this.add({ "expr.generic": whole, type: this.type(tokens.slice(0, open)), item }, { typeArguments: null });
    } else if (tokens.length > 1) {
      this.add({ "expr.path": whole });
    }
    return whole;
  }

  /** Reads a statement's expression, which may be a call without parentheses. */
  protected command(tokens: GroovyTokens): TextRange | undefined {
    const [first] = tokens;
    if (first?.kind !== "name" || first.text === "new" || OPERATOR_WORDS.has(first.text))
      return this.expression(tokens);
    const end = this.operand(tokens, 0);
    const next = tokens[end];
    const isArgument =
      next?.kind === "string" ||
      (next?.kind === "name" && !OPERATOR_WORDS.has(next.text)) ||
      /^\d/.test(next?.text ?? "");
    if (isArgument && tokens[end - 1]?.kind === "name") {
      this.add({
        "expr.call": extentOfTokens(tokens),
        value: extentOfTokens(tokens.slice(0, end)),
        item: this.arguments(tokens.slice(end)),
      });
    } else {
      this.operands(tokens, end);
    }
    return extentOfTokens(tokens);
  }

  protected expression(tokens: GroovyTokens): TextRange | undefined {
    this.operands(tokens, 0);
    return extentOfTokens(tokens);
  }

  /** Named arguments are gathered in one map, which is passed first. */
  protected arguments(tokens: GroovyTokens): TextRange[] {
    const plain: TextRange[] = [];
    let map: TextRange | undefined;
    for (const item of itemsIn(tokens)) {
      const isNamed = item[1]?.text === ":";
      const range = this.expression(isNamed ? item.slice(2) : item);
      if (isNamed) map ??= extentOfTokens(item);
      else if (range) plain.push(range);
    }
    return map ? [map, ...plain] : plain;
  }

  private operands(tokens: GroovyTokens, from: number): void {
    let start = tokens[0]?.start ?? 0;
    for (let at = from; at < tokens.length; ) {
      const token = tokens[at] as GroovyToken;
      const end = token.text === "as" || token.text === "instanceof" ? afterType(tokens, at + 1) : 0;
      if (end > at + 1) {
        const type = this.type(tokens.slice(at + 1, end));
        if (token.text === "as") this.add({ "expr.cast": { start, end: type?.end ?? token.end }, type });
        else this.add({ reference: type }, { isType: null });
        at = end;
      } else if (token.kind === "other" || OPERATOR_WORDS.has(token.text)) {
        at++;
      } else {
        start = token.start;
        at = this.operand(tokens, at);
      }
    }
  }

  /** Reads a value with its members, calls and subscripts, and returns the position after it. */
  private operand(tokens: GroovyTokens, from: number): number {
    const { start } = tokens[from] as GroovyToken;
    let at = this.head(tokens, from);
    for (let token = tokens[at]; token; token = tokens[at]) {
      const value = { start, end: (tokens[at - 1] as GroovyToken).end };
      const name = tokens[at + 1];
      if (DOTS.has(token.text) && (name?.kind === "name" || name?.kind === "string")) {
        const whole = { start, end: name.end };
        const object = token.text === "*." ? { start, end: token.end } : value;
        if (token.text === "*.") this.add({ "expr.same": object, value }, { via: "iterator() next()" });
        this.add(
          { "expr.member": whole, value: object, name },
          token.text === ".&" || token.text === "::" ? { method: null } : undefined,
        );
        at += 2;
      } else if (token.text === "[") {
        this.arguments(token.children);
        this.add({ "expr.same": { start, end: token.end }, value }, { via: "getAt()|get()|_index" });
        at++;
      } else if (token.text === "(" || token.text === "{") {
        const item = token.text === "(" ? this.arguments(tokens[at++]?.children ?? []) : [];
        for (let last = tokens[at]; last?.text === "{"; last = tokens[++at]) {
          this.closure(last);
          item.push(last);
        }
        this.add({ "expr.call": { start, end: (tokens[at - 1] as GroovyToken).end }, value, item });
      } else break;
    }
    if (at === from + 1 && tokens[from]?.kind === "name") this.add({ reference: tokens[from] });
    return at;
  }

  private head(tokens: GroovyTokens, at: number): number {
    const token = tokens[at] as GroovyToken;
    const { children, text } = token;
    if (text === "new") return this.creation(tokens, at);
    if (token.kind === "string") {
      this.add({ "expr.literal": token }, { type: "String" });
      for (const group of children) this.expression(group.children);
    } else if (text === "{") {
      this.closure(token);
    } else if (text === "[") {
      const isMap = children[0]?.text === ":" || children[1]?.text === ":";
      const item = this.arguments(children);
      this.add({ "expr.literal": token, item: isMap ? [] : item }, { type: isMap ? "Map" : "List" });
    } else if (text === "(") {
      const next = tokens[at + 1];
      const isCast =
        children.length > 0 &&
        afterType(children, 0) === children.length &&
        next?.kind === "name" &&
        !OPERATOR_WORDS.has(next.text);
      if (!isCast) this.add({ "expr.same": token, value: this.expression(children) });
      else {
        const end = this.operand(tokens, at + 1);
        this.add({ "expr.cast": extentOfTokens(tokens.slice(at, end)), type: this.type(children) });
        return end;
      }
    }
    return at + 1;
  }

  private creation(tokens: GroovyTokens, at: number): number {
    const end = afterType(tokens, at + 1);
    const [list, body] = [tokens[end], tokens[end + 1]];
    if (end === at + 1 || list?.text !== "(") return at + 1;
    const type = this.type(tokens.slice(at + 1, end));
    const isClass = body?.text === "{";
    const after = end + (isClass ? 2 : 1);
    this.add({ "expr.new": extentOfTokens(tokens.slice(at, after)), type, item: this.arguments(list.children) });
    if (isClass) {
      this.add({ "definition.class": body, name: tokens[at + 1], type, body }, { anonymous: null, prefix: "new " });
      this.members(body, "");
    }
    return after;
  }
}

/** The position after the type that starts at `at`, or `at` itself. A type's own name is capitalised. */
export function afterType(tokens: GroovyTokens, at: number): number {
  let last = at;
  while (last < at + MAX_TYPE_TOKENS && tokens[last + 1]?.text === "." && tokens[last + 2]?.kind === "name") last += 2;
  const name = tokens[last]?.text ?? "";
  if (tokens[at]?.kind !== "name" || !(/^\p{Lu}/u.test(name) || PRIMITIVES.has(name))) return at;
  let end = afterTypeArguments(tokens, last + 1);
  while (end < last + 4 * MAX_TYPE_TOKENS && tokens[end]?.text === "[" && tokens[end]?.children.length === 0) end++;
  return end;
}
