// Each way in which a tool's config gives a folder another name.

import { expect, test } from "bun:test";
import { fixture } from "../../support/fixture.ts";
import { graphOf } from "../../support/graph.ts";

const MEANT = "web/shared/money/round.js";
const DECOYS = ["web/src/money/round.js", "web/money/round.js", "shared/money/round.js", "web/mocks/money/round.js"];

function projectWith(config: string, text: string, specifier: string) {
  const modules = [MEANT, ...DECOYS].map((path) => `//- /${path}\nexport function round() {}\n`);
  const manifest = config === "package.json" ? "" : '//- /web/package.json\n{ "dependencies": { "big": "1" } }\n';
  const user = `//- /web/src/till.js\nimport { round } from "${specifier}";\nfunction total() { round(); }\n`;
  return fixture(`${modules.join("")}${manifest}${user}//- /web/${config}\n${text}\n`);
}

async function calleesIn(project, options?) {
  const { edges } = await graphOf(project, options);
  return edges
    .filter(({ kind, source }) => kind === "calls" && source.name === "total")
    .map(({ target }) => target.path);
}

const vite = (alias: string, head = "") => `${head}\nexport default defineConfig({ resolve: { alias: ${alias} } })`;

test.each([
  ["vite.config.js", vite(`{ '@': path.resolve(__dirname, './shared') }`), "@/money/round"],
  ["vite.config.ts", vite(`{ "@": fileURLToPath(new URL("./shared", import.meta.url)) }`), "@/money/round"],
  ["vite.config.mts", vite(`{ lib: new URL("shared/", import.meta.url).pathname }`), "lib/money/round"],
  ["vite.config.js", vite(`{ lib: "/shared" }`), "lib/money/round"],
  ["vite.config.js", vite(`{ "~/": \`\${resolve(import.meta.dirname, "shared")}/\` }`), "~/money/round"],
  ["vite.config.js", vite(`[{ find: "lib", replacement: __dirname + "/shared" }]`), "lib/money/round"],
  ["vite.config.js", vite(`[{ find: /^%(.*)$/, replacement: resolve("shared/money/$1") }]`), "%round"],
  [
    "vite.config.ts",
    vite(`{ lib: r("shared") }`, "const r = (p: string): string => resolve(__dirname, p)"),
    "lib/money/round",
  ],
  [
    "vite.config.ts",
    `const Root = process.cwd()\nconst alias: A = { ...b, lib: join(Root, "shared") }\nx({ alias })`,
    "lib/money/round",
  ],
  [
    "vite.config.js",
    vite(`{ lib: root + "shared" }`, `const root = fileURLToPath(new URL(".", import.meta.url))`),
    "lib/money/round",
  ],
  ["vite.config.js", vite(`{ lib: resolve("shared") }`, `const resolve = require("path").resolve`), "lib/money/round"],
  ["vitest.config.ts", `export default { test: { alias: { lib: "./shared" } } }`, "lib/money/round"],
  [
    "webpack.config.js",
    `module.exports = { resolve: { alias: { round$: require.resolve("./shared/money/round.js") } } }`,
    "round",
  ],
  [
    "webpack.config.js",
    `module.exports = { resolve: { modules: ["node_modules", path.resolve("shared")] } }`,
    "money/round",
  ],
  [
    "build/webpack.base.conf.js",
    `function at(dir) { return path.join(__dirname, "..", dir) }\nx = { alias: { "@": at("shared") } }`,
    "@/money/round",
  ],
  [
    "craco.config.js",
    `module.exports = { webpack: { alias: { lib: path.resolve(__dirname, "shared/") } } }`,
    "lib/money/round",
  ],
  ["vue.config.js", `config.resolve.alias.set("a", resolve("src")).set("lib", resolve("shared"))`, "lib/money/round"],
  ["next.config.js", `config.resolve.alias["lib"] = path.join(__dirname, "shared");`, "lib/money/round"],
  ["webpack.mix.js", `mix.js("a", "b").alias({ "@": "shared" });`, "@/money/round"],
  [
    "rollup.config.mjs",
    `export default { plugins: [alias({ entries: [{ find: "lib", replacement: "./shared" }] })] }`,
    "lib/money/round",
  ],
  [".babelrc", `{ "plugins": [["module-resolver", { "root": ["./shared"] }]] }`, "money/round"],
  [
    "babel.config.js",
    String.raw`x = [["module-resolver", { alias: { "^lib-(.+)": "./shared/money/\\1" } }]]`,
    "lib-round",
  ],
  ["jest.config.js", `module.exports = { moduleNameMapper: { "^@/(.*)$": "<rootDir>/shared/$1" } }`, "@/money/round"],
  [
    "package.json",
    `{ "jest": { "moduleNameMapper": { "^lib/(.*)": "<rootDir>/$1" }, "rootDir": "shared" } }`,
    "lib/money/round",
  ],
  ["nuxt.config.ts", `export default defineNuxtConfig({ alias: { lib: "~~/shared" } })`, "lib/money/round"],
  ["nuxt.config.ts", `export default defineNuxtConfig({ srcDir: "shared/" })`, "~/money/round"],
  ["nuxt.config.ts", "export default defineNuxtConfig({})", "#shared/money/round"],
  ["docusaurus.config.js", "export default {}", "@site/shared/money/round"],
  ["svelte.config.js", `export default { kit: { alias: { "$money/*": "shared/money/*" } } }`, "$money/round"],
  ["svelte.config.js", `export default { kit: { files: { lib: "shared" } } }`, "$lib/money/round"],
  ["astro.config.mjs", `export default { vite: { resolve: { alias: { lib: "/shared" } } } }`, "lib/money/round"],
  [
    "metro.config.js",
    `config.resolver.extraNodeModules = { lib: path.resolve(__dirname, "shared") };`,
    "lib/money/round",
  ],
])("%s: %j", async (config, text, specifier) => {
  using project = projectWith(config, text, specifier);
  expect(await calleesIn(project)).toEqual([MEANT]);
});

test.each([
  ["a longer name", "vite.config.js", vite(`{ sh: "/sh" }`), "shared/money/round"],
  ["a comment", "vite.config.js", vite(`{ /* lib: "/shared" */ }`), "lib/money/round"],
  ["a choice at run time", "vite.config.js", vite(`{ lib: "/shared" && other }`), "lib/money/round"],
  ["an alias that leads nowhere", "vite.config.js", vite(`{ "@": "/gone" }`), "@/money/round"],
  ["a path out of the repository", "vite.config.js", vite(`{ lib: resolve("../../shared") }`), "lib/money/round"],
  ["a circle", "vite.config.js", vite(`{ lib: a }`, "const a = b + b, c = 1; const b = a + a;"), "lib/money/round"],
  ["a slow pattern", "vite.config.js", vite(`[{ find: /^(a+)+$/, replacement: "/shared/money/round" }]`), "aaa"],
  ["webpack's exact name", "webpack.config.js", `x = { alias: { lib$: "/shared" } }`, "lib/money/round"],
  [
    "a test's double",
    "jest.config.js",
    `x = { moduleNameMapper: { "^lib/(.*)": "<rootDir>/mocks/$1" } }`,
    "lib/money/round",
  ],
  [
    "a test's stand-in for a dependency",
    "vite.config.js",
    `x = { test: { alias: { big: "/shared/money/round" } } }`,
    "big",
  ],
  ["another tool's file", "site.config.js", vite(`{ lib: "/shared" }`), "lib/money/round"],
])("nothing is linked by %s", async (_, config, text, specifier) => {
  using project = projectWith(config, text, specifier);
  expect(await calleesIn(project)).toEqual([]);
});

test("a sync follows a config that is edited, removed and added", async () => {
  using project = projectWith("vite.config.js", vite(`{ "@": "/shared" }`), "@/money/round");
  // This file gets the answers that were remembered for the first.
  project.write("web/src/z.js", project.read("web/src/till.js"));
  for (const [change, callee] of [
    [() => {}, MEANT],
    [() => project.write("web/vite.config.js", vite(`{ "@": __dirname }`)), "web/money/round.js"],
    [() => project.remove("web/vite.config.js"), "web/src/money/round.js"],
    [() => project.write("web/config/webpack.dev.js", vite(`{ "@": resolve("shared") }`)), MEANT],
  ] as const) {
    change();
    expect(await calleesIn(project)).toEqual([callee, callee]);
    expect((await graphOf(project)).exported).toBe((await graphOf(project, { clean: true })).exported);
  }
});
