// Nuxt: components in `pages`, and event handlers in `server`, whose file names may end in a method.

import type { FileView, Framework } from "../../../model/framework.ts";
import { ANY_METHOD } from "../../../model/marks.ts";
import {
  addFileRoute,
  addProjectMiddleware,
  type Convention,
  configuration,
  exportedHandler,
  locationsOf,
  servedByFile,
  urlOf,
} from "../../shared/files.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";

export const nuxt: Framework = {
  id: "nuxt",
  languages: [...SCRIPT_LANGUAGES, "vue"],
  mayApply: (path) => /(?:^|\/)(?:pages\/.*\.vue$|server\/(?:api|routes|middleware)\/)/.test(path),
  read: (file) => (file.language === "vue" ? readPage(file) : readServer(file)),
};

const NUXT: Convention = { framework: "nuxt", witnesses: configuration("nuxt.config") };
const METHOD = /\.(get|post|put|patch|delete|head|options)$/;

function readPage(file: FileView): void {
  for (const at of locationsOf(file.path, ["pages", "app/pages", "src/pages"])) {
    const path = urlOf([...at.folders.filter((each) => each !== "index"), at.stem.replace(/\.(?:client|server)$/, "")]);
    addFileRoute(file, NUXT, at, { ...servedByFile(file), method: "GET", path, isPage: true });
  }
}

function readServer(file: FileView): void {
  for (const at of locationsOf(file.path, ["server", "src/server"])) {
    const [kind, ...folders] = at.folders;
    const served = exportedHandler(file, "default");
    if (kind === "middleware") addProjectMiddleware(file, "nuxt", at.root, served);
    else if (served && (kind === "api" || kind === "routes")) {
      const method = METHOD.exec(at.stem)?.[1]?.toUpperCase() ?? ANY_METHOD;
      const path = urlOf([...(kind === "api" ? at.folders : folders), at.stem.replace(METHOD, "")]);
      addFileRoute(file, NUXT, at, { ...served, method, path });
    }
  }
}
