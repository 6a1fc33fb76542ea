// The graph of a fixture, built in this process, and expectations about its edges.

import { mkdirSync } from "node:fs";
import { openIndex } from "../../src/store/database.ts";
import { dumpGraph, type EdgeRecord, type SymbolRecord } from "../../src/store/dump.ts";
import { summariseIndex } from "../../src/store/summary.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { type Fixture, fixture } from "./fixture.ts";

export interface Edge extends EdgeRecord {
  source: SymbolRecord;
  target: SymbolRecord;
}

export interface Expectation {
  text: string;
  isForbidden: boolean;
  kind: string;
  isCertain: boolean;
  from: string;
  to: string;
}

export type Graph = Awaited<ReturnType<typeof graphOf>>;

/** Syncs the fixture's index, or with `clean` builds another from nothing. */
export async function graphOf(project: Fixture, { clean = false } = {}) {
  const dataDir = project.path(clean ? "../clean" : "../data");
  mkdirSync(dataDir, { recursive: true });
  const index = openIndex(dataDir);
  try {
    const report = await syncIndex({ root: project.root, dataDir }, index, { rebuild: clean });
    const records = [...dumpGraph(index)];
    const symbols = records.filter((record) => record.type === "symbol");
    const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
    const edges = records
      .filter((record) => record.type === "edge")
      .map((edge) => ({ ...edge, source: byId.get(edge.from), target: byId.get(edge.to) }) as Edge);
    const exported = records.map((record) => JSON.stringify(record)).join("\n");
    return { report, symbols, edges, exported, summary: summariseIndex(index) };
  } finally {
    index.close();
  }
}

/** Splits a case into the expectations at its top and its files. */
export function parseCase(text: string): { expectations: Expectation[]; files: string } {
  const at = text.search(/^[ \t]*\/\/- \//m);
  const lines = text
    .slice(0, at)
    .split("\n")
    .map((line) => line.trim());
  const expectations = lines
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => {
      const [, not, kind = "", doubt, from = "", to = ""] = /^(not )?(\w+)(\?)? (.+) -> (.+)$/.exec(line) ?? [];
      if (!kind) throw new Error(`not an expectation: ${line}`);
      return { text: line, isForbidden: Boolean(not), kind, isCertain: !doubt, from, to };
    });
  return { expectations, files: text.slice(at) };
}

export function edgesMeeting({ edges }: Graph, { kind, from, to }: Expectation): Edge[] {
  return edges.filter((edge) => edge.kind === kind && isNamed(edge.source, from) && isNamed(edge.target, to));
}

/** The expectations that do not hold, each with the reason. */
export function unmet(graph: Graph, expectations: readonly Expectation[]): string[] {
  return expectations.flatMap((expectation) => {
    const { text, from, to, isForbidden, isCertain } = expectation;
    const missing = [from, to].find((name) => !graph.symbols.some((symbol) => isNamed(symbol, name)));
    if (missing) return `${text}: there is no ${missing}`;
    const found = edgesMeeting(graph, expectation);
    if (isForbidden) return found.length > 0 ? `${text}: there is such an edge` : [];
    if (found.length === 0) return `${text}: there is no such edge`;
    return found.every((edge) => edge.certain === isCertain)
      ? []
      : `${text}: it is ${isCertain ? "uncertain" : "certain"}`;
  });
}

/** Builds a case's graph and returns its unmet expectations. */
export async function check(text: string): Promise<string[]> {
  const { expectations, files } = parseCase(text);
  if (expectations.length === 0) throw new Error("the case expects nothing");
  using project = fixture(files);
  return unmet(await graphOf(project), expectations);
}

/** A name is `qualified`, `path#qualified`, or either with `@line` for the line where the symbol starts. */
function isNamed({ path, qualifiedName, start }: SymbolRecord, name: string): boolean {
  return [qualifiedName, `${path}#${qualifiedName}`].some((each) => name === each || name === `${each}@${start}`);
}
