// Checks that `references` and `callers` account for every line of `git grep -w`, on a seeded sample of names:
// `bun bench/graph/completeness.ts FOLDER [--names 300] [NAME…]`. A line is accounted for when the answer lists it, or
// counts it and the index shows that it defines or certainly uses a namesake.

import { parseArgs } from "node:util";
import { EDGE_KINDS, type GraphSymbol, PROOFS } from "../../src/model/graph.ts";
import type { IndexReader } from "../../src/model/index-reader.ts";
import { answerCallers, answerReferences } from "../../src/operations/graph/answers.ts";
import { openWorkspace } from "../../src/operations/workspace/workspace.ts";
import { renderAnchor } from "../../src/render/words.ts";
import { readIndex } from "../../src/store/reader.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { grepLines, type UsesJson, unlistedLines } from "../../test/support/grep.ts";
import { seeded } from "../../test/support/random.ts";
import { APPLICATIONS, checkout } from "../checkouts.ts";

const { values, positionals } = parseArgs({
  options: { names: { type: "string", default: "300" } },
  allowPositionals: true,
});
const [folder, ...chosen] = positionals;
if (folder === undefined) throw new Error("usage: FOLDER_OF_CHECKOUTS [--names N] [NAME…]");

const rows: Record<string, object> = {};
for (const name of chosen.length > 0 ? chosen : Object.keys(APPLICATIONS))
  rows[name] = await check(checkout(folder, name));
console.table(rows);

async function check(root: string): Promise<object> {
  const opened = await openWorkspace(root);
  const workspace = { ...opened, skips: (await syncIndex(opened.project, opened.index)).skips };
  const totals = { names: 0, lines: 0, listed: 0, namesakes: 0, unaccounted: 0 };
  for (const symbol of readIndex(workspace.index, sample)) {
    const lines = grepLines(root, symbol.name);
    const ofNamesakes = readIndex(workspace.index, (reader) => linesOfName(reader, symbol.name));
    const request = { symbol: renderAnchor(symbol), limit: 1_000_000 };
    const [unlisted = []] = [answerReferences, answerCallers].map((answer) => {
      const json = answer(workspace, request).json as UsesJson;
      const rest = unlistedLines(json, lines);
      const lost = rest.filter((line, at) => !ofNamesakes.has(line) || at >= (json.namesakeLines ?? 0));
      if (lost.length > 0)
        console.error(`${answer.name} ${symbol.name} @ ${request.symbol} lacks ${lost.slice(0, 3).join(" ")}`);
      totals.unaccounted += lost.length;
      return rest;
    });
    totals.names++;
    totals.lines += lines.length;
    totals.listed += lines.length - unlisted.length;
    totals.namesakes += unlisted.length;
  }
  workspace.index.close();
  if (totals.unaccounted > 0) process.exitCode = 1;
  return totals;
}

/** One symbol each of distinct names. It must be the last with its span, since an anchor names that one. */
function sample(reader: IndexReader): GraphSymbol[] {
  const all = reader
    .files()
    .flatMap(({ id }) => [...new Map(reader.symbolsInFile(id).map((each) => [renderAnchor(each), each])).values()]);
  const named = all.filter(
    ({ kind, name, parent }) => parent !== null && kind !== "key" && kind !== "heading" && /^\w+[?!]?$/.test(name),
  );
  const pool = [...Map.groupBy(named, ({ name }) => name).values()];
  const { below, pick } = seeded(1);
  const size = Math.min(pool.length, Number(values.names));
  return Array.from({ length: size }, () => pick(pool.splice(below(pool.length), 1)[0] as GraphSymbol[]));
}

/** As `path:line`, the lines that define a symbol of this name or have a certain edge to one. */
function linesOfName(reader: IndexReader, name: string): Set<string> {
  const bearers = reader.named([name]);
  const edges = reader
    .edgesTo(
      bearers.map(({ id }) => id),
      EDGE_KINDS,
    )
    .filter(({ evidence }) => PROOFS[evidence].certain);
  return new Set([
    ...bearers.map(({ path, nameLine }) => `${path}:${nameLine}`),
    ...edges.map(({ source, line }) => `${reader.symbol(source).path}:${line}`),
  ]);
}
