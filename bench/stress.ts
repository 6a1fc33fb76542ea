// The long stress runs: `bun bench/stress.ts [fresh|kills|mutation|soak|scale]...`, on the built binary.

import { readFileSync } from "node:fs";
import { callTool, fixture } from "../test/support/fixture.ts";
import { killStorm, LANGUAGES_WITH_FIXTURES, mutateFixtures, serverPid, writeThenAsk } from "../test/support/stress.ts";

const SOAK_ROUNDS = 10_000;
/** The last quarter of a soak may take this much more memory than the second. */
const LEVEL = 1.15;

/** Each prints its figures and returns its faults. */
const RUNS: Record<string, () => Promise<string[]>> = {
  fresh: () => writeThenAsk(1000),

  async kills() {
    const { faults, finished } = await killStorm(200);
    console.log(`  200 kills, ${finished} calls finished`);
    return faults;
  },

  async mutation() {
    const faults: string[] = [];
    for (const language of LANGUAGES_WITH_FIXTURES) {
      const found = await mutateFixtures(language, 20, Number(process.env.SEED ?? 1)).catch((error) => [error.stack]);
      faults.push(...found.map((fault) => `${language}: ${fault}`));
    }
    return faults;
  },

  async soak() {
    const samples: number[] = [];
    const faults = await writeThenAsk(SOAK_ROUNDS, (round, client) => {
      if (round % 100 === 0) samples.push(residentMegabytes(serverPid(client)));
    });
    const size = samples.length / 4;
    const quarters = [0, 1, 2, 3].map((at) => median(samples.slice(at * size, (at + 1) * size)));
    console.log(`  median resident MB by quarter: ${quarters.map(Math.round).join(", ")}`);
    return (quarters[3] as number) > (quarters[1] as number) * LEVEL ? [...faults, "memory grows"] : faults;
  },

  async scale() {
    return [...(await timeEdits(500)), ...(await timeEdits(50_000))];
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RUNS);
for (const name of names) {
  const run = RUNS[name];
  if (!run) throw new Error(`no run named ${name}; expected ${Object.keys(RUNS).join(", ")}`);
  console.log(name);
  const faults = await run();
  console.log(`  ${faults.length} faults${faults.map((fault) => `\n  ${fault}`).join("")}`);
  if (faults.length > 0) process.exitCode = 1;
}

/** How a server behaves in a tree of this many files: while it indexes them, and after each kind of change. */
async function timeEdits(count: number): Promise<string[]> {
  using project = fixture();
  const source = (at: number, name: string): string =>
    `import { step${at + 1} } from "./m${at + 1}";\nexport function ${name}() { step${at + 1}(); }\n`;
  for (let at = 0; at < count; at++) project.write(`p${Math.floor(at / 25)}/m${at}.ts`, source(at, `step${at}`));
  await using client = await project.initGit().connect({ env: { SPECTRA_MCP_WAIT_MS: "10000" } });
  const ask = async (query: string): Promise<string> => (await callTool(client, "spectra_context", { query })).text;
  let isIndexed = false;
  let slowestPing = 0;
  const pinging = (async (): Promise<void> => {
    for (; !isIndexed; await Bun.sleep(50)) slowestPing = Math.max(slowestPing, await timed(() => client.ping()));
  })();
  let partials = 0;
  while ((await ask("step7")).includes("partial:")) partials++;
  isIndexed = true;
  await pinging;
  const faults: string[] = [];
  const medianAfter = async (prefix: string, pathOf?: (round: number) => string): Promise<string> => {
    const times: number[] = [];
    for (let round = 0; round < 21; round++) {
      const name = pathOf ? `${prefix}${round}` : "step7";
      if (pathOf) project.write(pathOf(round), source(3, name));
      times.push(
        await timed(
          async () => new RegExp(`^A1 .*\\b${name}\\b`, "m").test(await ask(name)) || faults.push(`${name} not found`),
        ),
      );
    }
    return `${prefix} ${median(times).toFixed(1)}`;
  };
  const times = [
    await medianAfter("unchanged"),
    await medianAfter("edited", () => "p0/m3.ts"),
    await medianAfter("added", (round) => `p0/new${round}.ts`),
    await medianAfter("folder", (round) => `new${round}/a.ts`),
  ];
  console.log(`  ${count} files: ${partials} partial answers, slowest ping ${Math.round(slowestPing)} ms`);
  console.log(`    median ms to an answer: ${times.join(", ")}`);
  return faults;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

function residentMegabytes(pid: number): number {
  const kilobytes =
    process.platform === "linux"
      ? /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]
      : Bun.spawnSync(["ps", "-o", "rss=", "-p", String(pid)]).stdout.toString();
  return Number(kilobytes) / 1024;
}
