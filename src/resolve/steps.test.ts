// Source that makes a naive resolver's work grow exponentially. Each case ends, and what is beside it keeps its edges.

import { expect, test } from "bun:test";
import { type Fixture, fixture } from "../../test/support/fixture.ts";
import { type Graph, graphOf } from "../../test/support/graph.ts";

const times = (count: number, line: (at: number) => string, separator = "\n") =>
  Array.from({ length: count }, (_, at) => line(at)).join(separator);

const calls = ({ edges }: Graph) =>
  edges.filter(({ kind }) => kind === "calls").map(({ target, certain }) => target.name + (certain ? "" : "?"));
const routes = ({ symbols }: Graph) => symbols.filter(({ kind }) => kind === "route").map(({ name }) => name);

async function build(files: Record<string, string>): Promise<Graph> {
  using project = fixture();
  for (const [path, text] of Object.entries(files)) project.write(path, text);
  const graph = await graphOf(project);
  expect(graph.report.skips).toEqual([]);
  return graph;
}

/** `Leaf` has 20^8 paths to the top. */
const DIAMONDS = `${times(20, (at) => `interface T0_${at} {}`)}
${times(7, (level) => times(20, (at) => `interface T${level + 1}_${at} extends ${times(20, (up) => `T${level}_${up}`, ", ")} {}`))}
class Leaf implements ${times(20, (up) => `T7_${up}`, ", ")} {}`;
/** Each may be any of the others, so `v0()` branches twenty times at every turn. */
const KNOT = times(20, (at) => `const v${at} = ${times(20, (other) => `v${other}`, " || ")};`);
const USER = `class User {
  void take(String text) {}
  void take(int count) {}
  void other() {}
  void use(Leaf leaf) {
    take(leaf);
    other();
  }
}`;

function withDiamonds(): Fixture {
  return fixture().write("Types.java", DIAMONDS).write("User.java", USER);
}

test("an extension of every type is not looked for through the wildcard imports of objects", async () => {
  const graph = await build({
    "use.kt": `package app\n${times(12, (at) => `import app.O${at}.*`)}\nimport one.*
${times(12, (at) => `object O${at} {\nfun own${at}() {}\n}`)}\nfun use(x: O0) {\nx.label()\nown3()\n}`,
    "one.kt": "package one\nfun Any.label() {}",
    "two.kt": "package two\nfun Any.label() {}",
  });
  const sure = graph.edges.filter(({ kind, certain }) => kind === "calls" && certain);
  expect(sure.map(({ target }) => `${target.path} ${target.name}`).sort()).toEqual(["one.kt label", "use.kt own3"]);
});

test("a call past the limit is listed as unresolved, and the next one is linked", () => {
  using project = withDiamonds();
  expect(project.run(["callers", "User.take"]).stdout).toMatch(/unresolved[\s\S]*User\.java:\d/i);
  expect(project.run(["callers", "User.other"]).stdout).toContain("User.use");
});

test("a sync takes a call past the limit and back, as a clean build does", async () => {
  using project = withDiamonds();
  for (const [types, expected] of [
    [DIAMONDS, ["other"]],
    ["class Leaf {}", ["other", "take?", "take?"]],
    [DIAMONDS, ["other"]],
  ] as const) {
    project.write("Types.java", types);
    const graph = await graphOf(project);
    expect(calls(graph).sort()).toEqual(expected);
    expect(graph.exported).toBe((await graphOf(project, { clean: true })).exported);
  }
});

test("what a reference past the limit had begun is not left for the next to find", async () => {
  // If `made` stayed unknown, the second call would be guessed by its name, and the first would not.
  const uses = "const made = v0();\nmade.save(1);\nmade.save(2);\nnew Store().save(3);";
  const graph = await build({ "a.ts": `${KNOT}\nclass Store { save(id) {} }\nfunction use() {\n${uses}\n}` });
  expect(calls(graph).filter((name) => name.startsWith("save"))).toEqual(["save"]);
});

test("references past the limit leave a later one all its steps", async () => {
  const modules = Array.from({ length: 400 }, (_, at) => [`m${at}.ts`, `export function f${at}() {}`]);
  const graph = await build({
    ...Object.fromEntries(modules),
    "all.ts": times(400, (at) => `export * from "./m${at}";`),
    "use.ts": `import * as all from "./all";\n${KNOT}\n${times(5, (at) => `v${at}().run();`)}\nall.f399();`,
  });
  expect(calls(graph)).toContain("f399");
});

test("modules that all stand for each other end", async () => {
  const others = times(50, (at) => `...require("./m${at}")`, ", ");
  const modules = Array.from({ length: 50 }, (_, at) => [`m${at}.js`, `module.exports = { ${others} };`]);
  const use = `function other() {}\nrequire("./m0").run();\nother();`;
  expect(calls(await build({ ...Object.fromEntries(modules), "use.js": use }))).toEqual(["other"]);
});

test("wildcard imports in a circle end, and find what is there", async () => {
  const imports = times(14, (at) => `from m${at} import *\nfrom m${at} import absent`);
  const modules = Array.from({ length: 14 }, (_, at) => [`m${at}.py`, `${imports}\ndef own${at}(): pass\n`]);
  const graph = await build({ ...Object.fromEntries(modules), "use.py": "from m0 import *\nabsent()\nown13()\n" });
  expect(calls(graph)).toEqual(["own13"]);
});

test("a chain of wildcards that is longer than the stack is deep ends, and a short one is followed", async () => {
  const chain = times(6000, (at) => `mod m${at} { pub use super::m${at + 1}::*; }`);
  const uses = "fn main() {\nm0::far();\nm5500::near();\n}";
  expect(
    calls(await build({ "main.rs": `${chain}\nmod m6000 { pub fn far() {} pub fn near() {} }\n${uses}` })),
  ).toEqual(["near"]);
});

test("a type that doubles at each alias ends", async () => {
  const aliases = times(60, (at) => `type T${at + 1}<X> = T${at}<T${at}<X>>;`);
  const graph = await build({
    "a.ts": `class Pair<A, B> { run() {} }\ntype T0<X> = Pair<X, X>;\n${aliases}
function use(small: T3<number>, huge: T60<number>) {\nsmall.run();\nhuge.run();\n}`,
  });
  expect(calls(graph)).toContain("run");
});

test("type parameters whose bounds multiply end", async () => {
  const bounds = times(7, (at) => `P${at + 1} extends Box<${times(90, () => `P${at}`, ", ")}>`, ", ");
  const graph = await build({
    "a.ts": `class Box<${times(90, (at) => `A${at}`, ", ")}> { get() {} }
function make<P0, ${bounds}>(first: P0): P7 {}\n${times(200, (at) => `make(new Box(${at})).get(${at});`)}`,
  });
  expect(calls(graph).filter((name) => name === "make")).toHaveLength(200);
});

test("overloads in nested lambdas end", async () => {
  const overloads = times(60, (at) => `class C${at}\nfun <T> f(c: C${at}, g: (T) -> T): T = TODO()`);
  const nest = `${"f(u) { ".repeat(40)}it${" }".repeat(40)}`;
  expect(calls(await build({ "a.kt": `${overloads}\nfun other() {}\nfun use() {\n${nest}\nother()\n}` }))).toEqual([
    "other",
  ]);
});

test("a method whose supertypes take too many steps has no hierarchy edge, and the next has", async () => {
  const { edges } = await build({
    "a.ts": `${KNOT}\nclass Base { run() {} }\nconst Made = v0();
class Costly extends Made { run() {} }\nclass Plain extends Base { run() {} }`,
  });
  const overrides = edges.filter(({ kind }) => kind === "overrides");
  expect(overrides.map(({ source }) => source.qualifiedName)).toEqual(["Plain.run"]);
});

test("a handler that takes too many steps leaves its route, and the others their handlers", async () => {
  const graph = await build({
    "a.js": `import express from "express";\n${KNOT}\nconst app = express();\nconst made = v0();
function list() {}\napp.get("/costly", made.handle);\napp.get("/plain", list);`,
  });
  expect(routes(graph).sort()).toEqual(["GET /costly", "GET /plain"]);
  expect(graph.edges.filter(({ kind }) => kind === "routes_to").map(({ target }) => target.name)).toEqual(["list"]);
});

test("routers that are each mounted twice give few routes, and none with a prefix that was cut off unsaid", async () => {
  const graph = await build({
    "app.py": `from flask import Blueprint, Flask\napp = Flask(__name__)
${times(41, (at) => `b${at} = Blueprint("b${at}", __name__)`)}\napp.register_blueprint(b0, url_prefix="/api")
${times(80, (at) => `b${at >> 1}.register_blueprint(b${(at >> 1) + 1}, url_prefix="/${at % 2}")`)}
@b40.get("/deep")\ndef deep(): pass\n@b1.get("/near")\ndef near(): pass\n`,
  });
  const deep = routes(graph).filter((name) => name.endsWith("/deep"));
  expect(deep).toHaveLength(16);
  expect(deep.filter((name) => !name.startsWith("GET /<computed>/"))).toEqual([]);
  expect(routes(graph).filter((name) => name.endsWith("/near"))).toEqual(["GET /api/0/near", "GET /api/1/near"]);
});

test("functions that each return one of two routers from the one before end", async () => {
  const makers = times(
    40,
    (at) => `function make${at + 1}(c) { 
const a = make${at}(); const b = make${at}(); a.use(guard); b.use(guard); if (c) return a; return b; }`,
  );
  const graph = await build({
    "a.js": `import express from "express";\nfunction guard() {}\nfunction list() {}
function make0() { const r = express.Router(); r.use(guard); return r; }\n${makers}
const app = express();\nconst api = make40();\napi.get("/items", list);\napp.use("/api", api);`,
  });
  expect(routes(graph)).toEqual(["GET /api/items"]);
});

test("a path from constants that double is computed", async () => {
  const constants = `const P0 = "/a";\n${times(60, (at) => `const P${at + 1} = P${at} + P${at};`)}`;
  const graph = await build({
    "a.js": `import express from "express";\n${constants}\nconst app = express();\napp.get(P60, () => {});\napp.get(P1, () => {});`,
  });
  expect(routes(graph).sort()).toEqual(["GET /a/a", expect.stringContaining("<computed>")]);
});
