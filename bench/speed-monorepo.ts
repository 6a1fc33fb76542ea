// Times Spectra on many repositories side by side, against a subset a tenth the size.

import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { languageOf } from "../src/languages/registry.ts";
import { git } from "./checkouts.ts";
import type { Contender } from "./contenders.ts";
import { type Entrant, editThenAnswer, enter, run, settle, withServer } from "./speed-entrants.ts";
import { cold, LABELS } from "./speed-measures.ts";
import { GENERAL_QUESTIONS, STAND_IN_QUESTIONS, typicalFile } from "./speed-subjects.ts";
import { addSample, figure, markdown, medianOf, type Samples, times, verdict } from "./speed-tables.ts";

export interface Setting {
  readonly scratch: string;
  readonly rounds: number;
  attempt(what: string, take: () => void | Promise<void>): Promise<void>;
}

/** Counts the files whose name gives a language. */
interface Folder {
  readonly path: string;
  readonly files: number;
  readonly bytes: number;
}

const FILES = "source files";
const SOURCE = "source, MB";
const PER_BYTE = "cold index, ms per MB of source";
const SERVED_EDIT = "edit then MCP answer, ms";
/** The most that the whole tree may take, in times the subset's figure. */
const TARGETS: Readonly<Record<string, number>> = {
  [PER_BYTE]: 1.3,
  [LABELS.mcp]: 3,
  [LABELS.edit]: 2,
  [SERVED_EDIT]: 2,
};
const MAX_MEMORY_MB = 1500;
/** Spectra skips larger files. */
const MAX_SOURCE_BYTES = 8 * 1024 * 1024;
const EDITS_PER_ROUND = 3;

export function foldersOf(root: string): string[] {
  const folders = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => join(root, name));
  if (folders.length < 2) throw new Error(`${root} must hold at least two folders`);
  return folders;
}

/** Both trees get the same questions, and the same edits to the same file. */
export async function measureMonorepo(ours: Contender, paths: readonly string[], setting: Setting): Promise<string> {
  const { scratch, rounds, attempt } = setting;
  const whole = paths.map(weigh);
  const subset = tenthOf(whole);
  const trees = Object.entries({ subset, whole }).map(([name, folders]) => ({
    folders,
    entrant: { ...enter(ours, scratch, `monorepo-${name}`), name },
  }));
  for (const { entrant, folders } of trees) copy(folders, entrant.cwd);
  await settle(scratch);
  for (const { entrant } of trees) commit(entrant.cwd);
  await settle(scratch);

  const samples: Samples = new Map();
  const record = (label: string, { name }: Entrant, value: number): void => addSample(samples, label, name, value);
  let file: string | undefined;
  for (const { entrant, folders } of trees) {
    await attempt(`the monorepo's ${entrant.name}`, async () => {
      file ??= typicalFile(entrant.cwd);
      const megabytes = total(folders, "bytes") / 1e6;
      record(FILES, entrant, total(folders, "files"));
      record(SOURCE, entrant, megabytes);
      cold({ entrants: [entrant], rounds, record });
      record(PER_BYTE, entrant, medianOf(samples, LABELS.cold, entrant.name) / megabytes);
      await answers(entrant, file, rounds, (label, ms) => record(label, entrant, ms));
    });
  }
  return `${table(samples)}\n\nSubset: ${subset.map(({ path }) => basename(path)).join(", ")}. Edited: ${file}.`;
}

function weigh(path: string): Folder {
  const sizes = [...new Bun.Glob("**").scanSync(path)]
    .filter((file) => languageOf(file) !== undefined)
    .map((file) => statSync(join(path, file)).size)
    .filter((size) => size <= MAX_SOURCE_BYTES);
  return { path, files: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}

/** Takes each folder that still fits, in an order that is fixed but blind to size and language. */
function tenthOf(folders: readonly Folder[]): Folder[] {
  const order = ({ path }: Folder): number => Bun.hash.crc32(basename(path));
  const limit = total(folders, "bytes") / 10;
  const chosen: Folder[] = [];
  for (const folder of folders.toSorted((a, b) => order(a) - order(b))) {
    if (folder.bytes > 0 && total(chosen, "bytes") + folder.bytes <= limit) chosen.push(folder);
  }
  if (chosen.length === 0) throw new Error("no folder of the monorepo is as small as a tenth of it");
  return chosen;
}

function total(folders: readonly Folder[], key: "files" | "bytes"): number {
  return folders.reduce((sum, folder) => sum + folder[key], 0);
}

function copy(folders: readonly Folder[], root: string): void {
  execFileSync("cp", ["--recursive", "--reflink=auto", ...folders.map(({ path }) => path), root]);
  for (const { path } of folders) rmSync(join(root, basename(path), ".git"), { recursive: true, force: true });
}

/** One Git repository, as a real monorepo is. */
function commit(root: string): void {
  const settings = ["core.compression=0", "core.safecrlf=false", "gc.auto=0", "user.name=speed", "user.email="];
  const flags = settings.flatMap((setting) => ["-c", setting]);
  git(root, "init", "--quiet");
  // The folders' own attributes may ask for encodings and filters that this machine lacks.
  writeFileSync(join(root, ".git/info/attributes"), "* -text -filter !working-tree-encoding\n");
  git(root, ...flags, "add", "--all");
  git(root, ...flags, "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=Copy");
}

async function answers(
  entrant: Entrant,
  file: string,
  rounds: number,
  record: (label: string, ms: number) => void,
): Promise<void> {
  const questions = Array.from({ length: rounds }, () => STAND_IN_QUESTIONS).flat();
  const edits = rounds * EDITS_PER_ROUND;
  for (const question of questions) record(LABELS.cli, run(entrant, entrant.ask(question)).ms);
  for (let at = 0; at < edits; at++) record(LABELS.edit, await editThenAnswer(entrant, file));
  await withServer(entrant, async (ask) => {
    for (const question of GENERAL_QUESTIONS) await ask(question);
    for (const question of questions) record(LABELS.mcp, (await ask(question)).ms);
    for (let at = 0; at < edits; at++) record(SERVED_EDIT, await editThenAnswer(entrant, file, ask));
  });
}

function table(samples: Samples): string {
  const rows = [...samples.keys()].map((label) => {
    const [subset, whole] = [medianOf(samples, label, "subset"), medianOf(samples, label, "whole")];
    const cells = [label, figure(subset), figure(whole), times(whole / subset)];
    if (label === LABELS.memory) return [...cells, verdict(`under ${MAX_MEMORY_MB}`, whole < MAX_MEMORY_MB)];
    const target = TARGETS[label];
    return [...cells, target === undefined ? "" : verdict(`within ${target}x`, whole / subset <= target)];
  });
  return markdown(["Monorepo", "Subset", "Whole", "Ratio", "Target"], rows);
}
