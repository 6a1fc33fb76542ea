// Measures what the hash-vector signal adds to `search`: how often a function is found by its exact name, by a
// misspelling of it and by a part of it, with and without `fuzzy`.

import { parseArgs } from "node:util";
import { withSources } from "../../src/operations/workspace/sources.ts";
import { openWorkspace } from "../../src/operations/workspace/workspace.ts";
import { searchSymbols } from "../../src/select/lookup/search.ts";
import { nameReader } from "../../src/store/names.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { splitIdentifier } from "../../src/text/terms.ts";
import { checkout } from "../checkouts.ts";

const NAMES_PER_REPOSITORY = 50;
const MIN_LENGTH = 10;
const TOP = 5;

/** `at` is a position inside the name, past its first letter. */
const QUERIES: Readonly<Record<string, (name: string, at: number) => string>> = {
  "Exact name": (name) => name,
  "Name as words": (name) => splitIdentifier(name).join(" "),
  "One letter dropped": (name, at) => name.slice(0, at) + name.slice(at + 1),
  "Two letters swapped": (name, at) => name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2),
  "First 70% of the name": (name) => name.slice(0, Math.ceil(0.7 * name.length)),
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { repos: { type: "string" } } });
if (values.repos === undefined) {
  console.error("Usage: bun bench/recall/fuzzy.ts --repos FOLDER [NAME...]");
  process.exit(2);
}
const outcomes: { kind: string; fuzzy: boolean; rank: number }[] = [];
for (const repository of positionals.length > 0 ? positionals : ["gin", "flask", "ripgrep", "gson"]) {
  const workspace = await openWorkspace(checkout(values.repos, repository));
  await syncIndex(workspace.project, workspace.index);
  withSources(workspace, (sources) => {
    const names = nameReader(workspace.index).names();
    const functions = sources.reader
      .named(names.filter((name) => name.length >= MIN_LENGTH && /^\w+$/.test(name)))
      .filter(({ kind, role }) => role === "source" && (kind === "function" || kind === "method"));
    const sample = [...new Set(functions.map(({ name }) => name))]
      .sort((a, b) => Bun.hash.crc32(a) - Bun.hash.crc32(b))
      .slice(0, NAMES_PER_REPOSITORY);
    for (const name of sample) {
      for (const [kind, query] of Object.entries(QUERIES)) {
        const text = query(name, 1 + (Bun.hash.crc32(name) % (name.length - 2)));
        for (const fuzzy of [false, true]) {
          const { hits } = searchSymbols(sources, text, { limit: TOP, names: fuzzy ? names : undefined });
          outcomes.push({ kind, fuzzy, rank: hits.findIndex(({ symbol }) => symbol.name === name) });
        }
      }
    }
  });
  workspace.index.close();
}
console.log(`| Query | First | First, fuzzy | Top ${TOP} | Top ${TOP}, fuzzy |\n|---|---|---|---|---|`);
for (const [kind, all] of Map.groupBy(outcomes, (outcome) => outcome.kind)) {
  const share = (top: number, fuzzy: boolean): string => {
    const ranks = all.filter((outcome) => outcome.fuzzy === fuzzy).map(({ rank }) => rank);
    return `${Math.round((100 * ranks.filter((rank) => rank >= 0 && rank < top).length) / ranks.length)}%`;
  };
  console.log(`| ${[kind, share(1, false), share(1, true), share(TOP, false), share(TOP, true)].join(" | ")} |`);
}
