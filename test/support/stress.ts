// Stress runs that return what went wrong. The tests make short ones, and `bench/stress.ts` long ones.

import { renameSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { casesOf } from "./conformance.ts";
import { editRandomly } from "./edits.ts";
import { BINARY, callTool, type Fixture, fixture, parseFixture } from "./fixture.ts";
import { graphOf } from "./graph.ts";
import { type Random, seeded } from "./random.ts";
import { until } from "./until.ts";

/** Writes a function in one of the ways that tools save files, and asks for it at once. Returns the stale answers. */
export async function writeThenAsk(
  rounds: number,
  afterRound?: (round: number, client: Client) => void,
): Promise<string[]> {
  using project = fixture("//- /f0/a.ts\nexport function first() {}\n").initGit();
  await using client = await project.connect({ env: { SPECTRA_WATCH_DEBOUNCE_MS: "100" } });
  const random = seeded(rounds);
  const stale: string[] = [];
  let [folder, file] = ["f0", "a.ts"];
  const move = (from: string, to: string): void => renameSync(project.path(from), project.path(to));
  for (let round = 1; round <= rounds; round++) {
    // Every version has the same size.
    const name = `marker${String(round).padStart(6, "0")}`;
    const text = `export function ${name}() {}\n`;
    const way = random.below(10);
    if (way === 0) move(folder, `f${round}`);
    if (way === 1) project.remove(folder);
    if (way === 2) project.remove(`${folder}/${file}`);
    if (way <= 1) folder = `f${round}`;
    if (way === 2) file = `a${round}.ts`;
    project.write(`${folder}/${way === 3 ? "save.tmp" : file}`, text);
    if (way === 3) move(`${folder}/save.tmp`, `${folder}/${file}`);
    const answer = (await callTool(client, "spectra_context", { query: name })).text;
    const anchors = answer.split("\n").filter((line) => /:\d+-\d+$/.test(line));
    const isFresh = anchors.length === 1 && anchors[0]?.includes(name) && anchors[0].endsWith(`${folder}/${file}:1-1`);
    if (!isFresh || !answer.endsWith("autosync=active pending=0")) stale.push(`round ${round}, way ${way}: ${answer}`);
    afterRound?.(round, client);
  }
  return stale;
}

/** Also samples the memory of the server and its parsers. The last quarter may take `growth` times the second's. */
export async function soak(rounds: number, growth: number): Promise<{ faults: string[]; megabytes: number[] }> {
  const quarters: number[][] = [[], [], [], []];
  const faults = await writeThenAsk(rounds, (round, client) => {
    if (round % (rounds / 40) === 1) quarters[Math.floor((round * 4) / rounds)]?.push(residentMegabytes(client));
  });
  const megabytes = quarters.map((samples) => Math.round(median(samples)));
  const isLevel = (megabytes[3] as number) <= (megabytes[1] as number) * growth;
  return { faults: isLevel ? faults : [...faults, `memory grows: ${megabytes.join(", ")} MB`], megabytes };
}

function residentMegabytes(client: Client): number {
  const rows = Bun.spawnSync(["ps", "-A", "-o", "rss=,pid=,ppid="]).stdout.toString().split("\n");
  const ours = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter((row) => row.includes(serverPid(client), 1));
  return ours.reduce((sum, [kilobytes = 0]) => sum + kilobytes, 0) / 1024;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

const STORM_COMMANDS = [["sync"], ["context", "save an order"], ["export"], ["sync"], ["init", "--rebuild"]];

/** Six commands and two servers at a time share an index while files change, and are killed at random moments. */
export async function killStorm(kills: number): Promise<{ faults: string[]; finished: number }> {
  const text = (casesOf("typescript")[0] as { files: string }).files;
  using project = fixture(text).initGit();
  const original = parseFixture(text);
  const files = new Map(original);
  const random = seeded(kills);
  const faults: string[] = [];
  const alive = new Set<() => void>();
  let finished = 0;
  let killed = 0;

  const runCommand = async (): Promise<void> => {
    const args = random.pick(STORM_COMMANDS);
    const child = Bun.spawn([BINARY, ...args], {
      cwd: project.root,
      env: project.env,
      stdout: "ignore",
      stderr: "pipe",
    });
    let wasKilled = false;
    const kill = (): void => {
      wasKilled = true;
      child.kill("SIGKILL");
    };
    alive.add(kill);
    const status = await child.exited;
    alive.delete(kill);
    if (status === 0) finished++;
    else if (!wasKilled) faults.push(`${args.join(" ")}: ${status} ${await child.stderr.text()}`);
  };
  const runServer = async (): Promise<void> => {
    await using client = await project.connect({ env: { SPECTRA_WATCH_DEBOUNCE_MS: "100" } });
    let wasKilled = false;
    const kill = (): void => {
      wasKilled = true;
      process.kill(serverPid(client), "SIGKILL");
    };
    alive.add(kill);
    while (!wasKilled && killed < kills) {
      const answer = await callTool(client, "spectra_context", { query: "save an order" }).catch((error) => ({
        isError: !wasKilled,
        text: String(error),
      }));
      if (answer.isError) faults.push(`server: ${answer.text}`);
      else if (!wasKilled) finished++;
    }
    alive.delete(kill);
  };
  const lanes = Array.from({ length: 8 }, async (_, lane) => {
    while (killed < kills) await (lane < 2 ? runServer() : runCommand());
  });
  while (killed < kills) {
    editRandomly(project, files, original, random);
    // On a slow machine, nothing would live long enough to write.
    await until(() => finished + faults.length > killed);
    await Bun.sleep(random.below(200));
    if (alive.size === 0) continue;
    const kill = random.pick([...alive]);
    alive.delete(kill);
    kill();
    killed++;
  }
  await Promise.all(lanes);
  if (!equalsCleanBuild(project)) faults.push("the index differs from a clean build");
  return { faults, finished };
}

export function equalsCleanBuild(project: Fixture): boolean {
  const clean = project.run(["export"], { env: { SPECTRA_DATA_DIR: project.path(`../${crypto.randomUUID()}`) } });
  return clean.status === 0 && project.run(["export"]).stdout === clean.stdout;
}

export function serverPid(client: Client): number {
  return (client.transport as unknown as { pid: number }).pid;
}

/** Indexes `copies` damaged copies of each fixture of a language. Returns the files on which the parser failed. */
export async function mutateFixtures(language: string, copies: number, seed: number): Promise<string[]> {
  using project = fixture();
  const random = seeded(seed + Bun.hash.xxHash32(language));
  const written = new Map<string, string>();
  for (const [at, { files }] of casesOf(language).entries()) {
    for (let copy = 0; copy < copies; copy++) {
      for (const [path, text] of parseFixture(files)) {
        let damaged = text;
        for (let times = 1 + random.below(4); times > 0; times--) damaged = mutate(damaged, random);
        written.set(`c${at}-${copy}/${path}`, damaged);
        project.write(`c${at}-${copy}/${path}`, damaged);
      }
    }
  }
  const { report } = await graphOf(project);
  return report.skips
    .filter(({ reason }) => reason !== "minified")
    .map(({ path, reason }) => `${path}: ${reason}: ${JSON.stringify(written.get(path))}`);
}

export const LANGUAGES_WITH_FIXTURES = LANGUAGES.map(({ id }) => id).filter((id) => casesOf(id).length > 0);

/** What opens or closes something in one language or another, and characters that trip offsets. */
const SPLINTERS = [..."\"'`\\()[]{}<>#@$%:;,.\n\r\t é😀\u2028", ..."/* */ {{ }} {% <!-- <% <? <<< ''' end".split(" ")];

function mutate(text: string, random: Random): string {
  const at = random.below(text.length + 1);
  const end = at + random.below(60);
  const [head, piece, tail] = [text.slice(0, at), text.slice(at, end), text.slice(end)];
  const ways = [
    () => head,
    () => piece + tail,
    () => head + tail,
    () => head + tail + piece,
    () => head + piece.repeat(2 + random.below(100)) + tail,
    () => head + random.pick(SPLINTERS) + piece + tail,
    () => head + random.pick(SPLINTERS).repeat(random.below(300)) + piece + tail,
    () => text.replaceAll(random.pick(SPLINTERS), random.pick(SPLINTERS)),
  ];
  return random.pick(ways)();
}
