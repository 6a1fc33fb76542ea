// React Router as a framework, and Remix: the routes that `routes.ts` lists, and those that are files in `app/routes`.

import { posix } from "node:path";
import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { addFileRoute, type Convention, dependency, exportedHandler, locationsOf } from "../../shared/files.ts";
import { givenValue, itemsOf, literalOf, pathOf } from "../../shared/literals.ts";
import { typeOf } from "../../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";
import { calleeIn } from "../../shared/targets.ts";
import { linesOf } from "../../shared/view.ts";

export const reactRouterFiles: Framework = {
  id: "react-router-files",
  languages: SCRIPT_LANGUAGES,
  mayApply: (path, text) => ROUTE_FILE.test(path) || text.includes("@react-router/dev/routes"),
  read(file) {
    readConfiguration(file, file.exported("default"), "", 0);
    readRouteFile(file);
  },
};

const framework = "react-router";
const ROUTE_FILE = /(?:^|\/)app\/routes\//;
const FILE_ROUTES: Convention = {
  framework,
  witnesses: [dependency("@react-router/fs-routes"), dependency("@remix-run/react")],
};
const MAX_NESTING = 32;

/** The list of `route`, `index`, `layout` and `prefix` calls that a `routes.ts` exports. */
function readConfiguration(file: FileView, list: TextRange | undefined, above: string, depth: number): void {
  for (const item of depth < MAX_NESTING ? itemsOf(file, list) : []) {
    const call = file.callAt(file.unwrap(item));
    const name = call && calleeIn(file, call, /^@react-router\/dev\/routes$/);
    if (!call || !name) continue;
    const hasPath = name === "route" || name === "prefix";
    const path = hasPath ? `${above}/${pathOf(file, call.args[0])}` : above;
    const children = call.args.find((each) => typeOf(givenValue(file, each)) === "array");
    const hasIndex = itemsOf(file, children).some((each) => file.callAt(each)?.name === "index");
    if (name === "index" || (name === "route" && !hasIndex))
      addRouteModule(file, call, path, call.args[hasPath ? 1 : 0]);
    readConfiguration(file, children, path, depth + 1);
  }
}

function addRouteModule(file: FileView, call: CallView, path: string, source: TextRange | undefined): void {
  const specifier = posix.join(literalOf(file, source) ?? "").replace(/^(?!\.)/, "./");
  const exported = (name: string): { of: number } => ({ of: file.member(file.module(specifier), name) });
  const route = { type: "route", framework, path, ...linesOf(file, call) } as const;
  const handler = { ...exported("default"), or: { ...exported("loader"), or: { of: file.module(specifier) } } };
  file.mark({ ...route, method: "GET", handler, middleware: [exported("loader")] });
  file.mark({ ...route, method: "POST", handler: exported("action"), needsHandler: true });
}

/** In a route's file name a dot is a slash, a leading underscore hides a segment, and brackets escape. */
function readRouteFile(file: FileView): void {
  for (const at of locationsOf(file.path, ["app/routes"])) {
    const name =
      at.folders.length === 0 ? at.stem : at.folders.length === 1 && at.stem === "route" ? at.folders[0] : undefined;
    const segments = name?.split(/\.(?![^[]*\])/) ?? [];
    const last = segments.at(-1);
    if (last === undefined || (last.startsWith("_") && last !== "_index")) continue;
    const spelled = segments
      .filter((each) => !each.startsWith("_"))
      .map((each) =>
        each
          .replace(/_$/, "")
          .replace(/^\((.*)\)$/, "$1?")
          .replace(/^\$$/, "*")
          .replace(/^\$/, ":")
          .replace(/[[\]]/g, ""),
      );
    const path = `/${spelled.join("/")}`;
    const [page, loader, action] = ["default", "loader", "action"].map((each) => exportedHandler(file, each));
    const served = page ?? loader;
    if (served)
      addFileRoute(file, FILE_ROUTES, at, {
        ...served,
        method: "GET",
        path,
        middleware: loader ? [loader.handler] : [],
      });
    if (action) addFileRoute(file, FILE_ROUTES, at, { ...action, method: "POST", path });
  }
}
