// Rails' views: what an action, a mailer or a view renders, the locals and instance variables that it passes, and helpers.

import { type ExpressionId, Flag, UNKNOWN } from "../../model/facts.ts";
import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { type ArgumentList, argumentsOf, isRecord, literalOf, recordOf } from "../shared/literals.ts";
import { RUBY_LANGUAGES } from "../shared/ruby.ts";
import { writtenIn } from "../shared/written.ts";
import {
  answerTo,
  contextOf,
  everyMemberOf,
  instanceOfSymbol,
  type Passed,
  render,
  supply,
  templateOf,
} from "./rendering.ts";

export const railsViews: Framework = {
  id: "rails-views",
  languages: RUBY_LANGUAGES,
  mayApply: (path, text) =>
    PLACE.test(path) ||
    /\brender\b|\bpartial:|\bhelpers\.|\b(?:erb|haml|slim)[ (]:/.test(text) ||
    /(?:^|\/)views\//.test(path),
  bind(file) {
    const place = placeOf(file.path);
    const template = templateOf(file);
    if (template) file.setReceiver(template, scopeOf(file, place));
    // In `json.title book.title` the first is no method of the application.
    for (const call of file.language === "jbuilder" ? file.calls : [])
      if (!call.receiver && /^(?:json|xml)$/.test(call.name)) file.standsFor(call, file.bridge(call.name));
    const helpers = file.supplied(helpersOf(place), exposedBy(place));
    if (place.folder === "helpers") for (const method of helperMethods(file)) file.setReceiver(method, helpers);
    for (const call of file.calls) if (call.name === "helpers" && place.folder) file.standsFor(call, helpers);
  },
  read(file) {
    const place = placeOf(file.path);
    const template = templateOf(file);
    if (template) answerTo(file, ENGINE, [place.key, `${place.key}.${place.format}`], template.index);
    else if (place.folder === "helpers") readHelpers(file, place);
    else if (place.folder === "components") readComponent(file, place);
    else if (place.folder === "controllers" || place.folder === "mailers") readController(file, place);
    for (const call of file.calls) {
      // Turbo's streams and broadcasts take `partial:` as `render` does.
      if (RENDERS.test(call.name) || call.args.some((each) => file.text(each).startsWith("partial:")))
        readRender(file, call, place);
      else if (SINATRA.test(call.name) && !call.receiver) readSinatra(file, call);
    }
  },
};

/** Where a file stands in an application. */
interface Place {
  /** What comes before `app/`. */
  readonly root: string;
  /** The folder in `app/`. */
  readonly folder: string | undefined;
  /** Its path without endings. */
  readonly key: string;
  readonly format: string;
  /** The folder of views in which a name without a slash is looked for. */
  readonly prefix: string | undefined;
}

const ENGINE = "rails";
const PLACE = /^((?:.*\/)?)app\/(views|helpers|controllers|mailers|components)\/(.+?)(?:_controller)?\.[^/]*$/;
const RENDERS = /^(?:render(?:_to_string)?|partial!)$/;
const LAST_RESPONSE =
  /\n *(?:render[ (](?!layout:|locals:|status:|formats:)|redirect_to\b|head\b)(?!.*\s(?:if|unless)\s).*\r?\n *end$/;
const KEPT_PARTIAL = /= \{\s*partial: "([\w/]+\/)?(\w+)"/g;
const SINATRA = /^(?:erb|haml|slim)$/;
const NOT_LOCALS = /^(?:partial|locals|collection|object|as|layout|formats|cached|status)$/;

function placeOf(path: string): Place {
  const [, root = "", folder, inner = ""] = PLACE.exec(path) ?? [];
  const [, stem = path, format = "html"] = /^((?:.*\/)?[^/.]*)(?:\.(\w+)[^/.]*(?=\.))?\.[^/]*$/.exec(path) ?? [];
  const own = folder === "views" ? folderOf(inner) : inner;
  const hasPrefix = /^(?:views|controllers|mailers)$/.test(folder ?? "") && !inner.startsWith("concerns/");
  const key = folder ? stem : stem.replace(/^(?:.*\/)?views\//, "");
  return { root, folder, key, format, prefix: hasPrefix ? own : undefined };
}

function viewAt({ root }: Place, name: string): string {
  return `${root}app/views/${name}`;
}

function helpersOf({ root }: Place): string {
  return `${ENGINE} helpers ${root}`;
}

/** What a controller shows to its views with `helper_method`; without a prefix, what any controller does. */
function exposedBy({ root }: Place, prefix = ""): string {
  return `${ENGINE} exposed ${root} ${prefix}`;
}

function scopeOf(file: FileView, place: Place): ExpressionId {
  const own = contextOf(ENGINE, place.key);
  if (place.folder === "components") return file.supplied(own);
  const exposed = [place.prefix, "application"].map((prefix) => exposedBy(place, prefix));
  return file.supplied(own, ...exposed, helpersOf(place), exposedBy(place));
}

function helperMethods(file: FileView): SymbolView[] {
  return file.symbols.filter(
    ({ kind, parent, flags }) => kind === "method" && parent?.kind === "trait" && !(flags & Flag.Static),
  );
}

/** Every module of `app/helpers` is mixed into every view. */
function readHelpers(file: FileView, place: Place): void {
  const methods = helperMethods(file).map(({ name, index }) => ({ name, value: { symbol: index } }));
  const mixins = file.symbols
    .flatMap(({ kind, supertypes }) => (kind === "trait" ? supertypes : []))
    .filter((mixin) => !/^(?:ActionView|ERB|Rails)\b/.test(file.text(mixin)))
    .map((mixin) => everyMemberOf(file.instance(file.expressionAt(mixin, "type"))));
  supply(file, helpersOf(place), methods);
  supply(file, exposedBy(place), mixins);
}

/** Small classes, such as errors, may stand before it. */
function mainClassOf(file: FileView): SymbolView | undefined {
  const classes = file.symbols.filter(({ kind }) => kind === "class");
  return classes.find(({ name }) => /(?:Controller|Mailer|Component)$/.test(name)) ?? classes[0];
}

/** A view component's template stands beside its class, and runs in an instance of it. */
function readComponent(file: FileView, { key }: Place): void {
  const type = mainClassOf(file);
  if (!type) return;
  const passed = [everyMemberOf(instanceOfSymbol(file, type))];
  const names = [key, `${key}${key.slice(key.lastIndexOf("/"))}`];
  render(file, { engine: ENGINE, names, passed, isForAll: true }, type.nameStart, type.index);
}

function readController(file: FileView, place: Place): void {
  const type = mainClassOf(file);
  const passed = instanceVariablesAt(file, type?.nameStart ?? 0);
  const isBase = /^application(?:_mailer)?$/.test(place.prefix ?? "");
  for (const { kind, name, parent, nameStart, index, start, end } of file.symbols) {
    if (kind !== "method" || parent !== type || place.prefix === undefined) continue;
    // A body that ends in `render` or a redirect never comes to the view of its own name.
    if (endsElsewhere(file, { start, end })) continue;
    const names = [viewAt(place, `${place.prefix}/${name}`)];
    render(file, { engine: ENGINE, names, passed, isForAll: true }, nameStart, index);
  }
  const layout = file.calls.find(({ name, receiver }) => name === "layout" && !receiver);
  const written = layout?.args[0];
  const own = written ? file.text(written).match(/^["']([\w/]+)["']$/)?.[1] : isBase ? "application" : place.prefix;
  if (type && own && (place.folder === "controllers" || written)) {
    const names = [viewAt(place, `layouts/${own}`)];
    render(file, { engine: ENGINE, names, passed, isForAll: true }, layout?.namePosition ?? type.nameStart, type.index);
  }
  for (const call of file.calls) if (call.name === "helper_method") expose(file, call, place);
  // Options that are kept for a later `render`, as in `@above = { partial: "intro" }`.
  for (const { start, groups } of writtenIn(file, KEPT_PARTIAL)) {
    const [folder, name] = groups;
    render(
      file,
      { engine: ENGINE, names: [viewAt(place, `${folder ?? `${place.prefix}/`}_${name}`)], isGuess: true },
      start,
    );
  }
}

function endsElsewhere(file: FileView, method: TextRange): boolean {
  const text = file.text(method);
  return LAST_RESPONSE.test(text.slice(-400)) && !/\breturn\b/.test(text);
}

function expose(file: FileView, call: CallView, place: Place): void {
  const type = typeAround(file, call.start);
  if (!type) return;
  const methods = call.args.flatMap((argument): Passed[] => {
    const name = literalOf(file, argument);
    return name ? [{ name, value: { of: file.member(instanceOfSymbol(file, type), name, "callee") } }] : [];
  });
  if (place.prefix) supply(file, exposedBy(place, place.prefix), methods);
  supply(file, exposedBy(place), methods);
}

function typeAround(file: FileView, position: number): SymbolView | undefined {
  return file.symbols.findLast(
    ({ kind, start, end }) => (kind === "class" || kind === "trait") && start <= position && position < end,
  );
}

function instanceVariablesAt(file: FileView, position: number): Passed[] {
  if (templateOf(file)) return [everyMemberOf(file.supplied(contextOf(ENGINE, placeOf(file.path).key)), "@")];
  const type = typeAround(file, position);
  return type?.kind === "class" ? [everyMemberOf(instanceOfSymbol(file, type), "@")] : [];
}

function readRender(file: FileView, call: CallView, place: Place): void {
  const args = argumentsOf(file, call.args);
  const [first] = args.positional;
  const isInView = templateOf(file) !== undefined || place.folder === "helpers" || place.folder === "components";
  const isOfAnother = call.receiver && !/Controller|renderer|^json$/.test(file.text(call.receiver));
  if (isOfAnother && !args.get("partial")) return;
  const partial = args.get("partial") ?? (isInView ? (args.get("layout") ?? first) : undefined);
  const written = literalOf(file, partial ?? args.get("template", "action") ?? first);
  if (!written) return;
  const name = written.replace(/\.[\w.]+$/, "").replace(partial ? /[^/]+$/ : /^$/, "_$&");
  const isAbsolute = name.includes("/") || args.get("template") !== undefined;
  const prefixes = isAbsolute ? [""] : place.prefix === undefined ? [] : [`${place.prefix}/`, "application/"];
  const keys = prefixes.map((prefix) => viewAt(place, prefix + name.replace(/^\//, "")));
  const before = file.text({ start: Math.max(0, call.start - 40), end: call.start });
  const format = /\bformat\.(\w+)\s*(?:\{|do)\s*$/.exec(before)?.[1] ?? place.format;
  const locals = partial === first && partial ? shortLocals(file, args) : longLocals(file, args, written);
  const passed = [...locals, ...(call.receiver && !isInView ? [] : instanceVariablesAt(file, call.start))];
  const names = keys.flatMap((key) => [`${key}.${format}`, key]);
  render(file, { engine: ENGINE, names, passed, passedTo: keys[0] }, call.namePosition);
}

/** `render "story", story: @story` */
function shortLocals(file: FileView, { positional, entries }: ArgumentList): Passed[] {
  const record = positional[1] && isRecord(file, positional[1]) ? recordOf(file, positional[1]) : undefined;
  return localsIn(file, record ?? { positional, entries });
}

/** `render partial: "story", collection: @stories, locals: { short: true }` */
function longLocals(file: FileView, args: ArgumentList, partial: string): Passed[] {
  const name = literalOf(file, args.get("as")) ?? partial.slice(partial.lastIndexOf("/") + 1);
  const [object, collection] = [args.get("object"), args.get("collection")];
  const own = object ? file.expressionAt(object) : collection && file.member(file.expressionAt(collection), "_element");
  return [
    ...localsIn(file, recordOf(file, args.get("locals"))),
    ...(own === undefined ? [] : [local(file, name, own)]),
  ];
}

function localsIn(file: FileView, { positional, entries }: Pick<ArgumentList, "positional" | "entries">): Passed[] {
  // `story:` alone passes what `story` means here, which is known if that is a variable.
  const shorthands = positional.flatMap((range) => {
    const name = /^(\w+):$/.exec(file.text(range))?.[1];
    const word = { start: range.start, end: range.end - 1 };
    return name ? [local(file, name, file.originOf(word) ? file.named(name, range.start) : UNKNOWN)] : [];
  });
  const own = entries.filter(({ key }) => !NOT_LOCALS.test(key));
  return [...own.map(({ key, value }) => local(file, key, file.expressionAt(value))), ...shorthands];
}

/** The partial does not declare it, so there it reads as a call. */
function local(file: FileView, name: string, value: ExpressionId): Passed {
  return { name, value: { of: file.returning(value) } };
}

/** `erb :index, locals: { … }` */
function readSinatra(file: FileView, call: CallView): void {
  const args = argumentsOf(file, call.args);
  const name = /^:["']?([\w/]+)["']?$/.exec(args.positional[0] ? file.text(args.positional[0]) : "")?.[1];
  const passed = [...localsIn(file, recordOf(file, args.get("locals"))), ...instanceVariablesAt(file, call.start)];
  if (name) render(file, { engine: ENGINE, names: [name], passed }, call.namePosition);
}
