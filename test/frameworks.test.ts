// One suite for every fixture in test/frameworks. A line `route GET /a -> guard, handler` lists a route with its
// middleware and handler in order, `?` after an uncertain one; the other lines are those of a language's fixture.

import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FRAMEWORKS } from "../src/frameworks/registry.ts";
import { editRandomly } from "./support/edits.ts";
import { fixture, parseFixture } from "./support/fixture.ts";
import { type Graph, graphOf, parseCase, unmet } from "./support/graph.ts";
import { seeded } from "./support/random.ts";

const FOLDER = join(import.meta.dir, "frameworks");
const TIME_LIMIT_MS = 120_000;
const ROUNDS = Number(process.env.ROUNDS ?? 6);
const ROUTE = /^route (.+)\n/gm;
const names = readdirSync(FOLDER).filter((name) => name.endsWith(".fixture"));

function routesIn({ symbols, edges }: Graph): string[] {
  return symbols
    .filter(({ kind }) => kind === "route")
    .map((route) => {
      const targets = ["middleware", "routes_to"]
        .flatMap((kind) => edges.filter((edge) => edge.source === route && edge.kind === kind))
        .map(({ target, certain }) => target.qualifiedName + (certain ? "" : "?"));
      return targets.length > 0 ? `${route.name} -> ${targets.join(", ")}` : route.name;
    })
    .sort();
}

test("every framework has a fixture", () => {
  const lacking = FRAMEWORKS.filter(({ id }) => !names.some((name) => name.startsWith(id)));
  expect(lacking.map(({ id }) => id)).toEqual([]);
});

for (const name of names) {
  const text = readFileSync(join(FOLDER, name), "utf8");
  const at = text.search(/^\/\/- \//m);
  const routes = Array.from(text.slice(0, at).matchAll(ROUTE), ([, route]) => route).sort();
  const { expectations, files } = parseCase(text.slice(0, at).replace(ROUTE, "") + text.slice(at));

  describe(`[${name.replace(".fixture", "")}]`, () => {
    test(
      "has exactly its routes, and its edges",
      async () => {
        using project = fixture(files);
        const graph = await graphOf(project);
        expect(graph.report.skips).toEqual([]);
        expect(routesIn(graph)).toEqual(routes as string[]);
        expect(unmet(graph, expectations)).toEqual([]);
        expect(routes.length + expectations.length).toBeGreaterThan(0);
        for (const [path, text] of parseFixture(files)) project.write(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
        expect((await graphOf(project)).exported).toBe(graph.exported);
      },
      TIME_LIMIT_MS,
    );

    test(
      "equals a clean build as paths change, files go and random edits are made",
      async () => {
        using project = fixture(files);
        const original = parseFixture(files);
        const history: string[] = [];
        const compare = async (change: string) => {
          history.push(change);
          const { exported, report } = await graphOf(project);
          expect(report.skips, history.join("\n")).toEqual([]);
          expect(exported, history.join("\n")).toBe((await graphOf(project, { clean: true })).exported);
        };
        await graphOf(project);
        for (const [path, text] of original) {
          project.write(path, text.replace(/(["'])\/(?=\w)/g, "$1/moved/"));
          await compare(`move the paths in ${path}`);
          project.remove(path);
          await compare(`remove ${path}`);
          project.write(path, text);
          await graphOf(project);
        }
        const [current, random] = [new Map(original), seeded(text.length)];
        for (let round = 0; round < ROUNDS; round++) await compare(editRandomly(project, current, original, random));
      },
      TIME_LIMIT_MS,
    );
  });
}
