// Visual Basic's tokens, with continued lines joined.

import { wordSet } from "../shared/words.ts";
import { LEAVE, lex, type Modes, NUMBER, type Rule, type Token, WORD } from "../tokenizing/lexer.ts";

const CODE: readonly Rule[] = [
  ["space", /[^\S\n]+|_[^\S\n]*(?:'[^\n]*)?\n|#[^\n#]*#|#[^\n]*/],
  ["break", /\n/],
  ["comment", /'[^\r\n]*|rem\b[^\r\n]*/],
  ["string", /\$"/, "text"],
  ["string", /(?:"[^"]*"?)+c?/],
  ["number", /&[hob][\da-f_]+\w*/],
  ["number", NUMBER],
  ["word", /\[\w+\]/],
  ["word", WORD],
  ["mark", /:=|\?\.|<>|<=/],
];

const MODES: Modes = {
  code: CODE,
  text: [
    ["space", /[^"{]+|""|\{\{/],
    ["mark", /\{/, "hole"],
    ["string", /"/, LEAVE],
  ],
  hole: [["mark", /\}/, LEAVE], ["mark", /\{/, "hole"], ["space", /:(?!=)[^}"]*/], ...CODE],
};

const CONTINUES = wordSet(", ( { . ?. & + - * / \\ ^ = := <> <= and andalso or orelse xor is isnot in");

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let last = "\n";
  let isKeyword = true;
  for (const token of lex(text, MODES, "code")) {
    if (token.kind === "break" && (last === "\n" || (isKeyword && CONTINUES.has(last)))) continue;
    tokens.push(token);
    if (token.kind === "comment") continue;
    isKeyword = last !== "." || token.kind !== "word";
    last = token.text;
  }
  return tokens;
}
