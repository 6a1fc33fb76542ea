// The state of the work tree that an outcome belongs to: what is checked out, and a digest of what the files hold.
// Staging, committing or touching a file leaves the digest as it is, and undoing a change brings it back.

import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { lastWhere } from "../model/bisect.ts";
import type { Head, LedgerEvent } from "../model/ledger.ts";
import { containsPath } from "../project/paths.ts";
import { UNTRACKED, withoutEnvironments } from "../scan/dependencies.ts";
import { isLinkedWorktree, runGit } from "../scan/git.ts";
import { readScannedFile } from "../scan/read.ts";
import { scanTree, stampOf } from "../scan/scan.ts";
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
  const state = await Promise.race([stateOf(root).catch(() => undefined), late]);
  clearTimeout(timer);
  return state ?? { digest: "", covers: () => false };
}

/** Half the time that hosts give a hook. */
const PATIENCE_MS = 5000;
/** Past these, a changed file is known by its size and its times, so that staging it counts as a change. */
const MAX_HASHED_FILES = 1000;
const MAX_HASHED_BYTES = 16e6;
/** What checks themselves leave behind, where no rule ignores it. */
const OUTPUT =
  /\.(?:log|out|pyc|tsbuildinfo)$|(?:^|\/)(?:\.coverage|\.eslintcache|\.DS_Store|coverage\.xml|junit\.xml)$|(?:^|\/)\.spectra\//;
/** Git lists `H 100644 <hash> 0<tab><path>`. Any other tag is a change, or a file that Git does not look at. */
const UNSETTLED = /\0(?:[^H] \d+|H 160000) [^\t]*\t([^\0]*)/g;

async function stateOf(folder: string): Promise<TreeState> {
  const [tracked, untracked] = await Promise.all([
    runGit(folder, "ls-files", ["-z", "-v", "--stage", "--modified"]),
    runGit(folder, "ls-files", UNTRACKED),
  ]);
  if (tracked === undefined || untracked === undefined || tracked + untracked === "") return stateOutsideGit(folder);
  const others = withoutEnvironments(untracked.split("\0").filter((path) => path && !OUTPUT.test(path)));
  const unsettled = [...`\0${tracked}`.matchAll(UNSETTLED)].map(([, path = ""]) => path);
  const paths = [...new Set([...unsettled, ...others.map((path) => path.replace(/\/$/, ""))])].sort(inGitOrder);
  const entryOf = entriesOnDisk(folder, {
    isSha1: !/^\S \d+ \w{64}/.test(tracked),
    room: paths.length > MAX_HASHED_FILES ? -1 : MAX_HASHED_BYTES,
  });
  const entries = await Promise.all(paths.map(entryOf));

  // The digest is of the listing that Git would give if everything were staged, so only changed files are read.
  const hasher = new Bun.CryptoHasher("sha1");
  let done = 0;
  paths.forEach((path, at) => {
    const [start, end] = rangeOf(tracked, path);
    hasher.update(tracked.slice(done, start)).update(entries[at] ? `H ${entries[at]} 0\t${path}\0` : "");
    done = end;
  });
  const digest = hasher.update(tracked.slice(done)).digest("hex").slice(0, 16);
  return { digest, covers: (path) => others.includes(path) || tracked.includes(`\t${path}\0`) };
}

async function stateOutsideGit(folder: string): Promise<TreeState> {
  const scan = await scanTree(folder);
  const stamps = new Map(scan.files.filter(({ path }) => !OUTPUT.test(path)).map(({ path, stamp }) => [path, stamp]));
  return { digest: digestOf([...stamps]).slice(0, 16), covers: (path) => stamps.has(path) };
}

/** Where the entries of `path` are in a listing, or would be. */
function rangeOf(listing: string, path: string): [number, number] {
  const orderAt = (offset: number): number => {
    const start = offset === 0 ? 0 : listing.lastIndexOf("\0", offset - 1) + 1;
    return inGitOrder(listing.slice(listing.indexOf("\t", start) + 1, listing.indexOf("\0", start)), path);
  };
  const start = lastWhere(listing.length, (offset) => orderAt(offset) < 0) + 1;
  let end = start;
  while (end < listing.length && orderAt(end) === 0) end = listing.indexOf("\0", end) + 1;
  return [start, end];
}

function inGitOrder(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** Gives a path's mode and hash, as Git would stage them; nothing for a file that is gone. */
function entriesOnDisk(
  folder: string,
  { isSha1, room }: { readonly isSha1: boolean; room: number },
): (path: string) => Promise<string | undefined> {
  const isPlain = plainFolders();
  const blobHash = (bytes: Uint8Array): string =>
    new Bun.CryptoHasher(isSha1 ? "sha1" : "sha256").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  return async (path) => {
    const file = join(folder, path);
    // A forged index could name any path.
    if (file === folder || !containsPath(folder, file) || !isPlain(dirname(file))) return undefined;
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats === undefined) return undefined;
    if (stats.isSymbolicLink()) return `120000 ${blobHash(readlinkSync(file, "buffer"))}`;
    if (stats.isDirectory()) {
      const isRepository = existsSync(join(file, ".git")) && !isLinkedWorktree(file);
      return isRepository ? (await stateOf(file)).digest : undefined;
    }
    const bytes = stats.size <= room ? bytesOrNothing(folder, path) : undefined;
    room -= bytes?.length ?? 0;
    return bytes ? `${stats.mode & 0o100 ? 100755 : 100644} ${blobHash(bytes)}` : stampOf(stats);
  };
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

function bytesOrNothing(folder: string, path: string): Uint8Array | undefined {
  try {
    return readScannedFile(folder, path);
  } catch {
    return undefined;
  }
}
