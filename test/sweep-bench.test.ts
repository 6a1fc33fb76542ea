// The sweep notices what it is there to find.

import { expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { sweepReport } from "../bench/sweep/report.ts";
import { visit } from "../bench/sweep/visit.ts";
import { BINARY, fixture } from "./support/fixture.ts";

const FILES = "//- /good.py\ndef a(): b()\ndef b(): ...\n//- /bad.py\ndef (((\n";

async function visitWith(script: string, limitSeconds = 60) {
  using project = fixture(FILES).write("data.py", new Uint8Array(9)).write("../spectra", `#!/bin/sh\n${script}\n`);
  const binary = project.path("../spectra");
  chmodSync(binary, 0o755);
  return await visit({ name: "sample", language: "python", root: project.root }, { binary, limitSeconds });
}

const posixTest = test.skipIf(process.platform === "win32");

posixTest("syntax errors and skips are reported, and are no faults", async () => {
  const result = await visitWith(`exec "${BINARY}" "$@"`);
  expect(result.faults).toEqual([]);
  const report = sweepReport([result]);
  expect(report).toContain("| python | 2 | 0.0 | 2 | 1 (50.0%) |");
  expect(report).toContain("- sample, 1 binary: data.py");
});

posixTest("a command that spins is a hang", async () => {
  expect((await visitWith("while :; do :; done", 1)).faults).toEqual([expect.stringContaining("`init --json` hung")]);
});

posixTest("a crash of an answer is a fault", async () => {
  const { faults } = await visitWith(`[ "$1" = impact ] && kill -SEGV $$\nexec "${BINARY}" "$@"`);
  expect(faults).toEqual([expect.stringContaining("`impact -- b` crashed (SIGSEGV)")]);
});

test("an index that is slow for its size is an outlier", () => {
  const visits = Object.entries({ small: [1, 2], large: [9, 10], slow: [3, 20] }).map(
    ([name, [megabytes, seconds]]) => ({
      project: { name, language: "go", root: "" },
      files: [{ language: "go", bytes: megabytes * 1e6, hasSyntaxErrors: false, definitions: 1 }],
      faults: [],
      skips: [],
      indexSeconds: seconds,
      slowestAnswerSeconds: 0,
    }),
  );
  expect(sweepReport(visits)).toContain("Outliers:\n\n- slow: 5.0x the median time for its size\n\n");
});
