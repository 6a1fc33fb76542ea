// Reads a SQL file: the tables, views, types and routines that it creates, and what each statement uses.

import type { TextRange, TokenMatch } from "../../model/language.ts";
import { groupRange, textOf } from "../shared/text.ts";
import { wordSet } from "../shared/words.ts";
import { type Creation, creationAt, statementsOf } from "./statements.ts";
import { type SqlToken, tokensOf } from "./tokens.ts";
import { isSqlName, nameAt, queryNamesIn, RESERVED, type SqlName, type Use, usesIn } from "./uses.ts";

const CONSTRAINTS = wordSet("constraint primary foreign unique check key index fulltext spatial exclude like period");
const TEMPORARY = wordSet("temp temporary");
/** sqlc, goyesql and their kin name each query in a comment. */
const QUERY_NAME = /^-- ?name: ?([\w-]+)/d;

export function tokenizeSql(text: string): TokenMatch[] {
  const reader = new SqlReader(text);
  const tokens: SqlToken[] = [];
  const names: { start: number; name: TextRange; first: number }[] = [];
  for (const token of tokensOf(text)) {
    const name = token.kind === "comment" && groupRange(QUERY_NAME.exec(textOf(text, token)), 1, token.start);
    if (name) {
      names.push({ start: token.start, name, first: tokens.length + 1 });
      tokens.push({ ...token, kind: "break" });
    } else if (token.kind === "comment") reader.matches.push({ captures: { comment: token } });
    // The values in a dump are most of it, and say nothing.
    else if (token.kind !== "string" || tokens.at(-1)?.word !== ",") tokens.push(token);
  }
  names.forEach(({ start, name, first }, at) => {
    const end = Math.max(name.end, tokens[(names[at + 1]?.first ?? tokens.length + 1) - 2]?.end ?? 0);
    reader.matches.push({ captures: { "definition.statement": { start, end }, name, body: tokens[first] } });
  });
  const firsts = new Set(names.map(({ first }) => tokens[first]));
  for (const statement of statementsOf(tokens, text)) {
    if (firsts.has(statement[0])) reader.used.clear();
    reader.read(statement);
  }
  return reader.matches;
}

class SqlReader {
  readonly matches: TokenMatch[] = [];
  /** Schemas that are as good as none. */
  private readonly defaultSchemas = new Set(["public", "dbo", "main"]);
  /** The schema that `search_path` starts with, and those in which this file has created each name. */
  private currentSchema: SqlToken | undefined;
  private readonly schemas = new Map<string, SqlToken | undefined>();
  /** What a named query, or the file's loose statements, have used, each of which counts once. */
  readonly used = new Set<string>();

  constructor(private readonly text: string) {}

  read(tokens: readonly SqlToken[]): void {
    const [first, second, , fourth] = tokens;
    if (first?.word === "use" && second) this.defaultSchemas.add(this.key(second));
    else if (second?.word === "search_path") this.currentSchema = isSqlName(fourth) ? fourth : undefined;
    const creation = creationAt(tokens, 0);
    const isBody = creation && tokens[creation.at]?.word === "body";
    const name = creation && nameAt(tokens, creation.at + (isBody ? 1 : 0));
    if (creation && name) this.define(tokens, creation, name);
    if (creation?.kind === "module" && name) this.defineMembers(tokens, name.next, isBody ? "" : "Declaration");
    const hidden = new Set(queryNamesIn(tokens).map((token) => this.key(token)));
    for (const use of usesIn(tokens, name?.next ?? 1)) {
      if (!use.schema && hidden.has(this.key(use.name))) continue;
      const id = `${use.schema ? this.key(use.schema) : ""}.${this.key(use.name)}`;
      if (name || use.edge === "calls" || !this.used.has(id)) this.refer(use, name !== undefined);
      if (!name) this.used.add(id);
    }
  }

  private define(tokens: readonly SqlToken[], { kind, at }: Creation, { schema, name, next }: SqlName): void {
    const owner = kind === "module" ? undefined : this.named(schema ?? this.currentSchema);
    const isTemporary = tokens.slice(0, at).some(({ word }) => TEMPORARY.has(word)) || this.text[name.start] === "#";
    const body = tokens.find(({ word }, index) => index >= next && (word === "as" || word === "begin")) ?? tokens[next];
    this.schemas.set(this.key(name), owner);
    this.matches.push({
      captures: { [`definition.${kind}`]: extentOf(tokens), name, owner, body: kind === "table" ? tokens[next] : body },
      settings: { flags: kind === "module" ? "Open" : isTemporary ? "Private" : undefined },
    });
    if (kind === "table" && tokens[next]?.word === "(") this.defineColumns(tokens, next + 1);
  }

  private defineColumns(tokens: readonly SqlToken[], first: number): void {
    for (let at = first, start = first, depth = 0; at < tokens.length && depth >= 0; at++) {
      const { word, start: position } = tokens[at] as SqlToken;
      depth += word === "(" ? 1 : word === ")" ? -1 : 0;
      if (depth > 0 || (depth === 0 && word !== ",")) continue;
      const name = tokens[start];
      const isKeyColumn = name?.word === "key" && RESERVED.has(tokens[start + 1]?.word ?? "");
      if (start < at && isSqlName(name) && (isKeyColumn || !CONSTRAINTS.has(name.word))) {
        const end = word === "," ? position : (tokens[at - 1] as SqlToken).end;
        this.matches.push({ captures: { "definition.field": { start: startOf(name), end }, name } });
        const type = start + 1 < at ? nameAt(tokens, start + 1) : undefined;
        if (type && !RESERVED.has(type.name.word)) this.refer({ ...type, edge: "references" }, true);
      }
      start = at + 1;
    }
  }

  /** Each routine of a package lasts until the next, or until the package's own `END`. */
  private defineMembers(tokens: readonly SqlToken[], first: number, flags: string): void {
    let end = tokens.findLastIndex(({ word }) => word === "end");
    for (let at = end - 2; at >= first; at--) {
      const name = tokens[at + 1];
      if ((tokens[at]?.word !== "function" && tokens[at]?.word !== "procedure") || !isSqlName(name)) continue;
      const captures = { "definition.function": extentOf(tokens.slice(at, end)), name, body: name };
      this.matches.push({ captures, settings: { flags: flags || undefined } });
      end = at;
    }
  }

  private refer({ schema, name, edge }: Use, isInDefinition: boolean): void {
    const key = this.key(name);
    const value = this.named(schema ?? (this.schemas.has(key) ? this.schemas.get(key) : this.currentSchema));
    const role = edge === "extends" && !isInDefinition ? "reference.references" : `reference.${edge}`;
    const settings = edge === "calls" ? { method: "" } : { isType: "" };
    const captures = value ? { "expr.member": name, value, name } : {};
    this.matches.push({ captures: { ...captures, [role]: name }, settings });
  }

  /** A schema, unless it is a default one. */
  private named(schema: SqlToken | undefined): SqlToken | undefined {
    return schema && !this.defaultSchemas.has(this.key(schema)) ? schema : undefined;
  }

  private key(token: SqlToken): string {
    return token.word || textOf(this.text, token).toLowerCase();
  }
}

function startOf(token: SqlToken): number {
  return token.kind === "name" ? token.start - 1 : token.start;
}

function extentOf(tokens: readonly SqlToken[]): TextRange {
  return { start: (tokens[0] as SqlToken).start, end: (tokens.at(-1) as SqlToken).end };
}
