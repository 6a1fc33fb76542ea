// Which commands are checks, and what an exit status proves about them.

import { afterAll, expect, test } from "bun:test";
import { fixture } from "../../test/support/fixture.ts";
import { seeded } from "../../test/support/random.ts";
import { eventsOfRun } from "./commands.ts";

const project = fixture().write("web/a.ts", "");
afterAll(() => project[Symbol.dispose]());

function read(command: string, exitCode = 0, more = {}) {
  const run = { command, cwd: project.root, outcome: exitCode ? "failed" : "passed", exitCode, ...more } as const;
  return eventsOfRun(project.root, run, Bun.hash.xxHash32).map((event) =>
    event.type === "verification_observed"
      ? `${event.outcome} ${event.command}${event.folder ? ` @${event.folder}` : ""}`
      : `edited ${event.type === "edit_observed" && event.paths}`,
  );
}

test.each(
  `npm test|npm run test:unit|npm run -s lint|npm --prefix web test|pnpm --filter web test|pnpm -r build|yarn typecheck
  yarn workspace web test|bun test|deno test -A|node --test|tsc --noEmit|./node_modules/.bin/jest|biome check .
  pytest -q tests/a.py::test_b|mypy src|ruff check .|manage.py test|cargo test -p core|cargo +nightly clippy
  cargo fmt --all --check|go test ./...|go vet ./...|mvn -q clean verify|./gradlew :app:testDebugUnitTest|sbt test
  dotnet test|make|make -j 4|make -C web check|ctest|cmake --build out|bazel test //...|swift test|rspec|rake test
  bin/rails test|vendor/bin/phpunit|composer test|flutter test|mix test|rebar3 eunit|cabal test|dune build
  zig build test|busted|forge test|terraform validate|nix flake check|shellcheck a.sh|./scripts/test.sh`.split(
    /\||\n +/,
  ),
)("%s is a check", (command) => {
  expect([read(command), read(command, 1)]).toEqual([[`passed ${command}`], [`failed ${command}`]]);
});

test.each(
  `npm install|npm ci|npm i jest|npm install test|npm run dev|yarn add -D vitest|pip install pytest|echo npm test
  grep -r "cargo test" .|git commit -m "fix; npm test"|cargo run|go run .|make clean|make -n test|pytest --version
  cargo test --no-run|jest --watch|which pytest|command -v pytest|test -f a|cat test.sh|cd .. && npm test|# npm test
  git checkout -b next|git stash list|sed -n 1p web/a.ts|echo a > /dev/null|perl -Mstrict web/a.ts|vitest list|gcc -v`.split(
    /\||\n +/,
  ),
)("%s is nothing", (command) => expect(read(command)).toEqual([]));

test.each([
  ["cd web && A='b c' npx -y vitest run 2>&1", 0, ["passed A=*** npx -y vitest run @web"]],
  [
    "(cd web && npm test) && timeout 60 uv run python -m pytest",
    0,
    ["passed npm test @web", "passed timeout 60 uv run python -m pytest"],
  ],
  ["source .venv/bin/activate && env X=y python3 -m unittest > out.log", 1, ["failed env X=*** python3 -m unittest"]],
  ["bundle exec rspec", 1, ["failed bundle exec rspec"]],
  ["bash -lc 'cd web; pnpm exec tsc'", 2, ["failed pnpm exec tsc @web"]],
  ["npm test 2>&1 | tail -20", 0, ["unknown npm test"]],
  ["npm test | grep FAIL", 1, ["unknown npm test"]],
  ["set -o pipefail; npm test | tee log", 1, ["failed npm test"]],
  ["npm test || true", 0, ["unknown npm test"]],
  ["npm test; echo $?", 0, ["unknown npm test"]],
  ["npm test\necho done", 0, ["unknown npm test"]],
  ["npm test &&\n echo done", 0, ["passed npm test"]],
  ["set -e\ntsc\nnpm test", 0, ["unknown tsc", "passed npm test"]],
  ["npm test &", 0, ["unknown npm test"]],
  ["! npm test", 0, ["unknown npm test"]],
  ["if npm test; then echo ok; fi", 0, ["unknown npm test"]],
  ["tsc && npm test", 1, ["unknown tsc", "unknown npm test"]],
  ["cd missing && npm test", 1, ["unknown npm test @missing"]],
  ["cat > web/a.ts <<'END'\nnpm test\nEND\ntsc", 0, ["edited web/a.ts", "passed tsc"]],
  ["npm test && sed -i s/a/b/ web/a.ts", 0, ["passed npm test", "edited web/a.ts"]],
  ["cd $APP && npm test", 0, ["passed npm test @an unknown folder"]],
  ["git stash", 0, ["edited "]],
])("%j ending with %d", (command, exitCode, expected) => expect(read(command, exitCode)).toEqual(expected));

test("a shell that has already moved is not moved twice", () => {
  expect(read("cd web && npm test", 0, { cwd: project.path("web"), mayHaveMoved: true })).toEqual([
    "passed npm test @web",
  ]);
});

test.skipIf(!Bun.which("bash"))("no verdict differs from what Bash does", () => {
  const { pick, below } = seeded(7);
  const line = (depth: number): string => {
    const steps = Array.from({ length: 1 + below(3) }, () => {
      const plain = pick([
        "true",
        "false",
        "exit 0",
        "! true",
        `pytest ${below(2)} n${below(1e9)}`,
        `pytest 1 n${below(1e9)}`,
      ]);
      return depth < 2 && below(4) === 0 ? `( ${line(depth + 1)} )` : plain;
    });
    const options = pick(["", "", "set -e; ", "set -o pipefail; ", "set -euo pipefail\n", "true || set -e; "]);
    return options + steps.reduce((text, step) => `${text} ${pick(["&&", "&&", "||", ";", "|", "\n"])} ${step}`);
  };
  const lines = Array.from({ length: 400 }, () => line(0)).filter((text) => !text.includes("| !"));
  const script = lines.map((text) => `( ${text} ) 2>&1\necho "=$?"`).join("\n");
  const stdin = Buffer.from(`pytest() { echo "$2" >&2; return $1; }\n${script}`);
  const results = [
    ...Bun.spawnSync(["bash"], { stdin })
      .stdout.toString()
      .matchAll(/([^=]*)=(\d+)/g),
  ];
  expect(results.length).toBe(lines.length);
  const verdicts = lines.flatMap((text, at) => {
    const [, ran = "", status] = results[at] ?? [];
    return read(text, Number(status)).map((verdict) => {
      const [outcome, , code, name = ""] = verdict.split(" ");
      const truth = ran.includes(name) ? (code === "0" ? "passed" : "failed") : "skipped";
      return { text, outcome, truth };
    });
  });
  const certain = verdicts.filter(({ outcome }) => outcome !== "unknown");
  expect(certain.length).toBeGreaterThan(40);
  expect(certain.filter(({ outcome, truth }) => outcome !== truth)).toEqual([]);
});
