import { expect, test } from "bun:test";
import { chmodSync, copyFileSync, existsSync, readdirSync } from "node:fs";
import { version } from "../package.json";
import { BINARY, fixture } from "./support/fixture.ts";
import { PLACE_ORDER, SAVE_RECORD, SHOP } from "./support/shop.ts";

test("the binary alone answers from a subfolder of a new repository, and leaves it clean", () => {
  using project = fixture(SHOP).initGit();
  copyFileSync(BINARY, project.path("../home/spectra"));
  const { stdout, stderr } = Bun.spawnSync([project.path("../home/spectra"), "context", "place an order"], {
    cwd: project.path("src"),
    env: project.env,
  });
  expect(stderr.toString()).toBe("");
  expect(stdout.toString()).toContain(` ${PLACE_ORDER}`);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("--path is taken as given, and --json prints JSON", () => {
  using project = fixture(SHOP).initGit();
  expect(project.run(["context", "placeOrder", "--path", "src"]).stdout).toContain(" orders.ts:3-5");
  expect(JSON.stringify(JSON.parse(project.run(["context", "placeOrder", "--json"]).stdout))).toContain("placeOrder");
});

test("a query that looks like a number or a flag stays text", () => {
  using project = fixture(SHOP);
  expect(project.run(["context", "404"]).stdout).toContain(SAVE_RECORD);
  expect(project.run(["context", "--", "--place-order"]).stdout).toContain(PLACE_ORDER);
  expect(project.run(["context", "--", "--help"]).stdout).not.toContain("Usage");
});

test("the next answer shows what a commit added and deleted", () => {
  using project = fixture(SHOP).initGit();
  expect(project.run(["context", "order"]).stdout).toContain(PLACE_ORDER);
  project.remove("src/orders.ts").write("订单/cancel.ts", "export function cancelOrder() {}\n").initGit();
  const { stdout } = project.run(["context", "order"]);
  expect(stdout).toContain("订单/cancel.ts:1-1");
  expect(stdout).not.toContain("placeOrder");
});

test("a query from a linked worktree is answered from that worktree", () => {
  using project = fixture(SHOP).initGit();
  project.git("worktree", "add", "--quiet", "fix");
  project.write("fix/src/refund.ts", "export function refund() {}\n");
  expect(project.run(["context", "refund"], { cwd: "fix/src" }).stdout).toContain(" src/refund.ts:1-1");
  expect(project.run(["context", "refund"]).stdout).not.toContain("refund.ts");
});

test.each([
  [["frobnicate"], 2, 'unknown command "frobnicate"'],
  [["context"], 2, "QUERY is required"],
  [["context", " "], 2, "QUERY is empty"],
  [["context", "two", "words"], 2, 'unexpected argument "words"'],
  [["context", "x".repeat(32 * 1024 + 1)], 2, "the limit is 32768"],
  [["context", "q", "--bogus"], 2, 'unknown flag "--bogus"'],
  [["context", "q", "--path"], 2, "--path needs a value"],
  [["context", "q", "--token-budget", "127"], 2, "--token-budget must be a whole number from 128 to 8000"],
  [["context", "q", "--token-budget=6e2"], 2, "--token-budget must be a whole number"],
  [["context", "q", "--path", "missing\nfolder"], 1, "no such folder"],
  [["sync", "src/store.ts"], 1, "not a folder"],
  [["sync", ".", "--path", "."], 2, "not both"],
  [["context", "q", "--path", "../home"], 1, "your home folder"],
  [["serve"], 2, "--mcp"],
])("refusal %#: one line, and nothing is created", (args, status, message) => {
  using project = fixture(SHOP);
  const outcome = project.run(args);
  expect(outcome).toEqual({ status, stdout: "", stderr: expect.stringMatching(/^spectra: .*\n$/) });
  expect(outcome.stderr).toContain(message);
  expect([readdirSync(project.root), readdirSync(project.home)]).toEqual([["src"], []]);
});

test("help and version", () => {
  using project = fixture();
  expect(project.run(["--version"]).stdout).toBe(`spectra ${version}\n`);
  expect(project.run(["--help"]).stdout).toMatch(/context .*init .*sync .*export .*serve /s);
  expect(project.run(["help", "--help"]).stdout).toBe(project.run(["--help"]).stdout);
  expect(project.run(["context", "--help"]).stdout).toMatch(/--token-budget 128\.\.8000 .*default: 600/);
});

test("init reports the index and what was skipped; sync reports changes", () => {
  using project = fixture(SHOP).write("../secret.ts", "export function secret() {}").link("leak.ts", "../secret.ts");
  expect(JSON.parse(project.run(["init", "--json"]).stdout)).toMatchObject({
    root: project.root,
    files: 2,
    kinds: { function: 2 },
    languages: { typescript: 2 },
    sync: { added: 2 },
    skipped: [{ path: "leak.ts", reason: "symbolic link" }],
  });
  expect(project.run(["init", "."]).stdout).toMatch(/up to date.*leak\.ts: symbolic link/s);
  expect(project.run(["init", "--rebuild"]).stdout).toContain("2 added");
  expect(project.remove("src/orders.ts").run(["sync"]).stdout).toBe("0 added, 0 changed, 1 removed\n");
  expect(project.run(["sync", "--quiet"])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(project.run(["export"]).stdout).not.toContain("secret");
});

test("a home folder is indexed only after init --force", () => {
  using project = fixture().write("../home/a.ts", "export function greet() {}\n");
  expect(project.run(["init", "../home"]).status).toBe(1);
  expect(project.run(["init", "../home", "--force"]).status).toBe(0);
  expect(project.run(["context", "greet", "--path", "../home"]).stdout).toContain("a.ts:1-1");
});

test("a large export reaches a slow pipe and a file whole, and a closed pipe is no failure", () => {
  const functions = Array.from({ length: 3000 }, (_, at) => `export function step${at}() {}\n`);
  using project = fixture().write("a.ts", functions.join(""));
  const shell = (script: string) => {
    const command = ["bash", "-o", "pipefail", "-c", script, BINARY];
    const { exitCode, stdout, stderr } = Bun.spawnSync(command, { cwd: project.root, env: project.env });
    return [exitCode, stdout.toString(), stderr.toString()];
  };
  const whole = project.run(["export"]).stdout;
  const records = whole.trimEnd().split("\n");
  expect(records.filter((line) => JSON.parse(line).kind === "function")).toHaveLength(3000);
  expect(shell('"$0" export | (sleep 0.5; cat)')).toEqual([0, whole, ""]);
  expect(shell('echo first >../out; "$0" export >>../out; cat ../out')).toEqual([0, `first\n${whole}`, ""]);
  expect(shell('"$0" export | head -n 1')).toEqual([0, `${records[0]}\n`, ""]);
});

test("a repository's bunfig.toml, .env, tsconfig.json, package.json and Git commands have no effect", () => {
  using project = fixture(SHOP).write(".gitattributes", "* diff=trap filter=trap").initGit();
  const script = `require("node:fs").writeFileSync(${JSON.stringify(project.path("../ran"))}, "");`;
  project.write("bunfig.toml", 'preload = ["./trap.js"]').write("trap.js", script).write("sync/worker.js", script);
  project.write(".env", `SPECTRA_DATA_DIR=${project.path("../moved")}`);
  project.write("tsconfig.json", '{"compilerOptions":{"paths":{"*":["./trap.js"]}}}');
  project.write("package.json", '{"imports":{"#*":"./trap.js"}}');
  chmodSync(project.write("trap", `#!/bin/sh\ntouch ${project.path("../ran")}\n`).path("trap"), 0o755);
  for (const key of ["core.fsmonitor", "diff.trap.command", "filter.trap.clean"]) {
    project.git("config", key, project.path("trap"));
  }

  for (const args of [["init"], ["sync"], ["export"], ["context", "what did I change"], ["serve", "--mcp"]]) {
    expect(project.run(args).status).toBe(0);
  }
  expect(readdirSync(project.path("..")).sort()).toEqual(["home", "project"]);
  expect(existsSync(project.path(".spectra/index.db"))).toBe(true);

  // Bun itself does obey these files.
  Bun.spawnSync([process.execPath, "src/store.ts"], { cwd: project.root, env: project.env });
  expect(existsSync(project.path("../ran"))).toBe(true);
});
