// Configuration formats keep their values out of the index, and their size out of the graph.

import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { languageNamed, languageOf } from "../../../src/languages/registry.ts";
import { parseFile } from "../../../src/parse/parse.ts";
import { fixture } from "../../support/fixture.ts";
import { graphOf } from "../../support/graph.ts";

const PLACEHOLDER = "$" + "{db.host:zqxv}";

const FILES = {
  "application.yml": `# zqxv
plain: zqxv # zqxv
url: jdbc://user:zqxv@${PLACEHOLDER}/zqxv
{{- /*
zqxv: zqxv
*/ -}}
empty:
{# zqxv
zqxv: zqxv #}
folded: zqxv
  zqxv
block: |
  zqxv: zqxv

  zqxv: zqxv
quoted: "a
zqxv: zqxv"
tagged: !vault &zqxv |
  zqxv: zqxv
alias: *zqxv
below:
  >-
  zqxv: zqxv
flow: { inner: zqxv, zqxv, list: [zqxv, "zqxv: zqxv"] }
items:
  - zqxv:zqxv
  - "zqxv: zqxv"
  - |
    zqxv: zqxv
--- |
zqxv: zqxv
`,
  "application.properties": `# zqxv
joined=zqxv \\
  zqxv=zqxv
spaced zqxv
url=${PLACEHOLDER}
zqxv
pem=-----BEGIN CERTIFICATE-----
zqxv=
-----END CERTIFICATE-----
`,
  "settings.xml": `<settings owner="zqxv"><!-- zqxv -->
  <server class="zqxv">zqxv ${PLACEHOLDER}<![CDATA[<zqxv/>]]></server>
</settings>`,
};

async function symbolsOf(path: string, text: string) {
  const language = languageOf(path, text);
  if (!language) throw new Error(`no language for ${path}`);
  return (await parseFile(path, text, language, languageNamed)).symbols.slice(1);
}

test("no value reaches the facts, the names or the search terms", async () => {
  for (const [path, text] of Object.entries(FILES)) {
    const language = languageOf(path, text);
    const parsed = language && (await parseFile(path, text, language, languageNamed));
    expect(parsed?.symbols.length).toBeGreaterThan(2);
    expect(JSON.stringify(parsed)).not.toContain("zqxv");
  }
});

test("no value reaches a byte of the index", async () => {
  using project = fixture(
    Object.entries(FILES)
      .map(([path, text]) => `//- /${path}\n${text}\n`)
      .join(""),
  );
  await graphOf(project);
  const folder = project.path("../data");
  const bytes = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "latin1"));
  expect(bytes.join("")).toContain("flow.inner");
  expect(bytes.join("")).not.toContain("zqxv");
});

test("a list of records gives each key once", async () => {
  const symbols = await symbolsOf("data.yml", `rows:\n${"  - id: 1\n    name: a\n".repeat(5000)}`);
  expect(symbols.map((symbol) => symbol.qualifiedName)).toEqual(["rows", "rows.id", "rows.name"]);
});

test("a large file keeps its outer levels, to its end", async () => {
  const numbers = Array.from({ length: 150 }, (_, at) => at);
  const inner = (line: (at: number) => string) => numbers.map(line).join("");
  const keys = await symbolsOf(
    "api.yml",
    inner((a) => `k${a}:\n${inner((b) => `  k${b}: 1\n`)}`),
  );
  expect(keys.map((key) => key.name)).toEqual(numbers.map((at) => `k${at}`));
  const headings = await symbolsOf(
    "CHANGES.md",
    inner((a) => `## v${a}\n### Added\n### Fixed\n`),
  );
  expect(headings.map((heading) => heading.name)).toEqual(numbers.map((at) => `v${at}`));
});
