// Call precision and recall against what compilers say:
// `bun bench/graph/calls.ts FOLDER [--only NAME,…] [--sites FOLDER] [--provider ADAPTER] [--misses]`.
// `--sites` names a folder of NAME.jsonl.gz files, such as the programs in `references/` write.

import { join } from "node:path";
import { parseArgs } from "node:util";
import type { EdgeRecord, SymbolRecord } from "../../src/store/dump.ts";
import { checkoutOf, type Pin, REPOSITORIES } from "../checkouts.ts";
import type { CallSite } from "./call-sites.ts";
import { runAdapter } from "./providers.ts";
import referencePins from "./references/repos.json";

const PINS: Readonly<Record<string, Pin>> = { ...REPOSITORIES, ...referencePins };

interface Call {
  readonly line: number;
  readonly certain: boolean;
  readonly callee: SymbolRecord;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "vue,gson,gin,flask" },
    sites: { type: "string", default: join(import.meta.dir, "calls") },
    binary: { type: "string", default: join(import.meta.dir, "../../dist/spectra") },
    provider: { type: "string" },
    misses: { type: "boolean" },
  },
});
const [folder] = positionals;
if (!folder)
  throw new Error(
    "usage: bun bench/graph/calls.ts FOLDER [--only NAME,…] [--provider ADAPTER] [--sites FOLDER] [--binary PATH] [--misses]",
  );

const rows = [];
for (const name of values.only.split(",")) {
  const packed = await Bun.file(join(values.sites, `${name}.jsonl.gz`)).bytes();
  const sites = Bun.JSONL.parse(Bun.gunzipSync(packed)) as CallSite[];
  const pin = PINS[name];
  const calls = callsIn(pin ? checkoutOf(folder, name, pin) : join(folder, name));
  const written = sites.filter((site) => !site.implicit);
  // `Point(other)` may also copy its argument, and an edge on that line does not say which call it is of.
  const taken = new Set(written.map(placeOf));
  const implicit = sites.filter((site) => site.implicit && !taken.has(placeOf(site)));
  rows.push({ repository: name, ...score(written, calls) });
  if (implicit.length > 0) rows.push({ repository: `${name}, implicit`, ...score(implicit, calls) });
}
console.table(rows);

/** The `calls` edges of an export, by the caller's path and the callee's name. With a provider, only its own. */
function callsIn(root: string): Map<string, Call[]> {
  const env = values.provider ? runAdapter(values.binary, values.provider, root) : process.env;
  const { stdout, success } = Bun.spawnSync([values.binary, "export", "--path", root], { env, stderr: "inherit" });
  if (!success) throw new Error(`the export of ${root} failed`);
  const records = Bun.JSONL.parse(stdout) as (SymbolRecord | EdgeRecord)[];
  const symbols = new Map(records.filter((record) => record.type === "symbol").map((symbol) => [symbol.id, symbol]));
  const symbol = (id: string): SymbolRecord => symbols.get(id) as SymbolRecord;
  const edges = records
    .filter((record) => record.type === "edge")
    .filter(({ kind, provider }) => kind === "calls" && provider === (values.provider ?? "syntax"));
  const calls = edges.map(({ from, to, line, certain }) => ({
    path: symbol(from).path,
    line,
    certain,
    callee: symbol(to),
  }));
  return Map.groupBy(calls, (call) => `${call.path} ${call.callee.name}`);
}

function score(
  sites: readonly CallSite[],
  calls: ReadonlyMap<string, readonly Call[]>,
): Record<string, number | string> {
  const verdicts = new Map<Call, { site: CallSite; isRight: boolean }>();
  let wanted = 0;
  let found = 0;
  for (const site of sites) {
    const here = (calls.get(`${site.path} ${site.name}`) ?? []).filter(
      ({ line }) => line >= site.from && line <= site.line,
    );
    const holdsTarget = ({ callee }: Call): boolean =>
      site.targets.some(([path, line]) => path === callee.path && line >= callee.start && line <= callee.end);
    const certain = here.filter((call) => call.certain);
    // Two calls of one name may share a line; an edge is right if it is right for either.
    for (const call of certain)
      if (!verdicts.get(call)?.isRight) verdicts.set(call, { site, isRight: holdsTarget(call) });
    if (site.targets.length === 0 || site.overloaded) continue;
    wanted++;
    if (certain.some(holdsTarget)) found++;
    else report(here.some(holdsTarget) ? "uncertain" : "missed", site);
  }
  const wrong = [...verdicts].filter(([, { isRight }]) => !isRight);
  for (const [{ callee }, { site }] of wrong) report(`wrong (${callee.path}:${callee.start})`, site);
  return {
    precision: (1 - wrong.length / verdicts.size).toFixed(3),
    recall: (found / wanted).toFixed(3),
    edges: verdicts.size,
    sites: wanted,
  };
}

function report(verdict: string, { path, line, name, targets }: CallSite): void {
  if (values.misses) console.log(`${path}:${line} ${name} ${verdict}, expected ${targets[0]?.join(":") ?? "none"}`);
}

function placeOf({ path, line, name }: CallSite): string {
  return `${path} ${line} ${name}`;
}
