// Every relative link, heading anchor and source path in the manual leads somewhere.

import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

const ROOT = join(import.meta.dir, "..");
const PAGES = ["README.md", "CHANGELOG.md", ...new Bun.Glob("docs/*.md").scanSync(ROOT)].map((path) =>
  path.replaceAll("\\", "/"),
);
/** Only these pages speak of Spectra's own `src/` and `test/`. On the others, such a path is an example from a user's project. */
const ABOUT_THE_SOURCE = ["docs/architecture.md", "docs/contributing.md"];
const FENCED = /^```[\s\S]*?^```/gm;

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const exists = (path: string) => existsSync(join(ROOT, path));

/** As GitHub makes them: "## `spectra.json` files" is `spectrajson-files`. */
function anchorsOf(text: string): string[] {
  return [...text.replace(FENCED, "").matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function brokenLinks(page: string, text: string): string[] {
  const prose = text.replace(FENCED, "").replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
    const target = file ? posix.join(posix.dirname(page), file) : page;
    const isSound = exists(target) && (anchor === undefined || anchorsOf(file ? read(target) : text).includes(anchor));
    return isSound ? [] : `${page}: ${link.slice(2, -1)}`;
  });
}

function missingPaths(page: string, text: string): string[] {
  const own = ABOUT_THE_SOURCE.includes(page) ? "src|test" : "src/(?:languages|frameworks|model|select)";
  const paths = text.match(new RegExp(`(?<![\\w./-])(?:${own}|bench|packaging|scripts|grammars|\\.ci)/[\\w./-]*`, "g"));
  return (paths ?? []).filter((path) => !exists(path.replace(/\.$/, ""))).map((path) => `${page}: ${path}`);
}

/** A table whose first heading names a folder, as "In `src/frameworks/shared/`" does, lists that folder's entries. */
function missingEntries(page: string, text: string): string[] {
  return [...text.matchAll(/^\|[^|\n]*`(src\/[\w/]*)`.*\n\|[ :|-]+\n((?:\|.*\n)+)/gm)].flatMap(([, folder, rows]) =>
    rows
      .split("\n")
      .flatMap((row) => row.split("|")[1]?.match(/(?<=`)[\w./-]+(?=`)/g) ?? [])
      .filter((entry) => !exists(folder + entry))
      .map((entry) => `${page}: ${folder}${entry}`),
  );
}

test("every link leads to a file and a heading", () => {
  expect(PAGES.flatMap((page) => brokenLinks(page, read(page)))).toEqual([]);
});

test("every source path exists", () => {
  expect(PAGES.flatMap((page) => [...missingPaths(page, read(page)), ...missingEntries(page, read(page))])).toEqual([]);
});

test("some page links to each page of the manual", () => {
  const all = PAGES.map(read).join("\n");
  const isLinked = (page: string) => [page, posix.basename(page)].some((target) => all.includes(`](${target}`));
  expect(PAGES.filter((page) => page.startsWith("docs/") && !isLinked(page))).toEqual([]);
});

test("the checks see each kind of fault", () => {
  const page = "docs/contributing.md";
  const links = "# Here\n[a](gone.md) [b](install.md#gone) [c](#gone) [d](#here) [e](install.md#upgrading) `[f](g)`";
  expect(brokenLinks(page, links)).toEqual(["gone.md", "install.md#gone", "#gone"].map((link) => `${page}: ${link}`));
  expect(missingPaths(page, "`src/main.ts`, `src/gone.ts`, `bun bench/gone.ts X`")).toEqual([
    `${page}: src/gone.ts`,
    `${page}: bench/gone.ts`,
  ]);
  expect(missingEntries(page, "| In `src/` | Job |\n| --- | --- |\n| `pack/`, `gone/` | `other` |\n")).toEqual([
    `${page}: src/gone/`,
  ]);
});
