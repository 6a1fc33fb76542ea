// React Router: routes as elements, as objects, in a `routes.ts` and as files. Layouts and guards are middleware.

import { posix } from "node:path";
import type { CallView, FileView, Framework } from "../model/framework.ts";
import type { TextRange } from "../model/language.ts";
import type { Place, Target } from "../model/marks.ts";
import { addFileRoute, type Convention, dependency, locationsOf, servedBy } from "./shapes/files.ts";
import {
  type Arguments,
  argumentsFrom,
  givenValue,
  isRecord,
  itemsOf,
  literalOf,
  pathOf,
  recordOf,
} from "./shapes/literals.ts";
import { beside, fieldOf, partsOf, typeOf } from "./shapes/nodes.ts";
import { SCRIPTS } from "./shapes/scripts.ts";
import { calleeIn, nameIn, targetOf } from "./shapes/targets.ts";

export const reactRouter: Framework = {
  id: "react-router",
  title: "React Router",
  languages: SCRIPTS,
  mayApply: (path, text) =>
    ROUTE_FILE.test(path) ||
    (text.includes("react-router") && /<Route\b|Router\(|useRoutes|RouteObject|dev\/routes/.test(text)),
  read(file) {
    const seen = new Set<number>();
    for (const element of file.nodesOf("jsx_element", "jsx_self_closing_element")) {
      if (!seen.has(element.start) && isRoute(file, element))
        addRoute({ file, seen }, element, declared(file, { symbol: file.symbolAround(element.start).index }));
    }
    for (const call of file.calls) {
      if (/^create\w+Router$|^useRoutes$/.test(calleeIn(file, call, MODULE) ?? ""))
        addRoutes({ file, seen }, call.args[0], declared(file, { symbol: file.symbolAround(call.start).index }));
    }
    for (const { index, type, value } of file.symbols) {
      if (type && TYPE.test(file.text(type))) addRoutes({ file, seen }, value, { symbol: index });
    }
    readConfiguration(file, file.exported("default"), "", 0);
    readRouteFile(file);
  },
};

interface Reading {
  readonly file: FileView;
  /** Where the routes start that have been read. */
  readonly seen: Set<number>;
}

const framework = "react-router";
const MODULE = /^react-router(?:-dom|-native)?$/;
const TYPE = /\bRouteObject\b/;
const ELEMENT = /^jsx_(?:self_closing_)?element$/;
const ROUTE_FILE = /(?:^|\/)app\/routes\//;
const FILE_ROUTES: Convention = {
  framework,
  witnesses: [dependency("@react-router/fs-routes"), dependency("@remix-run/react")],
};
const MAX_NESTING = 32;

function declared(file: FileView, at: Place): Place {
  file.mark({ type: "router", framework, at });
  return at;
}

function addRoutes(reading: Reading, list: TextRange | undefined, on: Place): void {
  const { file } = reading;
  // A list that is declared with its type is read on its own.
  const items = list && isTypedRoutes(file, list) ? [list] : itemsOf(file, list);
  for (const item of items) {
    const value = givenValue(file, item);
    const isTyped = isTypedRoutes(file, item);
    if (!isTyped && reading.seen.has(value.start)) continue;
    if (!isTyped && (isRecord(file, value) || isRoute(file, value))) addRoute(reading, value, on);
    else if (!isTyped && typeOf(value) === "array") {
      reading.seen.add(value.start);
      addRoutes(reading, value, on);
    } else
      file.mark({
        type: "mount",
        parent: on,
        child: { of: file.expressionAt(file.unwrap(item)) },
        line: file.lineAt(item.start),
      });
  }
}

function isTypedRoutes(file: FileView, range: TextRange): boolean {
  const origin = file.originOf(file.unwrap(range));
  return origin?.kind === "symbol" && origin.symbol.type !== undefined && TYPE.test(file.text(origin.symbol.type));
}

function addRoute(reading: Reading, route: TextRange, on: Place): void {
  const { file, seen } = reading;
  seen.add(route.start);
  const { get } = propertiesOf(file, route);
  const path = pathOf(file, get("path"));
  const middleware = componentsOf(file, get("element", "Component", "component", "render", "lazy"));
  const nested = isRecord(file, route)
    ? itemsOf(file, get("children"))
    : partsOf(route).filter((each) => isRoute(file, each));
  const [start, end] = [file.lineAt(route.start), file.lineAt(route.end - 1)];
  const handler = middleware.at(-1);
  const hasIndex = nested.some((each) => propertiesOf(file, each).get("index"));
  const isLeaf = nested.length === 0 || (handler && !hasIndex && get("path"));
  const place = { on, isAbsolute: path.startsWith("/") && "site" in on, isPage: true };
  if (isLeaf && get("path", "index")) {
    const loader = targetOf(file, get("loader"), "loader");
    const before = [...(loader ? [loader] : []), ...middleware.slice(0, -1)];
    file.mark({ type: "route", framework, ...place, method: "GET", path, handler, middleware: before, start, end });
  }
  const action = targetOf(file, get("action"), "action");
  if (action) file.mark({ type: "route", framework, ...place, method: "POST", path, handler: action, start, end });
  // The routes that a component declares lie below the splat route that renders it.
  if (path.endsWith("*") && handler)
    file.mark({
      type: "mount",
      parent: on,
      child: "of" in handler ? { of: handler.of } : handler,
      prefix: path.slice(0, -1),
      line: start,
    });
  if (nested.length === 0) return;
  const child = { site: route.start };
  file.mark({ type: "mount", parent: on, child, prefix: path.replace(/\*$/, ""), middleware, line: start });
  if (isRecord(file, route)) addRoutes(reading, get("children"), child);
  else for (const each of nested) addRoute(reading, each, child);
}

function isRoute(file: FileView, element: TextRange): boolean {
  const name = tagOf(element);
  return name !== undefined && file.text(name).endsWith("Route") && nameIn(file.importOf(name), MODULE) === "Route";
}

function tagOf(element: TextRange): TextRange | undefined {
  return ELEMENT.test(typeOf(element)) ? fieldOf(fieldOf(element, "open_tag") ?? element, "name") : undefined;
}

function propertiesOf(file: FileView, route: TextRange): Arguments {
  if (!tagOf(route)) return recordOf(file, route);
  const attributes = partsOf(fieldOf(route, "open_tag") ?? route).filter((each) => typeOf(each) === "jsx_attribute");
  const entries = attributes.map((attribute) => {
    const [key = attribute, value = key] = partsOf(attribute);
    return { key: file.text(key), value: (typeOf(value) === "jsx_expression" && partsOf(value)[0]) || value };
  });
  return argumentsFrom([], entries);
}

/** The components that wrap a page, and then the page. */
function componentsOf(file: FileView, range: TextRange | undefined): Target[] {
  if (!range) return [];
  const value = file.unwrap(range);
  const wrapped = file.callAt(value)?.args.find((each) => ELEMENT.test(typeOf(each)));
  if (wrapped) return [{ of: file.calleeOf(file.callAt(value) as CallView) }, ...componentsOf(file, wrapped)];
  if (!typeOf(value).startsWith("jsx_")) {
    const imported = file.functionAt(value) && literalOf(file, importIn(file, value));
    const target = imported ? defaultOf(file, imported) : targetOf(file, value, "render");
    return target ? [target] : [];
  }
  const tag = tagOf(value);
  const inner = partsOf(value).filter((each) => ELEMENT.test(typeOf(each)));
  const own = tag && /^[A-Z]|\./.test(file.text(tag)) ? [{ of: file.expressionAt(tag) }] : [];
  return [...own, ...(inner.length === 1 ? componentsOf(file, inner[0]) : [])];
}

/** The specifier in `() => import("./page").then(…)`. */
function importIn(file: FileView, lambda: TextRange): TextRange | undefined {
  const call = lambda.node?.descendantsOfType("import")[0]?.parent;
  const list = call && fieldOf(beside(lambda, call), "arguments");
  return list ? file.children(list)[0] : undefined;
}

function defaultOf(file: FileView, specifier: string): Target {
  const module = file.module(specifier);
  return { of: file.member(module, "default"), or: { of: module } };
}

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
  const route = {
    type: "route",
    framework,
    path,
    start: file.lineAt(call.start),
    end: file.lineAt(call.end - 1),
  } as const;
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
    const [page, loader, action] = ["default", "loader", "action"].map((each) => servedBy(file, each));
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
