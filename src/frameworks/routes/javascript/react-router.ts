// React Router: routes as elements and as objects. Layouts and guards are middleware.

import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import type { MountMark, Place, Role, Target } from "../../../model/marks.ts";
import {
  type ArgumentList,
  argumentsFrom,
  givenValue,
  isRecord,
  itemsOf,
  literalOf,
  pathOf,
  recordOf,
} from "../../shared/literals.ts";
import { beside, childRanges, descendantsOf, fieldRange, parentRange, typeOf } from "../../shared/nodes.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";
import { calleeIn, nameIn, targetOf } from "../../shared/targets.ts";
import { linesOf } from "../../shared/view.ts";

export const reactRouter: Framework = {
  id: "react-router",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) => text.includes("react-router") && /<Routes?\b|Router\(|useRoutes|RouteObject/.test(text),
  read(file) {
    const reading = { file, seen: new Set<number>() };
    const around = ({ start }: TextRange, role?: Role): Parent => {
      const on = { symbol: file.symbolAround(start).index };
      file.mark({ type: "router", framework, at: on, role });
      return { on };
    };
    for (const call of file.calls) {
      const name = MAKER.test(call.name) ? calleeIn(file, call, MODULE) : undefined;
      if (name === "createRoutesFromElements") addChildren(reading, call.args, around(call, "either"));
      else if (name) addRoutes(reading, call.args[0], around(call, name === "useRoutes" ? "either" : "application"));
    }
    for (const element of file.nodesOf("jsx_element", "jsx_self_closing_element")) {
      const name = reading.seen.has(element.start) ? undefined : componentOf(file, element);
      if (name === "Routes")
        addChildren(
          reading,
          childRanges(element),
          around(element, isInRouter(file, element) ? "application" : "either"),
        );
      // Outside `Routes` it is a part for another route to hold, or is of version 5, whose paths are all whole.
      else if (name === "Route") addRoute(reading, element, { ...around(element), path: "" });
    }
    for (const { index, type, value } of file.symbols)
      if (type && TYPE.test(file.text(type))) addRoutes(reading, value, { on: { symbol: index } });
  },
};

interface Reading {
  readonly file: FileView;
  /** Where the routes start that have been read. */
  readonly seen: Set<number>;
}

/** What routes are added to. */
interface Parent {
  readonly on: Place;
  /** Below a route, the path from the top of its tree, which a child that starts with a slash repeats. */
  readonly path?: string;
}

const framework = "react-router";
const MODULE = /^react-router(?:-dom|-native)?$/;
const MAKER = /^(?:create\w+Router|useRoutes|createRoutesFromElements)$/;
const TYPE = /\bRouteObject\b/;
const ELEMENT = /^jsx_(?:self_closing_)?element$/;
const NAME = /^(?:identifier|member_expression)$/;

function addRoutes(reading: Reading, list: TextRange | undefined, parent: Parent): void {
  const { file } = reading;
  // A list that is declared with its type is read on its own.
  const items = list && isTypedRoutes(file, list) ? [list] : itemsOf(file, list);
  for (const item of items) {
    const value = givenValue(file, item);
    const isTyped = isTypedRoutes(file, item);
    if (!isTyped && reading.seen.has(value.start)) continue;
    if (!isTyped && (isRecord(file, value) || isRoute(file, value))) addRoute(reading, value, parent);
    else if (!isTyped && typeOf(value) === "array") {
      reading.seen.add(value.start);
      addRoutes(reading, value, parent);
    } else mount(file, item, { parent: parent.on, child: { of: file.expressionAt(file.unwrap(item)) } });
  }
}

function addChildren(reading: Reading, children: readonly TextRange[], parent: Parent): void {
  const { file } = reading;
  for (const child of routesAmong(file, children)) {
    const call = file.callAt(child);
    if (isRoute(file, child)) addRoute(reading, child, parent);
    else
      mount(file, child, { parent: parent.on, child: { of: call ? file.calleeOf(call) : file.expressionAt(child) } });
  }
}

/** The route elements, also in fragments and expressions, and the names and calls that may stand for more. */
function routesAmong(file: FileView, children: readonly TextRange[]): TextRange[] {
  return children.flatMap((child) => {
    if (ELEMENT.test(typeOf(child)))
      return isRoute(file, child) ? child : tagOf(child) ? [] : routesAmong(file, childRanges(child));
    const [inner] = typeOf(child) === "jsx_expression" ? childRanges(child) : [];
    const elements = inner ? outermostElements(inner) : [];
    if (elements.length > 0) return routesAmong(file, elements);
    const last = inner && (fieldRange(inner, "right") ?? inner);
    return last && (NAME.test(typeOf(last)) || file.callAt(last)) ? last : [];
  });
}

function outermostElements(range: TextRange): TextRange[] {
  const elements: TextRange[] = [];
  for (const element of descendantsOf(range, "jsx_element", "jsx_self_closing_element")) {
    if (element.start >= (elements.at(-1)?.end ?? 0)) elements.push(element);
  }
  return elements;
}

function mount(file: FileView, { start }: TextRange, mark: Omit<MountMark, "type" | "line">): void {
  file.mark({ type: "mount", framework, line: file.lineAt(start), ...mark });
}

function isTypedRoutes(file: FileView, range: TextRange): boolean {
  const origin = file.originOf(file.unwrap(range));
  return origin?.kind === "symbol" && origin.symbol.type !== undefined && TYPE.test(file.text(origin.symbol.type));
}

function addRoute(reading: Reading, route: TextRange, parent: Parent): void {
  const { file, seen } = reading;
  if (seen.has(route.start)) return;
  seen.add(route.start);
  const { get } = propertiesOf(file, route);
  const written = pathOf(file, get("path"));
  const { on, path } = placed(file, parent, written);
  const element = get("element", "Component", "component", "render", "lazy");
  const middleware = componentsOf(file, element);
  const handler = middleware.at(-1);
  const isObject = isRecord(file, route);
  const children = isObject ? itemsOf(file, get("children")) : routesAmong(file, childRanges(route));
  const nested = isObject ? children : children.filter((each) => isRoute(file, each));
  const hasIndex = nested.some((each) => propertiesOf(file, each).get("index"));
  const isLeaf = nested.length === 0 || (handler && !hasIndex && get("path"));
  // Whether a constant of another file starts with a slash shows only later.
  const isAbsolute = "site" in on && path.startsWith("<") ? "ifRooted" : undefined;
  const page = { type: "route", framework, on, path, isAbsolute, needsApplication: true, isPage: true } as const;
  if (isLeaf && get("path", "index")) {
    const loader = targetOf(file, get("loader"), "loader");
    const before = [...(loader ? [loader] : []), ...middleware.slice(0, -1)];
    file.mark({ ...page, method: "GET", handler, middleware: before, ...linesOf(file, route) });
  }
  const action = targetOf(file, get("action"), "action");
  if (action) file.mark({ ...page, method: "POST", handler: action, ...linesOf(file, route) });
  const prefix = path.replace(/\*$/, "");
  // The routes that a component declares lie below the splat route that renders it.
  if (prefix !== path && handler) mount(file, route, { parent: on, child: placeOf(handler), prefix });
  if (children.length === 0) return;
  const below = {
    on: { site: route.start },
    path: (written.startsWith("/") ? written : `${parent.path ?? ""}/${written}`).replace(/\/?\*?$/, ""),
  };
  mount(file, route, { parent: on, child: below.on, prefix, middleware });
  if (isObject) addRoutes(reading, get("children"), below);
  else addChildren(reading, childRanges(route), below);
}

/** A child whose path starts with a slash must repeat its parents' path. Where it does not, they are unknown. */
function placed(file: FileView, { on, path: above }: Parent, path: string): { on: Place; path: string } {
  const isRooted = path.startsWith("/") || (path.startsWith("<") && !("site" in on));
  if (above === undefined || !isRooted) return { on, path };
  if ("site" in on && `${path}/`.startsWith(`${above}/`)) return { on, path: path.slice(above.length) };
  const root = { key: framework };
  file.mark({ type: "router", framework, at: root, role: "application" });
  return { on: root, path };
}

function placeOf(component: Target): Place {
  return "of" in component ? { of: component.of } : component;
}

function isRoute(file: FileView, element: TextRange): boolean {
  return componentOf(file, element) === "Route";
}

function isInRouter(file: FileView, element: TextRange): boolean {
  let around = parentRange(element);
  while (around && !componentOf(file, around)?.endsWith("Router")) around = parentRange(around);
  return around !== undefined;
}

/** The library's name for an element's component. */
function componentOf(file: FileView, element: TextRange): string | undefined {
  const name = tagOf(element);
  return name && /Route[rs]?$/.test(file.text(name)) ? nameIn(file.importOf(name), MODULE) : undefined;
}

function tagOf(element: TextRange): TextRange | undefined {
  return ELEMENT.test(typeOf(element)) ? fieldRange(fieldRange(element, "open_tag") ?? element, "name") : undefined;
}

function propertiesOf(file: FileView, route: TextRange): ArgumentList {
  if (!tagOf(route)) return recordOf(file, route);
  const attributes = childRanges(fieldRange(route, "open_tag") ?? route).filter(
    (each) => typeOf(each) === "jsx_attribute",
  );
  const entries = attributes.map((attribute) => {
    const [key = attribute, value = key] = childRanges(attribute);
    return { key: file.text(key), value: (typeOf(value) === "jsx_expression" && childRanges(value)[0]) || value };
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
  const inner = childRanges(value).filter((each) => ELEMENT.test(typeOf(each)));
  const own = tag && /^[A-Z]|\./.test(file.text(tag)) ? [{ of: file.expressionAt(tag) }] : [];
  return [...own, ...(inner.length === 1 ? componentsOf(file, inner[0]) : [])];
}

/** The specifier in `() => import("./page").then(…)`. */
function importIn(file: FileView, lambda: TextRange): TextRange | undefined {
  const call = lambda.node?.descendantsOfType("import")[0]?.parent;
  const list = call && fieldRange(beside(lambda, call), "arguments");
  return list ? file.children(list)[0] : undefined;
}

function defaultOf(file: FileView, specifier: string): Target {
  const module = file.module(specifier);
  return { of: file.member(module, "default"), or: { of: module } };
}
