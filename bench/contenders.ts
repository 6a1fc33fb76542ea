// How Spectra and its peers are run for the speed benchmark.

import { existsSync } from "node:fs";
import { join } from "node:path";

export interface Question {
  readonly query: string;
  /** For a tool that looks up names only. */
  readonly symbol: string;
}

export interface Contender {
  readonly name: string;
  /** The program, with the arguments that every call starts with. */
  readonly command: readonly string[];
  readonly stateFolder: string;
  readonly index: readonly string[];
  /** What must run between an edit and an answer that shows it. */
  readonly sync?: readonly string[];
  readonly serve: readonly string[];
  ask(question: Question): readonly string[];
  /** Without this, a map is timed against `ask`. */
  draw?(question: Question): readonly string[];
  call(question: Question): { name: string; arguments: Record<string, string> };
}

/** Keeps CodeGraph from reporting, updating and leaving a daemon. */
export const PEER_ENVIRONMENT = { CODEGRAPH_TELEMETRY: "0", CODEGRAPH_NO_UPDATE_CHECK: "1", CODEGRAPH_NO_DAEMON: "1" };

export function spectra(binary: string): Contender {
  return {
    name: "Spectra",
    command: [existing(binary, "run npm run build")],
    stateFolder: ".spectra",
    index: ["init"],
    serve: ["serve", "--mcp"],
    ask: ({ query }) => ["context", "--", query],
    draw: ({ query }) => ["map", "--", query],
    call: ({ query }) => ({ name: "spectra_context", arguments: { query } }),
  };
}

/** Started through its platform package, which spares it the start of a second Node.js for npm's shim. */
export function codegraph(peers: string): Contender {
  const launcher = `node_modules/@colbymchenry/codegraph-${process.platform}-${process.arch}/bin/codegraph`;
  return {
    name: "CodeGraph",
    command: [existing(join(peers, launcher), `run npm install @colbymchenry/codegraph in ${peers}`)],
    stateFolder: ".codegraph",
    index: ["init", "--yes", "."],
    sync: ["sync"],
    serve: ["serve", "--mcp"],
    ask: ({ query }) => ["explore", query],
    call: ({ query }) => ({ name: "codegraph_explore", arguments: { query } }),
  };
}

/** Optave needs an embedding model for a question in words, so it is timed on `where`, its quickest look-up. */
export function optave(peers: string, node: string): Contender {
  const script = join(peers, "node_modules/@optave/codegraph/dist/cli.js");
  const build = ["build", "--no-ast", "--no-complexity", "--no-dataflow", "--no-cfg", "."];
  return {
    name: "Optave",
    // With the engine named, it fails rather than fall back to its slower WebAssembly parser.
    command: [node, existing(script, `run npm install @optave/codegraph in ${peers}`), "--engine", "native"],
    stateFolder: ".codegraph",
    index: build,
    sync: build,
    serve: ["mcp"],
    ask: ({ symbol }) => ["where", symbol],
    call: ({ symbol }) => ({ name: "where", arguments: { target: symbol } }),
  };
}

function existing(path: string, remedy: string): string {
  if (!existsSync(path)) throw new Error(`${path} is missing; ${remedy}`);
  return path;
}
