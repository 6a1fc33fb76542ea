// The long stress runs: `bun bench/speed/stress.ts [fresh|kills|mutation|soak|scale]...`, on the built binary.

import { callTool, fixture } from "../../test/support/fixture.ts";
import {
  killStorm,
  LANGUAGES_WITH_FIXTURES,
  median,
  mutateFixtures,
  soak,
  writeThenAsk,
} from "../../test/support/stress.ts";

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
    const { faults, megabytes } = await soak(10_000, 1.15);
    console.log(`  median resident MB by quarter: ${megabytes.join(", ")}`);
    return faults;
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
