// Next: pages and route handlers in `app`, pages and API routes in `pages`, and the project's middleware.

import type { FileView, Framework } from "../../../model/framework.ts";
import { ANY_METHOD } from "../../../model/marks.ts";
import {
  addBasePath,
  addFileRoute,
  addMethodRoutes,
  addProjectMiddleware,
  type Convention,
  configuration,
  dependency,
  exportedHandler,
  locationsOf,
  servedByFile,
  urlOf,
} from "../../shared/files.ts";
import { itemsOf, literalOf, recordOf } from "../../shared/literals.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";

export const next: Framework = {
  id: "next",
  languages: [...SCRIPT_LANGUAGES, "markdown"],
  mayApply: (path) => ROUTED.test(path) || MIDDLEWARE.test(path) || CONFIGURATION.test(path),
  read(file) {
    if (CONFIGURATION.test(file.path)) addBasePath(file, "next", "basePath");
    if (MIDDLEWARE.test(file.path)) readMiddleware(file);
    readApp(file);
    readPages(file);
  },
};

const ROUTED = /(?:^|\/)(?:app\/(?:.*\/)?(?:page|route)|pages\/.*)\.(?:[jt]sx?|mdx)$/;
const MIDDLEWARE = /(?:^|\/)(?:middleware|proxy)\.[jt]s$/;
const CONFIGURATION = /(?:^|\/)next\.config\.\w+$/;
const NEXT: Convention = { framework: "next", witnesses: [dependency("next"), ...configuration("next.config")] };

function readApp(file: FileView): void {
  for (const at of locationsOf(file.path, ["app", "src/app"])) {
    // A private folder has no URL, and an intercepting one borrows that of another page.
    if (at.folders.some((folder) => /^_|^\(\.+\)/.test(folder))) continue;
    const path = urlOf([...at.folders.filter((folder) => !folder.startsWith("@")), ""]).replace(/(?<=.)\/$/, "");
    const page = at.stem === "page" && pageOf(file);
    if (page) addFileRoute(file, NEXT, at, { ...page, method: "GET", path, isPage: true });
    if (at.stem === "route") addMethodRoutes(file, NEXT, at, path);
  }
}

function readPages(file: FileView): void {
  for (const at of locationsOf(file.path, ["pages", "src/pages"])) {
    const served = /^_(?:app|document|error|middleware)$/.test(at.stem) ? undefined : pageOf(file);
    const isPage = at.folders[0] !== "api";
    const path = urlOf([...at.folders, at.stem]);
    if (served) addFileRoute(file, NEXT, at, { ...served, method: isPage ? "GET" : ANY_METHOD, path, isPage });
  }
}

function pageOf(file: FileView): ReturnType<typeof exportedHandler> {
  return file.language === "markdown"
    ? servedByFile(file)
    : (exportedHandler(file, "default") ?? exportedHandler(file, "="));
}

/** Only a matcher that names a whole subtree says for sure which routes pass through. */
function readMiddleware(file: FileView): void {
  const root = file.path.replace(/(?:(?<=^|\/)src\/)?[^/]+$/, "");
  const served =
    exportedHandler(file, "middleware") ?? exportedHandler(file, "proxy") ?? exportedHandler(file, "default");
  const matcher = recordOf(file, file.symbols.find(({ name }) => name === "config")?.value).get("matcher");
  const patterns = matcher ? itemsOf(file, matcher).map((item) => literalOf(file, item) ?? "") : ["/:all*"];
  for (const pattern of patterns) {
    const prefix = /^([\w/-]*)\/:\w+\*$/.exec(pattern)?.[1];
    if (prefix !== undefined) addProjectMiddleware(file, "next", root, served, prefix);
  }
}
