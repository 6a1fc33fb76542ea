// The support table says what the fixtures prove, and every grammar has a record. UPDATE_SNAPSHOTS=1 rewrites the table.

import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json";
import { LANGUAGES } from "../src/languages/registry.ts";
import type { Language } from "../src/model/language.ts";
import { casesOf } from "./support/conformance.ts";
import { fixture } from "./support/fixture.ts";
import { type Edge, edgesMeeting, graphOf } from "./support/graph.ts";

const ROOT = join(import.meta.dir, "..");
const PAGE = join(ROOT, "docs/languages.md");
const TABLE = /(?<=<!-- support table -->\n)[\s\S]*(?=<!-- end of support table -->)/;

const crosses = ({ source, target }: Edge) => source.path !== target.path;
const COLUMNS: Record<string, (edge: Edge) => boolean> = {
  Imports: (edge) => edge.kind === "imports" && crosses(edge),
  Calls: (edge) => ["calls", "instantiates", "routes_to"].includes(edge.kind) && crosses(edge),
  "By receiver type": (edge) => edge.kind === "calls" && edge.evidence === "receiver type",
  Inheritance: (edge) => ["extends", "implements", "overrides"].includes(edge.kind),
  Renders: (edge) => edge.kind === "renders" && crosses(edge),
  References: (edge) => edge.kind === "references" && crosses(edge),
};

async function rowOf({ id, title, extensions, fileNames = [], reader }: Language): Promise<string> {
  const proved: Edge[] = [];
  for (const { files, expectations } of casesOf(id)) {
    using project = fixture(files);
    const graph = await graphOf(project);
    const edges = expectations.flatMap((expectation) => edgesMeeting(graph, expectation));
    proved.push(...edges.filter(({ certain, source }) => certain && source.language === id));
  }
  const files = [...extensions, ...fileNames].map((ending) => `\`${ending}\``).join(" ") || "by content";
  const marks = Object.values(COLUMNS).map((holds) => (proved.some(holds) ? "✓" : ""));
  return `| ${[title, files, "grammar" in reader ? "grammar" : "tokenizer", ...marks].join(" | ")} |\n`;
}

test("the support table is current", async () => {
  const headings = ["Language", "Files", "Read by", ...Object.keys(COLUMNS)];
  let table = `| ${headings.join(" | ")} |\n|${"---|".repeat(headings.length)}\n`;
  for (const language of LANGUAGES.toSorted((a, b) => a.title.localeCompare(b.title, "en")))
    table += await rowOf(language);
  if (process.env.UPDATE_SNAPSHOTS)
    writeFileSync(
      PAGE,
      readFileSync(PAGE, "utf8").replace(TABLE, () => table),
    );
  expect(TABLE.exec(readFileSync(PAGE, "utf8"))?.[0]).toBe(table);
}, 600_000);

test("every grammar has a record with its pinned version and licence", () => {
  const records = [...new Bun.Glob("grammars/*.json").scanSync(ROOT)].map((path) =>
    JSON.parse(readFileSync(join(ROOT, path), "utf8")),
  );
  const recorded = records.map((record) =>
    join(ROOT, "node_modules", record.package, record.file).split(/[\\/]/).at(-1),
  );
  const used = LANGUAGES.flatMap(({ reader }) => ("grammar" in reader ? reader.grammar.split(/[\\/]/).at(-1) : []));
  expect(recorded.sort()).toEqual([...new Set(used)].sort());
  for (const record of records) {
    expect(manifest.devDependencies).toHaveProperty([record.package], record.version);
    expect(record.license).toMatch(/^[\w.-]+$/);
  }
});

test("the built binary reads every language", () => {
  using project = fixture();
  for (const { id } of LANGUAGES) project.add(casesOf(id)[0].files.replaceAll("//- /", `//- /${id}/`));
  const report = JSON.parse(project.run(["init", "--json"]).stdout);
  expect(report.skipped).toEqual([]);
  expect(Object.keys(report.languages)).toEqual(expect.arrayContaining(LANGUAGES.map(({ id }) => id)));
}, 120_000);
