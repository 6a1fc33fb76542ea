// Keeps a repository's files from being run: by a config, a command, PATH or any other variable that points into it.

import { existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, sep } from "node:path";
import { Failure } from "../model/errors.ts";
import { containsPath } from "../project/paths.ts";
import { expandHome } from "../project/settings.ts";
import { findWorkTree } from "../scan/git.ts";
import { usersEnvironment } from "../sync/workers/engine.ts";

export class Boundary {
  /** The whole repository, even when the project is one folder of it. */
  private readonly top: string;

  constructor(root: string) {
    // Not even a repository that is the home folder is let off, since HOME can be made to point at any.
    this.top = findWorkTree(root) ?? root;
  }

  /** Whether the absolute `path` lies in the repository, passes through it, or leads into it by a link. */
  holds(path: string): boolean {
    if (existsSync(path) && containsPath(this.top, realpathSync.native(path))) return true;
    return dirname(path) !== path && this.holds(dirname(path));
  }

  /** The path of something that the user's config names, which must not be the repository's. */
  outside(given: string): string {
    const path = expandHome(given);
    if (!isAbsolute(path)) throw new Failure(`${given} is a relative path; give a whole one`);
    if (this.holds(path)) throw new Failure(`${path} is inside the repository, whose files are never run`);
    return path;
  }

  /** The program at a whole path, or of a bare name on PATH. Nothing if there is none. */
  program(given: string): string | undefined {
    if (/[\\/]/.test(given)) return Bun.which(this.outside(given)) ?? undefined;
    return this.searchPath()
      .flatMap((folder) => Bun.which(given, { PATH: folder }) ?? [])
      .find((path) => !this.holds(path));
  }

  /** An argument as the program gets it. One that names a file of the repository could be a script. */
  argument(given: string): string {
    const path = expandHome(given);
    return isAbsolute(path) && statSync(path, { throwIfNoEntry: false })?.isFile() ? this.outside(path) : path;
  }

  /** Spectra's environment without the entries that lead into the repository, as `npm run` and virtual environments add. */
  environment(): Record<string, string> {
    const kept = Object.entries(usersEnvironment()).flatMap(([name, value = ""]) => {
      const entries =
        name.toUpperCase() === "PATH"
          ? this.searchPath()
          : value.split(delimiter).filter((part) => !this.isNamedIn(part));
      return entries.length > 0 ? [[name, entries.join(delimiter)]] : [];
    });
    return Object.fromEntries(kept);
  }

  private searchPath(): string[] {
    return (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder) && !this.holds(folder));
  }

  /** A path may be all of a value, or one word of it as in `--require=/a/b.js`. */
  private isNamedIn(text: string): boolean {
    const words = [text, ...text.split(/[\s="',]+/)];
    return text.includes(this.top + sep) || words.some((word) => isAbsolute(word) && this.holds(word));
  }
}
