// The rules that keep the stages apart, checked on the source.

import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { LANGUAGES } from "../src/languages/registry.ts";

const ROOT = join(import.meta.dir, "..");
const BASE = ["model", "text"];
const STAGES = ["scan", "parse", "resolve", "select", "pack", "render"];

/** What each folder of `src/` may import, and what it may take only types from. */
const LAYERS: Record<string, { code: string[]; types?: string[] }> = {
  model: { code: [] },
  text: { code: ["model"] },
  scan: { code: BASE },
  parse: { code: BASE },
  resolve: { code: BASE, types: ["parse"] },
  select: { code: BASE, types: ["store"] },
  pack: { code: BASE, types: ["select"] },
  render: { code: BASE, types: ["select", "pack"] },
  languages: { code: BASE, types: ["parse", "resolve"] },
  frameworks: { code: BASE },
  store: { code: BASE, types: ["scan", "parse", "resolve", "select"] },
  project: { code: [...BASE, "scan"] },
  ledger: { code: [...BASE, "scan", "pack", "render", "languages", "store", "project"] },
  agents: { code: [...BASE, "pack", "render", "store", "project", "ledger"] },
  sync: { code: [...BASE, "scan", "parse", "resolve", "languages", "frameworks", "store", "project", "ledger"] },
  providers: { code: [...BASE, "scan", "render", "languages", "store", "project", "sync"] },
  operations: { code: [...BASE, ...STAGES, "languages", "store", "project", "ledger", "sync", "providers"] },
  release: { code: BASE },
  mcp: { code: [...BASE, "project", "agents", "operations"] },
  commands: {
    code: [
      ...BASE,
      "render",
      "store",
      "project",
      "ledger",
      "agents",
      "sync",
      "providers",
      "operations",
      "mcp",
      "release",
    ],
  },
  "main.ts": { code: ["model", "operations", "commands"] },
};

const modules = ["src/**/*.ts", "bench/**/*.ts", "packaging/*.ts", "test/support/*.ts", "*.ts"]
  .flatMap((pattern) => [...new Bun.Glob(pattern).scanSync(ROOT)])
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => !path.endsWith(".test.ts"))
  .map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));
const sources = modules.filter(({ path }) => path.startsWith("src/"));

function layerOf(path: string): string {
  return path.split("/")[1] ?? path;
}

function forbiddenImports({ path, text }: { path: string; text: string }): string[] {
  const { code, types = [] } = LAYERS[layerOf(path)] ?? { code: [] };
  const imports = text.matchAll(/^(?:import|export) (type )?(?:[^;"]*? from )?"(\.[^"]+)"|\bimport\("(\.[^"]+)"/gm);
  return [...imports].flatMap(([, onlyTypes, fixed, lazy]) => {
    const target = posix.join(posix.dirname(path), fixed ?? lazy ?? "");
    const allowed = [layerOf(path), "package.json", ...code, ...(onlyTypes ? types : [])];
    return allowed.includes(layerOf(target)) ? [] : [`${path} imports ${target}`];
  });
}

test("every folder has a place in the layers", () => {
  expect(readdirSync(join(ROOT, "src")).filter((name) => !(name in LAYERS) && !name.endsWith(".d.ts"))).toEqual([]);
});

test("imports point one way", () => {
  expect(sources.map(({ path }) => path)).toContain("src/main.ts");
  expect(sources.flatMap(forbiddenImports)).toEqual([]);
});

test("the import check sees static, lazy and type imports", () => {
  const text = `import {\n a } from "../store/a.ts";\nimport type { B } from "../select/b.ts";
import { c } from "../select/c.ts";\nconst d = await import("../sync/d.ts");`;
  expect(forbiddenImports({ path: "src/pack/x.ts", text })).toEqual(
    ["store/a", "select/c", "sync/d"].map((name) => `src/pack/x.ts imports src/${name}.ts`),
  );
});

test("every module starts with a header comment", () => {
  expect(modules.filter(({ text }) => !/^\/\/ \S/.test(text)).map(({ path }) => path)).toEqual([]);
});

test("no stage and no part of the store names a language", () => {
  // A name that is also an ordinary word or an output format counts only as a whole string.
  const isOrdinary = (id: string) => id.length <= 2 || ["sql", "properties", "play", "markdown", "xml"].includes(id);
  const pattern = new RegExp(LANGUAGES.map(({ id }) => (isOrdinary(id) ? `"${id}"` : `\\b${id}\\b`)).join("|"), "i");
  const neutral = sources.filter(({ path }) => [...STAGES, "store"].includes(layerOf(path)));
  expect(neutral.flatMap(({ path, text }) => text.match(pattern)?.map((name) => `${path}: ${name}`) ?? [])).toEqual([]);
});

test("only an upgrade uses the network", () => {
  const network = /(?<![\w.`"])fetch\(|Bun\.(connect|listen|serve)\b|"node:(https?|net|tls|dgram)"/;
  expect(sources.filter(({ text }) => network.test(text)).map(({ path }) => path)).toEqual(["src/release/download.ts"]);
});

test("only the store talks to SQLite, and only four wrappers start a program", () => {
  const using = (pattern: RegExp) => sources.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
  expect([...new Set(using(/"bun:sqlite"|\bdb\.(query|prepare|run|exec)\b/).map(layerOf))]).toEqual(["store"]);
  expect(using(/Bun\.spawn|Bun\.\$|child_process/).sort()).toEqual([
    "src/providers/process.ts",
    "src/release/replace.ts",
    "src/scan/git.ts",
    "src/sync/workers/launch.ts",
  ]);
});
