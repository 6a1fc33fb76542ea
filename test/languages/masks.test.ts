// Valid code that a grammar rejects parses once it is masked, and its call of `target` is found.

import { expect, test } from "bun:test";
import { fixture } from "../support/fixture.ts";
import { graphOf } from "../support/graph.ts";

const csharp = (members: string) => `static class A {\n  static int target() => 1;\n${members}\n}`;
const go = (body: string) => `package a\nfunc target() int { return 1 }\nfunc f() { ${body} }\n`;
const luau = (types: string) => `${types}\nlocal function target() end\ntarget()\n`;
const powershell = (line: string) => `function target { 1 }\n${line}\n`;
const rust = (item: string) => `fn target() {}\n${item}\n`;
const scala = (code: string) => `def target(): Int = 1\n${code}\n`;
const swift = (body: string) => `func target() -> Int { 1 }\nfunc f() {\n${body}\n}\n`;
const typescript = (code: string) => `function target() {}\n${code}\n`;

const SOURCES: Record<string, string[]> = {
  cs: [
    `${csharp("  static void F(B b) { b?.C = target(); }")}\n#pragma warning restore 618`,
    `#:package Humanizer@2.14.1\n${csharp("  static bool F(int[] b) => b is [1, .. var rest] && target() > 0;")}`,
    csharp("  static int F(bool async) { var b = async; return target(); }"),
    csharp("  extension(string text)\n  {\n    public int Size() => target();\n  }"),
  ],
  go: [go("a := new(target())"), go('a := new("b"); target()')],
  luau: [luau("type A = { map: <T>(a: T) -> T }"), luau("type A =\n  | number\n  | string")],
  ps1: [
    powershell("$a = $b.ForEach({ target })"),
    powershell("$a = $b ? (target) : ($c ?? 0)"),
    powershell("target | Select-Object -Property name, version"),
    powershell("$a = {}\ntarget"),
  ],
  py: ['def target(): ...\nSEPARATOR = "\0"\ntarget()\n'],
  rs: [rust("fn f(raw: u8) { g(&raw, target()); }"), rust('unsafe extern "C" { safe fn g(); }\nfn f() { target(); }')],
  scala: [
    scala("private[a] enum B:\n  case C\ndef f() = target()"),
    scala("def f() = target().match\n  case 1 => 2"),
    scala("def f() =\n  forAll: (a: List[Int], b: Int => Int) =>\n    a.take(target()) == a"),
  ],
  swift: [
    swift("if let a = try? await g(target()) {\n  h()\n} else {\n  h()\n}"),
    swift("for await a in try await g(target()) {\n  h()\n}"),
    swift("_$observe(target(), \\.[id: 0], action: /Action.tap)"),
    swift("typealias A<B> = C<B> where B: Equatable\ntarget()"),
  ],
  ts: [
    typescript("const a = await original<typeof import('./a')>()\ntarget()"),
    typescript("let a: import('./a').B['c'] = target();"),
    typescript("import defer * as a from './a';\ntarget();"),
  ],
  tsx: [typescript('const a = <a href="/b?c=1&d=2">{target()}</a>;')],
};

for (const [extension, sources] of Object.entries(SOURCES)) {
  test.each(sources)(`.${extension}: %j`, async (source) => {
    using project = fixture().write(`main.${extension}`, source);
    const { summary, edges } = await graphOf(project);
    expect(summary.filesWithSyntaxErrors).toBe(0);
    expect(edges.filter(({ kind, target }) => kind === "calls" && target.name === "target")).toHaveLength(1);
  });
}
