// Decoding, terms and search documents.

import { expect, test } from "bun:test";
import { decodeText } from "./decode.ts";
import { decodeOccurrences, searchDocument } from "./document.ts";
import { splitIdentifier, termsOfWord } from "./terms.ts";

test("a byte order mark chooses the encoding and is dropped", () => {
  const text = "é 名 😀\r\n";
  const littleEndian = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    littleEndian,
    Buffer.from(littleEndian).swap16(),
  ]) {
    expect(decodeText(bytes)).toBe(text);
  }
  expect(decodeText(Uint8Array.of(97, 0xff, 10, 98))).toBe("a\ufffd\nb");
});

test("every case style gives the same terms", () => {
  const styles = ["parseHttpHeaders", "ParseHTTPHeaders", "parse_http_headers", "PARSE_HTTP_HEADERS"];
  expect(new Set(styles.map((style) => termsOfWord(style).join(" "))).size).toBe(1);
  expect(termsOfWord("fileName")).toContain(termsOfWord("filename")[0]);
});

test("other scripts are split, and accents are ignored", () => {
  expect(splitIdentifier("解析请求Header")).toEqual(["解析", "析请", "请求", "header"]);
  expect(splitIdentifier("ПолучитьДанные")).toEqual(["получить", "данные"]);
  expect(termsOfWord("cafe\u0301Menü")).toEqual(termsOfWord("cafeMenu"));
});

test("a document has one token a term, which tells where the term stands", () => {
  const fields = {
    name: "poll",
    owner: "Task",
    path: "",
    comment: "Runs it. Wakes the task.",
    body: "poll(poll, wake)",
  };
  const { tokens } = searchDocument(fields);
  const found = Object.fromEntries(
    tokens
      .trim()
      .split(" ")
      .map((token) => token.split("_")),
  );
  expect(Object.keys(found)).toEqual(["poll", "task", "run", "wake"]);
  expect(decodeOccurrences(found.poll)).toEqual({ name: 1, owner: 0, path: 0, summary: 0, comment: 0, body: 2 });
  expect(decodeOccurrences(found.task)).toMatchObject({ owner: 1, comment: 1, body: 0 });
  expect(decodeOccurrences(found.run)).toMatchObject({ summary: 1, comment: 0 });
});

test("a document does not depend on the words seen before, however many", () => {
  const fields = { name: "placeOrder", owner: "", path: "", comment: "", body: "Aa BB save(order)" };
  const before = searchDocument(fields);
  searchDocument({ ...fields, body: Array.from({ length: 70_000 }, (_, at) => `w${at}`).join(" ") });
  expect(searchDocument(fields)).toEqual(before);
});
