// Whether a line reads or writes a name.

import { expect, test } from "bun:test";
import { accessIn, WRITES } from "./line-text.ts";

test.each(WRITES)("%s: %s", (access, example, pattern) => {
  expect(example.replace(/\bn\b/, "\0")).toMatch(pattern);
  expect(accessIn(example, "n")).toBe(access);
});

test.each([
  ["a.n == 1 || a.n === 2 || a.n >= 3 || a.n != 4 || a.n <= 5", "reads"],
  ["x = a.n", "reads"],
  ["a.n.b = 1", "reads"],
  ["rows[a.n] = 1", "reads"],
  ["f(a.n, b = 1)", "reads"],
  ["ok ? a.n : 0", "reads"],
  ["case a.n: go()", "reads"],
  ["a.n => 1", "reads"],
  ["a.n =~ /x/", "reads"],
  ["$this->n = 1;", "writes"],
  ["@n ||= 1", "reads and writes"],
  ["a.n = a.n + 1", "reads and writes"],
  ["f(n=1)", "writes"],
])("%s %s", (line, access) => {
  expect(accessIn(line, "n")).toBe(access);
});
