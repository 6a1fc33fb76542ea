// Routes on real applications, against the number in their source: `bun bench/graph/routes.ts FOLDER [--only NAME] [--list]`.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openIndex } from "../../src/store/database.ts";
import { dumpGraph } from "../../src/store/dump.ts";
import { syncIndex } from "../../src/sync/sync.ts";
import { checkoutOf, type Pin } from "../checkouts.ts";
import projects from "./route-projects.json";

interface Project extends Pin {
  readonly framework: string;
  /** One for each method and path that the source declares. */
  readonly routes: number;
  /** How that number was counted. */
  readonly counted: string;
  /** The paths that were counted, as a regular expression, when that is not the whole repository. */
  readonly within?: string;
}

interface Found {
  readonly name: string;
  readonly place: string;
  readonly handlers: readonly string[];
  readonly isCertain: boolean;
}

const PROJECTS: readonly Project[] = projects;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, list: { type: "boolean" } },
});
const [folder] = positionals;
if (!folder) throw new Error("give the folder of checkouts");

console.log(
  "| Framework | Application | In the source | Found | Linked to a handler | Certain |\n|---|---|--:|--:|--:|--:|",
);
for (const project of PROJECTS) {
  const { framework, github, routes, within = "" } = project;
  if (values.only && !`${framework} ${github}`.toLowerCase().includes(values.only.toLowerCase())) continue;
  const all = await routesIn(checkoutOf(folder, github.replace("/", "+"), project));
  const found = all.filter(({ place }) => new RegExp(within).test(place));
  const linked = found.filter(({ handlers }) => handlers.length > 0);
  const cells = [
    framework,
    github,
    routes,
    found.length,
    linked.length,
    linked.filter((each) => each.isCertain).length,
  ];
  console.log(`| ${cells.join(" | ")} |`);
  for (const { name, place, handlers } of values.list ? found : [])
    console.log(`${name} -> ${handlers.join(", ")} @ ${place}`);
  if (found.length !== routes) process.exitCode = 1;
}

async function routesIn(root: string): Promise<Found[]> {
  const dataDir = mkdtempSync(join(tmpdir(), "spectra-bench-"));
  const index = openIndex(dataDir);
  try {
    await syncIndex({ root, dataDir }, index);
    const records = [...dumpGraph(index)];
    const symbols = new Map(records.filter((record) => record.type === "symbol").map((symbol) => [symbol.id, symbol]));
    const edges = records.filter((record) => record.type === "edge").filter(({ kind }) => kind === "routes_to");
    const byRoute = Map.groupBy(edges, ({ from }) => from);
    return [...symbols.values()]
      .filter(({ kind }) => kind === "route")
      .map(({ id, name, path, start }) => {
        const own = byRoute.get(id) ?? [];
        const handlers = own.flatMap(({ to }) => symbols.get(to)?.qualifiedName ?? []);
        return { name, place: `${path}:${start}`, handlers, isCertain: own.every(({ certain }) => certain) };
      });
  } finally {
    index.close();
    rmSync(dataDir, { recursive: true });
  }
}
