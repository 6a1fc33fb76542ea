// The hosts' files as a draft: edits gather in memory, and reach the disk atomically, in each file's own encoding.

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { Failure } from "../model/errors.ts";
import { decodeText } from "../text/decode.ts";

/** An undefined text is a file that does not exist. */
export interface FileEdit {
  /** With every link followed. */
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

type Encoder = (text: string) => Buffer;

const MAX_BYTES = 64 * 2 ** 20;
const MAX_LINKS = 40;
const BOM = "\uFEFF";

const PLAIN: Encoder = (text) => Buffer.from(text);
const ENCODERS: readonly Encoder[] = [
  PLAIN,
  (text) => Buffer.from(BOM + text),
  (text) => Buffer.from(BOM + text, "utf16le"),
  (text) => Buffer.from(BOM + text, "utf16le").swap16(),
];

export class PendingEdits {
  private readonly files = new Map<string, FileEdit & { readonly encode: Encoder }>();

  /** With a `root`, no link may lead out of it or into `.git`: a repository chooses where its links point. */
  constructor(private readonly root?: string) {}

  /** The same for every name of one file. */
  identify(path: string): string {
    const real = followLinks(path);
    if (this.root === undefined) return real;
    const isInside = real.startsWith(this.root + sep) && !/[\\/]\.git([\\/]|$)/i.test(real.slice(this.root.length));
    if (isInside) return real;
    throw new Failure("is a link that leads out of the project's own files");
  }

  read(path: string): string | undefined {
    return this.open(path).after;
  }

  write(path: string, text: string | undefined): void {
    const file = this.open(path);
    if (text === file.after) return;
    assertWritable(file.path);
    this.files.set(file.path, { ...file, after: text });
  }

  changes(): FileEdit[] {
    const changed = [...this.files.values()].filter(({ before, after }) => before !== after);
    return changed.map(({ path, before, after }) => ({ path, before, after }));
  }

  /** Keeps the file's mode and owner. Its folder must exist. */
  save({ path, after }: FileEdit): void {
    if (after === undefined) rmSync(path);
    else writeFileAtomic.sync(path, this.open(path).encode(after));
  }

  private open(name: string): FileEdit & { readonly encode: Encoder } {
    const path = this.identify(name);
    let file = this.files.get(path);
    if (file === undefined) {
      const { text, encode } = load(path);
      file = { path, before: text, after: text, encode };
      this.files.set(path, file);
    }
    return file;
  }
}

export function isLink(path: string): boolean {
  return existsSync(dirname(path)) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

function load(path: string): { text: string | undefined; encode: Encoder } {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return { text: undefined, encode: PLAIN };
  if (!stats.isFile()) throw new Failure("is not a file");
  if (stats.size > MAX_BYTES) throw new Failure(`is larger than ${MAX_BYTES / 2 ** 20} MiB`);
  const bytes = readFileSync(path);
  const text = decodeText(bytes);
  const encode = ENCODERS.find((encoder) => encoder(text).equals(bytes));
  if (encode === undefined) throw new Failure("is neither UTF-8 nor UTF-16, so an edit would damage it");
  return { text, encode };
}

/** Also follows a link whose target does not exist yet. */
function followLinks(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (links > MAX_LINKS) throw new Failure("is a link that leads in a circle");
  if (dirname(path) === path) return path;
  const inFolder = join(followLinks(dirname(path), links), basename(path));
  return isLink(inFolder) ? followLinks(resolve(dirname(inFolder), readlinkSync(inFolder)), links + 1) : inFolder;
}

/** A rename would replace a read-only file without complaint. */
function assertWritable(path: string): void {
  let folder = dirname(path);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  if (existsSync(path) && (statSync(path).mode & 0o222) === 0) throw new Failure("is read-only");
  for (const place of [path, folder].filter(existsSync)) accessSync(place, constants.W_OK);
}
