// Reads Groovy's declarations and statements. This stands in for a grammar: tree-sitter's reports errors in
// half of real files, misses methods in them, and takes about ten times as long.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { afterType, ExpressionReader, type GroovyTokens } from "./expressions.ts";
import { afterTypeArguments, extentOfTokens, type GroovyToken, itemsIn, statementsIn, tokensOf } from "./tokens.ts";

const MODIFIERS = wordSet(
  "public protected private static final abstract synchronized transient volatile native sealed default def var",
);
const TYPE_KINDS = new Map([
  ["class", "class"],
  ["record", "class"],
  ["interface", "interface"],
  ["trait", "trait"],
  ["enum", "enum"],
]);
const CONTROL = wordSet("if while switch synchronized for catch else try finally do");
const CLAUSES = wordSet("extends implements permits");

/** A type's name; `SCRIPT` at the top of a file; nothing in a block, where only variables are declared. */
type Place = string | undefined;
const SCRIPT = "#";

export function tokenize(text: string): TokenMatch[] {
  const comments: TextRange[] = [];
  const reader = new StatementReader();
  reader.block(tokensOf(text, comments), SCRIPT);
  return [...comments.map((comment) => ({ captures: { comment } })), ...reader.matches];
}

class StatementReader extends ExpressionReader {
  /** Variables without a type, which an assignment may give a value of another. */
  private readonly untyped = new Set<string>();

  /** Returns the value of the last statement. */
  block(tokens: GroovyTokens, place?: Place): TextRange | undefined {
    return statementsIn(tokens)
      .map((statement) => this.statement(statement, place))
      .at(-1);
  }

  protected closure(group: GroovyToken): void {
    const { children } = group;
    const arrow = children.findIndex(({ text }) => text === "->");
    const hasParameters =
      arrow >= 0 && !children.slice(0, arrow).some(({ text }) => text === "case" || text === "{" || text === "(");
    if (hasParameters) this.parameters(children.slice(0, arrow));
    this.add(
      { "expr.lambda": group, value: this.block(hasParameters ? children.slice(arrow + 1) : children) },
      { implicit: "it" },
    );
  }

  protected members(body: GroovyToken, typeName: string): void {
    this.block(body.children, typeName);
  }

  private statement(all: GroovyTokens, place: Place): TextRange | undefined {
    let at = 0;
    while (at < all.length) {
      const after = this.prefix(all, at);
      if (after === at) break;
      at = after;
    }
    const tokens = all.slice(at);
    const [first, second] = tokens;
    if (!first) return undefined;
    if (first.text === "package") this.add({ namespace: first, name: extentOfTokens(tokens.slice(1)) });
    else if (first.text === "import") this.import(tokens.slice(second?.text === "static" ? 2 : 1));
    else if (first.text === "return") this.add({ return: first, value: this.expression(tokens.slice(1)) ?? first });
    else if (!this.declaration(tokens, place)) {
      if (second?.text === "=" && this.untyped.has(first.text))
        this.add({ binding: extentOfTokens(tokens), name: first }, { assigns: null, after: null });
      return this.command(tokens);
    }
    return undefined;
  }

  /** Reads what may stand before a statement: an annotation, a label, the head of a branch or loop, or a block. */
  private prefix(tokens: GroovyTokens, at: number): number {
    const [token, next] = [tokens[at] as GroovyToken, tokens[at + 1]];
    if (token.text === "@" && next?.text !== "interface") return this.annotation(tokens, at);
    if (token.text === "static" && next?.text === "{") return at + 1;
    if (token.kind === "name" && next?.text === ":") return at + 2;
    if (token.text === "{" && (at > 0 || !token.children.some(({ text }) => text === "->"))) {
      this.add({ scope: token });
      this.block(token.children);
      return at + 1;
    }
    if (!CONTROL.has(token.text) || (token.text === "synchronized" && next?.text !== "(")) return at;
    if (next?.text !== "(" || token.text === "else") return at + 1;
    const body = tokens[at + 2]?.text === "{" ? tokens[at + 2] : tokens.at(-1);
    const scope = { start: token.start, end: body?.end ?? next.end };
    if (token.text === "for" || token.text === "catch") this.variablesOf(next.children, scope);
    else if (token.text === "try") this.block(next.children);
    else this.condition(next.children, { start: next.end, end: scope.end });
    return at + 2;
  }

  private annotation(tokens: GroovyTokens, at: number): number {
    const name = Math.max(at + 2, afterType(tokens, at + 1));
    const end = tokens[name]?.text === "(" ? name + 1 : name;
    this.add(
      { attribute: extentOfTokens(tokens.slice(at, end)), reference: this.type(tokens.slice(at + 1, name)) },
      { isType: null },
    );
    return end;
  }

  private condition(tokens: GroovyTokens, within: TextRange): void {
    this.expression(tokens);
    const [name, operator] = tokens;
    const end = operator?.text === "instanceof" ? afterType(tokens, 2) : 0;
    if (end > 2 && (tokens[end]?.text ?? "&&") === "&&" && !tokens.some(({ text }) => text === "||")) {
      this.add({ binding: name, name, type: extentOfTokens(tokens.slice(2, end)), within });
    }
  }

  /** The head of a `for` or `catch`. */
  private variablesOf(tokens: GroovyTokens, scope: TextRange): void {
    this.add({ scope });
    if (tokens.some(({ text }) => text === ";")) {
      this.block(tokens);
      return;
    }
    const found = tokens.findIndex(({ text }) => text === "in" || text === ":");
    const at = found < 0 ? tokens.length : found;
    const value = this.expression(tokens.slice(at + 1));
    const name = tokens[at - 1];
    const written = tokens.slice(0, at - 1).filter(({ text }) => !MODIFIERS.has(text));
    const type = afterType(written, 0) === written.length ? this.type(written) : undefined;
    if (name) this.add({ binding: name, name, type, value }, { via: "iterator() next()|_index" });
  }

  private import(tokens: GroovyTokens): void {
    const isGlob = tokens.at(-1)?.text === "*";
    const alias = tokens.at(-2)?.text === "as" ? tokens.at(-1) : undefined;
    const path = extentOfTokens(isGlob || alias ? tokens.slice(0, -2) : tokens);
    if (path) this.add({ import: path, path, alias }, { source: "", glob: isGlob ? null : undefined });
  }

  private declaration(tokens: GroovyTokens, place: Place): boolean {
    let at = 0;
    while (MODIFIERS.has(tokens[at]?.text ?? "") || tokens[at]?.text === "@") {
      at = tokens[at]?.text === "@" && tokens[at + 1]?.text !== "interface" ? this.annotation(tokens, at) : at + 1;
    }
    const kind = TYPE_KINDS.get(tokens[at]?.text ?? "");
    if (kind && tokens[at + 1]?.kind === "name" && tokens.at(-1)?.text === "{") {
      this.typeDeclaration(tokens, at + 1, kind);
      return true;
    }
    const start = this.typeParameters(tokens, at);
    const end = afterType(tokens, start);
    const isTyped =
      end > start &&
      (tokens[end]?.kind === "name" || tokens[end]?.kind === "string") &&
      tokens[end]?.text !== "in" &&
      tokens[end]?.text !== "instanceof" &&
      tokens[end]?.text !== "as";
    const named = isTyped ? end : start;
    const [name, next] = [tokens[named], tokens[named + 1]];
    if (!name || (named === 0 && name.text !== place)) return false;
    const isMethod = next?.text === "(" && place !== undefined;
    if (!isMethod && next && next.text !== "=" && next.text !== ",") return false;
    const type = this.type(tokens.slice(start, named));
    if (isMethod) this.method(tokens, named, type, place);
    else this.variables(tokens, named, type, place);
    return true;
  }

  private typeDeclaration(tokens: GroovyTokens, at: number, kind: string): void {
    const [name, body] = [tokens[at] as GroovyToken, tokens.at(-1) as GroovyToken];
    this.add({ [`definition.${kind}`]: extentOfTokens(tokens), name, body });
    let role = "";
    for (let next = this.typeParameters(tokens, at + 1); next < tokens.length; next++) {
      const end = afterType(tokens, next);
      const { text } = tokens[next] as GroovyToken;
      if (CLAUSES.has(text)) role = text;
      else if (end > next && (role === "extends" || role === "implements"))
        this.add({ [role]: this.type(tokens.slice(next, end)) });
      next = Math.max(next, end - 1);
    }
    const [constants = [], ...others] = kind === "enum" ? statementsIn(body.children) : [];
    if (kind !== "enum") this.members(body, name.text);
    for (const item of itemsIn(constants)) this.constant(item);
    for (const statement of others) this.statement(statement, name.text);
  }

  private constant(tokens: GroovyTokens): void {
    const body = tokens.find(({ text }) => text === "{");
    this.add({
      "definition.variant": extentOfTokens(tokens),
      name: tokens.findLast(({ kind }) => kind === "name"),
      body,
    });
    this.arguments(tokens.find(({ text }) => text === "(")?.children ?? []);
    if (body) this.members(body, "");
  }

  /** Returns the position after them. */
  private typeParameters(tokens: GroovyTokens, at: number): number {
    const end = afterTypeArguments(tokens, at);
    for (const item of itemsIn(tokens.slice(at + 1, Math.max(0, end - 1)))) {
      this.add({ typeParameter: item[0], name: item[0], type: this.type(item.slice(2, afterType(item, 2))) });
    }
    return end;
  }

  private method(tokens: GroovyTokens, at: number, type: TextRange | undefined, place: Place): void {
    const name = tokens[at] as GroovyToken;
    const body = tokens.find(({ text }) => text === "{");
    const role =
      name.text === place && !type && name.kind === "name" ? "definition.constructor" : "definition.function";
    this.parameters(tokens[at + 1]?.children ?? []);
    const last = body && this.block(body.children);
    if (last && !type) this.add({ return: last, value: last });
    // A script's methods belong to that script alone.
    const flags = place === SCRIPT ? "Private" : body ? undefined : "Abstract";
    this.add({ [role]: extentOfTokens(tokens), name, type, body }, { flags });
  }

  private parameters(tokens: GroovyTokens): void {
    const items = itemsIn(tokens);
    for (const item of items) {
      const equals = item.findIndex(({ text }) => text === "=");
      const head = equals < 0 ? item : item.slice(0, equals);
      let at = 0;
      while (head[at]?.text === "@" || MODIFIERS.has(head[at]?.text ?? ""))
        at = head[at]?.text === "@" ? this.annotation(head, at) : at + 1;
      const type = at < head.length - 1 ? this.type(head.slice(at, afterType(head, at))) : undefined;
      const value = equals < 0 ? undefined : this.expression(item.slice(equals + 1));
      // An array as the last parameter takes any number of arguments too.
      const isLastArray = item === items.at(-1) && head.at(-2)?.text === "[";
      const rest = head.at(-2)?.text === "..." ? "List" : isLastArray ? null : undefined;
      this.add({ parameter: extentOfTokens(head), name: head.at(-1), type, value }, { rest });
    }
  }

  private variables(tokens: GroovyTokens, at: number, type: TextRange | undefined, place: Place): void {
    const role = place === undefined ? "binding" : place === SCRIPT ? "definition.variable" : "definition.property";
    for (const [name, ...rest] of itemsIn(tokens.slice(at))) {
      const value = this.command(rest.slice(1));
      if (name?.text === "(") {
        for (const each of itemsIn(name.children)) this.add({ binding: each.at(-1), name: each.at(-1) });
      } else if (name) {
        if (!type && role === "binding") this.untyped.add(name.text);
        this.add(
          { [role]: extentOfTokens(tokens), name, type, value },
          place === SCRIPT ? { flags: "Private" } : undefined,
        );
      }
    }
  }
}
