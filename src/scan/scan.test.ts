import { describe, expect, test } from "bun:test";
import { statSync, utimesSync } from "node:fs";
import { type Fixture, fixture } from "../../test/support/fixture.ts";
import { scanTree } from "./scan.ts";

async function listed(project: Fixture, folder = ".") {
  const { files } = await scanTree(project.path(folder));
  return files.map((file) => file.path).filter((path) => !/\.git(ignore|modules)$/.test(path));
}

function withFiles(...paths: string[]) {
  const project = fixture();
  for (const path of paths) project.write(path, "x");
  return project;
}

/** Scans in a process of its own, as Git's environment is the process's. */
function listedWith(project: Fixture, env: Record<string, string>): string[] {
  const script = `import { scanTree } from ${JSON.stringify(`${import.meta.dir}/scan.ts`)};
    console.log(JSON.stringify((await scanTree(${JSON.stringify(project.root)})).files.map((file) => file.path)));`;
  const { stdout } = Bun.spawnSync([process.execPath, "-e", script], { env: { ...project.env, ...env } });
  return JSON.parse(stdout.toString());
}

const SETTINGS: [string, (project: Fixture) => unknown][] = [
  ["with Git", (project) => project.git("init", "--quiet")],
  ["without a repository", () => {}],
  ["when Git refuses the repository", (project) => project.write(".git/HEAD", "damaged")],
];

describe.each(SETTINGS)("%s", (_, prepare) => {
  test("nested rules apply, and a deeper one wins", async () => {
    const kept = ["Upper.LOG", "a [1]/build/a.ts", "a [1]/deep/top.ts", "a [1]/keep.log", "b/local.ts", "b/only.ts"];
    const ignored = ["only.ts", "a.log", "build/a.ts", "b/build/a.ts", "a [1]/top.ts", "a [1]/deep/local.ts"];
    using project = withFiles(...kept, ...ignored);
    project.write(".gitignore", "\uFEFF*.log\r\n# comment\r\nbuild/\r\n/only.ts\r\n");
    project.write("a [1]/.gitignore", "!keep.log\n!build/\n/top.ts\nlocal.ts\n");
    prepare(project);
    expect(await listed(project)).toEqual(kept);
  });

  test("untracked dependencies and our own folder are left out", async () => {
    using project = withFiles("env/a.py", "web/node_modules/x/a.js", "any/pyvenv.cfg", "any/bin/a.py", ".spectra/a.ts");
    prepare(project);
    expect(await listed(project)).toEqual(["env/a.py"]);
  });

  test("links are listed as skips and never followed", async () => {
    using project = withFiles("a.ts", "../secret.ts").link("leak.ts", "../secret.ts").link("up", "..");
    prepare(project);
    expect(await listed(project)).toEqual(["a.ts"]);
    expect((await scanTree(project.root)).skips).toEqual([
      { path: "leak.ts", reason: "symbolic link" },
      { path: "up", reason: "symbolic link" },
    ]);
  });

  test("names are literal, except one that could forge a line", async () => {
    using project = withFiles("源码/订单.ts", '-a "b".ts', "a\nb.ts");
    prepare(project);
    expect(await listed(project)).toEqual(['-a "b".ts', "源码/订单.ts"]);
    expect((await scanTree(project.root)).skips).toEqual([{ path: "a\nb.ts", reason: "line break in its name" }]);
  });

  test("a nested clone follows its own rules, and its linked worktree is not part of the tree", async () => {
    using project = withFiles("lib/a.ts", "lib/out.ts").write("lib/.gitignore", "out.ts").initGit("lib");
    project.git("-C", "lib", "worktree", "add", "--quiet", "../branch");
    prepare(project);
    expect(await listed(project)).toEqual(["lib/a.ts"]);
    expect((await scanTree(project.root)).skips).toEqual([{ path: "branch", reason: "linked worktree" }]);
  });
});

test("tracked files count even if a rule or their folder's name says otherwise", async () => {
  using project = withFiles("build/a.ts", "node_modules/x/a.js").initGit();
  project.write(".gitignore", "build/").write("build/b.ts", "");
  expect(await listed(project)).toEqual(["build/a.ts", "node_modules/x/a.js"]);
});

test("local and global excludes apply, and inherited Git variables do not", () => {
  using project = withFiles("a.ts").initGit().write("local.ts", "").write("global.ts", "");
  project.write(".git/info/exclude", "local.ts").write("../home/.config/git/ignore", "global.ts");
  project.write("../other/global.ts", "").git("init", "--quiet", "../other");
  expect(listedWith(project, { GIT_DIR: project.path("../other/.git") })).toEqual(["a.ts"]);
  expect(listedWith(project, { PATH: project.home })).toEqual(["a.ts", "global.ts"]);
});

test("a subfolder inherits its repository's rules, unless they ignore the subfolder itself", async () => {
  using project = withFiles("app/a.ts", "app/a.log", "tmp/x/a.ts", "out/a.ts");
  project.write(".gitignore", "*.log\ntmp/\nout/*").initGit();
  expect(await listed(project, "app")).toEqual(["a.ts"]);
  expect(await listed(project, "tmp/x")).toEqual(["a.ts"]);
  expect(await listed(project, "out")).toEqual(["a.ts"]);
});

test("a submodule is listed once, also when it is not checked out", async () => {
  using project = withFiles("a.ts", "../lib/b.ts").initGit("../lib").initGit();
  project.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", project.path("../lib"), "deps/lib");
  project.write("deps/lib/new.ts", "");
  expect(await listed(project)).toEqual(["a.ts", "deps/lib/b.ts", "deps/lib/new.ts"]);
  project.git("submodule", "--quiet", "deinit", "--force", "deps/lib");
  expect(await listed(project)).toEqual(["a.ts"]);
});

test("a linked worktree is a tree of its own", async () => {
  using project = withFiles("a.ts").initGit();
  project.git("worktree", "add", "--quiet", "trees/fix");
  project.write("trees/fix/b.ts", "");
  expect(await listed(project)).toEqual(["a.ts"]);
  expect(await listed(project, "trees/fix")).toEqual(["a.ts", "b.ts"]);
});

test("the disk wins over what Git remembers", async () => {
  using project = withFiles("gone.ts", "linked/deep/a.ts", "was-file", "was-folder/a.ts", "../out/deep/a.ts").initGit();
  project.remove("gone.ts").remove("linked").link("linked", "../out");
  project.remove("was-file").write("was-file/a.ts", "").remove("was-folder").write("was-folder", "");
  expect(await listed(project)).toEqual(["was-file/a.ts", "was-folder"]);
  expect((await scanTree(project.root)).skips).toEqual([{ path: "linked", reason: "symbolic link" }]);
});

test("a file in conflict is listed once", async () => {
  using project = withFiles("a.ts").initGit();
  project.git("switch", "--quiet", "--create", "side");
  project.write("a.ts", "side").initGit().git("switch", "--quiet", "-");
  project.write("a.ts", "main").initGit();
  expect(() => project.git("merge", "side")).toThrow();
  expect(await listed(project)).toEqual(["a.ts"]);
});

test("a work tree that the configuration moves elsewhere is not followed", async () => {
  using project = withFiles("a.ts", "../out/b.ts").initGit().write("new.ts", "");
  project.git("config", "core.worktree", project.path("../out"));
  expect(await listed(project)).toEqual(["a.ts", "new.ts"]);
});

test("the stamp changes with an edit that keeps the size and the modification time", async () => {
  using project = withFiles("a.ts");
  const stamp = async () => (await scanTree(project.root)).files[0]?.stamp;
  utimesSync(project.path("a.ts"), 1000, 1000);
  const before = await stamp();
  expect(await stamp()).toBe(before);
  await Bun.sleep(20);
  utimesSync(project.write("a.ts", "y").path("a.ts"), 1000, 1000);
  expect(statSync(project.path("a.ts")).mtimeMs).toBe(1_000_000);
  expect(await stamp()).not.toBe(before);
});
