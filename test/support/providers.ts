// Configures providers in a fixture's home, and reads the edges that result.

import { join } from "node:path";
import type { EdgeRecord, SymbolRecord } from "../../src/store/dump.ts";
import type { Fixture } from "./fixture.ts";

export const MODULES = join(import.meta.dir, "../../node_modules");

export function configure(project: Fixture, providers: Record<string, object>): Fixture {
  return project.write(join(project.home, ".config/spectra/providers.json"), JSON.stringify({ providers }));
}

/** A provider that runs some JavaScript. */
export function script(code: string, settings: object = {}): object {
  return { command: [process.execPath, "-e", code], ...settings };
}

/** A provider that prints these edges without reading its request. */
export function printing(edges: readonly object[], settings: object = {}): object {
  return script(`console.log(${JSON.stringify(edges.map((edge) => JSON.stringify(edge)).join("\n"))})`, settings);
}

/** The export's edges of some kinds, as `line source kind target [provider]`, with `?` after an uncertain kind. */
export function edgesOf(project: Fixture, kinds: readonly string[] = ["calls"]): string[] {
  const records = Bun.JSONL.parse(project.run(["export"]).stdout) as (SymbolRecord | EdgeRecord)[];
  const names = new Map(records.filter((each) => each.type === "symbol").map((each) => [each.id, each.qualifiedName]));
  return records
    .filter((record) => record.type === "edge")
    .filter(({ kind }) => kinds.includes(kind))
    .map(
      ({ line, from, kind, certain, to, provider }) =>
        `${line} ${names.get(from)} ${kind}${certain ? "" : "?"} ${names.get(to)} [${provider}]`,
    );
}
