import { expect, test } from "bun:test";
import { fixture } from "../../../test/support/fixture.ts";
import { graphOf } from "../../../test/support/graph.ts";
import { FRAMEWORKS } from "../../frameworks/registry.ts";
import { languageNamed } from "../../languages/registry.ts";
import { parseFile } from "../../parse/parse.ts";
import { movedLines } from "./moved-marks.ts";

const APP = `import express from "express";
import { guard, other } from "./guard";
const app = express();
app.use(guard);
app.get("/users", (request, response) => {
  response.send();
});
function load() { return fetch("/users"); }
`;
const GROWN = APP.replace("const app", "function first() {}\nconst app").replace("  response.", "  other();\n$&");

async function moves(after: string) {
  const frameworks = FRAMEWORKS.filter(({ languages }) => languages.includes("typescript"));
  const facts = async (text: string) =>
    (await parseFile("app.ts", text, languageNamed("typescript"), languageNamed, frameworks)).facts;
  return movedLines(await facts(APP), await facts(after));
}

test("new code around and inside the routes only moves their lines", async () => {
  expect(Object.fromEntries(await moves(GROWN))).toMatchObject({ 4: 5, 5: 6, 7: 9, 8: 10 });
});

test.each([
  ["a path", APP.replace('get("/users"', 'get("/people"')],
  ["a middleware", APP.replace("use(guard)", "use(other)")],
  ["the order", `${APP.replace("app.use(guard);\n", "")}app.use(guard);`],
  ["the caller", APP.replace("load", "reload")],
])("a change of %s is more than a move", async (_, after) => {
  expect(await moves(after)).toBeUndefined();
});

test("routes that have moved are as a clean build has them", async () => {
  using project = fixture().write("app.ts", APP).write("guard.ts", "export function guard() {}");
  await graphOf(project);
  project.write("app.ts", GROWN);
  const { exported } = await graphOf(project);
  expect(exported).toMatch(/"name":"GET \/users".*"start":6,"end":9/);
  expect(exported).toBe((await graphOf(project, { clean: true })).exported);
});

test.each([
  ["much like the placeholder of a constant", "/<constant 3>", "utf8", "/<constant 3>"],
  ["with an escape for the placeholder", "/<constant\\uD8003>", "utf8", "/<constant\\uD8003>"],
  ["with half of a surrogate pair in UTF-16", "/<constant\uD80099999>", "utf16le", "/<constant\uFFFD99999>"],
])("a path that is spelled %s stays as it is written", async (_, path, encoding, expected) => {
  const app = APP.replace('get("/users"', `get("${path}"`);
  using project = fixture().write("app.ts", Buffer.from(`\uFEFF${app}`, encoding));
  await graphOf(project);
  project.write("app.ts", Buffer.from(`\uFEFF\n${app}`, encoding));
  const routes = (await graphOf(project)).symbols.filter(({ kind }) => kind === "route");
  expect(routes).toMatchObject([{ name: `GET ${expected}`, start: 6 }]);
});
