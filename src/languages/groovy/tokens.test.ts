// How strings and brackets nest, in whole and in damaged source.

import { expect, test } from "bun:test";
import { tokensOf } from "./tokens.ts";

/** A string is shown as `<…>` around its interpolations, and a group as its opening bracket and `…)`. */
function outline(tokens) {
  const show = ({ kind, text, children }) =>
    kind === "string" ? `<${outline(children)}>` : kind === "group" ? `${text}${outline(children)})` : text;
  return tokens.map(show).join(" ");
}

test.each([
  [`f("a \\" #{g("b")} c", 'd #{e}')`, "f (<{g (<>))> , <>)"],
  [`x = """a " #{b}\n""" + '''c ' d'''`, "x = <{b)> + <>"],
  ["a / b / c", "a / b / c"],
  ["f() /* c */ / IN / 2", "f () / IN / 2"],
  [String.raw`a ==~ /b\/"#{c}/; return /d/`, "a ==~ <{c)> ; return <>"],
  ["a = $/b / c/$ + d", "a = <> + d"],
  [`a = "open\nb()`, "a = <> b ()"],
  ["def f() { g( }\ndef h() {}", "def f () {g ()) def h () {)"],
])("%j", (source, expected) => {
  expect(outline(tokensOf(source.replaceAll("#{", "${"), []))).toBe(expected);
});
