// Rails: the routing language of config/routes.rb, and the filters that a controller declares for its actions.

import type { ExpressionId } from "../../../model/facts.ts";
import type { FileView, Framework } from "../../../model/framework.ts";
import type { TextRange } from "../../../model/language.ts";
import { ANY_METHOD, COMPUTED, type Place, type Target } from "../../../model/marks.ts";
import { plural, singular } from "../../../text/nouns.ts";
import { type ArgumentList, argumentsOf, literalOf, namesIn, stringOf } from "../../shared/literals.ts";
import { firstOf, methodOf, typeNamed } from "../../shared/names.ts";
import { childRanges, fieldRange, typeOf } from "../../shared/nodes.ts";
import { actionsOf } from "../../shared/resources.ts";
import { labelOf, targetOf } from "../../shared/targets.ts";
import { linesOf } from "../../shared/view.ts";
import { actionHelper, type HelperNames, namesBelow, resourceNames, TOP_NAMES, verbHelper } from "./rails-helpers.ts";

export const rails: Framework = {
  id: "rails",
  languages: ["ruby"],
  mayApply: (path, text) => ROUTES_FILE.test(path) || (path.endsWith("_controller.rb") && text.includes("_action")),
  read(file) {
    const [, root, part] = ROUTES_FILE.exec(file.path) ?? [];
    if (root === undefined) return readFilters(file);
    const on = { key: `rails ${root}${part ?? ""}` };
    const scope = { file, root, on, path: "", names: TOP_NAMES, modules: [], concerns: new Map(), depth: 0 };
    file.mark({ type: "router", framework, at: on, role: part ? undefined : "application" });
    for (const program of file.nodesOf("program")) walk(scope, program);
  },
};

interface Scope {
  readonly file: FileView;
  readonly root: string;
  readonly on: Place;
  readonly path: string;
  readonly names: HelperNames;
  readonly modules: readonly string[];
  readonly controller?: string;
  /** The paths of the resource whose block this is. */
  readonly resource?: { readonly collection: string; readonly member: string; readonly new: string };
  /** The path outside all resources. */
  readonly base?: string;
  readonly isShallow?: boolean;
  readonly concerns: Map<string, TextRange>;
  readonly depth: number;
}

interface Statement extends TextRange {
  readonly name: string;
  readonly args: ArgumentList;
  readonly block: TextRange | undefined;
  word(key: string): string | undefined;
}

const framework = "rails";
const ROUTES_FILE = /^(.*\/|)config\/routes(\/.+)?\.rb$/;
const VERB = /^(?:get|post|put|patch|delete|options|match|root)$/;
const ACTION = /^["']([a-z\d_/]+#[a-z\d_]+)["']$/;
const FILTER = /^(?:prepend_|append_)?(?:before|around)_action$/;
/** Bounds concerns that include concerns. */
const MAX_CONCERNS = 3;
const ACTIONS = {
  list: "index",
  form: "new",
  create: "create",
  show: "show",
  edit: "edit",
  replace: "update",
  update: "update",
  destroy: "destroy",
};

function walk(scope: Scope, range: TextRange | undefined): void {
  for (const part of range ? childRanges(range) : []) {
    if (typeOf(part) === "call") read(scope, statementOf(scope.file, part));
    else walk(scope, part);
  }
}

function statementOf(file: FileView, range: TextRange): Statement {
  const [name, list] = [fieldRange(range, "method"), fieldRange(range, "arguments")];
  const parts = (list ? childRanges(list) : []).flatMap((each) =>
    typeOf(each) === "hash" ? childRanges(each) : [each],
  );
  const args = argumentsOf(file, parts);
  const word = (key: string): string | undefined => {
    const value = args.get(key);
    return value && (typeOf(value) === "nil" ? "" : stringOf(file, value));
  };
  return { ...range, name: name ? file.text(name) : "", args, block: fieldRange(range, "block"), word };
}

function read(scope: Scope, statement: Statement): void {
  const { file, resource } = scope;
  const { name, args, block, word } = statement;
  const receiver = fieldRange(statement, "receiver");
  const words = args.positional.map((each) => stringOf(file, each));
  const [first = ""] = words;
  const enter = (path: string, module: string | undefined, as: string | undefined): void => {
    const modules = module ? [...scope.modules, module] : scope.modules;
    const controller = word("controller") ?? scope.controller;
    const isShallow = scope.isShallow || isTrue(file, args.get("shallow"));
    walk(
      { ...scope, path: join(scope.path, path), names: namesBelow(scope.names, as), modules, controller, isShallow },
      block,
    );
  };
  if (receiver) walk(name === "draw" ? engineScope(scope, receiver) : scope, block);
  else if (VERB.test(name)) addVerb(scope, statement);
  else if (name === "resources" || name === "resource") for (const each of words) addResource(scope, statement, each);
  else if (name === "namespace") enter(word("path") ?? first, word("module") ?? first, word("as") ?? first);
  else if (name === "scope") enter(word("path") ?? words.join("/"), word("module"), word("as"));
  else if (name === "controller") walk({ ...scope, controller: first }, block);
  else if (name === "shallow") walk({ ...scope, isShallow: true }, block);
  else if (name === "concern" && block) scope.concerns.set(first, block);
  else if (name === "concerns") for (const each of args.positional) includeConcerns(scope, each);
  else if (name === "draw") mount(scope, statement, { key: `rails ${scope.root}/${first}` }, "");
  else if (name === "mount") mountEngine(scope, statement);
  else if (resource && (name === "member" || name === "collection" || name === "new"))
    walk({ ...scope, path: resource[name], names: { ...scope.names, on: name } }, block);
  else walk(scope, block);
}

function addVerb(scope: Scope, statement: Statement): void {
  const { file } = scope;
  const { name, args, word } = statement;
  const [first] = args.positional;
  // In `get "/a" => "b#c"` the path is a key.
  const pair = first || name === "root" ? undefined : args.entries[0];
  const key =
    pair &&
    childRanges(fieldRange(statement, "arguments") as TextRange).flatMap((each) => fieldRange(each, "key") ?? []);
  const written = name === "root" ? undefined : (first ?? key?.[0]);
  const own = written ? stringOf(file, written) : "";
  const to = args.get("to") ?? pair?.value ?? (name === "root" ? first : undefined);
  const place = word("on");
  const below = place === "member" || place === "collection" || place === "new" ? scope.resource?.[place] : undefined;
  const path = join(below ?? scope.path, word("path") ?? own);
  const via = name === "match" ? namesIn(file, args.get("via")) : [name === "root" ? "get" : name];
  // Read from the tree, as the text takes what follows `"/password" =>` for a credential.
  const target = to && (ACTION.exec(to.node?.text ?? "")?.[1] ?? literalOf(file, to));
  let [controller, action] = [word("controller") ?? scope.controller, word("action") ?? target];
  if (target?.includes("#")) [controller, action] = [target.split("#")[0] || controller, target.split("#")[1]];
  else if (!to && action === undefined) {
    const [, folder, last] = /^\/?(?:([\w/-]+)\/)?([\w-]+)(?:\(\.:format\))?$/.exec(own) ?? [];
    [controller, action] = [folder ?? controller, last?.replaceAll("-", "_")];
  }
  const isRack = to && /lambda|constant|scope_resolution/.test(typeOf(to));
  const rack = isRack ? targetOf(file, to, labelOf(statement, path)) : undefined;
  const helper = verbHelper(
    { ...scope.names, on: place ?? scope.names.on },
    word("as") ?? (name === "root" ? name : own),
  );
  for (const each of via.length > 0 ? via : ["all"]) {
    const method = each === "all" ? ANY_METHOD : each.toUpperCase();
    addRoute({ ...scope, controller }, statement, { method, path, name: action, helper }, rack);
  }
}

function addResource(outer: Scope, statement: Statement, name: string): void {
  const { file } = outer;
  const { args, word } = statement;
  const isPlural = statement.name === "resources";
  const [segment, parameter, module] = [word("path") ?? name, word("param") ?? "id", word("module")];
  const base = outer.base ?? outer.path;
  const isShallow = args.get("shallow") ? isTrue(file, args.get("shallow")) : outer.isShallow;
  const collection = join(outer.path, segment);
  const home = isShallow && isPlural ? join(base, segment) : collection;
  const resource = { collection, member: isPlural ? `${home}/:${parameter}` : home, new: `${collection}/new` };
  const scope = {
    ...outer,
    path: isPlural ? `${home}/:${singular(word("as") ?? name)}_${parameter}` : home,
    modules: module ? [...outer.modules, module] : outer.modules,
    controller: word("controller") ?? (isPlural ? name : plural(name)),
    names: resourceNames(outer.names, word("as") ?? name, { isPlural, isShallow: isShallow === true }),
    resource,
    base,
    isShallow,
  };
  const only = args.get("only") && namesIn(file, args.get("only"));
  const options = { item: isPlural ? `:${parameter}` : "", only, except: namesIn(file, args.get("except")) };
  for (const action of actionsOf(isPlural ? ACTIONS : { ...ACTIONS, list: undefined }, options))
    addRoute(scope, statement, {
      ...action,
      helper: actionHelper(scope.names, action.name),
      path: (action.path.startsWith("/:") ? home : collection) + action.path,
    });
  includeConcerns(scope, args.get("concerns"));
  walk(scope, statement.block);
}

function addRoute(
  scope: Scope,
  statement: Statement,
  {
    method,
    path,
    name,
    helper,
  }: { method: string; path: string; name: string | undefined; helper: string | undefined },
  rack?: Target,
): void {
  const { file, on } = scope;
  const actions = name ? controllersOf(scope).map((type) => methodOf(file, type, name)) : [];
  const lines = linesOf(file, { start: statement.start, end: statement.block?.start ?? statement.end });
  const within = actions.map((of) => ({ at: { of } }));
  file.mark({
    type: "route",
    needsApplication: true,
    framework,
    on,
    method,
    path,
    name: helper,
    handler: rack ?? firstOf(actions),
    within,
    ...lines,
  });
}

/** The class as it is usually spelled, and with `API` as an acronym. */
function controllersOf({ file, modules, controller }: Scope): ExpressionId[] {
  const path = controller?.startsWith("/") ? controller : [...modules, controller].join("/");
  if (!controller || path.includes(COMPUTED)) return [];
  const usual = `${path}_controller`.replace(/(?:^|[_-]|(?<=\/))([a-z\d])/g, (_, first: string) => first.toUpperCase());
  const spellings = new Set([usual, usual.replace(/Api(?![a-z])/g, "API")]);
  return Array.from(spellings, (each) => typeNamed(file, each.split(/\/|::/).filter(Boolean)));
}

function includeConcerns(scope: Scope, names: TextRange | undefined): void {
  if (scope.depth >= MAX_CONCERNS) return;
  for (const name of namesIn(scope.file, names)) walk({ ...scope, depth: scope.depth + 1 }, scope.concerns.get(name));
}

/** `Blog::Engine.routes.draw` declares routes for the controllers in `Blog`. */
function engineScope(scope: Scope, receiver: TextRange): Scope {
  const name = /^(?:::)?([\w:]+)::Engine\.routes$/.exec(scope.file.text(receiver))?.[1];
  if (!name) return scope;
  const on = { key: `rails ${name}::Engine` };
  scope.file.mark({ type: "router", framework, at: on });
  return { ...scope, on, modules: [name] };
}

function mountEngine(scope: Scope, statement: Statement): void {
  const { positional, entries, get } = statement.args;
  const engine = positional[0] ? scope.file.text(positional[0]) : entries[0]?.key;
  const at = get("at") ?? entries[0]?.value;
  if (engine && at) mount(scope, statement, { key: `rails ${engine.replace(/^::/, "")}` }, stringOf(scope.file, at));
}

function mount({ file, on, path }: Scope, { start }: TextRange, child: Place, own: string): void {
  file.mark({ type: "mount", framework, parent: on, child, prefix: join(path, own), line: file.lineAt(start) });
}

function readFilters(file: FileView): void {
  const members = Map.groupBy(file.symbols, (each) => each.parent?.index);
  for (const call of file.calls.filter(({ name, receiver }) => FILTER.test(name) && !receiver)) {
    const controller = file.symbolAround(call.start);
    const { args } = statementOf(file, call);
    const type = file.named(controller.name, controller.nameStart, "type");
    const middleware = args.positional.flatMap((each) => {
      const name = literalOf(file, each);
      return name ? [{ of: methodOf(file, type, name) }] : [];
    });
    const [only, except] = [namesIn(file, args.get("only")), namesIn(file, args.get("except"))];
    const line = file.lineAt(call.start) * (call.name.startsWith("prepend") ? -1 : 1);
    for (const { index, name, function: body } of members.get(controller.index) ?? []) {
      if (body && (!args.get("only") || only.includes(name)) && !except.includes(name))
        file.mark({ type: "middleware", framework, on: { symbol: index }, middleware, line });
    }
  }
}

function isTrue(file: FileView, range: TextRange | undefined): boolean {
  return range !== undefined && file.text(range) === "true";
}

function join(prefix: string, path: string): string {
  const own = path.replace(/^\/|\/$/g, "");
  return own === "" || own.startsWith("(/") ? prefix + own : `${prefix}/${own}`;
}
