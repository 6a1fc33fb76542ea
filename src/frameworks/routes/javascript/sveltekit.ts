// SvelteKit: pages, endpoints and form actions in `src/routes`. Hooks and `load` functions run before a page.

import type { FileView, Framework } from "../../../model/framework.ts";
import {
  addBasePath,
  addFileRoute,
  addMethodRoutes,
  addProjectMiddleware,
  type Convention,
  dependency,
  exportedHandler,
  locationsOf,
  type PathMatch,
  servedAs,
  servedByFile,
  urlOf,
} from "../../shared/files.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";

export const sveltekit: Framework = {
  id: "sveltekit",
  languages: [...SCRIPT_LANGUAGES, "svelte"],
  mayApply: (path) => /(?:^|\/)(?:\+(?:page|server)[^/]*|src\/hooks\.server\.[jt]s|svelte\.config\.[jt]s)$/.test(path),
  read(file) {
    const hooks = file.path.lastIndexOf("src/hooks.server.");
    if (hooks >= 0) addProjectMiddleware(file, "sveltekit", file.path.slice(0, hooks), exportedHandler(file, "handle"));
    else if (file.path.includes("svelte.config.")) addBasePath(file, "sveltekit", "base");
    for (const at of locationsOf(file.path, ["src/routes"])) readRoute(file, at);
  },
};

const KIT: Convention = { framework: "sveltekit", witnesses: [dependency("@sveltejs/kit")] };

function readRoute(file: FileView, at: PathMatch): void {
  const path = urlOf([...at.folders, "index"]);
  const page = { key: `sveltekit page ${at.root}${at.folders.join("/")}` };
  if (at.stem === "+server") addMethodRoutes(file, KIT, at, path, "fallback");
  else if (file.language === "svelte")
    addFileRoute(file, KIT, at, { ...servedByFile(file), method: "GET", path, isPage: true, within: [{ at: page }] });
  else {
    const load = exportedHandler(file, "load");
    if (load) file.mark({ type: "middleware", on: page, middleware: [load.handler], line: load.start });
    for (const symbol of file.symbols) {
      if (symbol.parent?.name === "actions" && symbol.function)
        addFileRoute(file, KIT, at, { ...servedAs(file, symbol), method: "POST", path });
    }
  }
}
