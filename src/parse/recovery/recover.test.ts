// What survives a syntax error. The inputs defeat the parser's own recovery.

import { expect, test } from "bun:test";
import { languageNamed, languageOf } from "../../languages/registry.ts";
import { parseFile } from "../parse.ts";

async function read(path: string, text: string) {
  const { symbols, facts, hasSyntaxErrors } = await parseFile(path, text, languageOf(path), languageNamed);
  expect(hasSyntaxErrors).toBe(true);
  const calls = [...facts.references].filter(([kind]) => kind === "calls").length;
  return { names: symbols.slice(1).map(({ qualifiedName }) => qualifiedName), calls, symbols };
}

const kotlinMethods = (prefix: string) =>
  Array.from({ length: 12 }, (_, at) => `    fun ${prefix}${at}() {\n        println("step ${at}")\n    }\n`).join("");

test("the members after a broken declaration stay in their class", async () => {
  const text = `class Oven {\n    val state: Flow<State>\n        stored = make()\n    fun heat() {}\n${kotlinMethods("bake")}}\nclass Fridge\n`;
  const { names, calls } = await read("a.kt", text);
  expect(names).toEqual(expect.arrayContaining(["Oven", "Oven.heat", "Oven.bake0", "Oven.bake11", "Fridge"]));
  expect(calls).toBeGreaterThanOrEqual(12);
});

test("several errors are each contained", async () => {
  const broken = (name: string) => `    fun ${name}() {\n        if (ready) {{ go()\n    }\n`;
  const text = `class Oven {\n${broken("heat")}${kotlinMethods("bake")}${broken("cool")}${kotlinMethods("grill")}}\n`;
  const { names } = await read("a.kt", text);
  expect(names).toEqual(expect.arrayContaining(["Oven.heat", "Oven.bake11", "Oven.cool", "Oven.grill11"]));
});

test("a brace that is left open does not nest the functions below it, and the calls beside it are kept", async () => {
  const text = "void first() {\n  if (ready()) {\n    go();\n}\n\nvoid second() {\n  stop();\n}\n";
  const { names, calls } = await read("a.c", text);
  expect(names).toContain("second");
  expect(calls).toBe(3);
});

test("the annotation of a blanked declaration does not pass to the next", async () => {
  const text = `class Oven {\n    @Test\n    fun heat(a: {{ Int) = 1\n${kotlinMethods("bake")}}\n`;
  const { symbols } = await read("a.kt", text);
  expect(symbols.find(({ qualifiedName }) => qualifiedName === "Oven.bake0")).toMatchObject({
    start: 4,
    role: "source",
  });
});

test("text of another language gives up", async () => {
  const { names } = await read("a.kt", "<li>{ one\n  two {\n".repeat(300));
  expect(names).toEqual([]);
});
