// The only place where answers read source from disk. Nothing outside the root is read, and what is shown has
// its secrets blanked.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { TextRange } from "../../model/language.ts";
import type { SourceFile, SourceReader } from "../../model/source-reader.ts";
import { MAX_FILE_BYTES } from "../../scan/read.ts";
import type { Index } from "../../store/database.ts";
import { storedSecrets } from "../../store/files.ts";
import { contentHash } from "../../sync/stamps.ts";
import { decodeText } from "../../text/decode.ts";
import { blankRanges } from "../../text/secrets/blanks.ts";
import type * as SettingsFiles from "../../text/secrets/settings-files.ts";
import type * as Secrets from "../../text/secrets.ts";

/** By the id of a language. */
export interface LanguageKnowledge {
  /** False for a format of settings, and undefined for no known language. */
  isCode(language: string): boolean | undefined;
  secretsIn(language: string, text: string): readonly TextRange[];
}

/** Reads each file once, and serves one request. */
export class DiskReader implements SourceReader {
  private readonly files = new Map<string, Read>();

  /** `root` is canonical. */
  constructor(
    private readonly root: string,
    private readonly index: Index,
    private readonly languages: LanguageKnowledge,
  ) {}

  lines(file: SourceFile, start: number, end: number): string[] {
    return this.languages.isCode(file.language) ? this.showableLines(file).slice(start - 1, end) : [];
  }

  showableLines(file: SourceFile): readonly string[] {
    const read = this.read(file);
    read.shown ??= linesOf(blankRanges(read.text, this.secretsOf(file, read))).map((line) => line.trimEnd());
    return read.shown;
  }

  textToMatch(file: SourceFile, start: number, end: number): string {
    if (!this.languages.isCode(file.language)) return "";
    const read = this.read(file);
    read.lines ??= linesOf(read.text);
    return read.lines.slice(start - 1, end).join("\n");
  }

  private read({ path }: SourceFile): Read {
    return this.files.getOrInsertComputed(path, () => {
      const bytes = readInside(this.root, path);
      return { bytes, text: decodeText(bytes) };
    });
  }

  /** Most answers show only parsed code, and so never load the rules. */
  private secretsOf({ path, language }: SourceFile, { bytes, text }: Read): readonly TextRange[] {
    const isCode = this.languages.isCode(language);
    if (!isCode) {
      const files: typeof SettingsFiles = require("../../text/secrets/settings-files.ts");
      const isSettings = isCode === false ? !files.isManifestOrCatalog(path) : files.holdsSettings(path);
      if (isSettings) return files.settingValues(text);
    }
    const stored = storedSecrets(this.index, path);
    const hashes = [contentHash({}, bytes), contentHash({ language }, bytes)];
    if (stored && hashes.includes(stored.hash)) return stored.secrets;
    // No parser has read this file, or it has changed since.
    const { findSecrets }: typeof Secrets = require("../../text/secrets.ts");
    return findSecrets(text, undefined, this.languages.secretsIn(language, text));
  }
}

interface Read {
  readonly bytes: Uint8Array;
  readonly text: string;
  lines?: readonly string[];
  shown?: readonly string[];
}

const NO_BYTES = new Uint8Array();

function readInside(root: string, path: string): Uint8Array {
  if (path.split(/[/\\]/).includes("..")) return NO_BYTES;
  const file = join(root, path);
  try {
    // The file, or a folder above it, may have become a link since it was indexed.
    const stats = realpathSync.native(file) === file ? statSync(file) : undefined;
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file) : NO_BYTES;
  } catch {
    return NO_BYTES;
  }
}

function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
