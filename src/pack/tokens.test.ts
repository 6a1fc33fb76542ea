// The token count against the real tokenizer.

import { expect, test } from "bun:test";
import { countTokens as reference } from "gpt-tokenizer/encoding/o200k_base";
import { countTokens } from "./tokens.ts";

const PIECES = [
  ..."A12 Router.dispatch src/main/com/acme/deep_ly/nested/Path.kt:18-4711 -> @ don't HTTPServer x9fQz0 <|endoftext|>".split(
    " ",
  ),
  ..."解析请求头 データベース 데이터 Привет مرحبا नमस्ते สวัสดี 😀👨‍👩‍👧 é e\u0301 ǅ 𠜎 ½ \u00a0 \u0085 \ufeff \u2028 \u3000".split(
    " ",
  ),
  ...[" ", "  ", "\t", "\n", "\r\n", "/", "((", "*********", "_", "'S"],
];

test("the count is that of o200k_base on paths, code and other scripts", () => {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  for (let round = 0; round < 2000; round++) {
    const text = Array.from({ length: 1 + (next() % 12) }, () => PIECES[next() % PIECES.length]).join("");
    expect([text, countTokens(text)]).toEqual([text, reference(text, { disallowedSpecial: new Set() })]);
  }
});
