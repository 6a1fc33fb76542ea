import { expect, test } from "bun:test";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { BINARY, type Fixture, fixture } from "../support/fixture.ts";
import { configure, edgesOf, script } from "../support/providers.ts";

const CODE = "//- /a.ts\nfunction a() {}\nfunction b() { a(); }\n";
const OWN = ["2 b calls a [syntax]"];
const posix = test.skipIf(process.platform === "win32");

/** Starts a child, and another in a session of its own, and lists all three in a file. */
function withChildren(project: Fixture, then: string, settings = {}) {
  const code = `const start = (detached) => require("child_process").spawn("sleep", ["50"], { detached, stdio: "inherit" }).pid;
    await Bun.write(${JSON.stringify(project.path("../pids"))}, JSON.stringify([process.pid, start(false), start(true)]));`;
  return script(code + then, settings);
}

async function survivors(project: Fixture) {
  const pids: number[] = JSON.parse(project.read("../pids"));
  const isRunning = (pid: number) => {
    const stat = `/proc/${pid}/stat`;
    if (process.platform === "linux") return existsSync(stat) && !/\) Z /.test(readFileSync(stat, "utf8"));
    return Bun.spawnSync(["kill", "-0", String(pid)]).success;
  };
  for (let tries = 0; tries < 50 && pids.some(isRunning); tries++) await Bun.sleep(20);
  return pids.filter(isRunning);
}

/** A program that leaves a mark when it is run. */
function plant(project: Fixture, path: string) {
  project.write(path, `#!/bin/sh\ntouch '${project.path("../ran")}'\n`);
  chmodSync(project.path(path), 0o755);
  return project.path(path);
}

const hasRun = (project: Fixture) => existsSync(project.path("../ran"));

posix.each([
  ["hangs without reading a large request", "await Bun.sleep(50000)", 3, "stopped after 3 s"],
  ["floods stderr", "for (;;) await Bun.write(Bun.stderr, 'x'.repeat(65536))", 3, "stopped after 3 s"],
  ["floods stdout", "for (;;) await Bun.write(Bun.stdout, 'x'.repeat(65536))", 50, "256 MiB of output"],
])("a provider that %s is stopped with its children", async (_, then, timeoutSeconds, message) => {
  using project = fixture(CODE);
  project.write("many.ts", Array.from({ length: 3000 }, (_, at) => `function f${at}() {}\n`).join(""));
  configure(project, { p: withChildren(project, then, { timeoutSeconds }) });
  expect(project.run(["index"])).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
  expect(await survivors(project)).toEqual([]);
  expect(edgesOf(project)).toEqual(OWN);
});

posix("an interrupt stops the provider too", async () => {
  using project = fixture(CODE);
  configure(project, { p: withChildren(project, "await Bun.sleep(50000)") });
  const spectra = Bun.spawn([BINARY, "index"], { cwd: project.root, env: project.env });
  while (!Bun.file(project.path("../pids")).size) await Bun.sleep(20);
  spectra.kill("SIGINT");
  expect(await spectra.exited).toBe(130);
  expect(await survivors(project)).toEqual([]);
});

posix("a child that a finished provider leaves behind does not hold up the run", async () => {
  using project = fixture(CODE);
  const command = ["sh", "-c", `sleep 50 & echo "[$!]" > '${project.path("../pids")}'`];
  expect(configure(project, { p: { command, timeoutSeconds: 20 } }).run(["index"]).status).toBe(0);
  expect(await survivors(project)).toEqual([]);
});

posix("only index runs a provider, and only in its projects and for its languages", () => {
  using project = fixture(CODE);
  const command = [plant(project, "../tool")];
  configure(project, { p: { command } });
  for (const args of [["init"], ["context", "a"], ["export"], ["providers"]]) expect(project.run(args).status).toBe(0);
  configure(project, { p: { command, projects: [project.home] }, q: { command, languages: ["go"] } }).run(["index"]);
  expect(hasRun(project)).toBe(false);
  expect(project.run(["providers"]).stdout).toMatch(/p +unused.*"projects"\n +q +unused.*languages/);
  configure(project, { p: { command, projects: [project.path("..")] } }).run(["index"]);
  expect(hasRun(project)).toBe(true);
});

posix("a config in the repository is never read, wherever the environment points", () => {
  using project = fixture(`${CODE}//- /sub/b.ts\n`).initGit();
  const config = JSON.stringify({ providers: { p: { command: [plant(project, "../tool")] } } });
  for (const folder of [".config/spectra", ".spectra", "spectra", "."])
    project.write(`${folder}/providers.json`, config);
  project.link("../link", ".config");
  expect(project.run(["index"]).status).toBe(0);
  for (const XDG_CONFIG_HOME of [".config", project.root, project.path("../link")])
    for (const path of [".", "sub"]) project.run(["index", "--path", path], { env: { XDG_CONFIG_HOME } });
  for (const HOME of [".", project.root])
    for (const path of [".", "sub"]) project.run(["index", "--path", path], { env: { HOME } });
  expect(project.run(["index"], { env: { XDG_CONFIG_HOME: project.root } }).stderr).toContain("is not read");
  expect(hasRun(project)).toBe(false);
});

posix("no command, argument, PATH entry or variable leads to the repository's code", () => {
  using project = fixture(CODE);
  const tool = plant(project, "bin/tool");
  for (const name of ["tsc", "pyright-langserver"]) plant(project, `bin/${name}`);
  project.write("b.py", "").link("../link", "bin/tool");
  configure(project, {
    relative: { command: ["bin/tool"] },
    whole: { command: [tool] },
    linked: { command: [project.path("../link")] },
    bare: { command: ["tool"] },
    argument: { command: ["sh", tool] },
    script: { command: ["sh", "bin/tool"] },
    nested: { command: ["sh", "-c", "tool"] },
    variable: { command: ["sh", "-c", 'exec "$HOOK"'] },
    ts: { adapter: "typescript" },
    vendored: { adapter: "typescript", tool: project.root },
    py: { adapter: "pyright" },
  });
  project.link("../sh", Bun.which("sh") as string);
  const env = { PATH: [project.path("bin"), "bin", "", project.path("..")].join(delimiter), HOOK: tool };
  const { providers } = JSON.parse(project.run(["index", "--json"], { env }).stdout);
  expect(Object.fromEntries(providers.map(({ label, error }) => [label, error]))).toEqual({
    relative: expect.stringContaining("relative path"),
    whole: expect.stringContaining("inside the repository"),
    linked: expect.stringContaining("inside the repository"),
    bare: expect.stringContaining("not on PATH"),
    argument: expect.stringContaining("inside the repository"),
    script: expect.stringContaining("bin/tool"),
    nested: expect.stringContaining("not found"),
    variable: expect.stringContaining("ended with status"),
    ts: expect.stringContaining("npm install -g typescript@5"),
    vendored: expect.stringContaining("inside the repository"),
    py: expect.stringContaining("npm install -g pyright"),
  });
  expect(hasRun(project)).toBe(false);
});

posix("the engine's options for a first build do not reach a provider, and the user's own do", () => {
  using project = fixture(CODE);
  configure(project, { p: { command: ["sh", "-c", `env > '${project.path("../env")}'`] } });
  const optionsSeen = (env: Record<string, string>) => {
    expect(project.run(["index"], { env }).status).toBe(0);
    return project.read("../env").match(/^BUN_JSC_.*/gm);
  };
  expect(optionsSeen({})).toBeNull();
  expect(optionsSeen({ BUN_JSC_useFTLJIT: "0" })).toEqual(["BUN_JSC_useFTLJIT=0"]);
});

test.each([
  ['{\n"providers": {', "providers.json is not valid JSON (line 2"],
  ['{"providers": {"p": {"command": "a b"}}}', 'provider "p": command'],
  ['{"providers": {"p": {"command": ["a"], "timeout": 1}}}', '"timeout"'],
  ['{"providers": {"p": {"command": ["a"], "languages": ["golang"]}}}', "unknown language"],
  ['{"providers": {"syntax": {"command": ["a"]}}}', 'not "syntax"'],
  ['{"providers": {"p": {"adapter": "scip", "indexer": ["a", "{output}"]}}}', 'needs "projects"'],
])("the config %j is refused with its cause, and questions still work", (text, cause) => {
  using project = fixture(CODE);
  project.write(join(project.home, ".config/spectra/providers.json"), text);
  expect(project.run(["index"])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(edgesOf(project)).toEqual(OWN);
});

test("a config may have comments, CRLF and UTF-16", () => {
  using project = fixture(CODE);
  const text = `\ufeff{ // Mine.\r\n"providers": { "p": ${JSON.stringify(script("0"))}, } }`;
  project.write(join(project.home, ".config/spectra/providers.json"), Buffer.from(text, "utf16le"));
  expect(project.run(["index"]).stdout).toContain("provider p: 0 edges");
  expect(project.run(["providers"]).stdout).toMatch(/typescript +1 files: p, then syntax/);
});
