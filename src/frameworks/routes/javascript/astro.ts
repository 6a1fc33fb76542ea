// Astro: pages and endpoints in `src/pages`, and the project's middleware.

import type { Framework } from "../../../model/framework.ts";
import {
  addBasePath,
  addFileRoute,
  addMethodRoutes,
  addProjectMiddleware,
  type Convention,
  configuration,
  exportedHandler,
  locationsOf,
  servedByFile,
  urlOf,
} from "../../shared/files.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";

export const astroRoutes: Framework = {
  id: "astro",
  languages: [...SCRIPT_LANGUAGES, "astro", "markdown"],
  mayApply: (path) => PAGES.test(path) || MIDDLEWARE.test(path) || CONFIGURATION.test(path),
  read(file) {
    const middleware = MIDDLEWARE.exec(file.path);
    if (middleware)
      addProjectMiddleware(file, "astro", file.path.slice(0, middleware.index), exportedHandler(file, "onRequest"));
    if (CONFIGURATION.test(file.path)) addBasePath(file, "astro", "base");
    for (const at of locationsOf(file.path, ["src/pages"])) {
      const segments = [...at.folders, at.stem];
      const path = urlOf(segments);
      if (segments.some((segment) => segment.startsWith("_"))) continue;
      if (SCRIPT_LANGUAGES.includes(file.language)) addMethodRoutes(file, ASTRO, at, path, "ALL");
      else addFileRoute(file, ASTRO, at, { ...servedByFile(file), method: "GET", path, isPage: true });
    }
  },
};

const PAGES = /(?:^|\/)src\/pages\/.*\.(?:astro|mdx?|[jt]s)$/;
const MIDDLEWARE = /(?<=^|\/)src\/middleware(?:\/index)?\.[jt]s$/;
const CONFIGURATION = /(?:^|\/)astro\.config\.\w+$/;
const ASTRO: Convention = { framework: "astro", witnesses: configuration("astro.config") };
