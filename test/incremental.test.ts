// A synced index equals a clean build, and a sync does only the work that a change needs.

import { describe, expect, test } from "bun:test";
import { statSync, utimesSync } from "node:fs";
import { LANGUAGES } from "../src/languages/registry.ts";
import { casesOf } from "./support/conformance.ts";
import { editRandomly } from "./support/edits.ts";
import { type Fixture, fixture, parseFixture } from "./support/fixture.ts";
import { graphOf, parseCase, unmet } from "./support/graph.ts";
import { seeded } from "./support/random.ts";

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = Number(process.env.ROUNDS ?? 8);

/** Syncs, checks the expectations and the equality with a clean build, and returns the sync's report. */
async function synced(project: Fixture, expectations: string) {
  const graph = await graphOf(project);
  expect(unmet(graph, parseCase(`${expectations}\n//- /`).expectations)).toEqual([]);
  expect(graph.exported).toBe((await graphOf(project, { clean: true })).exported);
  return graph.report;
}

describe("random edits, renames, moves and deletions", () => {
  for (const { name, files: text } of LANGUAGES.flatMap(({ id }) => casesOf(id))) {
    test(name, async () => {
      using project = fixture(text);
      const original = parseFixture(text);
      const files = new Map(original);
      const random = seeded(SEED + Bun.hash.xxHash32(name));
      const history: string[] = [];
      await graphOf(project);
      for (let round = 0; round < ROUNDS; round++) {
        for (let edits = 1 + random.below(2); edits > 0; edits--)
          history.push(editRandomly(project, files, original, random));
        const graph = await graphOf(project);
        expect(graph.report.skips, history.join("\n")).toEqual([]);
        expect(graph.exported, history.join("\n")).toBe((await graphOf(project, { clean: true })).exported);
      }
    }, 600_000);
  }
});

describe("only the callee's comment changes", () => {
  const projects = {
    "store.ts": `
      //- /store.ts
      // Saves.
      export function save() {}
      //- /decoy.ts
      export function save() {}
      //- /main.ts
      import { save } from "./store";
      function run() { save(); }`,
    "store.js": `
      //- /store.js
      // Saves.
      exports.save = function () {};
      //- /decoy.js
      exports.save = function () {};
      //- /main.js
      const { save } = require("./store");
      function run() { save(); }`,
    "store.py": `
      //- /store.py
      # Saves.
      def save(): ...
      //- /decoy.py
      def save(): ...
      //- /main.py
      from store import save
      def run(): save()`,
    "src/store.rs": `
      //- /src/store.rs
      // Saves.
      pub fn save() {}
      //- /src/decoy.rs
      pub fn save() {}
      //- /src/main.rs
      mod decoy;
      mod store;
      fn run() { store::save(); }`,
    "app/store.go": `
      //- /app/store.go
      package app
      // Saves.
      func save() {}
      //- /decoy/store.go
      package decoy
      func save() {}
      //- /app/main.go
      package app
      func run() { save() }`,
    "app/Store.java": `
      //- /app/Store.java
      package app;
      // Saves.
      class Store { static void save() {} }
      //- /decoy/Store.java
      package decoy;
      class Store { static void save() {} }
      //- /app/Main.java
      package app;
      class Main { void run() { Store.save(); } }`,
  };
  for (const [path, files] of Object.entries(projects)) {
    test(path, async () => {
      using project = fixture(`${files}\n`);
      await graphOf(project);
      project.write(path, project.read(path).replace(/(.*)Saves\./, "$1Saves a record\n$1for good."));
      const graph = await graphOf(project);
      expect(graph.report).toMatchObject({ changed: 1, resolved: 1 });
      const calls = graph.edges.filter((edge) => edge.kind === "calls");
      expect(calls.map(({ source, target, certain }) => [source.name, target.path, certain])).toEqual([
        ["run", path, true],
      ]);
      expect(graph.exported).toBe((await graphOf(project, { clean: true })).exported);
    });
  }
});

const LIBRARY = `
  //- /a/store.ts
  export class Store { save() {} }
  export function open(): Store { return new Store(); }
  export function unused() {}
  //- /b/store.ts
  export class Store { save() {} }
  export function open(): Store { return new Store(); }
  //- /tsconfig.json
  { "compilerOptions": { "paths": { "store": ["./a/store.ts"] } } }
  //- /main.ts
  import { open, later } from "store";
  function run() { open().save(); later(); }
  //- /other.py
  def run(): ...
`;

test("a name that nobody looked up re-resolves only its own file", async () => {
  using project = fixture(LIBRARY);
  await graphOf(project);
  project.write("a/store.ts", project.read("a/store.ts").replace("unused()", "renamed(count: number)"));
  expect(await synced(project, "calls main.ts#run -> a/store.ts#Store.save")).toMatchObject({ resolved: 1 });
});

test("a look-up that failed is made again when its name appears", async () => {
  using project = fixture(LIBRARY);
  await graphOf(project);
  project.write("a/store.ts", `export function later() {}\n${project.read("a/store.ts")}`);
  expect(await synced(project, "calls main.ts#run -> later")).toMatchObject({ resolved: 2 });
});

test("a changed return type moves the calls on its result", async () => {
  using project = fixture(LIBRARY);
  await graphOf(project);
  project.write(
    "a/store.ts",
    `import * as b from "../b/store";\n${project.read("a/store.ts").replace("): Store", "): b.Store")}`,
  );
  await synced(project, "calls main.ts#run -> b/store.ts#Store.save\nnot calls main.ts#run -> a/store.ts#Store.save");
});

describe("a changed manifest re-resolves what it affects", () => {
  test("tsconfig.json", async () => {
    using project = fixture(LIBRARY);
    await synced(project, "calls main.ts#run -> a/store.ts#open");
    project.write("tsconfig.json", project.read("tsconfig.json").replace("./a/", "./b/"));
    const report = await synced(
      project,
      "calls main.ts#run -> b/store.ts#open\nnot calls main.ts#run -> a/store.ts#open",
    );
    expect(report).toMatchObject({ changed: 1, resolved: 1 });
  });

  const manifests = {
    "package.json": `
      //- /package.json
      { "workspaces": ["first"] }
      //- /first/package.json
      { "name": "store" }
      //- /first/index.js
      export function save() {}
      //- /second/package.json
      { "name": "store" }
      //- /second/index.js
      export function save() {}
      //- /main.js
      import { save } from "store";
      function run() { save(); }`,
    "Cargo.toml": `
      //- /Cargo.toml
      [package]
      name = "app"
      [dependencies]
      store = { path = "first" }
      //- /first/Cargo.toml
      package.name = "store"
      //- /first/src/lib.rs
      pub fn save() {}
      //- /second/Cargo.toml
      package.name = "store"
      //- /second/src/lib.rs
      pub fn save() {}
      //- /src/main.rs
      fn run() { store::save(); }`,
    "go.mod": `
      //- /go.mod
      module example.com/app
      replace example.com/store => ./first
      //- /first/store.go
      package store
      func Save() {}
      //- /second/store.go
      package store
      func Save() {}
      //- /main.go
      package main
      import "example.com/store"
      func run() { store.Save() }`,
  };
  for (const [manifest, files] of Object.entries(manifests)) {
    test(manifest, async () => {
      using project = fixture(`${files}\n`);
      const callees = async () =>
        (await graphOf(project)).edges
          .filter(({ kind }) => kind === "calls")
          .map(({ target }) => target.path.split("/")[0]);
      expect(await callees()).toEqual(["first"]);
      project.write(manifest, project.read(manifest).replace("first", "second"));
      expect(await callees()).toEqual(["second"]);
    });
  }
});

test("with no server running, the next answer shows a commit that adds one file and deletes another", () => {
  using project = fixture("//- /old.py\ndef refund_payment(): ...\n").initGit();
  expect(project.run(["context", "refund payment"]).stdout).toContain("old.py:1-1");
  project.remove("old.py").write("new.py", "\ndef refund_payment(): ...\n").initGit();
  const { stdout } = project.run(["context", "refund payment"]);
  expect(stdout).toContain("new.py:2-2");
  expect(stdout).not.toContain("old.py");
});

test("nothing is written when nothing changed, and nothing is parsed for a touch", async () => {
  using project = fixture(LIBRARY);
  for (const path of parseFixture(LIBRARY).keys()) utimesSync(project.path(path), 1000.5, 1000.5);
  await graphOf(project);
  const written = () => statSync(project.path("../data/index.db"), { bigint: true }).mtimeNs;
  const before = written();
  await graphOf(project);
  expect(written()).toBe(before);
  utimesSync(project.path("main.ts"), 2000.5, 2000.5);
  expect((await graphOf(project)).report).toMatchObject({ changed: 0, resolved: 0 });
});
