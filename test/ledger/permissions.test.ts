// Sandboxes, other owners and full disks. The tests need Linux, and skip themselves without the rights that they use.

import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { BINARY, type Fixture, fixture } from "../support/fixture.ts";
import { envelope, exported, factsOf, hook, ingest } from "../support/hooks.ts";
import { plant } from "./version-1.ts";

const SOURCE = "//- /a.ts\nexport function total() {}\n";
const succeeds = (...command: string[]) => Bun.which(command[0] as string) && Bun.spawnSync(command).success;
const canMount = succeeds("unshare", "-rm", "mount", "-t", "tmpfs", "none", "/mnt");
const isRoot = succeeds("setpriv", "--reuid", "1234", "true");
const edited = (path: string) => ({ type: "edit_observed", paths: [path] });

function run(project: Fixture, command: string[], input?: object) {
  const env = { ...project.env, TMPDIR: project.write("../tmp/.keep", "").path("../tmp"), S: BINARY };
  const stdin = Buffer.from(JSON.stringify(input ?? ""));
  const { exitCode, stdout, stderr } = Bun.spawnSync(command, { cwd: project.root, env, stdin });
  return { status: exitCode, text: `${stdout}${stderr}` };
}

/** Runs a script in which these paths, and the home, are read-only. */
function sandboxed(project: Fixture, paths: string, script: string, input?: object) {
  const lock = `for p in ${paths} "$HOME"; do mount --bind "$p" "$p" && mount -o remount,bind,ro "$p" || exit 9; done`;
  return run(project, ["unshare", "-rm", "sh", "-c", `${lock}; cd "$PWD"; ${script}`], input);
}

test.skipIf(!canMount)("a sandbox reads the whole ledger, and what it records arrives once", () => {
  using project = fixture(SOURCE).initGit();
  ingest(project, edited("before.ts"), { event_id: "1" });
  ingest(project, { type: "authorization_requested", action: "deploy" });
  const inside = (script: string, input?: object) => sandboxed(project, ".git", script, input);
  const record = (event: object, event_id: string) =>
    JSON.parse(inside("$S lifecycle ingest", envelope(project, { ...event }, { event_id })).text);
  expect(record(edited("before.ts"), "1")).toMatchObject({ duplicate: true, sequence: 1 });
  expect(record({ type: "authorization_result", allowed: true }, "3")).toMatchObject({ sequence: 3, state: "editing" });
  expect(record(edited("inside.ts"), "4")).toMatchObject({ sequence: 4 });
  expect(inside("$S brief total").text).toMatch(/edited: inside.ts; before.ts.*a.ts:1-1/s);
  expect(inside("$S ledger").text).toContain("new events wait in");
  expect(inside("$S doctor").text).toMatch(/warn +ledger/);
  expect(inside("$S ledger clear")).toMatchObject({ status: 1, text: expect.stringContaining("outside the sandbox") });

  hook(project, "claude", { hook_event_name: "PostToolUse", tool_name: "Bash", tool_input: { command: "ls" } });
  project.git("clean", "-ffdx");
  expect(ingest(project, edited("inside.ts"), { event_id: "4" })).toMatchObject({ duplicate: true, sequence: 4 });
  expect(factsOf(project)).toEqual(["edited before.ts", "edited inside.ts"]);
});

test.skipIf(!canMount)("where nothing can be written, questions are answered and recording fails aloud", () => {
  using project = fixture(SOURCE).initGit();
  plant(project);
  const answer = /blocked: needs review.*a.ts:1-1/s;
  expect(sandboxed(project, '"$PWD"', "$S brief total").text).toMatch(answer);
  const events = exported(project);
  expect(sandboxed(project, '"$PWD"', "$S brief total").text).toMatch(answer);
  const refused = sandboxed(project, '"$PWD"', "$S lifecycle ingest", envelope(project, edited("a.ts")));
  expect(refused).toMatchObject({ status: 1, text: expect.stringContaining(".git/spectra/state.db") });
  expect(exported(project)).toEqual(events);
});

test.skipIf(!canMount)("a full disk is named, and the ledger is whole once there is room", () => {
  using project = fixture(SOURCE).write("../disk/.keep", "");
  const event = (path: string) => `echo '${JSON.stringify(envelope(project, edited(path)))}' | $S lifecycle ingest`;
  const script = `mount -t tmpfs -o size=2m none ../disk; export SPECTRA_DATA_DIR=../disk
    ${event("first.ts")}; $S sync; cat /dev/zero > ../disk/filler
    for n in $(seq 3000); do echo "export function f$n() {}"; done > b.ts
    echo @; $S search total; echo @; ${event("second.ts")}; echo @; $S doctor; echo @; $S ledger
    rm ../disk/filler; echo @; ${event("third.ts")}; $S brief total`;
  const parts = run(project, ["unshare", "-rm", "sh", "-c", `exec 2>&1; ${script}`]).text.split("@\n");
  const full = /the disk that holds \S+\/disk\/project-\w+ is full/;
  expect(parts.slice(1)).toEqual(
    [full, full, /fail +state .*the disk is full/, /edited: first.ts\n/, /edited: third.ts; first.ts.*a.ts:1-1/s].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
});

const OWNER = ["setpriv", "--reuid", "1234", "--regid", "1234", "--clear-groups"];

function giveAway(project: Fixture) {
  run(project, ["true"]);
  run(project, ["chown", "-R", "1234:1234", dirname(project.root)]);
}

test.skipIf(!isRoot)("what root makes in a user's project is that user's", () => {
  using project = fixture(SOURCE).initGit();
  giveAway(project);
  ingest(project, edited("a.ts"));
  project.run(["sync"]);
  expect(run(project, ["find", ".", project.home, "-user", "0"]).text).toBe("");
  expect(run(project, [...OWNER, BINARY, "brief", "total"]).text).toMatch(/edited: a.ts.*a.ts:1-1/s);
});

test.skipIf(!isRoot).each([
  [".spectra/*", /ok +state/],
  [".spectra", /warn +state .*another user's/],
])("the owner can ask and rebuild where root has left %s", (paths, verdict) => {
  using project = fixture(SOURCE).initGit();
  project.run(["sync"]);
  plant(project.remove(".git/spectra"));
  giveAway(project);
  run(project, ["sh", "-c", `chown -R 0:0 ${paths}; echo "// more" >> a.ts`]);
  const asOwner = (...args: string[]) => run(project, [...OWNER, BINARY, ...args]);
  expect(asOwner("brief", "total").text).toMatch(/blocked: needs review.*a.ts:1-1/s);
  expect(asOwner("init", "--rebuild").status).toBe(0);
  expect(asOwner("doctor")).toMatchObject({ status: 0, text: expect.stringMatching(verdict) });
  expect(asOwner("ledger", "export").text.match(/needs review/g)).toHaveLength(1);
  expect(existsSync(project.path(".git/spectra/state.db"))).toBe(true);
});
