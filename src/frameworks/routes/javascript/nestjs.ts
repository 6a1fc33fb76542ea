// NestJS: decorated controllers, with the prefixes, versions, middleware and guards of their modules and application.

import type { CallView, FileView, Framework, SymbolView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, type Place, type Setting } from "../../../model/marks.ts";
import { type Decorator, decoratorsOf } from "../../shared/decorators.ts";
import { isRecord, isString, itemsOf, literalOf, namesIn, pathOf, recordOf, stringOf } from "../../shared/literals.ts";
import { SCRIPT_LANGUAGES } from "../../shared/scripts.ts";
import { HTTP_METHODS, titleCase } from "../../shared/steps.ts";
import { inPhase, labelOf, targetsOf } from "../../shared/targets.ts";
import { linesOf } from "../../shared/view.ts";

export const nestjs: Framework = {
  id: "nestjs",
  languages: SCRIPT_LANGUAGES,
  mayApply: (_, text) =>
    text.includes("@nestjs/") &&
    /Controller|NestFactory|NestApplication|Nest\w+Application|forRoutes|RouterModule/.test(text),
  read(file) {
    const members = Map.groupBy(file.symbols, (symbol) => symbol.parent);
    for (const symbol of file.symbols) if (symbol.kind === "class") readClass(file, symbol, members.get(symbol) ?? []);
    for (const call of file.calls) readSetting(file, call);
  },
};

const framework = "nestjs";
const METHODS = new Map([
  ...HTTP_METHODS.map((method) => [titleCase(method), method] as const),
  ["All", ANY_METHOD],
  ["Sse", "GET"],
]);
/** In the order in which they run, after middleware. */
const WRAPPERS = ["UseGuards", "UseInterceptors", "UsePipes"];
const MAX_NESTING = 16;

function readClass(file: FileView, owner: SymbolView, members: readonly SymbolView[]): void {
  const decorators = decoratorsOf(file, owner);
  const place = { symbol: owner.index };
  for (const child of itemsOf(file, recordOf(file, argumentOf(decorators, "Module")).get("controllers")))
    file.mark({
      type: "mount",
      parent: place,
      child: { of: file.expressionAt(child) },
      line: file.lineAt(child.start),
    });
  if (!decorators.some(({ name }) => name === "Controller")) return;
  file.mark({ type: "router", framework, at: place });
  const settings = argumentOf(decorators, "Controller");
  const { get } = recordOf(file, settings);
  const prefixes = pathsOf(file, settings && isRecord(file, settings) ? get("path") : settings);
  for (const member of members) {
    const own = decoratorsOf(file, member);
    const middleware = WRAPPERS.flatMap((wrapper, at) =>
      [...decorators, ...own].flatMap(({ name, args }) =>
        name === wrapper ? inPhase(at + 1, targetsOf(file, args.positional, name)) : [],
      ),
    );
    const route = {
      type: "route",
      framework,
      on: place,
      handler: { symbol: member.index },
      middleware,
      ...linesOf(file, member),
    } as const;
    for (const { name, args } of own) {
      const method = METHODS.get(name);
      if (!method) continue;
      const paths = prefixes.flatMap((prefix) => pathsOf(file, args.positional[0]).map((path) => `${prefix}/${path}`));
      for (const within of settingsFor(file, argumentOf(own, "Version") ?? get("version")))
        for (const path of paths) file.mark({ ...route, method, path: path.replace(/\/+$/, ""), within });
    }
  }
}

/** One list for each version of a route. */
function settingsFor(file: FileView, versions: TextRange | undefined): Setting[][] {
  const setting = (name: string, text?: string): Setting[] => [
    { at: settingOf(file, name), text },
    { at: sharedSetting(name), text, unless: settingOf(file, "application") },
  ];
  const common = [{ at: settingOf(file, "middleware") }, ...setting("application")];
  if (!versions) return [[...common, ...setting("default version")]];
  return itemsOf(file, versions).map((version) =>
    file.text(version) === "VERSION_NEUTRAL" ? common : [...common, ...setting("version", stringOf(file, version))],
  );
}

function readSetting(file: FileView, call: CallView): void {
  const [first, second] = call.args;
  const line = file.lineAt(call.namePosition);
  if (call.name === "setGlobalPrefix") {
    const except = itemsOf(file, recordOf(file, second).get("exclude")).map((each) =>
      wildcarded(stringOf(file, recordOf(file, each).get("path") ?? each)),
    );
    set(file, "application", pathOf(file, first), except);
  } else if (call.name === "create" && call.receiver && file.text(call.receiver) === "NestFactory") {
    file.mark({ type: "router", framework, at: settingOf(file, "application") });
    if (!file.calls.some(({ name }) => name === "setGlobalPrefix"))
      file.mark({ type: "router", framework, at: sharedSetting("application"), prefix: "/" });
  } else if (call.name === "enableVersioning") readVersioning(file, first);
  else if (/^useGlobal(?:Guards|Interceptors|Pipes)$/.test(call.name))
    file.mark({
      type: "middleware",
      on: settingOf(file, "application"),
      middleware: inPhase(
        WRAPPERS.indexOf(call.name.replace("useGlobal", "Use")) + 1,
        targetsOf(file, call.args, labelOf(call)),
      ),
      line,
    });
  else if (call.name === "forRoutes") readConsumer(file, call);
  else if (call.name === "register" && call.receiver && file.text(call.receiver) === "RouterModule")
    readModulePaths(file, first, "", 0);
}

function readVersioning(file: FileView, options: TextRange | undefined): void {
  const { get } = recordOf(file, options);
  if ((namesIn(file, get("type"))[0] ?? "URI") !== "URI") return;
  const prefix = get("prefix") ? (literalOf(file, get("prefix")) ?? "") : "v";
  const usual = literalOf(file, get("defaultVersion"));
  set(file, "version", prefix);
  if (usual) set(file, "default version", prefix + usual);
}

/** `consumer.apply(…).forRoutes(…)`. With `exclude` between them, it is not known which routes remain. */
function readConsumer(file: FileView, call: CallView): void {
  const applied = call.receiver && file.callAt(call.receiver);
  if (applied?.name !== "apply") return;
  const middleware = targetsOf(file, applied.args, labelOf(applied));
  const mark = { type: "middleware", framework, middleware, line: file.lineAt(call.start) } as const;
  for (const route of call.args) {
    const { get } = recordOf(file, route);
    const path = get("path") ?? (isString(file, route) ? route : undefined);
    const method = namesIn(file, get("method"))[0]?.replace("ALL", ANY_METHOD);
    if (path)
      file.mark({ ...mark, on: settingOf(file, "middleware"), prefix: wildcarded(stringOf(file, path)), method });
    else file.mark({ ...mark, on: { of: file.expressionAt(route) } });
  }
}

function readModulePaths(file: FileView, list: TextRange | undefined, above: string, depth: number): void {
  for (const item of depth < MAX_NESTING ? itemsOf(file, list) : []) {
    const { get } = recordOf(file, item);
    const prefix = `${above}/${pathOf(file, get("path"))}`;
    const module = isRecord(file, item) ? get("module") : item;
    if (module) file.mark({ type: "router", framework, at: { of: file.expressionAt(module) }, prefix });
    readModulePaths(file, get("children"), prefix, depth + 1);
  }
}

function set(file: FileView, name: string, prefix: string, except?: readonly string[]): void {
  for (const at of [settingOf(file, name), sharedSetting(name)])
    file.mark({ type: "router", framework, at, prefix, except });
}

/** A folder that makes no application is a library, and has the settings that the applications agree on. */
function sharedSetting(name: string): Place {
  return { key: `nestjs ${name}` };
}

/** The files below one `src` folder are one application. */
function settingOf({ path }: FileView, name: string): Place {
  return { key: `nestjs ${name} ${/^(.*?)(?:^|\/)src\//.exec(path)?.[1] ?? "-"}` };
}

function argumentOf(decorators: readonly Decorator[], name: string): TextRange | undefined {
  return decorators.find((each) => each.name === name)?.args.positional[0];
}

function pathsOf(file: FileView, range: TextRange | undefined): string[] {
  return range ? itemsOf(file, range).map((item) => pathOf(file, item)) : [""];
}

function wildcarded(path: string): string {
  return path.replace(/\(\.\*\)$|\{?\*\w*\}?$/, "*");
}
