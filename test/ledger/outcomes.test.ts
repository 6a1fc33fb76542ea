// Which outcome stands: the latest of the same check, on the files as they are now.

import { expect, test } from "bun:test";
import { chmodSync, existsSync, utimesSync } from "node:fs";
import { type Fixture, fixture } from "../support/fixture.ts";
import { exported, hook, ingest, projectionOf } from "../support/hooks.ts";

const SOURCES = "//- /lib.py\ndef target(): pass\n//- /web/user.py\nimport lib\n//- /.gitignore\n.env\nout/\n";

function ran(project: Fixture, command: string, isPass = true, env = {}) {
  const ending = isPass
    ? { hook_event_name: "PostToolUse", tool_response: { stdout: "" } }
    : { hook_event_name: "PostToolUseFailure", error: "Exit code 1" };
  hook(project, "claude", { tool_name: "Bash", tool_input: { command }, ...ending }, env);
}

function shell(project: Fixture, command: string) {
  expect(Bun.spawnSync(["sh", "-c", command], { cwd: project.root, env: project.env }).exitCode).toBe(0);
}

const lines = (project: Fixture) => projectionOf(project).split("\n").slice(1);
const commitOf = (project: Fixture) => project.git("rev-parse", "HEAD").slice(0, 7);

test("a pass replaces the failure of the same hidden value, and of no other", () => {
  using project = fixture(SOURCES).initGit();
  ran(project, "DB=east pytest", false);
  ran(project, "DB=west pytest");
  expect(lines(project).join("\n")).toMatch(
    /^failed: DB=\*{3} pytest \(variant \w+, exit 1\)\npassed: DB=\*{3} pytest \(variant \w+\)$/,
  );
  ran(project, "DB=east pytest");
  expect(projectionOf(project)).not.toContain("failed");
});

test("what is stored confirms no guess at a hidden value without the user's key", () => {
  using project = fixture(SOURCES).initGit();
  ran(project, "PASSWORD=hunter2 pytest");
  ran(project, "PASSWORD=hunter2 pytest");
  ran(project, "PASSWORD=hunter2 pytest", true, { XDG_STATE_HOME: project.path("../stranger") });
  const [first, second, stranger] = exported(project).map(({ event }) => JSON.stringify(event));
  expect(second).toBe(first);
  expect(stranger).not.toBe(first);
});

test.each([
  "rm lib.py",
  "git rm -q lib.py",
  "mv lib.py other.py",
  "cp web/user.py lib.py",
  "cp -p lib.py ../old && echo 'def target(): oops' > lib.py && touch -r ../old lib.py",
  "echo x > new.py",
  "chmod +x lib.py",
  "rm -r web && ln -s .. web",
  "echo x >> nested/a.py",
  "git update-index --assume-unchanged lib.py && echo x >> lib.py",
])("a pass is stale after `%s`, which no hook saw", (command) => {
  using project = fixture(SOURCES).initGit().write("nested/a.py", "").initGit("nested");
  ran(project, "pytest");
  expect(lines(project)).toEqual(["passed: pytest"]);
  shell(project, command);
  expect(lines(project)).toEqual(["stale, passed before the latest edit: pytest"]);
});

test("a pass stays fresh while the files hold the same", () => {
  using project = fixture(SOURCES).initGit().write("lib.py", "changed").write("new.py", "").remove("web/user.py");
  for (const name of ["!first", "web-b", "web/a b", "\uFB01.py", "\u{1F600}.py"]) project.write(name, name);
  ran(project, "pytest && git add -A && git commit -m done");
  utimesSync(project.path("lib.py"), 1, 1);
  project.write("out/a.js", "").write("test.log", "").git("add", "--", ".", ":!test.log");
  project.git("commit", "--quiet", "--message=Change");
  project.run(["sync"]);
  expect(lines(project)).toEqual(["passed: pytest"]);
  shell(project, "mv lib.py ../away && mv ../away lib.py");
  expect(lines(project)).toEqual(["passed: pytest"]);
});

test("a pass is stale if its own line went on to change files, or once an ignored file in use is written", () => {
  using project = fixture(SOURCES).initGit().write(".env", "").remove("lib.py");
  ran(project, "mypy . && rm lib.py");
  expect(lines(project)).toEqual(["stale, passed before the latest edit: mypy ."]);
  ingest(project, { type: "edit_observed", paths: [".env"] });
  ran(project, "mypy .");
  expect(lines(project)).toContain("passed: mypy .");
  expect(lines(project.write(".env", "A=1"))).not.toContain("passed: mypy .");
});

test("outside Git too, a pass is stale after a removal", () => {
  using project = fixture(SOURCES).write("pyproject.toml", "");
  ran(project, "pytest");
  expect(lines(project)).toEqual(["passed: pytest"]);
  expect(lines(project.remove("lib.py"))).toEqual(["stale, passed before the latest edit: pytest"]);
});

test("each branch has its own outcomes", () => {
  using project = fixture(SOURCES).initGit();
  project.git("branch", "--move", "main");
  project.git("switch", "--quiet", "--create", "broken");
  const broken = commitOf(project.write("lib.py", "oops").initGit());
  ran(project, "pytest", false);
  const checkOut = (...args: string[]) => {
    project.git("checkout", "--quiet", ...args);
    ran(project, `git checkout ${args.join(" ")}`);
  };

  checkOut("main");
  expect(projectionOf(project).split("\n")).toEqual([
    `Spectra ledger, newest first (on main@${commitOf(project)}):`,
    `not run here, failed on another branch: pytest (exit 1, on broken@${broken})`,
  ]);
  ran(project, "pytest");
  expect(lines(project)).toEqual(["passed: pytest"]);
  checkOut("broken");
  expect(lines(project)).toEqual(["failed: pytest (exit 1)"]);
  checkOut("-b", "repair");
  expect(lines(project)).toEqual(["failed: pytest (exit 1)"]);

  project.git("switch", "--quiet", "broken");
  ran(project, "git checkout main && pytest && git checkout broken");
  expect(lines(project)).toEqual(["failed: pytest (exit 1)"]);
});

test("a pass on other files does not undo a failure on these", () => {
  using project = fixture(SOURCES).initGit().write("lib.py", "oops");
  ran(project, "pytest", false);
  ran(project, "git stash && pytest && git stash pop");
  expect(lines(project)).toEqual(["failed: pytest (exit 1)"]);
  project.git("stash");
  ran(project, "pytest");
  expect(lines(project)).toEqual(["passed: pytest"]);
  project.git("stash", "pop");
  expect(lines(project)).toEqual(["failed: pytest (exit 1)"]);
  ran(project, "pytest");
  expect(lines(project)).toEqual(["passed: pytest"]);
});

test("looking at the tree runs no filter that the repository names", () => {
  using project = fixture(SOURCES).write(".gitattributes", "* filter=x\n").initGit();
  chmodSync(project.write("../filter", `#!/bin/sh\ntouch ${project.path("../ran")}\ncat\n`).path("../filter"), 0o755);
  project.git("config", "filter.x.clean", project.path("../filter"));
  utimesSync(project.path("lib.py"), 1, 1);
  ran(project, "pytest");
  expect([lines(project), existsSync(project.path("../ran"))]).toEqual([["passed: pytest"], false]);
});
