// Runs the binary over many repositories, to find hangs, crashes, slow cases and syntax errors. Exits 1 on a hang or crash.
//   bun bench/sweep/sweep.ts CHECKOUTS [--only NAME,…] [--languages ID,…] [--binary FILE] [--limit CPU_SECONDS]

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { chooseProjects, PROJECT_FLAGS } from "./projects.ts";
import { sweepReport } from "./report.ts";
import { type Visit, visit } from "./visit.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...PROJECT_FLAGS,
    binary: { type: "string", default: resolve(import.meta.dir, "../../dist/spectra") },
    limit: { type: "string", default: "90" },
  },
});
if (!/^[1-9]\d*$/.test(values.limit)) throw new Error("--limit needs a whole number of seconds");

const options = { binary: resolve(values.binary), limitSeconds: Number(values.limit) };
const visits: Visit[] = [];
for (const project of chooseProjects(positionals[0], values)) {
  const result = await visit(project, options);
  console.error([`${project.name}: ${result.indexSeconds.toFixed(1)} s`, ...result.faults].join("\n  "));
  visits.push(result);
}
console.log(sweepReport(visits));
process.exitCode = visits.some(({ faults }) => faults.length > 0) ? 1 : 0;
