// What the mask hides of macros and conditionals, and what it must leave alone.

import { expect, test } from "bun:test";
import { maskMacros } from "./mask.ts";

const squeezed = (text: string) =>
  text
    .replace(/\/\*~*\*\//g, " ")
    .replace(/\s+/g, " ")
    .trim();

test.each([
  ["class API Table final {};", "class Table final {};"],
  ["API Status open(int a);", "Status open(int a);"],
  ["int CALLBACK run(void);", "int run(void);"],
  ["API(char *) name(void);", "char * name(void);"],
  ["struct a { T* const b GUARDED_BY(c); };", "struct a { T* const b ; };"],
  ["struct a {\n  COMMON_FIELDS\n};\nint b;", "struct a { }; int b;"],
  ["INLINE Table::Table() : a(1) {}", "Table::Table() : a(1) {}"],
  ["void f() { each(a, b) { g(); } }", "void f() { each(a, b);{ g(); } }"],
  ["#if A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\n}", "void f(int a) { }"],
  ["#if A\nint a;\n#else\nint b;\n#endif", "int a; int b;"],
  ["#if 0\nnot C\n#else\nint b;\n#endif", "int b;"],
  ["int a(int x) NOT_REACHED\nint b(void);", "int a(int x) { } int b(void);"],
  ["MALLOC_A MALLOC_B SIZE_AT(1)\nvoid *make(int n);", "void *make(int n);"],
  ["local int f(void);", "int f(void);"],
  ["void printflike(1, 2)\nlog(char *format, ...);", "void log(char *format, ...);"],
  ["static LIST_HEAD(jobs, job) all;", "static LIST_HEAD all;"],
  ["enum { FIRST, MOUSE_KEYS(UP), LAST };", "enum { FIRST, LAST };"],
  ['void f() { g(64 KB, "a" STR(B) "c"); }', 'void f() { g(64+KB, "a"+STR(B)+"c"); }'],
  ["void f() { va_arg(a, char *); A_B(struct c *, >); }", "void f() { va_arg(a, ______); A_B( c , _); }"],
  [
    "void f() { switch (a) { case 1: each(a, b) { g(); } } }",
    "void f() { switch (a) { case 1: each(a, b);{ g(); } } }",
  ],
  ["0x00, 0xff,\n0x55,\n", ""],
])("%j is parsed as %j", (text, expected) => {
  expect(squeezed(maskMacros(text))).toBe(expected);
});

test.each([
  "DWORD\ncount(void) { return (int) LIMIT; }",
  "enum { FIRST_ONE,\n LAST_ONE\n };",
  "enum {\n ONLY_ONE\n };",
  "void f() { if (a) CHECK(b); const Size MAX_SIZE(1); }",
  "void f() { return Size{ count(a) }; }",
  "int DO_IT(int, char *);",
  'extern "C" TABLE a;',
  "struct URL { URL(int a) {} };",
  "struct POINT origin = { 0 };",
  'const char *text = "API int a; /* #if 0";',
])("%j is left alone", (text) => {
  expect(maskMacros(text)).toBe(text);
});

test("any text keeps its length", () => {
  const parts = [
    "API",
    "A_B",
    "(",
    ")",
    "{",
    "}",
    ";",
    ",",
    ">",
    "\n",
    " ",
    "\n#if 0\n",
    "\n#else\n",
    "\n#define A ",
    "##",
  ];
  parts.push('"', "'", "/*", "*/", "//", "\\", "struct ", "int ", "f", "é😀");
  let seed = 1;
  const next = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return parts[seed % parts.length];
  };
  for (let round = 0; round < 2000; round++) {
    const text = Array.from({ length: 30 }, next).join("");
    expect(maskMacros(text)).toHaveLength(text.length);
  }
});
