import { expect, test } from "bun:test";
import { chmodSync, existsSync, readFileSync, utimesSync } from "node:fs";
import { fixture } from "../../test/support/fixture.ts";
import { runGit } from "./git.ts";
import { scanTree } from "./scan.ts";

test.each([
  "core.fsmonitor",
  "diff.external",
  "diff.trap.command",
  "diff.trap.textconv",
  "filter.trap.clean",
  "filter.trap.process",
])("a command in %s does not run", async (key) => {
  using project = fixture().write("a.ts", "one\n").write(".gitattributes", "* diff=trap filter=trap").initGit();
  project.write("../trap", `#!/bin/sh\ntouch ${project.path("../ran")}\n`).write("a.ts", "two\n");
  chmodSync(project.path("../trap"), 0o755);
  project.git("config", key, project.path("../trap"));
  project.git("config", "filter.trap.required", String(key.startsWith("filter")));

  expect((await scanTree(project.root)).files).toHaveLength(2);
  expect(await runGit(project.root, "diff", ["HEAD"], ["a.ts"])).toContain("-one\n+two");
  expect(existsSync(project.path("../ran"))).toBe(false);

  // Plain Git does run it.
  Bun.spawnSync(["git", "diff", "HEAD"], { cwd: project.root, env: project.env });
  expect(existsSync(project.path("../ran"))).toBe(true);
});

test("a filter whose name cannot be overridden makes the diff fail instead", async () => {
  using project = fixture().write("a.ts", "one\n").write(".gitattributes", "* filter=a=b").initGit();
  project.write("a.ts", "two\n").git("config", "filter.a=b.clean", `touch ${project.path("../ran")}`);
  expect(await runGit(project.root, "diff", ["HEAD"])).toBeUndefined();
  expect(existsSync(project.path("../ran"))).toBe(false);
});

test("a diff leaves Git's index as it is, and a path is never an option", async () => {
  using project = fixture().write("a.ts", "one\n").initGit();
  utimesSync(project.path("a.ts"), 1000, 1000);
  const index = readFileSync(project.path(".git/index"));
  expect(await runGit(project.root, "diff", ["HEAD"], ["a.ts", "--output=out"])).toBe("");
  expect(readFileSync(project.path(".git/index"))).toEqual(index);
  expect(existsSync(project.path("out"))).toBe(false);
});
