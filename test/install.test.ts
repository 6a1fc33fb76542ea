import { describe, expect, test } from "bun:test";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { HOSTS } from "../src/agents/registry.ts";
import { BINARY, type Fixture, fixture } from "./support/fixture.ts";
import { until } from "./support/until.ts";

/** No agent of the machine that runs the tests may be found. */
const env = { PATH: "" };
const run = (project: Fixture, ...args: string[]) => project.run(args, { env });
const statuses = (project: Fixture, agent = "all") =>
  JSON.parse(run(project, "status", "--agent", agent, "--json").stdout).agents;
const home = (path: string) => `../home/${path}`;
const APP_DATA = process.platform === "darwin" ? "Library/Application Support" : ".config";

/** Each host's file, table and further files, as the vendors name them. */
const GLOBAL: Record<string, string[]> = {
  claude: [".claude.json", "mcpServers", ".claude/settings.json", ".claude/CLAUDE.md"],
  "claude-desktop": [`${APP_DATA}/Claude/claude_desktop_config.json`, "mcpServers"],
  codex: [".codex/config.toml", "mcp_servers", ".codex/hooks.json", ".codex/AGENTS.md"],
  cursor: [".cursor/mcp.json", "mcpServers", ".cursor/hooks.json"],
  gemini: [".gemini/settings.json", "mcpServers", ".gemini/GEMINI.md"],
  opencode: [".config/opencode/opencode.jsonc", "mcp", ".config/opencode/AGENTS.md"],
  hermes: [".hermes/config.yaml", "mcp_servers"],
  antigravity: [".gemini/config/mcp_config.json", "mcpServers", ".gemini/GEMINI.md"],
  kiro: [".kiro/settings/mcp.json", "mcpServers", ".kiro/steering/spectra.md"],
  vscode: [`${APP_DATA}/Code/User/mcp.json`, "servers"],
  copilot: [".copilot/mcp-config.json", "mcpServers", ".copilot/copilot-instructions.md"],
  windsurf: [".codeium/windsurf/mcp_config.json", "mcpServers", ".codeium/windsurf/memories/global_rules.md"],
  zed: [".config/zed/settings.json", "context_servers", ".config/zed/AGENTS.md"],
};

function snapshot(project: Fixture): Record<string, string> {
  const entries = readdirSync(project.path(".."), { recursive: true, withFileTypes: true });
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [path, `${lstatSync(path).mode} ${entry.isFile() ? readFileSync(path, "latin1") : ""}`];
    }),
  );
}

function usedConfig(file: string, table: string): string {
  if (file.endsWith(".md")) return "# Mine\n\nNaïve 規則\n";
  if (file.endsWith(".toml")) return `# mine\nmodel = "m"\n\n[${table}.other]\n\tcommand = "o" # é\n`;
  if (file.endsWith(".yaml")) return `# mine\n${table}:\n    other:\n        command: o # é\nmodel: m\n`;
  return `// mine\n{\n\t"${table}": {\n\t\t"other": {"command": "o"}, // é\n\t},\n\t"hooks": {"Stop": [{"hooks": [{"command": "o"}]}]}\n}\n`;
}

function emptyConfig(file: string, table: string): string {
  if (file.endsWith(".md")) return "";
  if (file.endsWith(".toml")) return `[${table}]`;
  return file.endsWith(".yaml") ? `${table}: null\n` : `{\n  "${table}": { },\n  "hooks": {"Stop": []}\n}`;
}

const STYLES: Record<string, (file: string, table: string) => string | Buffer> = {
  "comments and tabs": usedConfig,
  "a BOM and CRLF": (file, table) => `\uFEFF${usedConfig(file, table).replaceAll("\n", "\r\n")}`,
  "no last line break": (file, table) => usedConfig(file, table).trimEnd(),
  "UTF-16": (file, table) => Buffer.from(`\uFEFF${usedConfig(file, table)}`, "utf16le"),
  "empty tables": emptyConfig,
  "empty documents": (file) => (/\.jsonc?$/.test(file) ? "{}\n" : "\n"),
  "empty inline tables": (file, table) =>
    emptyConfig(file, table).replace(/null|^\[(\w+)\]$/, (_, name) => (name ? `${name} = {}` : "{} # none")),
  "no bytes": () => "",
};

describe("for every host, install and then uninstall restore the files", () => {
  test.each(Object.entries(STYLES))("with %s", (_name, style) => {
    using project = fixture();
    const files = Object.values(GLOBAL).flatMap(([file = "", table = "", ...others]) =>
      [file, ...others].map((path) => {
        chmodSync(project.write(home(path), style(path, table)).path(home(path)), 0o640);
        return project.path(home(path));
      }),
    );
    const before = snapshot(project);
    expect(run(project, "install", "--yes")).toMatchObject({ status: 0, stderr: "" });
    const installed = snapshot(project);
    expect(files.filter((file) => installed[file] === before[file] || (statSync(file).mode & 0o777) !== 0o640)).toEqual(
      [],
    );
    expect(statuses(project).map(({ agent, mcp }: Record<string, string>) => [agent, mcp])).toEqual(
      Object.keys(GLOBAL).map((agent) => [agent, "current"]),
    );
    expect(run(project, "install", "--yes").stdout).toContain("Nothing was changed");
    expect(snapshot(project)).toEqual(installed);
    expect(run(project, "uninstall").status).toBe(0);
    expect(snapshot(project)).toEqual(before);
  });

  test.each(["global", "local"])("where there were none (%s)", (location) => {
    using project = fixture();
    const before = snapshot(project);
    expect(run(project, "install", "--agent", "all", "--location", location).status).toBe(0);
    const current = statuses(project).filter(
      (row: Record<string, string>) => row.mcp === "current" && row.location === location,
    );
    expect(current).toHaveLength(location === "global" ? 13 : 10);
    const installed = snapshot(project);
    run(project, "install", "--agent", "all", "--location", location);
    expect(snapshot(project)).toEqual(installed);
    expect(run(project, "uninstall", "--location", location).status).toBe(0);
    expect(snapshot(project)).toEqual(before);
  });
});

test("what the user changes after the install survives the uninstall", () => {
  using project = fixture().write(home(".claude.json"), '{\n  "mcpServers": {}\n}\n');
  run(project, "install", "--yes");
  const edit = (file: string, from: string | RegExp, to: string) =>
    project.write(home(file), project.read(home(file)).replace(from, to));
  edit(".claude.json", "{", '{\n  "theme": "dark",');
  edit(".claude/CLAUDE.md", /$/, "Mine\n");
  run(project, "uninstall");
  expect(project.read(home(".claude.json"))).toBe('{\n  "theme": "dark"\n}\n');
  expect(project.read(home(".claude/CLAUDE.md"))).toBe("Mine\n");
});

test("status lists the agents found, with their tiers, and indexes no folder that is not a project", () => {
  using project = fixture("//- /a.ts\nexport function a() {}");
  for (const folder of [".cursor", ".codex", ".kiro", ".gemini/antigravity"])
    mkdirSync(project.path(home(folder)), { recursive: true });
  run(project, "install", "--agent", "codex-desktop,cursor", "--agent", "kiro");
  const before = snapshot(project);
  for (const cwd of [".", "../home"]) {
    expect(project.run(["status"], { cwd, env }).stdout.split("\n").slice(0, 4)).toEqual([
      "Codex CLI/Desktop: MCP=current, Ledger hooks=current, Capability=topology+ledger",
      "Cursor: MCP=current, Ledger hooks=current, Capability=topology+ledger-partial",
      "Antigravity: MCP=missing, Ledger=not available, Capability=topology",
      "Kiro: MCP=current, Ledger=not available, Capability=topology",
    ]);
  }
  expect(snapshot(project)).toEqual(before);
  expect(
    project
      .initGit()
      .run(["status"])
      .stdout.match(/^(Cursor:|Indexed) /gm),
  ).toEqual(["Cursor: ", "Indexed "]);
  expect(JSON.parse(project.run(["status", "--json"]).stdout)).toMatchObject({
    files: 1,
    agents: expect.any(Array),
  });
});

test("a moved binary shows as stale, and its hooks run from a path that needs quotes", () => {
  using project = fixture();
  run(project, "install", "--agent", "all");
  const moved = project.path("../it's $HOME (x)/spectra");
  mkdirSync(join(moved, ".."));
  try {
    linkSync(BINARY, moved);
  } catch {
    copyFileSync(BINARY, moved);
  }
  const spawn = (...command: string[]) =>
    Bun.spawnSync(command, { cwd: project.root, env: { ...project.env, ...env } });
  const report = () => spawn(moved, "status", "--agent", "all").stdout.toString();
  expect(report().match(/MCP=stale/g)).toHaveLength(13);
  expect(report().match(/hooks=stale/g)).toHaveLength(4);
  expect(spawn(moved, "install", "--yes").exitCode).toBe(0);
  expect(report()).not.toMatch(/stale|missing/);
  const [{ command }] = JSON.parse(project.read(home(".cursor/hooks.json"))).hooks.stop;
  expect(spawn("/bin/sh", "-c", command).exitCode).toBe(0);
  run(project, "uninstall");
  expect(readdirSync(project.home)).toEqual([]);
});

test.each([
  ["a truncated file", '{"mcpServers": {"a": ', "is not valid JSON (line 1", "unreadable"],
  ["a foreign entry", '{"mcpServers": {"spectra": {"command": "other"}}}', "foreign", "foreign"],
  ["another encoding", Buffer.from('{"a": "é"}', "latin1"), "neither UTF-8 nor UTF-16", "unreadable"],
])("%s is reported and left alone, and the other hosts go on", (_name, content, reason, state) => {
  using project = fixture().write(home(".cursor/mcp.json"), content);
  for (const action of ["install", "uninstall"]) {
    const outcome = run(project, action, "--agent", "cursor,zed");
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
    expect(readFileSync(project.path(home(".cursor/mcp.json")))).toEqual(Buffer.from(content));
    expect(readdirSync(project.path(home(".cursor")))).toEqual(["mcp.json"]);
    expect(statuses(project, "cursor,zed")).toMatchObject([
      { mcp: state },
      { mcp: action === "install" ? "current" : "missing" },
    ]);
  }
});

test("a read-only file is not replaced, and a file that its host ignores is pointed out", () => {
  using project = fixture().write(home(".claude/CLAUDE.md"), "Mine").write(home(".claude/settings.json"), "{} // mine");
  chmodSync(project.path(home(".claude/CLAUDE.md")), 0o444);
  expect(run(project, "install", "--yes")).toMatchObject({ status: 1, stderr: expect.stringContaining("read-only") });
  expect(project.read(home(".claude/CLAUDE.md"))).toBe("Mine");
  expect(run(project, "status").stdout).toContain("settings.json has comments");
});

test("links stay links, and a project's may not lead out of it", () => {
  using project = fixture()
    .write("../dotfiles/claude.json", "{}")
    .write("../outside.md", "Mine")
    .write("AGENTS.md", "Ours\n");
  project
    .link(home(".claude.json"), "../dotfiles/claude.json")
    .link("GEMINI.md", "../outside.md")
    .link("CLAUDE.md", "AGENTS.md");
  project.write(".git/config", "").link(".mcp.json", ".git/config");
  const before = snapshot(project);
  run(project, "install", "--yes");
  expect(project.read("../dotfiles/claude.json")).toContain("spectra");
  expect(run(project, "install", "--agent", "claude,codex,gemini", "--location", "local").stderr).toContain(
    "out of the project",
  );
  expect([project.read("../outside.md"), project.read(".git/config")]).toEqual(["Mine", ""]);
  expect(project.read("AGENTS.md").match(/spectra:start/g)).toHaveLength(1);
  run(project, "uninstall");
  run(project, "uninstall", "--location", "local");
  expect(snapshot(project)).toEqual(before);
});

test("a shared block stays until its last reader goes", () => {
  using project = fixture();
  run(project, "install", "--agent", "codex,cursor", "--location", "local");
  expect(run(project, "uninstall", "--agent", "codex", "--location", "local").stdout).toContain("kept for another");
  expect(project.read("AGENTS.md")).toMatch(/`spectra_context`[\s\S]* context "QUESTION"/);
  run(project, "uninstall", "--agent", "cursor", "--location", "local");
  expect(readdirSync(project.root)).toEqual([]);
});

test("no new instruction file hides the one that a host reads today", () => {
  using project = fixture().write("CLAUDE.md", "Mine\n");
  run(project, "install", "--agent", "opencode,zed", "--location", "local");
  expect(existsSync(project.path("AGENTS.md"))).toBe(false);
  expect(project.read("CLAUDE.md")).toContain("spectra_context");
});

test("--dry-run shows a diff without other servers' keys, and --topology-only adds no hooks", () => {
  const config = '{\n  "mcpServers": {\n    "a": {"env": {"API_KEY": "k3J9sLq02mZx8vB1"}}\n  }\n}\n';
  using project = fixture().write(home(".claude.json"), config);
  const before = snapshot(project);
  const { stdout } = run(project, "install", "--dry-run", "--topology-only");
  expect(stdout).toContain(`+      "command": "${BINARY}",`);
  expect(stdout).not.toMatch(/k3J9s|hook/);
  expect(snapshot(project)).toEqual(before);
  run(project, "install", "--yes", "--topology-only");
  expect(statuses(project, "claude")).toMatchObject([{ mcp: "current", hooks: "missing" }]);
  expect(run(project, "uninstall", "--dry-run").stdout).toContain(`-      "command": "${BINARY}",`);
  expect(project.read(home(".claude.json"))).toContain(BINARY);
});

test("the hosts' own variables move their files", () => {
  using project = fixture();
  const names = [
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "GEMINI_CLI_HOME",
    "HERMES_HOME",
    "KIRO_HOME",
    "COPILOT_HOME",
    "XDG_CONFIG_HOME",
  ];
  const moved = Object.fromEntries(names.map((name) => [name, project.path(name)]));
  project.run(["install", "--agent", "claude,codex,gemini,hermes,kiro,copilot,opencode"], {
    env: { ...env, ...moved },
  });
  const files = [
    ".claude.json",
    "config.toml",
    ".gemini/settings.json",
    "config.yaml",
    "settings/mcp.json",
    "mcp-config.json",
    "opencode/opencode.json",
  ];
  for (const [at, name] of names.entries()) expect(project.read(`${name}/${files[at]}`)).toContain(BINARY);
});

test.each([
  ["darwin", "Library/Application Support/Claude", "Library/Application Support/Code", ".config/zed"],
  ["win32", "roaming/Claude", "roaming/Code", "roaming/Zed"],
] as const)("desktop applications have their own folders on %s", (platform, ...folders) => {
  const machine = { platform, home: "/h", env: { APPDATA: "/h/roaming" } };
  const hosts = HOSTS.filter(({ id }) => ["claude-desktop", "vscode", "zed"].includes(id));
  expect(hosts.map((host) => host.global(machine).servers[0])).toEqual(
    folders.map((folder) => expect.stringContaining(`/h/${folder}/`)),
  );
});

test.each([
  [[], 2, "no terminal"],
  [["--agent", "emacs"], 2, "unknown agent"],
  [["--agent", "hermes", "--location", "local"], 1, "no settings for one project"],
  [["--agent", "claude", "--location", "local", "--path", "../home"], 1, "your home folder"],
])("install %j is refused", (args, status, message) => {
  using project = fixture().write(home(".claude.json"), "{}");
  const before = snapshot(project);
  expect(run(project, "install", ...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(snapshot(project)).toEqual(before);
});

test.each([
  ["y", 1, "current"],
  ["n", 0, "missing"],
  ["\x03", 1, "missing"],
])("the wizard shows tiers and conflicts, and heeds the answer %j", async (key, status, state) => {
  using project = fixture().write(home(".cursor/mcp.json"), "{}").write(home(".kiro/settings/mcp.json"), "{");
  const screen: string[] = [];
  const child = Bun.spawn([BINARY, "install"], {
    cwd: project.root,
    env: { ...project.env, ...env, TERM: "xterm" },
    terminal: { cols: 120, rows: 40, data: (_terminal, bytes) => screen.push(Buffer.from(bytes).toString()) },
    timeout: 30_000,
  });
  for (const [prompt, keys] of [
    ["topology+ledger-partial", "\r"],
    ["Where?", "\r"],
    ["Write these 2 files?", key],
  ] as const) {
    await until(() => screen.join("").includes(prompt));
    child.terminal?.write(keys);
  }
  expect(screen.join("")).toContain("is not valid JSON");
  // Kiro's file fails the install that goes ahead.
  expect(await child.exited).toBe(status);
  child.terminal?.close();
  expect(statuses(project, "cursor")).toMatchObject([{ mcp: state }]);
});

test("--topology-only does not hide the hooks that an earlier install left running", () => {
  using project = fixture();
  project.run(["install", "--agent", "claude"]);
  const { stdout } = project.run(["install", "--agent", "claude", "--topology-only"]);
  expect(stdout).toContain("Claude Code (topology+ledger)");
  expect(stdout).toContain("Ledger hooks current");
});
