// Laravel: the `Route` facade with its groups and resources, the files that groups load, and middleware aliases.

import { posix } from "node:path";
import type { ExpressionId } from "../../../model/facts.ts";
import type { CallView, FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, type Place, type Target } from "../../../model/marks.ts";
import { singular } from "../../../text/nouns.ts";
import { fileNameOf } from "../../../text/paths.ts";
import { chainAfter, chainTo } from "../../shared/chains.ts";
import {
  argumentsOf,
  givenValue,
  itemsOf,
  literalOf,
  namesIn,
  pathOf,
  recordOf,
  stringOf,
} from "../../shared/literals.ts";
import { firstOf, methodOf, typeNamed } from "../../shared/names.ts";
import { childRanges, parentRange, typeOf } from "../../shared/nodes.ts";
import { actionsOf } from "../../shared/resources.ts";
import { labelOf } from "../../shared/targets.ts";
import { linesOfCall } from "../../shared/view.ts";

export const laravel: Framework = {
  id: "laravel",
  languages: ["php"],
  mayApply: (path, text) =>
    /\bRoute::|->(?:withRouting|loadRoutesFrom)\(/.test(text) || path.endsWith("Http/Kernel.php"),
  read(file) {
    const role = LOADED_FILE.test(file.path) ? undefined : "application";
    file.mark({ type: "router", framework, at: fileAt(file.path), role });
    const groups: Group[] = [];
    const around = (position: number): Scope =>
      groups.findLast(({ start, end }) => start <= position && position < end) ?? TOP;
    for (const call of file.calls) {
      if (call.name === "withRouting") readBootstrap(file, call);
      else if (call.name === "loadRoutesFrom") load(file, call.args[0], around(call.start));
      else if (call.name === "alias" && file.path.endsWith("bootstrap/app.php")) readAliases(file, call.args[0]);
      else if (DECLARES.test(call.name) && isOnFacade(file, call)) groups.push(...read(file, call, around(call.start)));
    }
    for (const each of file.nodesOf("require_expression", "require_once_expression", "include_expression"))
      load(file, childRanges(each)[0], around(each.start));
    for (const { name, value } of file.symbols) if (ALIASES.test(name)) readAliases(file, value);
  },
};

interface Scope {
  readonly prefix: string;
  /** Of a group, what the names of its routes start with. */
  readonly name: string;
  readonly namespace: readonly string[];
  readonly controller?: TextRange;
  readonly middleware: readonly TextRange[];
}

type Group = Scope & TextRange;
/** The values of an attribute, which may be given in an array or by a call of the chain. */
type Attributes = (name: string) => TextRange[];

const framework = "laravel";
const TOP: Scope = { prefix: "", name: "", namespace: [], middleware: [] };
/** Any file of routes but `web.php` may get a prefix where it is loaded. */
const LOADED_FILE = /(?:^|\/)routes\/(?!web\.php$)/i;
const CONTROLLERS = ["App", "Http", "Controllers"];
const ALIASES = /^\$?(?:routeMiddleware|middlewareAliases)$/;
const RESOURCE = /^(?:api)?(?:resources?|singleton)$/i;
const DECLARES =
  /^(?:get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect|fallback|group|(?:api)?(?:resources?|singleton))$/i;
const API_ACTIONS = {
  list: "index",
  create: "store",
  show: "show",
  replace: "update",
  update: "update",
  destroy: "destroy",
};
const SINGLETON_ACTIONS = { show: "show", replace: "update", update: "update" };

function isOnFacade(file: FileView, call: CallView): boolean {
  const [head, ...rest] = chainTo(file, call);
  const receiver = head?.receiver;
  if (!receiver || !/(?:^|\\)Route$/.test(file.text(receiver))) return false;
  // `Route::current()->get(…)` is a call on something else.
  if (rest.length > 0 && /^(?:current|get[A-Z])/.test(head.name)) return false;
  return /^(?:Illuminate\.Support\.Facades\.)?Route$/.test(file.importOf(receiver).join("."));
}

function read(file: FileView, call: CallView, outer: Scope): Group[] {
  const chain = [...chainTo(file, call), ...chainAfter(file, call)];
  const args = call.args.map((each) => givenValue(file, argumentsOf(file, [each]).entries[0]?.value ?? each));
  const options = recordOf(file, call.name === "group" ? args[0] : args.at(-1));
  const attributes: Attributes = (name) =>
    [options.get(name), ...chain.flatMap((each) => (each.name === name ? each.args : []))].flatMap(
      (each) => each ?? [],
    );
  const scope = scopeOf(file, outer, attributes);
  const [first, second, third] = args;
  if (call.name === "group") {
    const body = args.at(-1);
    if (body && file.functionAt(body)) return [{ ...scope, start: body.start, end: body.end }];
    load(file, body, scope);
  } else if (RESOURCE.test(call.name) && first) {
    const many = call.name.endsWith("s") ? recordOf(file, first).entries : [];
    for (const { key, value } of second && many.length === 0 ? [{ key: stringOf(file, first), value: second }] : many)
      addResource(file, call, { ...scope, name: outer.name, controller: value }, key, attributes);
  } else if (call.name === "fallback")
    addRoute(file, call, { ...scope, name: "" }, "GET", "*", handlerOf(file, scope, first, "fallback()"));
  else if (first) {
    const [uri, action] = call.name === "match" ? [second, third] : [first, second];
    const path = pathOf(file, uri);
    const usual = call.name === "view" ? "get" : call.name.replace(/any|.*redirect/i, ANY_METHOD);
    const hasHandler = !/view|redirect/i.test(call.name);
    const given = attributes("uses")[0] ?? action;
    const handler = hasHandler ? handlerOf(file, scope, given, labelOf(call, path)) : undefined;
    for (const method of call.name === "match" ? namesIn(file, first) : [usual])
      addRoute(
        file,
        call,
        scope.name === outer.name ? { ...scope, name: "" } : scope,
        method.toUpperCase(),
        path,
        handler,
      );
  }
  return [];
}

function scopeOf(file: FileView, outer: Scope, attributes: Attributes): Scope {
  const namespace = literalOf(file, attributes("namespace")[0]) ?? "";
  const itemsIn = (name: string): TextRange[] => attributes(name).flatMap((each) => itemsOf(file, each));
  const without = itemsIn("withoutMiddleware").map((each) => file.text(each));
  return {
    prefix: [outer.prefix, ...attributes("prefix").map((each) => pathOf(file, each))].join("/"),
    name:
      outer.name +
      [...attributes("name"), ...attributes("as")]
        .slice(0, 1)
        .map((each) => stringOf(file, each))
        .join(""),
    namespace: [...(namespace.startsWith("\\") ? [] : outer.namespace), ...namespace.split("\\").filter(Boolean)],
    controller: attributes("controller")[0] ?? outer.controller,
    middleware: [...outer.middleware, ...itemsIn("middleware")].filter((each) => !without.includes(file.text(each))),
  };
}

function addResource(file: FileView, call: CallView, scope: Scope, name: string, attributes: Attributes): void {
  const words = (key: string): string[] => attributes(key).flatMap((each) => namesIn(file, each));
  const renamed = recordOf(file, attributes("parameters")[0]);
  const itemOf = (noun: string): string => {
    const last = fileNameOf(noun);
    return `{${literalOf(file, renamed.get(last)) ?? singular(last).replaceAll("-", "_")}}`;
  };
  const parents = name.split(".");
  const own = parents.pop() as string;
  const collection = [...parents.map((each) => `${each}/${itemOf(each)}`), own].join("/");
  const isSingleton = /singleton/i.test(call.name);
  const forms = call.name.startsWith("api") ? {} : { edit: "edit", form: isSingleton ? undefined : "create" };
  const isShallow = chainAfter(file, call).some((each) => each.name === "shallow");
  const only = attributes("only").length > 0 ? words("only") : undefined;
  const options = { item: isSingleton ? "" : itemOf(own), form: "create", only, except: words("except") };
  const types = typesOf(file, scope, scope.controller);
  for (const action of actionsOf({ ...(isSingleton ? SINGLETON_ACTIONS : API_ACTIONS), ...forms }, options)) {
    const isAlone = isShallow && action.path.startsWith("/{");
    const path = (isAlone ? own : collection) + action.path;
    const given = literalOf(file, recordOf(file, attributes("names")[0]).get(action.name));
    const stem = literalOf(file, attributes("names")[0]) ?? (isAlone ? own : name.replace(/.*\//, ""));
    addRoute(
      file,
      call,
      { ...scope, name: scope.name + (given ?? `${stem}.${action.name}`) },
      action.method,
      path,
      firstOf(types.map((type) => methodOf(file, type, action.name))),
    );
  }
}

function addRoute(file: FileView, call: CallView, scope: Scope, method: string, own: string, handler?: Target): void {
  const on = fileAt(file.path);
  // An alias is defined in another file, so each middleware is a place that adds it.
  const within = scope.middleware.map((each) => {
    const of = classOf(file, each);
    if (of === undefined) return { at: aliasNamed(stringOf(file, each)) };
    const at = { key: `laravel middleware ${each.start} ${file.path}` };
    file.mark({ type: "middleware", framework, on: at, middleware: [middlewareOf(file, of)], line: 0 });
    return { at };
  });
  const path = `${scope.prefix}/${own}`.replace(/\/+$/, "");
  const lines = linesOfCall(file, call);
  file.mark({
    type: "route",
    framework,
    on,
    needsApplication: true,
    method,
    path,
    name: scope.name || undefined,
    handler,
    within,
    ...lines,
  });
}

/** A closure, `[Class::class, "method"]`, an invokable class, `"Class@method"`, or a method of the group's controller. */
function handlerOf(file: FileView, scope: Scope, action: TextRange | undefined, label: string): Target | undefined {
  if (!action) return undefined;
  const [first = action, second] = itemsOf(file, action).map((each) => givenValue(file, each));
  const closure = [first, second].find((each) => each && file.functionAt(each));
  if (closure) return { symbol: file.define(closure, label) };
  const text = literalOf(file, first);
  const isMethod = !second && text !== undefined && !text.includes("@") && scope.controller !== undefined;
  const name = second ? literalOf(file, second) : isMethod ? text : (text?.split("@")[1] ?? "__invoke");
  const types = name ? typesOf(file, scope, isMethod ? scope.controller : first) : [];
  return firstOf(types.map((type) => methodOf(file, type, name as string)));
}

/** A class in a string is below the namespaces of its groups, and usually below that of all controllers. */
function typesOf(file: FileView, { namespace }: Scope, range: TextRange | undefined): ExpressionId[] {
  const type = range && classOf(file, range);
  if (type !== undefined) return [type];
  const text = literalOf(file, range)?.split("@")[0];
  if (!text) return [];
  const names = text.split("\\").filter(Boolean);
  const paths = text.startsWith("\\") ? [names] : [CONTROLLERS, []].map((root) => [...root, ...namespace, ...names]);
  return paths.map((path) => typeNamed(file, path));
}

function classOf(file: FileView, range: TextRange): ExpressionId | undefined {
  const type = givenValue(file, range);
  const access = parentRange(type);
  const isClass = access && typeOf(access) === "class_constant_access_expression";
  return isClass ? file.expressionAt(type, "type") : undefined;
}

function middlewareOf(file: FileView, type: ExpressionId): Target {
  return { of: methodOf(file, type, "handle"), or: { of: type } };
}

function readAliases(file: FileView, table: TextRange | undefined): void {
  for (const { key, value } of recordOf(file, table).entries) {
    const type = classOf(file, value);
    if (type !== undefined)
      file.mark({
        type: "middleware",
        framework,
        on: aliasNamed(key),
        middleware: [middlewareOf(file, type)],
        line: 0,
      });
  }
}

function readBootstrap(file: FileView, call: CallView): void {
  const args = argumentsOf(file, call.args);
  const prefix = args.get("apiPrefix") ? pathOf(file, args.get("apiPrefix")) : "api";
  for (const each of itemsOf(file, args.get("web"))) load(file, each, TOP);
  for (const each of itemsOf(file, args.get("api"))) load(file, each, { ...TOP, prefix });
}

/** Puts the routes of `base_path("routes/a.php")` or `__DIR__."/a.php"` below a group. */
function load(file: FileView, range: TextRange | undefined, { prefix, middleware }: Scope): void {
  if (!range) return;
  const call = file.callAt(givenValue(file, range));
  const isFromRoot = call?.name === "base_path";
  const relative = isFromRoot ? literalOf(file, call.args[0]) : stringOf(file, range).replace(/^<\w+>/, "");
  if (!relative) return;
  const folder = isFromRoot ? /^(.*?)(?:(?<=^|\/)(?:app|routes|bootstrap)\/|$)/ : /^(.*\/|)/;
  const child = fileAt(posix.join(folder.exec(file.path)?.[1] || ".", relative));
  const classes = middleware.flatMap((each) => classOf(file, each) ?? []).map((type) => middlewareOf(file, type));
  const line = file.lineAt(range.start);
  file.mark({ type: "mount", framework, parent: fileAt(file.path), child, prefix, middleware: classes, line });
}

function fileAt(path: string): Place {
  return { key: `laravel ${path}` };
}

function aliasNamed(name: string): Place {
  return { key: `laravel alias ${name.split(":")[0]}` };
}
