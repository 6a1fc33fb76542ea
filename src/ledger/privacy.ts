// Every text passes through here before it is stored: one short line, without credentials or assigned values.

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Verification } from "../model/ledger.ts";
import { containsPath, pathFrom } from "../project/paths.ts";
import { redactSecrets } from "../text/secrets.ts";

export function cleanText(text: string, maxLength = 160): string {
  const line =
    text
      .trimStart()
      .slice(0, MAX_READ)
      .split(/[\r\n]/, 1)[0] ?? "";
  const redacted = redactSecrets(line.replace(/[\p{Cc}\p{Cf}\s]+/gu, " "))
    .replace(ASSIGNMENT, "$1***")
    .replace(NAMED_SECRET, "$1***")
    .replace(SECRET_OPTION, "$1***")
    .replace(URL_USER, "$1***")
    .replace(LONG_WORD, (word) => (looksRandom(word) ? "***" : word))
    .replace(/\*{3,}/g, "***")
    .trim();
  return redacted.length <= maxLength ? redacted : `${redacted.slice(0, maxLength).toWellFormed()}...`;
}

/** A command as it is stored. Two that differ only in what was taken out must not pass for the same check. */
export function cleanCommand(text: string): Pick<Verification, "command" | "variant"> {
  const command = cleanText(text, 100);
  // Too few bits to confirm a guess at a secret.
  return command === text ? { command } : { command, variant: Bun.hash.xxHash32(text) & 0xfff };
}

/** `path` from the root, with `/`; empty for the root itself, and undefined outside it. It need not exist. */
export function pathInProject(root: string, folder: string, path: string): string | undefined {
  if (path.length > MAX_READ || /\p{Cc}/u.test(path)) return undefined;
  const real = canonical(resolve(folder, path));
  return containsPath(root, real) ? redactSecrets(pathFrom(root, real)) : undefined;
}

export function pathsInProject(root: string, folder: string, paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => pathInProject(root, folder, path) || []))];
}

export function digestOf(...parts: readonly unknown[]): string {
  return Bun.SHA256.hash(JSON.stringify(parts), "hex").slice(0, 24);
}

const MAX_READ = 1024;
const VALUE = `(?:"[^"]*"?|'[^']*'?|[^\\s"'])+`;
const SECRET =
  "(?:pass(?:w(?:or)?d|phrase)?|pwd|secret|token|credentials?|auth(?:orization)?|cookie|(?:api|access|private)[_-]?key)";
/** `NAME=value` as a word or an option's value, `-Dname=value`, and PowerShell's `$env:NAME = value`. */
const ASSIGNMENT = new RegExp(`((?:^|[\\s"'=(,;&?:\`]|-[DP])[A-Za-z_][\\w.]*=|\\$env:\\w+ ?= ?)${VALUE}`, "g");
const NAMED_SECRET = new RegExp(`(${SECRET}["']?(?: ?=|:(?<!pass:)) ?(?:Bearer |Basic |token )?)${VALUE}`, "gi");
const SECRET_OPTION = new RegExp(`((?:^| )(?:--?[\\w.-]*(?:${SECRET}|key)[ =]|(?:-u|--user) (?=\\S+:)))${VALUE}`, "gi");
const URL_USER = /(:\/\/)[^\s/]+(?=@)/g;
const LONG_WORD = /[A-Za-z0-9+]{20,}/g;

function looksRandom(word: string): boolean {
  return (word.match(/\d[A-Za-z]/g)?.length ?? 0) >= 3;
}

/** Links are followed as far as the path exists, since the root is canonical. */
function canonical(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(canonical(dirname(path)), basename(path));
}
