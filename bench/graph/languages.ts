// Each language on a real project: `bun bench/graph/languages.ts FOLDER [--only ID,…]`, or `--project DIR --language ID`.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { LANGUAGES, languageNamed, languageOf } from "../../src/languages/registry.ts";
import type { Language } from "../../src/model/language.ts";
import { parseFile } from "../../src/parse/parse.ts";
import { readScannedFile } from "../../src/scan/read.ts";
import { openIndex } from "../../src/store/database.ts";
import { dumpGraph } from "../../src/store/dump.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { decodeText } from "../../src/text/decode.ts";
import { checkoutOf } from "../checkouts.ts";
import projects from "./language-projects.json";

const PROJECTS: Readonly<Record<string, { github: string; commit: string }>> = projects;
const CALLS = new Set(["calls", "instantiates", "renders"]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, project: { type: "string" }, language: { type: "string" } },
});

console.log(
  "| Language | Project | Files | With parse errors | Skipped | MB/s | Calls | Resolved |\n|---|---|--:|--:|--:|--:|--:|--:|",
);
if (values.project) {
  const language = languageNamed(values.language ?? "");
  if (!language) throw new Error("--project needs --language, with the id of a registered language");
  await measure(language, values.project, values.project);
} else {
  for (const language of LANGUAGES.filter(({ id }) => values.only?.split(",").includes(id) ?? true)) {
    const pin = PROJECTS[language.id];
    if (!pin || !positionals[0]) throw new Error(`no folder of checkouts was given, or ${language.id} has no project`);
    await measure(language, checkoutOf(positionals[0], pin.github.replace("/", "+"), pin), pin.github);
  }
}

async function measure(language: Language, root: string, title: string): Promise<void> {
  const { skips, paths, resolvedSites } = await graphOf(root, language);
  const files = paths.map((path) => ({ path, text: decodeText(readScannedFile(root, path)) }));
  const parseAll = async (): Promise<{ broken: number; calls: number; seconds: number }> => {
    const totals = { broken: 0, calls: 0 };
    const before = process.cpuUsage();
    for (const { path, text } of files) {
      const { facts, hasSyntaxErrors } = await parseFile(path, text, language, languageNamed);
      totals.broken += Number(hasSyntaxErrors);
      totals.calls += [...facts.references].filter(([kind]) => CALLS.has(kind)).length;
    }
    const { user, system } = process.cpuUsage(before);
    return { ...totals, seconds: (user + system) / 1e6 };
  };
  // The first pass pays for compiling the grammar, the query and this code.
  await parseAll();
  const { broken, calls, seconds } = await parseAll();
  const megabytes = files.reduce((sum, { text }) => sum + text.length, 0) / 1e6;
  const share = (part: number, whole: number): string =>
    whole > 0 ? `${Math.round((100 * Math.min(part, whole)) / whole)}%` : "–";
  const cells = [
    language.title,
    title,
    files.length,
    share(broken, files.length),
    skips,
    (megabytes / seconds).toFixed(1),
    calls,
    share(resolvedSites, calls),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

/** The language's indexed files, and how many of their call sites have a certain edge. */
async function graphOf(
  root: string,
  { id }: Language,
): Promise<{ skips: number; paths: string[]; resolvedSites: number }> {
  const dataDir = mkdtempSync(join(tmpdir(), "spectra-bench-"));
  const index = openIndex(dataDir);
  try {
    const report = await syncIndex({ root, dataDir }, index);
    const own = new Set<string>();
    const paths: string[] = [];
    let resolvedSites = 0;
    let instantiatedAt = "";
    for (const record of dumpGraph(index)) {
      if (record.type === "symbol") {
        if (record.language === id) own.add(record.id);
        if (record.language === id && record.kind === "file") paths.push(record.path);
      } else if (CALLS.has(record.kind) && record.certain && own.has(record.from)) {
        // A constructor's edge follows its type's, for the same site.
        const site = `${record.from} ${record.line}`;
        if (record.kind !== "calls" || site !== instantiatedAt) resolvedSites++;
        instantiatedAt = record.kind === "instantiates" ? site : "";
      }
    }
    return { skips: report.skips.filter(({ path }) => languageOf(path)?.id === id).length, paths, resolvedSites };
  } finally {
    index.close();
    rmSync(dataDir, { recursive: true });
  }
}
