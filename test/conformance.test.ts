// One suite for every language in the registry. UPDATE_SNAPSHOTS=1 rewrites the snapshots.

import { describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { LANGUAGES } from "../src/languages/registry.ts";
import { annotate, casesOf } from "./support/conformance.ts";
import { fixture, parseFixture } from "./support/fixture.ts";
import { edgesMeeting, graphOf, unmet } from "./support/graph.ts";

const TIME_LIMIT_MS = 120_000;

const SAVED_AS = {
  "a BOM and CRLF": (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "UTF-16": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
};

for (const { id } of LANGUAGES) {
  describe(`[${id}]`, () => {
    const cases = casesOf(id);

    test(
      "has a certain edge across files and a decoy",
      async () => {
        let crossings = 0;
        for (const { files, expectations } of cases) {
          using project = fixture(files);
          const graph = await graphOf(project);
          const proved = expectations.flatMap((expectation) => edgesMeeting(graph, expectation));
          crossings += proved.filter(
            ({ certain, source, target }) =>
              certain && source.path !== target.path && [source.language, target.language].includes(id),
          ).length;
        }
        expect(crossings).toBeGreaterThan(0);
        expect(cases.some(({ expectations }) => expectations.some((each) => each.isForbidden))).toBe(true);
      },
      TIME_LIMIT_MS,
    );

    for (const { name, files, expectations, snapshotPath } of cases) {
      test(
        `${name} gives the expected graph`,
        async () => {
          using project = fixture(files);
          const graph = await graphOf(project);
          if (process.env.UPDATE_SNAPSHOTS) writeFileSync(snapshotPath, annotate(files, graph));
          expect(graph.report.skips).toEqual([]);
          expect(unmet(graph, expectations)).toEqual([]);
          expect(graph.summary.filesWithSyntaxErrors).toBe(0);
          expect(annotate(files, graph)).toBe(readFileSync(snapshotPath, "utf8"));
        },
        TIME_LIMIT_MS,
      );

      test(
        `${name} gives the same graph however it is saved`,
        async () => {
          using project = fixture(files);
          const { exported } = await graphOf(project);
          for (const save of Object.values(SAVED_AS)) {
            for (const [path, text] of parseFixture(files)) project.write(path, save(text));
            expect((await graphOf(project)).exported).toBe(exported);
          }
        },
        TIME_LIMIT_MS,
      );

      test(
        `${name} equals a clean build as each file goes and comes back`,
        async () => {
          using project = fixture(files);
          const { exported } = await graphOf(project);
          for (const [path, text] of parseFixture(files)) {
            project.remove(path);
            expect((await graphOf(project)).exported).toBe((await graphOf(project, { clean: true })).exported);
            project.write(path, text);
            expect((await graphOf(project)).exported).toBe(exported);
          }
        },
        TIME_LIMIT_MS,
      );
    }
  });
}
