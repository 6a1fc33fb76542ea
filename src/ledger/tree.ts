// The state of the work tree that an outcome belongs to: what is checked out, and a digest of what the files hold.
// Staging, committing or touching a file leaves the digest as it is, and undoing a change brings it back.

import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Head, LedgerEvent } from "../model/ledger.ts";
import { UNTRACKED, withoutEnvironments } from "../scan/dependencies.ts";
import { isLinkedWorktree, runGit } from "../scan/git.ts";
import { readScannedFile } from "../scan/read.ts";
import { cleanText, digestOf } from "./privacy.ts";

export interface TreeState {
  /** Empty where the files could not be listed in time. It then equals no other. */
  readonly digest: string;
  /** Whether a change to this file would change the digest. */
  readonly covers: (path: string) => boolean;
}

/** Gives each check the state that it left. What a check says of that state already stays. */
export async function withTreeState(root: string, events: readonly LedgerEvent[]): Promise<LedgerEvent[]> {
  if (!events.some(({ type }) => type === "verification_observed")) return [...events];
  const [head, { digest }] = await Promise.all([readHead(root), readTreeState(root)]);
  return events.map((event) =>
    event.type === "verification_observed"
      ? { ...event, ...(event.branch === undefined && head), tree: event.tree ?? digest }
      : event,
  );
}

/** Empty outside a repository, and before its first commit. */
export async function readHead(root: string): Promise<Head> {
  const output = await runGit(root, "rev-parse", ["HEAD", "--symbolic-full-name", "HEAD"]);
  const [commit, reference] = output?.split("\n") ?? [];
  if (!commit || !reference) return {};
  return { branch: cleanText(reference.replace(/^refs\/heads\//, ""), 255), commit: commit.slice(0, 12) };
}

export async function readTreeState(root: string): Promise<TreeState> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, PATIENCE_MS);
  const files = await Promise.race([filesOf(root).catch(() => undefined), late]);
  clearTimeout(timer);
  if (files === undefined) return { digest: "", covers: () => false };
  // The sum does not depend on the order, which differs between tracked files and others.
  let sum = 0n;
  for (const [path, content] of files) sum += Bun.hash.xxHash3(`${path}\0${content}`);
  return { digest: digestOf(String(sum)).slice(0, 16), covers: (path) => files.has(path) };
}

/** Half the time that hosts give a hook. */
const PATIENCE_MS = 5000;
/** Past these, a changed file is known by its size and its times, so that staging it counts as a change. */
const MAX_HASHED_FILES = 1000;
const MAX_HASHED_BYTES = 16e6;
/** What checks themselves leave behind, where no rule ignores it. */
const OUTPUT =
  /\.(?:log|out|pyc|tsbuildinfo)$|(?:^|\/)(?:\.coverage|\.eslintcache|\.DS_Store|coverage\.xml|junit\.xml)$|(?:^|\/)\.spectra\//;
const SUBMODULE_MODE = "160000";

/** Each file's path, and a text that differs whenever its content does. */
async function filesOf(root: string): Promise<Map<string, string>> {
  const files = await filesInGit(root);
  if (files !== undefined && files.size > 0) return files;
  const scan = await (await import("../scan/scan.ts")).scanTree(root);
  return new Map(scan.files.filter(({ path }) => !OUTPUT.test(path)).map(({ path, stamp }) => [path, stamp]));
}

/** Git's index has the hash of each file that is unchanged, so only the others are read. */
async function filesInGit(folder: string): Promise<Map<string, string> | undefined> {
  const [tracked, untracked] = await Promise.all([
    runGit(folder, "ls-files", ["-z", "-v", "--stage", "--modified"]),
    runGit(folder, "ls-files", UNTRACKED),
  ]);
  if (tracked === undefined || untracked === undefined) return undefined;
  const files = new Map<string, string>();
  const others = withoutEnvironments(untracked.split("\0").filter((path) => path && !OUTPUT.test(path)));
  const changed = new Set(others.filter((path) => !path.endsWith("/")));
  const nested = new Set(others.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)));
  let hashLength = 40;
  // An entry reads `H 100644 <hash> 0<tab><path>`. Any tag but `H` is a change, or a file that Git does not look at.
  for (const entry of tracked.split("\0").slice(0, -1)) {
    const tab = entry.indexOf("\t");
    const path = entry.slice(tab + 1);
    hashLength = tab - 11;
    if (entry.startsWith(SUBMODULE_MODE, 2)) nested.add(path);
    else if (entry[0] === "H") files.set(path, entry.slice(9, tab - 2));
    else changed.add(path);
  }

  let room = changed.size > MAX_HASHED_FILES ? -1 : MAX_HASHED_BYTES;
  const isPlain = plainFolders();
  for (const path of changed) {
    const file = join(folder, path);
    const stats = isPlain(dirname(file)) && !path.includes("../") && lstatSync(file, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) files.delete(path);
    else if (stats.isSymbolicLink()) files.set(path, blobHash(readlinkSync(file, "buffer"), hashLength));
    else {
      const hash = stats.size <= room ? hashOfFile(folder, path, hashLength) : undefined;
      if (hash !== undefined) room -= stats.size;
      files.set(path, hash ?? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`);
    }
  }

  const isRepository = (path: string): boolean => {
    const inner = join(folder, path);
    const isBelow = inner.length > folder.length + 1 && !path.split("/").includes("..");
    return isBelow && isPlain(inner) && existsSync(join(inner, ".git")) && !isLinkedWorktree(inner);
  };
  const addNested = async (path: string): Promise<void> => {
    for (const [name, content] of await filesOf(join(folder, path))) files.set(`${path}/${name}`, content);
  };
  await Promise.all([...nested].filter(isRepository).map(addNested));
  return files;
}

/** Tells whether a folder is there, and is reached without a link. */
function plainFolders(): (folder: string) => boolean {
  const known = new Map<string, boolean>();
  return (folder) => {
    const isPlain = known.get(folder) ?? (existsSync(`${folder}/.`) && realpathSync.native(folder) === folder);
    known.set(folder, isPlain);
    return isPlain;
  };
}

function hashOfFile(folder: string, path: string, hashLength: number): string | undefined {
  try {
    return blobHash(readScannedFile(folder, path), hashLength);
  } catch {
    return undefined;
  }
}

/** The name that Git would give these bytes, in a repository whose hashes have this length. */
function blobHash(bytes: Uint8Array, hashLength: number): string {
  const hasher = new Bun.CryptoHasher(hashLength === 40 ? "sha1" : "sha256");
  return hasher.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
