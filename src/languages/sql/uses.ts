// Finds the tables that a statement reads or writes and the routines that it calls.

import { wordSet } from "../shared/words.ts";
import type { SqlToken } from "./tokens.ts";

export interface SqlName {
  readonly schema: SqlToken | undefined;
  readonly name: SqlToken;
  /** The position of the token after it. */
  readonly next: number;
}

export interface Use extends SqlName {
  readonly edge: "references" | "calls" | "extends";
}

/** Keywords, and the standard types and functions, which never mean an object of the repository. */
export const RESERVED = wordSet(`
  abs all and any array as avg begin between bigint binary bit blob bool boolean by cascade case cast char character check
  coalesce concat conflict convert count date datetime decimal default double else enum exists extract filter float from greatest
  if ifnull in int integer interval is isnull join json jsonb key least left length like lower max min no not now null nullif
  number numeric nvarchar of on or over real replace restrict return returns right round row select serial set smallint
  substr substring sum table text then time timestamp tinyint trim unique upper using uuid values varchar varchar2 when where with
`);
const BEFORE_TABLE = wordSet("from join update references table truncate copy setof view");
const BEFORE_INTO = wordSet("insert merge replace ignore");
const BEFORE_ROUTINE = wordSet("call exec execute");
/** A name between one of these and a parenthesis is being declared. */
const DECLARES = wordSet("as key index unique constraint function procedure type cursor using with recursive )");
const FILLERS = wordSet("if not exists only lateral");
const ENDS_FROM = wordSet("where group order having limit union select set returning window values into for ;");
const TAKES_FROM = wordSet("extract substring trim overlay position");
const HAS_TARGET = wordSet("index trigger policy");

/** The qualified name at a position, after any `IF NOT EXISTS`. */
export function nameAt(tokens: readonly SqlToken[], start: number): SqlName | undefined {
  let at = start;
  while (at < start + 3 && FILLERS.has(tokens[at]?.word ?? "")) at++;
  if (!isSqlName(tokens[at])) return undefined;
  let schema: SqlToken | undefined;
  for (; tokens[at + 1]?.word === "." && isSqlName(tokens[at + 2]); at += 2) schema = tokens[at];
  return { schema, name: tokens[at] as SqlToken, next: at + 1 };
}

export function isSqlName(token: SqlToken | undefined): token is SqlToken {
  return token?.kind === "word" || token?.kind === "name";
}

/** `start` is past the name of what the statement defines. */
export function* usesIn(tokens: readonly SqlToken[], start: number): Generator<Use> {
  /** For each open parenthesis: the word before it, and whether a list of tables is being read in it. */
  const levels = [{ lead: "", isInFrom: false }];
  let awaitsTarget = tokens[0]?.word === "create" && tokens.slice(1, 8).some(({ word }) => HAS_TARGET.has(word));
  for (let at = start; at < tokens.length; at++) {
    const { word } = tokens[at] as SqlToken;
    const [last, earlier] = [tokens[at - 1]?.word ?? "", tokens[at - 2]?.word ?? ""];
    const level = levels.at(-1) as (typeof levels)[number];
    if (word === "(") levels.push({ lead: last, isInFrom: level.isInFrom && (last === "from" || last === "(") });
    else if (word === ")" && levels.length > 1) levels.pop();
    else if (word === "from") level.isInFrom = last !== "distinct" && !TAKES_FROM.has(level.lead);
    else if (ENDS_FROM.has(word)) level.isInFrom = false;
    const name = RESERVED.has(word) && word !== "if" ? undefined : nameAt(tokens, at);
    if (!name || (word === "if" && last !== "table" && last !== "view")) continue;
    const isCalled = tokens[name.next]?.word === "(";
    const isListed = last === "from" || last === "," || last === "(" ? level.isInFrom : last === "join";
    const isTarget = (awaitsTarget && last === "on") || (last === "into" && BEFORE_INTO.has(earlier));
    if (isTarget) awaitsTarget = false;
    const isParent = level.lead === "inherits" || (last === "of" && earlier === "partition");
    const isRun = BEFORE_ROUTINE.has(last) ? !DECLARES.has(word) : earlier === "execute" && DECLARES.has(last);
    if (isParent) yield { ...name, edge: "extends" };
    else if (isListed) yield { ...name, edge: isCalled ? "calls" : "references" };
    else if (isTarget || (BEFORE_TABLE.has(last) && last !== "from")) yield { ...name, edge: "references" };
    else if (isRun || (isCalled && !DECLARES.has(last) && !DECLARES.has(word))) yield { ...name, edge: "calls" };
    at = name.next - 1;
  }
}

/** The positions of the names that `WITH` gives to queries, which hide tables. */
export function queryNamesIn(tokens: readonly SqlToken[]): SqlToken[] {
  return tokens.filter((token, at) => {
    const last = tokens[at - 1]?.word;
    if (!isSqlName(token)) return false;
    if (last === "with" || last === "recursive") return true;
    if (last !== "," || tokens[at - 2]?.word !== ")") return false;
    let next = at + 1;
    if (tokens[next]?.word === "(") {
      do next++;
      while (isSqlName(tokens[next]) || tokens[next]?.word === ",");
      next++;
    }
    return tokens[next]?.word === "as" && ["(", "materialized", "not"].includes(tokens[next + 1]?.word ?? "");
  });
}
