import { expect, test } from "bun:test";
import { testCommands } from "./runners.ts";

test.each([
  ["go", ["a/x_test.go", "a/y_test.go", "z_test.go"], ["go.mod"], ["go test ./a ."]],
  ["go", ["tools/a/x_test.go"], ["go.mod", "tools/go.mod"], ["go test -C tools ./a"]],
  ["python", ["tests/test_a.py", "-x_test.py"], [], ["pytest tests/test_a.py ./-x_test.py"]],
  ["typescript", ["it's.test.ts"], ["package.json", "pnpm-lock.yaml"], ["pnpm test 'it'\\''s.test.ts'"]],
  ["typescript", ["a.test.ts"], [], []],
  ["rust", ["io/src/a/b/mod.rs"], ["io/Cargo.toml"], ["cargo test --manifest-path io/Cargo.toml -- a::b"]],
  ["rust", ["tests/net.rs"], ["Cargo.toml"], ["cargo test --test net"]],
  ["rust", ["tests/net.rs"], ["Cargo.toml", "tests/tests.rs"], ["cargo test"]],
  ["java", ["core/src/test/ATest.java"], ["pom.xml", "core/pom.xml"], ["mvn -f core/pom.xml test -Dtest=ATest"]],
])("the command for %s tests %j", (language, paths, files, expected) => {
  const tests = paths.map((path) => ({ path, language }));
  expect(testCommands(tests, (path) => (files as string[]).includes(path))).toEqual(expected);
});
