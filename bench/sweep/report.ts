// The sweep's findings as Markdown.

import { markdown, median } from "../speed/tables.ts";
import type { Visit, VisitedFile } from "./visit.ts";

/** An index is an outlier when it takes this many times what the median rate gives for its size. */
const OUTLIER_FACTOR = 2;
/** Starting up and loading grammars costs as much as indexing this much source. */
const START_MEGABYTES = 1;
const SLOW_ANSWER_SECONDS = 1;
const SKIPS_NAMED = 3;

export function sweepReport(visits: readonly Visit[]): string {
  const files = visits.flatMap((each) => each.files);
  const faults = visits.flatMap(({ project, faults }) => faults.map((fault) => `${project.name}: ${fault}`));
  const seconds = visits.reduce((sum, each) => sum + each.indexSeconds, 0);
  const totals = `${visits.length} repositories, ${files.length} files, ${megabytesOf(files).toFixed(0)} MB`;
  return [
    projectTable(visits),
    languageTable(files),
    list("Skipped files", visits.flatMap(skipLines)),
    list("Outliers", outliers(visits.filter((each) => each.files.length > 0))),
    list("Hangs and crashes", faults),
    `${totals}, indexed in ${seconds.toFixed(0)} s of CPU time.`,
  ].join("\n\n");
}

function projectTable(visits: readonly Visit[]): string {
  const rows = visits.map(({ project, files, indexSeconds, slowestAnswerSeconds }) => [
    project.name,
    project.language,
    ...fileCells(files),
    indexSeconds.toFixed(1),
    files.length > 0 ? (indexSeconds / megabytesOf(files)).toFixed(2) : "",
    slowestAnswerSeconds.toFixed(2),
  ]);
  return markdown(["Repository", "Language", ...FILE_COLUMNS, "Index, s", "s per MB", "Slowest answer, s"], rows);
}

function languageTable(files: readonly VisitedFile[]): string {
  const groups = [...Map.groupBy(files, (file) => file.language)].sort(([a], [b]) => a.localeCompare(b));
  return markdown(
    ["Language", ...FILE_COLUMNS],
    groups.map(([language, own]) => [language, ...fileCells(own)]),
  );
}

const FILE_COLUMNS = ["Files", "MB", "Definitions", "With syntax errors"];

function fileCells(files: readonly VisitedFile[]): string[] {
  const broken = files.filter((file) => file.hasSyntaxErrors).length;
  return [
    String(files.length),
    megabytesOf(files).toFixed(1),
    String(files.reduce((sum, file) => sum + file.definitions, 0)),
    broken > 0 ? `${broken} (${((100 * broken) / files.length).toFixed(1)}%)` : "0",
  ];
}

function skipLines({ project, skips }: Visit): string[] {
  return [...Map.groupBy(skips, (skip) => skip.reason)].map(([reason, own]) => {
    const paths = own.slice(0, SKIPS_NAMED).map((skip) => skip.path);
    return `${project.name}, ${own.length} ${reason}: ${paths.join(", ")}${own.length > SKIPS_NAMED ? ", …" : ""}`;
  });
}

function outliers(visits: readonly Visit[]): string[] {
  const rateOf = (each: Visit): number => each.indexSeconds / (megabytesOf(each.files) + START_MEGABYTES);
  const usual = median(visits.map(rateOf));
  const slowIndexes = visits.filter((each) => rateOf(each) > OUTLIER_FACTOR * usual);
  const slowAnswers = visits.filter((each) => each.slowestAnswerSeconds > SLOW_ANSWER_SECONDS);
  return [
    ...slowIndexes.map(
      (each) => `${each.project.name}: ${(rateOf(each) / usual).toFixed(1)}x the median time for its size`,
    ),
    ...slowAnswers.map((each) => `${each.project.name}: an answer took ${each.slowestAnswerSeconds.toFixed(1)} s`),
  ];
}

function megabytesOf(files: readonly VisitedFile[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0) / 1e6;
}

function list(title: string, items: readonly string[]): string {
  return items.length > 0 ? `${title}:\n\n${items.map((item) => `- ${item}`).join("\n")}` : `${title}: none.`;
}
