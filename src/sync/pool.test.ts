import { expect, test } from "bun:test";
import { type Fixture, fixture } from "../../test/support/fixture.ts";
import { runJobs } from "./pool.ts";
import { isProvisional, retryStamp, vouchesFor } from "./stamps.ts";

/** Each job does what its name says. The loop is WebAssembly, as a grammar's would be. */
const WORKER = `
  const spin = Uint8Array.fromHex("0061736d01000000010401600000030201000801000a0901070003400c000b0b");
  let served = 0;
  self.onmessage = ({ data }) => {
    const outcomes = [];
    for (const { path } of data.jobs) {
      if (path === "hang") new WebAssembly.Instance(new WebAssembly.Module(spin));
      if (path === "exit") process.exit(1);
      if (path === "trap" || (path === "worn" && served > 0)) return self.postMessage({ outcomes, fault: "trapped" });
      served++;
      outcomes.push({ kind: "same", path, stamp: "" });
    }
    self.postMessage({ outcomes });
  };
  self.postMessage("started");`;

async function run(project: Fixture, paths: string[]) {
  const jobs = paths.map((path) => ({ path, size: 1, stamp: "s", modifiedMs: 0 }));
  const results: Record<string, string | null> = {};
  await runJobs(
    { root: project.root, jobs, preludes: new Set() },
    (outcome) => {
      if (outcome.kind === "same") results[outcome.path] = "done";
      else results[outcome.record.path] = isProvisional(outcome.record.stamp) ? outcome.record.skipReason : "for good";
    },
    { url: project.path("worker.js"), hangLimitMs: 1500 },
  );
  return results;
}

test("a file that traps, hangs or kills its worker fails alone, and one that met a worn worker does not", async () => {
  using project = fixture().write("worker.js", WORKER);
  expect(await run(project, ["a", "worn", "trap", "b", "exit", "c", "hang", "d"])).toEqual({
    ...Object.fromEntries(["a", "b", "c", "d", "worn"].map((path) => [path, "done"])),
    trap: "the parser failed: trapped",
    exit: "the parser failed: it exited",
    hang: "the parser failed: it hung",
  });
});

test("a worker that cannot start is one error", async () => {
  using project = fixture().write("worker.js", 'throw new Error("no memory")');
  await expect(run(project, ["a", "b"])).rejects.toThrow(/^the parser could not start: .*no memory/s);
});

test("a failed file is left alone until its time comes or it changes, and waits longer each time", () => {
  const file = { path: "a", size: 1, stamp: "s", modifiedMs: 0 };
  const first = retryStamp("s", undefined, 60_000);
  expect(vouchesFor(first, file)).toBe(true);
  expect(vouchesFor(first, { ...file, stamp: "t" })).toBe(false);
  expect(vouchesFor(retryStamp("s", undefined, 0), file)).toBe(false);
  expect(retryStamp("s", first, 60_000)).toEndWith("|240000");
  expect(retryStamp("t", first, 60_000)).toEndWith("|60000");
});
