// Spring: mapping annotations on controllers and what they inherit, functional routers, and Feign clients.

import { Flag } from "../../../model/facts.ts";
import type { CallView, FileView, Framework, SymbolView } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, COMPUTED, CONSTANT, type Place, type RouteMark } from "../../../model/marks.ts";
import { callBefore } from "../../shared/chains.ts";
import { type Decorator, decoratorsOf } from "../../shared/decorators.ts";
import { isString, itemsOf, namesIn, pathOf } from "../../shared/literals.ts";
import { valueOfKey, wholeKey } from "../../shared/settings.ts";
import { HTTP_METHODS } from "../../shared/steps.ts";
import { labelOf, targetOf } from "../../shared/targets.ts";
import { linesOf, linesOfCall } from "../../shared/view.ts";

export const spring: Framework = {
  id: "spring",
  languages: ["java", "kotlin", "yaml", "properties"],
  mayApply: (path, text) =>
    SETTINGS_FILE.test(path) || /org\.springframework\.(?:web\.|stereotype\.(?:Controller|\*))/.test(text),
  read(file) {
    if (SETTINGS_FILE.test(file.path)) return readContextPath(file);
    for (const [owner, members] of Map.groupBy(file.symbols, (each) => each.parent))
      if (owner?.parent) readType(file, owner, members);
    for (const type of file.symbols) if (type.supertypes.length > 0) inherit(file, type);
    if (file.calls.some(({ name }) => /^(?:route|router|coRouter)$/.test(name))) readFunctional(file);
  },
};

const framework = "spring";
const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;
const CONTROLLER = /Controller$/;
const SETTINGS_FILE = /(?:^|\/)src\/main\/resources\/(?:config\/)?application(-[\w-]+)?\.(?:properties|ya?ml)$/;
/** A module without settings is a library, and has those that the other modules agree on. */
const ALL_MODULES = { key: "spring" };
const CONTEXT_PATH = /^(?:server\.(?:servlet\.)?context-?path|spring\.webflux\.base-?path)$/i;

/** Profiles that disagree, with each other or with the plain file, make the path a computed one. */
function readContextPath(file: FileView): void {
  const keys = file.symbols.filter((each) => CONTEXT_PATH.test(wholeKey(each)));
  const paths = keys.map(
    (key) => /^["']?([\w/.-]*?)\/?["']?\s*(?:#.*)?$/s.exec(valueOfKey(file, key))?.[1] ?? COMPUTED,
  );
  const isProfile = SETTINGS_FILE.exec(file.path)?.[1] !== undefined;
  for (const path of paths.length > 0 || isProfile ? paths : [""])
    for (const at of [moduleOf(file), ALL_MODULES]) file.mark({ type: "router", framework, at, prefix: `${path}/` });
}

function moduleOf({ path }: FileView): Place {
  return { key: `spring ${/^(.*?)(?:^|\/)src\/main\//.exec(path)?.[1] ?? "-"}` };
}

function addRoute(file: FileView, route: Omit<RouteMark, "type" | "framework">): void {
  const at = moduleOf(file);
  file.mark({ type: "route", framework, within: [{ at }, { at: ALL_MODULES, unless: at }], ...route });
}

function readType(file: FileView, type: SymbolView, members: readonly SymbolView[]): void {
  const own = decoratorsOf(file, type);
  const shared = own.find(({ name }) => name === "RequestMapping");
  const client = own.find(({ name }) => name === "FeignClient");
  const prefixes = client ? [patternOf(file, client.args.get("path"))] : pathsOf(file, shared);
  const isServed = shared !== undefined || own.some(({ name }) => CONTROLLER.test(name));
  for (const { index, name, mapping } of members.flatMap((each) => mappingOf(file, each))) {
    const lines = linesOf(file, mapping);
    const methods = [...methodsOf(file, shared), ...methodsOf(file, mapping)];
    for (const method of methods.length > 0 ? methods : [ANY_METHOD]) {
      for (const path of prefixes.flatMap((prefix) => pathsOf(file, mapping).map((each) => join(prefix, each)))) {
        if (client) file.mark({ type: "request", method, path, symbol: index, line: lines.start });
        else if (isServed) addRoute(file, { method, path, handler: { symbol: index }, ...lines });
        else file.mark({ type: "action", symbol: type.index, name, method, path: path.replace(CONSTANT, COMPUTED) });
      }
    }
  }
}

/** A controller also serves the mappings of its base classes and interfaces. */
function inherit(file: FileView, type: SymbolView): void {
  const own = decoratorsOf(file, type);
  const controller = own.find(({ name }) => CONTROLLER.test(name));
  if (!controller || type.flags & Flag.Abstract) return;
  const shared = own.find(({ name }) => name === "RequestMapping");
  const route = { method: ANY_METHOD, handler: { symbol: type.index }, actions: [], needsAction: true };
  for (const path of pathsOf(file, shared)) addRoute(file, { ...route, path, ...linesOf(file, shared ?? controller) });
}

function mappingOf(file: FileView, symbol: SymbolView): { index: number; name: string; mapping: Decorator }[] {
  const mapping = symbol.function && decoratorsOf(file, symbol).find(({ name }) => MAPPING.test(name));
  return mapping ? [{ index: symbol.index, name: symbol.name, mapping }] : [];
}

function methodsOf(file: FileView, mapping: Decorator | undefined): string[] {
  if (!mapping) return [];
  const word = mapping.name.replace("Mapping", "").toUpperCase();
  return word === "REQUEST" ? namesIn(file, mapping.args.get("method")) : [word];
}

function pathsOf(file: FileView, mapping: Decorator | undefined): string[] {
  const named = mapping?.args.get("value", "path");
  const items = (named ? [named] : (mapping?.args.positional ?? [])).flatMap((each) => itemsOf(file, each));
  return items.length > 0 ? items.map((each) => patternOf(file, each)) : [""];
}

/** A placeholder takes its value from the configuration. */
function patternOf(file: FileView, range: TextRange | undefined): string {
  return pathOf(file, range).replace(/[$#]\{[^}]*\}+/g, COMPUTED);
}

function join(prefix: string, path: string): string {
  return `/${prefix}${path && "/"}${path}`.replace(/\/{2,}/g, "/");
}

/** `route().GET(path, handler)`, `route(GET(path), handler)` and the Kotlin forms, below their `nest` and `path` calls. */
function readFunctional(file: FileView): void {
  const nests = file.calls.flatMap((call) => nestOf(file, call) ?? []);
  const add = (verb: CallView, call: CallView): void => {
    const around = nests.filter(({ start, end }) => start <= call.namePosition && call.namePosition < end);
    const [first] = verb.args;
    const own = first && (verb !== call || isString(file, first)) ? pathOf(file, first) : "";
    const path = [...around.map(({ prefix }) => prefix), own].reduce(join, "");
    const handler = targetOf(file, call.args.at(-1), labelOf(verb, own));
    const lines = linesOfCall(file, call);
    addRoute(file, { method: verb.name, path, handler, ...lines });
  };
  const isVerb = ({ name }: CallView): boolean => HTTP_METHODS.some((method) => method === name);
  for (const call of file.calls) {
    const last = call.args.at(-1);
    if (!last) continue;
    if (isVerb(call) && (call.args.length > 1 || /::|->/.test(file.text(last)))) add(call, call);
    const predicate = /^(?:route|andRoute)$/.test(call.name) ? predicateOf(file, call, isVerb) : undefined;
    if (predicate) add(predicate, call);
  }
}

function nestOf(file: FileView, call: CallView): (TextRange & { readonly prefix: string }) | undefined {
  const body = call.args.at(-1);
  if (!body || !/^(?:nest|andNest|path)$/.test(call.name)) return undefined;
  const predicate = predicateOf(file, call, ({ name }) => name === "path");
  const written = call.args.length > 1 ? call.args[0] : call.name === "nest" ? call.receiver : undefined;
  const given = written && (file.callAt(written) ? undefined : written);
  const prefix = predicate?.args[0] ?? given;
  return prefix && { start: body.start, end: body.end, prefix: pathOf(file, prefix) };
}

/** The wanted call among the predicates that `and` joins in a first argument. */
function predicateOf(file: FileView, call: CallView, isWanted: (call: CallView) => boolean): CallView | undefined {
  let at = call.args.length > 1 ? file.callAt(call.args[0] as TextRange) : callBefore(file, call);
  while (at?.name === "and") at = callBefore(file, at);
  return at && at.args.length === 1 && isWanted(at) ? at : undefined;
}
