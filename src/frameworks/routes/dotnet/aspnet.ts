// ASP.NET controllers: attribute routes, also those of a base class, and the conventional routes of the application.

import type { CallView, FileView, Framework, SymbolView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, COMPUTED, type Place, type RouteMark, type Target } from "../../../model/marks.ts";
import { type Decorator, decoratorsOf } from "../../shared/decorators.ts";
import { argumentsOf, literalOf, namesIn, pathOf, stringOf } from "../../shared/literals.ts";
import { childRanges } from "../../shared/nodes.ts";
import { linesOf } from "../../shared/view.ts";

export const aspnet: Framework = {
  id: "aspnet",
  languages: ["csharp"],
  mayApply: (_, text) => USES_CONTROLLERS.test(text),
  read(file) {
    const members = Map.groupBy(file.symbols, (each) => each.parent);
    for (const type of file.symbols) if (type.kind === "class") readController(file, type, members.get(type) ?? []);
    for (const call of file.calls) if (MAPS_ROUTE.test(call.name)) readConvention(file, call);
  },
};

const framework = "aspnet";
const USES_CONTROLLERS =
  /\[(?:Http[A-Z]\w+|Route|ApiController)[(\],]|: \w*Controller(?:Base)?\b|\.Map\w*(?:Controller|Area)?Route\(/;
const MAPS_ROUTE = /^Map(?:(?:Default|Area)?Controller)?Route$/;
const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;
const LIBRARY_BASE = /^(?:Api)?Controller(?:Base)?$/;
const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const ROOT: Place = { key: "aspnet" };

/** A class is two routers: one for the actions that have a template, and one for those that have none. */
const TEMPLATED = 0;
const BARE = 1;

function readController(file: FileView, type: SymbolView, members: readonly SymbolView[]): void {
  const own = attributesOf(file, type);
  if (own.some(({ name }) => name === "NonController")) return;
  const line = file.lineAt(type.nameStart);
  const mount = (parent: Place, parameter: number, prefix?: string): void =>
    file.mark({ type: "mount", framework, parent, child: { symbol: type.index, parameter }, prefix, line });
  const templates = own.filter(({ name }) => /^Route(?:Prefix)?$/.test(name)).map((each) => templateOf(file, each));
  const [base] = type.supertypes;
  const area = literalOf(file, own.find(({ name }) => name === "Area")?.args.positional[0]);
  file.mark({ type: "router", framework, at: ROOT });
  file.mark({ type: "router", framework, at: { symbol: type.index, parameter: TEMPLATED } });
  for (const parameter of [TEMPLATED, BARE]) {
    for (const template of templates) mount(ROOT, parameter, template?.replace(/^~/, ""));
    if (templates.length === 0 && base && !area && !LIBRARY_BASE.test(file.text(base)))
      mount({ of: file.expressionAt(base, "type"), parameter }, parameter);
  }
  const controller = type.name.replace(/Controller$/, "");
  const isConventional = templates.length === 0 && (!base || area !== undefined || LIBRARY_BASE.test(file.text(base)));
  if (isConventional) {
    const keys = area ? ["areas", `area ${area}`] : ["controllers", controller];
    for (const key of keys) mount(conventionOf(file, key), BARE);
  }
  if (/\babstract\b/.test(headerOf(file, type))) return;
  const isController = controller !== type.name || own.some(({ name }) => name.endsWith("Controller"));
  const fills = { controller, area: area ?? /(?:^|\/)Areas\/(\w+)\//.exec(file.path)?.[1] ?? COMPUTED };
  for (const method of members.filter(({ kind }) => kind === "method"))
    readAction(file, method, { fills, middleware: filtersOf(file, own) }, isController);
}

function readAction(
  file: FileView,
  action: SymbolView,
  shared: Required<Pick<RouteMark, "fills" | "middleware">>,
  isController: boolean,
): void {
  const own = attributesOf(file, action);
  const header = headerOf(file, action);
  if (!/\bpublic\b/.test(header) || /\bstatic\b/.test(header) || own.some(({ name }) => name === "NonAction")) return;
  const verbs = own.filter(({ name }) => VERB.test(name) || name === "AcceptVerbs");
  const routes = own.filter(({ name }) => name === "Route");
  // An override without attributes is a hook of the base class, such as `OnActionExecuting`.
  if (verbs.length + routes.length === 0 && (!isController || /\boverride\b/.test(header))) return;
  const renamed = own.find(({ name }) => name === "ActionName")?.args.positional[0];
  const name = renamed ? stringOf(file, renamed) : action.name.replace(/Async$/, "");
  const add = (methods: readonly string[], template: string | undefined, where: TextRange): void => {
    const route = {
      framework,
      path: template?.replace(/^~/, "") ?? "",
      isAbsolute: /^~?\//.test(template ?? ""),
      handler: { symbol: action.index },
      middleware: [...shared.middleware, ...filtersOf(file, own)],
      fills: { ...shared.fills, action: name },
      ...linesOf(file, where),
    };
    const places = [{ symbol: action.parent?.index ?? 0, parameter: template === undefined ? BARE : TEMPLATED }];
    const named = template === undefined ? [conventionOf(file, `${shared.fills.controller}.${name}`)] : [];
    for (const on of [...places, ...named])
      for (const method of methods) file.mark({ type: "route", on, method, ...route });
  };
  const plain = verbs.filter((each) => templateOf(file, each) === undefined);
  const methods = plain.length > 0 ? plain.flatMap((each) => methodsOf(file, each)) : [ANY_METHOD];
  for (const verb of verbs) if (!plain.includes(verb)) add(methodsOf(file, verb), templateOf(file, verb), verb);
  for (const route of routes) add(methods, templateOf(file, route) ?? "", route);
  if (routes.length === 0 && (plain.length > 0 || verbs.length === 0))
    add(methods, undefined, plain[0] ?? { start: action.nameStart, end: action.nameStart });
}

/** A pattern serves every controller, those of an area, one controller, or the one action that its defaults name. */
function readConvention(file: FileView, call: CallView): void {
  const { positional, get } = argumentsOf(file, call.args);
  const isArea = call.name.includes("Area");
  const area = isArea ? literalOf(file, get("areaName") ?? positional[1]) : undefined;
  const [written, defaults] = positional.slice(isArea ? 2 : 1);
  const pattern = call.name.includes("Default")
    ? DEFAULT_PATTERN
    : pathOf(file, get("pattern", "template", "url") ?? written);
  const record = get("defaults") ?? defaults;
  const parts = record ? childRanges(record) : [];
  const given = (name: string): string | undefined => {
    const at = parts.findIndex((each) => file.text(each) === name);
    return at < 0 ? new RegExp(`\\{${name}[^}=]*=(\\w+)`).exec(pattern)?.[1] : literalOf(file, parts[at + 1]);
  };
  const mount = (key: string, prefix: string): void => {
    const line = file.lineAt(call.namePosition);
    file.mark({ type: "mount", framework, parent: ROOT, child: conventionOf(file, key), prefix, line });
  };
  const [controller, action] = [given("controller"), given("action")];
  const has = (name: string): boolean => new RegExp(`\\{${name}\\b`).test(pattern);
  file.mark({ type: "router", framework, at: ROOT });
  if (has("controller") && has("action")) {
    mount(isArea ? `area ${area}` : has("area") ? "areas" : "controllers", pattern);
    if (controller && action && !isArea && pattern.startsWith("{controller")) mount(`${controller}.${action}`, "");
  } else if (controller && has("action")) mount(controller, pattern);
  else if (controller && action) mount(`${controller}.${action}`, pattern);
}

/** Conventions hold within a project, whose folder is taken to be the one above those that ASP.NET names. */
function conventionOf({ path }: FileView, key: string): Place {
  const project = /^(.*?)(?:(?<=^|\/)(?:Areas|Controllers|Features|App_Start|Extensions|Configuration)\/|[^/]*$)/;
  return { key: `aspnet ${project.exec(path)?.[1]} ${key}` };
}

function attributesOf(file: FileView, symbol: SymbolView): Decorator[] {
  return decoratorsOf(file, symbol).map((each) => ({ ...each, name: each.name.replace(/Attribute$/, "") }));
}

function headerOf(file: FileView, symbol: SymbolView): string {
  return file.text({ start: decoratorsOf(file, symbol).at(-1)?.end ?? symbol.nodeStart, end: symbol.nameStart });
}

function templateOf(file: FileView, { name, args }: Decorator): string | undefined {
  const template = name === "AcceptVerbs" ? args.get("Route") : (args.positional[0] ?? args.get("template"));
  return template && pathOf(file, template);
}

function methodsOf(file: FileView, { name, args }: Decorator): string[] {
  const words = name === "AcceptVerbs" ? args.positional.flatMap((each) => namesIn(file, each)) : [name.slice(4)];
  return words.map((word) => word.toUpperCase());
}

/** The classes in `[ServiceFilter(typeof(…))]` and `[TypeFilter(typeof(…))]`. */
function filtersOf(file: FileView, attributes: readonly Decorator[]): Target[] {
  return attributes.flatMap(({ name, args: { positional } }) => {
    const [type] = /^(?:Service|Type)Filter$/.test(name) && positional[0] ? childRanges(positional[0]) : [];
    return type ? [{ of: file.expressionAt(type, "type") }] : [];
  });
}
