// Remembers what an uninstall could not tell from the files: the folders that an install made, and the empty tables,
// empty files and spacing that were there before it. Without this record, uninstalling only tidies those away.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { diffChars } from "diff";
import writeFileAtomic from "write-file-atomic";

type Edit = readonly [offset: number, removed: number, inserted: string];

interface Memory {
  folders: string[];
  /** By file: the edits that turn the text with this hash into the original. */
  files: Record<string, { readonly hash: string; readonly edits: readonly Edit[] }>;
}

export class Leftovers {
  private readonly file: string;
  private readonly record: Memory;
  private readonly loaded: string;

  constructor(cacheDir: string) {
    this.file = join(cacheDir, "install.json");
    this.record = load(this.file);
    this.loaded = JSON.stringify(this.record);
  }

  /** `stripped` is what an uninstall would make of the file that was `original`. */
  remember(path: string, original: string | undefined, stripped: string): void {
    this.forget(path);
    if (original === undefined || (original === stripped && original !== "")) return;
    this.record.files[path] = { hash: hashOf(stripped), edits: editsBetween(stripped, original) };
  }

  /** The original text, unless the file has changed since. */
  restore(path: string, stripped: string): string | undefined {
    const known = this.record.files[path];
    if (known?.hash !== hashOf(stripped)) return undefined;
    return known.edits.reduceRight(
      (text, [offset, removed, inserted]) => text.slice(0, offset) + inserted + text.slice(offset + removed),
      stripped,
    );
  }

  forget(path: string): void {
    delete this.record.files[path];
  }

  makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.makeFolder(dirname(folder));
    mkdirSync(folder);
    this.record.folders.push(folder);
  }

  /** Removes the folders that were made and are empty again, and then the record itself if it has no more to say. */
  save(): void {
    try {
      this.prune();
      if (JSON.stringify(this.record) === this.loaded) return;
      const holdsRecord = (folder: string): boolean => this.file.startsWith(join(folder, "/"));
      if (Object.keys(this.record.files).length === 0 && this.record.folders.every(holdsRecord)) {
        rmSync(this.file, { force: true });
        this.prune();
      } else {
        this.makeFolder(dirname(this.file));
        writeFileAtomic.sync(this.file, JSON.stringify(this.record));
      }
    } catch {
      // The agents are set up all the same.
    }
  }

  private prune(): void {
    for (const folder of this.record.folders.toReversed()) {
      if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
    this.record.folders = this.record.folders.filter(existsSync);
  }
}

function load(file: string): Memory {
  try {
    const { folders, files } = JSON.parse(readFileSync(file, "utf8")) as Memory;
    return { folders: [...folders], files: { ...files } };
  } catch {
    return { folders: [], files: {} };
  }
}

/** Only the stretch that differs is compared: an agent's file can hold megabytes of history. */
function editsBetween(from: string, to: string): Edit[] {
  const shortest = Math.min(from.length, to.length);
  let [offset, tail] = [0, 0];
  while (offset < shortest && from[offset] === to[offset]) offset++;
  while (offset + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const changes = diffChars(from.slice(offset, from.length - tail), to.slice(offset, to.length - tail));
  const edits: Edit[] = [];
  for (const { added, removed, value } of changes) {
    if (added || removed) edits.push(added ? [offset, 0, value] : [offset, value.length, ""]);
    if (!added) offset += value.length;
  }
  return edits;
}

function hashOf(text: string): string {
  return Bun.SHA256.hash(text, "hex");
}
