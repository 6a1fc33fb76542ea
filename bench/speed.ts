// Times Spectra beside its peers as whole processes, on scratch copies and without a network, and prints medians.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, networkInterfaces, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkout, git } from "./checkouts.ts";
import { type Contender, codegraph, optave, PEER_ENVIRONMENT, type Question, spectra } from "./contenders.ts";
import { type Entrant, MEASURES, run } from "./speed-measures.ts";

const USAGE = `Usage: bun bench/speed.ts CHECKOUTS [OPTIONS]    (Linux only)

  CHECKOUTS        Folder of repositories; missing ones are cloned
  --peers DIR      Folder in which npm installed @colbymchenry/codegraph and @optave/codegraph
  --against LIST   Peers to run (default: codegraph,optave with --peers, otherwise none)
  --node PATH      Node.js 22 or later, for Optave (default: node)
  --repos LIST     Default: tokio,rust-analyzer,sympy
  --measures LIST  Default: cold,cli,map,mcp,edit
  --rounds N       Default: 3
  --binary PATH    Default: dist/spectra`;

const QUESTIONS_PER_ROUND = 5;
/** For a repository that has no questions of its own. */
const GENERAL_QUESTIONS: readonly Question[] = [
  { query: "how is input text parsed into a tree", symbol: "parse" },
  { query: "where are arguments validated and errors reported", symbol: "validate" },
  { query: "how is a value converted to a string for printing", symbol: "format" },
];
/** Tools distrust the times of files that were written a moment ago, and read them again. */
const SETTLE_MS = 3000;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peers: { type: "string" },
    against: { type: "string", default: "codegraph,optave" },
    node: { type: "string", default: "node" },
    repos: { type: "string", default: "tokio,rust-analyzer,sympy" },
    measures: { type: "string", default: Object.keys(MEASURES).join() },
    rounds: { type: "string", default: "3" },
    binary: { type: "string", default: join(import.meta.dir, "../dist/spectra") },
    help: { type: "boolean" },
  },
});
const [checkouts] = positionals;
const rounds = Number(options.rounds);
if (checkouts === undefined || options.help || !Number.isInteger(rounds) || rounds < 1) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

const measures = pick(MEASURES, options.measures);
const contenders = [spectra(resolve(options.binary)), ...(options.peers ? peersIn(resolve(options.peers)) : [])];
const repositories = options.repos.split(",").map((name) => ({ name, path: checkout(checkouts, name) }));
if (Object.keys(networkInterfaces()).length > 0) process.exit(runAgainOffline());

console.log(`Medians of ${rounds} rounds on ${availableParallelism()} cores; in brackets, times Spectra's figure.`);
for (const { name, path } of repositories) console.log(`\n${table(name, await measure(name, path))}`);

function pick<Choice>(choices: Readonly<Record<string, Choice>>, list: string): Choice[] {
  return list.split(",").map((name) => {
    const choice = choices[name];
    if (choice === undefined) throw new Error(`unknown name ${name}; expected ${Object.keys(choices).join(", ")}`);
    return choice;
  });
}

function peersIn(folder: string): Contender[] {
  const node = resolve(Bun.which(options.node) ?? options.node);
  const peers = { codegraph: (): Contender => codegraph(folder), optave: (): Contender => optave(folder, node) };
  return pick(peers, options.against).map((make) => make());
}

/** One namespace for the whole run, so that its cost is in no figure. */
function runAgainOffline(): number {
  const unshare = ["unshare", "--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])];
  return Bun.spawnSync([...unshare, ...process.argv], { stdio: ["ignore", "inherit", "inherit"] }).exitCode ?? 1;
}

/** Samples by label, then by contender. */
type Samples = Map<string, Map<string, number[]>>;

async function measure(name: string, source: string): Promise<Samples> {
  const scratch = mkdtempSync(join(tmpdir(), "spectra-speed-"));
  const samples: Samples = new Map();
  const record = (label: string, entrant: Entrant, value: number): void => {
    samples.getOrInsert(label, new Map()).getOrInsert(entrant.name, []).push(value);
  };
  try {
    const entrants = contenders.map((contender): Entrant => {
      const cwd = join(scratch, contender.name, name);
      const home = join(scratch, contender.name, "home");
      mkdirSync(home, { recursive: true });
      git(scratch, "-c", "advice.detachedHead=false", "clone", "--quiet", "--shared", source, cwd);
      return { ...contender, cwd, env: { PATH: process.env.PATH ?? "", HOME: home, ...PEER_ENVIRONMENT } };
    });
    await Bun.sleep(SETTLE_MS);
    // An untimed index warms the system's caches and gives the other measures something to ask.
    for (const entrant of entrants) run(entrant, entrant.index);
    for (const take of measures) await take({ entrants, questions: questionsFor(name), rounds, record });
    return samples;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Spread evenly over the repository's questions, which are grouped by kind. */
function questionsFor(name: string): readonly Question[] {
  const file = join(import.meta.dir, "questions", `${name}.jsonl`);
  if (!existsSync(file)) return GENERAL_QUESTIONS;
  const tasks = Bun.JSONL.parse(readFileSync(file, "utf8")) as { query: string; gold: { symbol: string }[] }[];
  return tasks
    .filter((_, at) => at % Math.ceil(tasks.length / QUESTIONS_PER_ROUND) === 0)
    .map(({ query, gold }) => ({ query, symbol: gold[0]?.symbol.split(/\W+/).at(-1) ?? query }));
}

function table(title: string, samples: Samples): string {
  const names = contenders.map(({ name }) => name);
  const rows = [...samples].map(([label, byContender]) => {
    const [ours = Number.NaN, ...theirs] = names.map((name) => median(byContender.get(name) ?? []));
    return [label, figure(ours), ...theirs.map((value) => `${figure(value)} (${(value / ours).toFixed(2)}x)`)];
  });
  const header = [title, ...names];
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function figure(value: number): string {
  return value.toFixed(value < 100 ? 1 : 0);
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}
