// The steps that operations about a named symbol share: finding it, and making its answer.

import { existsSync } from "node:fs";
import { isAbsolute, join, posix, relative } from "node:path";
import { testCommands } from "../../languages/runners.ts";
import { UsageError } from "../../model/errors.ts";
import type { IndexReader } from "../../model/index-reader.ts";
import { asJson, renderMiss } from "../../render/symbols.ts";
import type { RankedTest } from "../../select/change/impact.ts";
import { type Lookup, lookUp, type Miss } from "../../select/lookup/lookup.ts";
import { quote } from "../messages.ts";
import type { Answer, Workspace } from "../operation.ts";

export function answerWith<Report>(report: Report, render: (report: Report) => string): Answer {
  return { text: render(report), json: asJson(report) };
}

export function answerMiss(miss: Miss): Answer {
  return answerWith(miss, renderMiss);
}

export function findSubject(
  { project }: Workspace,
  reader: IndexReader,
  { symbol, file, limit }: { readonly symbol: string; readonly file?: string; readonly limit?: number },
): Lookup {
  // A route's name may start with a slash too, so only what starts like a path of this project is taken for one.
  const isPath = symbol.startsWith(project.root) || /^\.[/\\]/.test(symbol);
  const text = isPath ? projectPath(project.root, symbol) : symbol;
  return lookUp(reader, text, { file: file === undefined ? undefined : projectPath(project.root, file), limit });
}

/** A user's path as the index spells it. The root itself is empty. */
export function projectPath(root: string, path: string): string {
  const plain = posix.normalize((isAbsolute(path) ? relative(root, path) : path).replaceAll("\\", "/"));
  if (plain === ".." || plain.startsWith("../")) throw new UsageError(`${quote(path)} is outside the project`);
  return plain.replace(/^\.\/?$|\/$/, "");
}

export function commandsToVerify({ project }: Workspace, tests: readonly RankedTest[]): string[] {
  const files = tests.map(({ file }) => file);
  return testCommands(files, (path) => existsSync(join(project.root, path))).slice(0, MAX_COMMANDS);
}

const MAX_COMMANDS = 3;
