// Replays a repository's history, and compares the synced graph with a clean build after each commit:
// `bun bench/graph/replay.ts FOLDER [--repo NAME] [--commits N]`. The checkout needs that much history.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkout, git } from "../checkouts.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repo: { type: "string", default: "gin" },
    commits: { type: "string", default: "100" },
    binary: { type: "string", default: join(import.meta.dir, "../../dist/spectra") },
  },
});
if (!positionals[0])
  throw new Error("usage: bun bench/graph/replay.ts FOLDER [--repo NAME] [--commits N] [--binary PATH]");

const origin = checkout(positionals[0], values.repo);
const wanted = Number(values.commits) + 1;
if (git(origin, "rev-parse", "--is-shallow-repository") === "true")
  throw new Error(`${origin} has no history; replace it with a full clone`);
const commits = git(origin, "rev-list", "--first-parent", `--max-count=${wanted}`, "--reverse", "HEAD").split("\n");
const scratch = mkdtempSync(join(tmpdir(), "spectra-replay-"));
try {
  const root = join(scratch, "tree");
  git(scratch, "clone", "--quiet", "--shared", "--no-checkout", origin, root);
  const differing = commits.filter((commit) => {
    git(root, "checkout", "--quiet", "--detach", commit);
    rmSync(join(scratch, "clean"), { recursive: true, force: true });
    return !exported(root, join(scratch, "synced")).equals(exported(root, join(scratch, "clean")));
  });
  console.log(`${values.repo}: ${commits.length - 1} commits replayed, ${differing.length} differ from a clean build`);
  for (const commit of differing) console.log(commit);
  process.exitCode = differing.length > 0 ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true });
}

function exported(root: string, dataDir: string): Buffer {
  const env = { ...process.env, SPECTRA_DATA_DIR: dataDir };
  const { stdout, success } = Bun.spawnSync([values.binary, "export", "--path", root], { env, stderr: "inherit" });
  if (!success) throw new Error("the export failed");
  return stdout;
}
