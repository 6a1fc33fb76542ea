// Measures how often `changes`, given only a commit's source paths, ranks a test file that the commit changed in its
// top five. The tree has the commit's source and its parent's tests, so the new tests cannot point at themselves.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changes } from "../../src/operations/changes/declaration.ts";
import { validate } from "../../src/operations/parameters.ts";
import { ask, openWorkspace } from "../../src/operations/workspace/workspace.ts";
import type { ChangesReport } from "../../src/render/impact.ts";
import { checkout, git } from "../checkouts.ts";

interface Commit {
  readonly id: string;
  readonly sources: readonly string[];
  /** Those that existed before it. */
  readonly tests: readonly string[];
}

const CODE = /\.(?:go|py|ts|java|kt|php|rs|cc|h)$/;
const TEST = /(?:^|\/)test_[^/]*$|(?:_test|\.spec|Test)\.\w+$/;
const ASIDE = /(?:^|\/)(?:_*tests?_*|testdata|examples?|docs?)\//;
const TOP = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: "string" },
    commits: { type: "string", default: "30" },
    skip: { type: "string", default: "0" },
    verbose: { type: "boolean", default: false },
  },
});
if (values.repos === undefined) {
  console.error("Usage: bun bench/recall/changes.ts --repos FOLDER [--commits N] [--skip N] [--verbose] [NAME...]");
  process.exit(2);
}
console.log(`| Repository | Commits | First | In the top ${TOP} |\n|---|---|---|---|`);
for (const name of positionals.length > 0 ? positionals : ["gin", "flask"]) {
  const source = checkout(values.repos, name);
  const wanted = Number(values.commits);
  const commits = commitsOf(source).slice(Number(values.skip)).slice(0, wanted);
  if (commits.length < wanted) throw new Error(`${source} has too few such commits; run "git fetch --unshallow" there`);
  const ranks = await ranksIn(source, commits);
  const within = (top: number): number => ranks.filter((rank) => rank < top).length;
  console.log(`| ${name} | ${ranks.length} | ${within(1)} | ${within(TOP)} |`);
}

/** Every commit that changed both source and existing tests, newest first. */
function commitsOf(folder: string): Commit[] {
  const log = git(folder, "log", "--no-merges", "--no-renames", "--name-status", "--format=%x00%H", "--max-count=1500");
  return log.split("\0").flatMap((entry) => {
    const [id = "", ...lines] = entry.split("\n").filter(Boolean);
    const files = lines.map((line) => ({ status: line[0], path: line.slice(2) })).filter(({ path }) => CODE.test(path));
    const sources = files.filter(({ status, path }) => status !== "D" && !TEST.test(path) && !ASIDE.test(path));
    const tests = files.filter(({ status, path }) => status === "M" && TEST.test(path));
    if (sources.length === 0 || tests.length === 0) return [];
    return [{ id, sources: sources.map(({ path }) => path), tests: tests.map(({ path }) => path) }];
  });
}

/** For each commit, the place of its best-ranked test file, from 0. */
async function ranksIn(source: string, commits: readonly Commit[]): Promise<number[]> {
  const root = mkdtempSync(join(tmpdir(), "spectra-changes-"));
  git(root, "clone", "--quiet", "--shared", "--no-checkout", source, ".");
  const workspace = await openWorkspace(root);
  const ranks: number[] = [];
  try {
    for (const { id, sources, tests } of commits) {
      git(root, "checkout", "--quiet", "--force", "--detach", `${id}^`);
      git(root, "checkout", "--quiet", id, "--", ...sources);
      const answer = await ask(workspace, changes, validate(changes.parameters, { paths: sources }), () => {});
      const ranked = (answer.json as ChangesReport).tests.items.map(({ file }) => file.path);
      const rank = ranked.findIndex((path) => tests.includes(path));
      ranks.push(rank < 0 ? Infinity : rank);
      if (values.verbose && (rank < 0 || rank >= TOP)) {
        console.error(`${id.slice(0, 8)} ${sources}\n  changed ${tests}\n  ranked ${ranked}`);
      }
    }
  } finally {
    workspace.index.close();
    rmSync(root, { recursive: true, force: true });
  }
  return ranks;
}
