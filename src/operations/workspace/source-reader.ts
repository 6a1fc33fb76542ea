// The only place where answers read source from disk. Nothing outside the root is read, and what is shown has
// its secrets blanked.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile, SourceReader } from "../../model/source-reader.ts";
import { decodeText } from "../../text/decode.ts";
import { redactSecrets } from "../../text/secrets.ts";

/** Reads each file once, and serves one request. */
export class DiskReader implements SourceReader {
  private readonly files = new Map<string, Read>();

  /**
   * `root` is canonical. `mayShow` tells the languages of code from those whose files hold settings, and `redact`
   * blanks the credentials that only a language's syntax gives away.
   */
  constructor(
    private readonly root: string,
    private readonly mayShow: (language: string) => boolean,
    private readonly redact: (language: string, text: string) => string,
  ) {}

  lines(file: SourceFile, start: number, end: number): string[] {
    const read = this.read(file);
    read.shown ??= linesOf(redactSecrets(this.redact(file.language, read.text)));
    return read.shown.slice(start - 1, end).map((line) => line.trimEnd());
  }

  textToMatch(file: SourceFile, start: number, end: number): string {
    const read = this.read(file);
    read.lines ??= linesOf(read.text);
    return read.lines.slice(start - 1, end).join("\n");
  }

  private read({ path, language }: SourceFile): Read {
    return this.files.getOrInsertComputed(path, () => ({
      text: this.mayShow(language) ? readInside(this.root, path) : "",
    }));
  }
}

interface Read {
  readonly text: string;
  lines?: readonly string[];
  shown?: readonly string[];
}

const MAX_BYTES = 8 * 1024 * 1024;

function readInside(root: string, path: string): string {
  if (path.split(/[/\\]/).includes("..")) return "";
  const file = join(root, path);
  try {
    // The file, or a folder above it, may have become a link since it was indexed.
    const stats = realpathSync.native(file) === file ? statSync(file) : undefined;
    return stats?.isFile() && stats.size <= MAX_BYTES ? decodeText(readFileSync(file)) : "";
  } catch {
    return "";
  }
}

function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
