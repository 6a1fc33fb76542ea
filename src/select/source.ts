// The only place where answers read source from disk. Nothing outside the root is read, and what is shown has
// its secrets blanked.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../text/decode.ts";
import { redactSecrets } from "../text/secrets.ts";

/** An indexed file or a symbol. */
export interface SourceFile {
  readonly path: string;
  readonly language: string;
}

/** Reads each file once, and serves one request. */
export class SourceReader {
  private readonly texts = new Map<string, string>();
  private readonly shownTexts = new Map<string, string>();

  /**
   * `root` is canonical. `mayShow` tells the languages of code from those whose files hold settings, and `redact`
   * blanks the credentials that only a language's syntax gives away.
   */
  constructor(
    private readonly root: string,
    private readonly mayShow: (language: string) => boolean,
    private readonly redact: (language: string, text: string) => string,
  ) {}

  /** Lines `start` to `end`, fit to be shown. None when the file is withheld, gone or not a plain file. */
  lines(file: SourceFile, start: number, end: number): string[] {
    let text = this.shownTexts.get(file.path);
    if (text === undefined) {
      text = redactSecrets(this.redact(file.language, this.read(file)));
      this.shownTexts.set(file.path, text);
    }
    const lines = sliceLines(text, start, end).split("\n");
    if (lines.at(-1) === "") lines.pop();
    return lines.map((line) => line.trimEnd());
  }

  /** The same lines as one text that still holds its secrets: for matching, never for showing. */
  textToMatch(file: SourceFile, start: number, end: number): string {
    return sliceLines(this.read(file), start, end);
  }

  private read({ path, language }: SourceFile): string {
    let text = this.texts.get(path);
    if (text === undefined) {
      text = this.mayShow(language) ? readInside(this.root, path) : "";
      this.texts.set(path, text);
    }
    return text;
  }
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

function sliceLines(text: string, start: number, end: number): string {
  const from = skipLines(text, 0, start - 1);
  return text.slice(from, skipLines(text, from, end - start + 1));
}

function skipLines(text: string, from: number, count: number): number {
  let at = from;
  for (let left = count; left > 0; left--) {
    at = text.indexOf("\n", at) + 1;
    if (at === 0) return text.length;
  }
  return at;
}
