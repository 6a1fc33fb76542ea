import { expect, test } from "bun:test";
import { existsSync, readdirSync, readlinkSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { BINARY, callTool, fixture } from "./support/fixture.ts";
import { PLACE_ORDER, SHOP } from "./support/shop.ts";
import { serverPid } from "./support/stress.ts";
import { until } from "./support/until.ts";

function ask(client: Client, input: Record<string, unknown> = {}) {
  return callTool(client, "spectra_context", { query: "place an order", ...input });
}

/** Sibling projects, each with a `placeOrder` in a file of the project's name. */
function siblings(...names: string[]) {
  const project = fixture();
  for (const name of names) project.write(`${name}/${name}.ts`, "export function placeOrder() {}\n");
  return project;
}

test("one cheap, read-only tool is listed before anything is indexed", async () => {
  using project = fixture(SHOP);
  await using client = await project.connect();
  const { tools } = await client.listTools();
  expect(tools).toMatchObject([{ name: "spectra_context", annotations: { readOnlyHint: true } }]);
  expect(countTokens(JSON.stringify(tools) + client.getInstructions())).toBeLessThanOrEqual(350);
  expect(client.getInstructions()?.length).toBeLessThanOrEqual(250);
  expect(existsSync(project.path(".spectra"))).toBe(false);
});

test("the tool gives the command's answer as plain text, with parameters in either case", async () => {
  using project = fixture(SHOP).initGit();
  await using client = await project.connect({ cwd: "src" });
  const printed = project.run(["context", "place an order", "--token-budget", "200"]).stdout;
  expect(printed).toContain(PLACE_ORDER);
  const { text } = await ask(client, { tokenBudget: 200 });
  expect(text.split("\n").slice(1)).toEqual([...printed.trimEnd().split("\n").slice(1), "autosync=active pending=0"]);
  const input = { query: "place an order", tokenBudget: 200 };
  expect(await client.callTool({ name: "spectra_context", arguments: input })).toEqual({
    content: [{ type: "text", text }],
  });
  expect((await ask(client, { token_budget: "200", project_path: "" })).text).toBe(text);
});

test("parallel calls, an edit, a rebuild from the CLI and a deleted index all give current answers", async () => {
  using project = fixture(SHOP);
  await using client = await project.connect();
  for (const { text } of await Promise.all([ask(client), ask(client), ask(client)])) {
    expect(text).toContain(PLACE_ORDER);
  }
  for (const [at, disturb] of [
    () => {},
    () => project.run(["init", "--rebuild"]),
    () => project.remove(".spectra"),
  ].entries()) {
    disturb();
    project.write(`new${at}.ts`, "export function placeOrder() {}\n");
    expect((await ask(client)).text).toContain(`new${at}.ts:1-1`);
  }
  expect(existsSync(project.path(".spectra/index.db"))).toBe(true);
});

test("a bad call costs only that call", async () => {
  using project = fixture(SHOP);
  await using client = await project.connect();
  for (const [input, message] of [
    [{ tokenBudget: 5 }, "tokenBudget must be a whole number from 128 to 8000, not 5"],
    [{ query: null }, "query is required"],
    [{ budget: 500 }, 'unknown parameter "budget"'],
    [{ projectPath: "missing" }, "no such folder"],
  ] as const) {
    expect(await ask(client, input)).toEqual({ isError: true, text: expect.stringContaining(message) });
  }
  await expect(callTool(client, "spectra_nothing", {})).rejects.toThrow("unknown tool");
  expect((await ask(client)).text).toContain(PLACE_ORDER);
});

test("the root is the argument, then --path, the client's root, the host's variable, the working folder", async () => {
  using project = siblings("argument", "flag", "root", "host", "cwd");
  const answer = async (options: object, input = {}) => {
    await using client = await project.connect({ cwd: "cwd", ...options });
    return (await ask(client, input)).text;
  };
  const host = { env: { CLAUDE_PROJECT_DIR: project.path("host") } };
  const all = { ...host, roots: ["root"], args: ["--path", project.path("flag")] };
  expect(await answer(all, { projectPath: "../argument" })).toContain(" argument.ts:");
  expect(await answer(all)).toContain(" flag.ts:");
  expect(await answer({ ...all, args: ["--path", `\${workspaceFolder}`] })).toContain(" root.ts:");
  expect(await answer({ ...host, roots: ["../home"] })).toContain(" host.ts:");
  expect(await answer({})).toContain(" cwd.ts:");
});

test("a change of the client's roots is followed", async () => {
  using project = siblings("first", "second");
  const roots = ["first"];
  await using client = await project.connect({ roots });
  expect((await ask(client)).text).toContain(" first.ts:");
  roots[0] = "second";
  await client.sendRootsListChanged();
  expect((await ask(client)).text).toContain(" second.ts:");
});

test("in a home folder the server asks for a path", async () => {
  using project = fixture(SHOP);
  await using client = await project.connect({ cwd: "../home" });
  expect(await ask(client)).toEqual({ isError: true, text: expect.stringContaining("projectPath") });
  expect((await ask(client, { projectPath: project.root })).text).toContain(PLACE_ORDER);
  expect(readdirSync(project.home)).not.toContain(".spectra");
});

test.if(process.platform === "linux")("only the most recent projects stay open", async () => {
  const names = Array.from({ length: 10 }, (_, at) => `shop${at}`);
  using project = siblings(...names);
  await using client = await project.connect();
  for (const name of [...names, "shop0"]) expect((await ask(client, { projectPath: name })).text).toContain(name);
  const descriptors = `/proc/${serverPid(client)}/fd`;
  const targets = readdirSync(descriptors).map((name) => readlinkSync(`${descriptors}/${name}`));
  expect(targets.filter((target) => target.endsWith("index.db"))).toHaveLength(8);
});

test("SPECTRA_MCP_TOOLS takes short names and refuses unknown ones", async () => {
  using project = fixture();
  await using client = await project.connect({ env: { SPECTRA_MCP_TOOLS: "all, spectra_context" } });
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("spectra_context");
  const refusal = project.run(["serve", "--mcp"], { env: { SPECTRA_MCP_TOOLS: "contxt" } });
  expect(refusal).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining('"contxt"') });
});

test("a discovery probe and a damaged line are survived, and what was asked is answered before the exit", () => {
  using project = fixture(SHOP);
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const lines = [
    { id: 1, method: "server/discover", params: {} },
    { id: 2, method: "initialize", params: hello },
    { method: "notifications/cancelled", params: { requestId: 99 } },
    { id: 3, method: "tools/call", params: { name: "spectra_context", arguments: { query: "order" } } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  const stdin = Buffer.from(`{damaged\n${lines.join("\n")}\n`);
  const { stdout, exitCode } = Bun.spawnSync([BINARY, "serve", "--mcp"], {
    cwd: project.root,
    env: project.env,
    stdin,
  });
  expect(Bun.JSONL.parse(stdout.toString())).toMatchObject([
    { id: 1, error: { code: -32601 } },
    { id: 2, result: { protocolVersion: "2025-06-18" } },
    { id: 3, result: { content: [{ text: expect.stringContaining(PLACE_ORDER) }] } },
  ]);
  expect(exitCode).toBe(0);
});

test.if(process.platform === "linux")("a killed server leaves no parser behind", async () => {
  using project = fixture(SHOP);
  await using client = await project.connect();
  await ask(client);
  const server = serverPid(client);
  const read = (file: string) =>
    Bun.file(file)
      .text()
      .catch(() => "");
  const statuses = await Promise.all(readdirSync("/proc").map((name) => read(`/proc/${name}/status`)));
  const parsers = statuses
    .filter((text) => text.includes(`PPid:\t${server}\n`))
    .map((text) => /^Pid:\t(\d+)/m.exec(text)?.[1]);
  expect(parsers).toHaveLength(1);
  process.kill(server, "SIGKILL");
  await until(async () => (await read(`/proc/${parsers[0]}/cmdline`)) === "");
});

test("the server exits when its parent dies and stdin stays open", async () => {
  using project = fixture();
  // `sleep` keeps the server's stdin open, and once the shell is dead only the server keeps its stdout open.
  const script = `{ echo '{"jsonrpc":"2.0","id":1,"method":"ping"}'; exec sleep 30; } 2>/dev/null | "$0" serve --mcp &
    jobs -p >holder; wait`;
  const parent = Bun.spawn(["bash", "-c", script, BINARY], { cwd: project.root, env: project.env });
  const output = parent.stdout.getReader();
  expect((await output.read()).done).toBe(false);
  parent.kill("SIGKILL");
  const ended = await Promise.race([output.read(), Bun.sleep(10_000)]);
  process.kill(Number(project.read("holder")));
  expect(ended?.done).toBe(true);
});
