// A project is a root and the folder that holds its state. A `.spectra/` that came with the repository is
// untrusted: it is never followed out of the root, and its index is never read.

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../model/errors.ts";
import { findWorkTree, gitFoldersOf, runGit } from "../scan/git.ts";
import { canonicalFolder, whyNotAProject } from "./root.ts";
import { readSettings, type Settings } from "./settings.ts";

export interface Project {
  /** Canonical and absolute. */
  readonly root: string;
  /** Exists, is writable and ignores itself in Git. */
  readonly dataDir: string;
  /** Why that is not the root's `.spectra/`. */
  readonly movedBecause?: string;
}

export interface OpenOptions {
  /** Accept a home folder or the root of the file system. */
  readonly force?: boolean;
  readonly settings?: Settings;
}

const LOCAL_DATA_DIR = ".spectra";
const INDEX_FILE = "index.db";
const NOTE_PREFIX = "untracked-";

/** Opens the project at exactly `path`, creating its data folder. */
export async function openProject(path: string, options: OpenOptions = {}): Promise<Project> {
  const settings = options.settings ?? readSettings();
  const root = canonicalFolder(path);
  const local = join(root, LOCAL_DATA_DIR);

  const objection = options.force ? undefined : whyNotAProject(root, settings);
  // An index that is already there was asked for with --force.
  if (objection && ![local, externalFolder(root, settings)].some((folder) => existsSync(join(folder, INDEX_FILE)))) {
    throw new Failure(`${root} is ${objection}; name a project's folder, or index it with "spectra init --force"`);
  }

  const movedBecause = settings.dataDir === undefined ? await whyNotLocal(root, local) : "SPECTRA_DATA_DIR is set";
  if (movedBecause === undefined) return { root, dataDir: local };
  const dataDir = externalFolder(root, settings);
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    ignoreItself(dataDir);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ENOSPC" ? "the disk is full" : code;
    throw new Failure(`cannot write to ${dataDir} (${cause}); set SPECTRA_DATA_DIR to a folder that can be written`);
  }
  return { root, dataDir, movedBecause };
}

/** Whether Spectra has been used on `root`. */
export function hasDataFolder(root: string, settings: Settings): boolean {
  return existsSync(join(root, LOCAL_DATA_DIR)) || existsSync(externalFolder(root, settings));
}

function externalFolder(root: string, settings: Settings): string {
  return join(settings.dataDir ?? settings.cacheDir, keyOf(root));
}

/** Starting Git would be a third of a hook's time, so its answer is noted for as long as its index stays the same. */
async function whyNotLocal(root: string, local: string): Promise<string | undefined> {
  const note = untrackedNote(root);
  const isNoted = note !== undefined && existsSync(join(local, note));
  const tracked = isNoted ? "" : await runGit(root, "ls-files", ["-z"], [`:(icase)${LOCAL_DATA_DIR}`]);
  if (tracked) return `Git tracks ${LOCAL_DATA_DIR}`;
  if (!claim(local)) return `${LOCAL_DATA_DIR} cannot be written, or holds a link`;
  if (note !== undefined && !isNoted && tracked === "") replaceNote(local, note);
  return undefined;
}

/** A file name that holds the inode and change time of Git's index, which no commit or archive can foresee. */
function untrackedNote(root: string): string | undefined {
  const workTree = findWorkTree(root);
  const index = workTree && join(gitFoldersOf(workTree).own, "index");
  if (!index || !existsSync(index)) return undefined;
  const { ino, ctimeNs, size } = statSync(index, { bigint: true });
  return `${NOTE_PREFIX}${ino}-${ctimeNs}-${size}`;
}

function replaceNote(folder: string, note: string): void {
  try {
    for (const name of readdirSync(folder))
      if (name.startsWith(NOTE_PREFIX)) rmSync(join(folder, name), { force: true });
    writeFileSync(join(folder, note), "");
  } catch {
    // Git is asked again the next time.
  }
}

/** A folder name that shows the project and differs between projects of the same name. */
function keyOf(root: string): string {
  return `${basename(root).slice(0, 48) || "root"}-${Bun.SHA256.hash(root, "hex").slice(0, 16)}`;
}

/** Makes `folder` ours. False when it is read-only, a link, or holds one. */
function claim(folder: string): boolean {
  try {
    if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true });
    const stats = lstatSync(folder, { bigint: true });
    if (!stats.isDirectory() || !holdsOnlyPlainEntries(folder)) return false;
    accessSync(folder, constants.W_OK);

    // The seal names the folder's inode, which a copy or an unpacked archive does not keep. It is written before
    // any index, so an index listed before the seal is found missing was made elsewhere.
    const names = readdirSync(folder);
    const seal = `seal-${stats.ino}`;
    if (!names.includes(seal) && !existsSync(join(folder, seal))) {
      for (const name of names.filter((name) => name.startsWith(INDEX_FILE) || /^(seal-|\.gitignore$)/.test(name))) {
        rmSync(join(folder, name), { force: true });
      }
      writeFileSync(join(folder, seal), "");
    }
    ignoreItself(folder);
    return true;
  } catch {
    return false;
  }
}

function holdsOnlyPlainEntries(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).every(
    (entry) => entry.isFile() || (entry.isDirectory() && holdsOnlyPlainEntries(join(folder, entry.name))),
  );
}

function ignoreItself(folder: string): void {
  const rules = join(folder, ".gitignore");
  // A kill or a full disk can leave it empty.
  if (!lstatSync(rules, { throwIfNoEntry: false })?.size) writeFileSync(rules, "*\n");
}
