import { expect, test } from "bun:test";
import { foldersOf, listingsOf } from "./listings.ts";

const PATHS = new Set(["b/z.h", "b/A.h", "a/deep/er/a.h", "top.c", "b/m.h"]);

test("a listing is sorted, whatever the order in which files were indexed", () => {
  const listings = listingsOf(PATHS);
  expect(listings.filesIn("b")).toEqual(["b/A.h", "b/m.h", "b/z.h"]);
  expect(listings.filesIn("")).toEqual(["top.c"]);
  expect(listings.filesIn("a")).toEqual([]);
  expect(listings.named("a.H")).toEqual(["a/deep/er/a.h", "b/A.h"]);
});

test("a folder that holds only folders counts", () => {
  expect(foldersOf(PATHS)).toEqual(new Set(["", "a", "a/deep", "a/deep/er", "b"]));
});
