// Which command lines run the same check.

import { afterAll, expect, test } from "bun:test";
import { fixture } from "../../test/support/fixture.ts";
import { eventsOfRun, verificationOfRun } from "./commands.ts";
import { subjectOf } from "./ledger.ts";

const project = fixture().write("web/a.ts", "");
afterAll(() => project[Symbol.dispose]());

/** The line's last check, as a hook and as a harness report it. */
function checksOf(command: string) {
  const run = { command, cwd: project.root, outcome: "passed" } as const;
  const seen = eventsOfRun(project.root, run, Bun.hash.xxHash32).findLast(
    (event) => event.type === "verification_observed",
  );
  if (seen === undefined) throw new Error(`no check in ${command}`);
  return [seen, verificationOfRun(project.root, run, Bun.hash.xxHash32)];
}

test.each([
  "pnpm --filter @ exec vitest run",
  "uv run --package @ pytest",
  "DB=@ pytest",
  "env DB=@ pytest",
  "DB=@; pytest",
  "export DB=@ && pytest",
  "(export DB=@; cd web; pytest)",
  "$env:DB = '@'; pytest",
  "unset @; pytest",
  "source @/bin/activate && pytest",
  "nvm use @ && npm test",
  "cmake -DMODE=@ . && ctest",
  "echo DB=@ > .env && pytest",
  "DB=@ bash -c pytest",
  "sudo -u @ sh -c 'cd web && pytest'",
  "bash -c 'pytest $1' sh @",
  "cd $@ && pytest",
  "cd @ && pytest",
  "pytest --password=@",
  "pytest -k 'one (@)'",
  "./test.sh < @.txt",
  "./test.sh <<END\n@\nEND",
  "echo @ | ./test.sh",
  `pytest ${"tests/a.py ".repeat(300)}@`,
])("%j is another check for each value", (line) => {
  const [first, second, again] = ["pg", "sqlite", "pg"].map((value) =>
    checksOf(line.replace("@", value)).map(subjectOf),
  );
  expect(again).toEqual(first);
  expect(second?.filter((subject) => first?.includes(subject))).toEqual([]);
});

test.each([
  ["pytest -k '$A'", 'pytest -k "$A"'],
  ["pytest 'a b'", "pytest a b"],
  ["pytest -k \"a 'b'\"", "pytest -k 'a \"b\"'"],
  ["timeout 1 pytest", "pytest"],
  ["bash -lc pytest", "pytest"],
])("%j is not %j", (one, other) => {
  expect(checksOf(one).map(subjectOf)[0]).not.toBe(checksOf(other).map(subjectOf)[0]);
});

test.each([
  "pytest  'tests'",
  "pytest tests 2>&1 > out.log",
  "set -euo pipefail; pytest tests | tee log",
  "cd web && cd .. && echo start && pytest tests",
  "sed -i s/a/b/ web/a.ts && tsc && pytest tests",
  "sh -c 'pytest tests'",
])("%j is `pytest tests`", (line) => {
  expect(checksOf(line).map(subjectOf)[0]).toBe('[null,"pytest tests",null]');
});

test("no value of the environment and no argument of an earlier command is shown", () => {
  expect(checksOf("export A=hidden; login hidden && B=hidden env C=hidden pytest")[0]).toMatchObject({
    command: "B=*** env C=*** pytest",
    setup: "export A, login",
  });
});
