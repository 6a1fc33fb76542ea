// The measures of the speed benchmark. Contenders take turns in every round, so a busy moment hits them alike.

import { appendFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { git } from "./checkouts.ts";
import type { Contender, Question } from "./contenders.ts";

/** A contender in a copy of the repository that is its own. */
export interface Entrant extends Contender {
  readonly cwd: string;
  readonly env: Record<string, string>;
}

export interface Trial {
  readonly entrants: readonly Entrant[];
  readonly questions: readonly Question[];
  readonly rounds: number;
  record(label: string, entrant: Entrant, value: number): void;
}

export const MEASURES: Readonly<Record<string, (trial: Trial) => void | Promise<void>>> = {
  cold,
  cli,
  map,
  mcp,
  edit,
};

/** A definition that can be appended to a file, by the file's ending. */
const DEFINITIONS: Readonly<Record<string, string>> = {
  ".cc": "void NAME() {}",
  ".go": "func NAME() {}",
  ".java": "class NAME {}",
  ".kt": "fun NAME() {}",
  ".php": "function NAME() {}",
  ".py": "def NAME():\n    pass",
  ".rs": "fn NAME() {}",
  ".ts": "export function NAME() {}",
};

export function run(entrant: Entrant, args: readonly string[]): { ms: number; peakBytes: number; output: string } {
  const started = performance.now();
  const result = Bun.spawnSync([...entrant.command, ...args], { cwd: entrant.cwd, env: entrant.env });
  const ms = performance.now() - started;
  if (!result.success) throw new Error(`${entrant.name} ${args.join(" ")} failed: ${result.stderr}${result.stdout}`);
  return { ms, peakBytes: result.resourceUsage.maxRSS, output: result.stdout.toString() };
}

function cold({ entrants, rounds, record }: Trial): void {
  for (let round = 0; round < rounds; round++) {
    for (const entrant of entrants) {
      const state = join(entrant.cwd, entrant.stateFolder);
      rmSync(state, { recursive: true });
      const { ms, peakBytes } = run(entrant, entrant.index);
      const files = readdirSync(state, { recursive: true, encoding: "utf8" });
      record("cold index, ms", entrant, ms);
      record("peak memory, MB", entrant, peakBytes / 1e6);
      record("disk, MB", entrant, files.reduce((sum, file) => sum + statSync(join(state, file)).size, 0) / 1e6);
    }
  }
}

function cli({ entrants, questions, rounds, record }: Trial): void {
  for (let round = 0; round < rounds; round++) {
    for (const question of questions) {
      for (const entrant of entrants) record("CLI answer, ms", entrant, run(entrant, entrant.ask(question)).ms);
    }
  }
}

function map({ entrants, record, ...trial }: Trial): void {
  cli({
    ...trial,
    entrants: entrants.map((entrant) => ({ ...entrant, ask: entrant.draw ?? entrant.ask })),
    record: (_, entrant, value) => record("map against their answer, ms", entrant, value),
  });
}

/** One server at a time, so that none works in the background of another. */
async function mcp({ entrants, questions, rounds, record }: Trial): Promise<void> {
  for (const entrant of entrants) {
    const [command = "", ...args] = [...entrant.command, ...entrant.serve];
    const client = new Client({ name: "speed", version: "1" });
    const { cwd, env } = entrant;
    await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" }));
    try {
      // Round 0 warms the server up.
      for (let round = 0; round <= rounds; round++) {
        for (const question of questions) {
          const started = performance.now();
          const result = await client.callTool(entrant.call(question));
          if (result.isError) throw new Error(`${entrant.name} failed: ${JSON.stringify(result.content)}`);
          if (round > 0) record("warm MCP answer, ms", entrant, performance.now() - started);
        }
      }
    } finally {
      await client.close();
    }
  }
}

/** Adds a definition and asks for it on the command line. An answer that does not show it ends the run. */
function edit({ entrants, rounds, record }: Trial): void {
  for (const entrant of entrants) {
    const file = typicalFile(entrant.cwd);
    for (let round = 0; round < rounds; round++) {
      const symbol = `speedprobe${round}`;
      appendFileSync(join(entrant.cwd, file), `\n${DEFINITIONS[extname(file)]?.replace("NAME", symbol)}\n`);
      const syncMs = entrant.sync ? run(entrant, entrant.sync).ms : 0;
      const { ms, output } = run(entrant, entrant.ask({ query: symbol, symbol }));
      if (!output.includes(file) || !output.includes(symbol)) {
        throw new Error(`${entrant.name} did not find ${symbol} in ${file}:\n${output}`);
      }
      record("edit then answer, ms", entrant, syncMs + ms);
    }
  }
}

/** The source file of median size in the repository's main language, tests and examples aside. */
function typicalFile(root: string): string {
  const sources = git(root, "ls-files", "-z")
    .split("\0")
    .filter((path) => extname(path) in DEFINITIONS && !/test|example|bench/i.test(path));
  const [files = []] = [...Map.groupBy(sources, (path) => extname(path)).values()].sort((a, b) => b.length - a.length);
  const file = files.sort((a, b) => statSync(join(root, a)).size - statSync(join(root, b)).size)[files.length >> 1];
  if (file === undefined) throw new Error(`${root} has no file to edit`);
  return file;
}
