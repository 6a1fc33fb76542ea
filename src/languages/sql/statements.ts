// Groups tokens into statements. A routine's body holds semicolons, and some dialects need none between statements.

import type { SymbolKind } from "../../model/graph.ts";
import { wordSet } from "../shared/words.ts";
import type { SqlToken } from "./tokens.ts";

/** What a `CREATE` makes, and the position of the token after the word that says so. */
export interface Creation {
  readonly kind: SymbolKind;
  readonly word: string;
  readonly at: number;
}

const KINDS = new Map<string, SymbolKind>([
  ["table", "table"],
  ["view", "view"],
  ["function", "function"],
  ["procedure", "function"],
  ["proc", "function"],
  ["trigger", "function"],
  ["aggregate", "function"],
  ["package", "module"],
  ["type", "type"],
  ["domain", "type"],
]);
const OTHER_OBJECTS = wordSet(
  "index sequence schema database user role rule policy extension publication synonym on ( ;",
);
const MAX_MODIFIERS = 24;
const STARTERS = wordSet("alter insert drop grant declare exec print use");
/** These end a construct that nothing counted as open. */
const UNCOUNTED_ENDS = wordSet("if loop while repeat for");
const TRANSACTION = wordSet("tran transaction work distributed ;");

export function creationAt(tokens: readonly SqlToken[], start: number): Creation | undefined {
  if (tokens[start]?.word !== "create") return undefined;
  for (let at = start + 1; at < start + MAX_MODIFIERS; at++) {
    const word = tokens[at]?.word ?? ";";
    const kind = KINDS.get(word);
    if (kind) return { kind, word, at: at + 1 };
    if (OTHER_OBJECTS.has(word)) break;
  }
  return undefined;
}

export function* statementsOf(tokens: readonly SqlToken[], text: string): Generator<SqlToken[]> {
  for (let start = 0, end = 0; start < tokens.length; start = end) {
    const kind = creationAt(tokens, start)?.kind;
    if (tokens[start]?.kind === "break") end = start + 1;
    else {
      end = kind === "function" || kind === "module" ? routineEnd(tokens, start, kind) : plainEnd(tokens, start, text);
      yield tokens.slice(start, end);
    }
  }
}

function plainEnd(tokens: readonly SqlToken[], start: number, text: string): number {
  for (let at = start; at < tokens.length; at++) {
    const { kind, word, isEnclosed, start: position } = tokens[at] as SqlToken;
    if (kind === "break") return at;
    if (word === ";" && !isEnclosed) return at + 1;
    const startsAnother = word === "create" || (STARTERS.has(word) && text[position - 1] === "\n");
    if (at > start && startsAnother && !isEnclosed) return at;
  }
  return tokens.length;
}

function routineEnd(tokens: readonly SqlToken[], start: number, routine: SymbolKind): number {
  let blocks = 0;
  /** After a bare `AS`, declarations or statements follow without a block around them. */
  let isUnbounded = routine === "module";
  for (let at = start + 1; at < tokens.length; at++) {
    const { kind, word, isEnclosed } = tokens[at] as SqlToken;
    const next = tokens[at + 1];
    if (kind === "break") return at;
    if (isEnclosed) continue;
    const created = creationAt(tokens, at)?.kind;
    if (created && created !== "table") return at;
    if (word === ";" && blocks === 0 && !isUnbounded) return at + 1;
    if (word === "case" ? tokens[at - 1]?.word !== "end" : word === "begin" && !TRANSACTION.has(next?.word ?? ""))
      blocks++;
    else if (word === "end" && blocks > 0 && !(UNCOUNTED_ENDS.has(next?.word ?? "") && isEndedAfter(tokens, at + 1))) {
      blocks--;
      if (blocks === 0 && routine !== "module" && isEndedAfter(tokens, at)) isUnbounded = false;
    } else if (blocks === 0 && (word === "declare" || ((word === "as" || word === "is") && opensBody(tokens, at)))) {
      isUnbounded = true;
    }
  }
  return tokens.length;
}

/** Whether a semicolon follows, at most a label away. */
function isEndedAfter(tokens: readonly SqlToken[], at: number): boolean {
  return tokens[at + 1]?.word === ";" || tokens[at + 2]?.word === ";";
}

function opensBody(tokens: readonly SqlToken[], at: number): boolean {
  const next = tokens[at + 1];
  const isAlias = tokens[at - 1]?.word === "new" || tokens[at - 1]?.word === "old" || tokens[at - 1]?.word === "table";
  return next?.kind === "word" && !isAlias && next.word !== "not" && next.word !== "null" && next.word !== "distinct";
}
