// Django's and Jinja's templates: who renders one and with what, and the filters and tags that Python registers.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { fileNameOf } from "../../text/paths.ts";
import { decoratorsOf } from "../shared/decorators.ts";
import { argumentsOf, itemsOf, literalOf } from "../shared/literals.ts";
import { childRanges } from "../shared/nodes.ts";
import { perFile } from "../shared/view.ts";
import {
  answerTo,
  contextsOf,
  everyMemberOf,
  globalsOf,
  isInside,
  labelledIn,
  namesByPath,
  namesToTry,
  type Passed,
  passedEntries,
  passedRecord,
  render,
  supply,
  templateOf,
  variablesAt,
} from "./rendering.ts";

export const jinjaViews: Framework = {
  id: "jinja-views",
  languages: ["python", "jinja", "html"],
  mayApply: (path, text) =>
    !path.endsWith(".py") || path.includes("templatetags/") || /\.(?:html?|j2|jinja2?)["']|template|jinja/i.test(text),
  bind(file) {
    const template = file.language === "jinja" && templateOf(file);
    if (!template) return;
    const loaded = Array.from(file.text(template).matchAll(LOAD), ([, names = ""]) => names.trim().split(/\s+/));
    const libraries = loaded.flatMap((names) => (names.at(-2) === "from" ? names.slice(-1) : names)).map(libraryNamed);
    file.setReceiver(template, file.supplied(...libraries, ...ownContexts(file), GLOBALS));
  },
  read(file) {
    const template = templateOf(file);
    if (template) {
      answerTo(file, ENGINE, namesByPath(file.path).filter(isTemplateName), template.index);
      for (const call of file.calls) if (/^(?:include|extends)$/.test(call.name)) readInclude(file, call);
    } else if (file.language === "python") {
      for (const call of file.calls) readCall(file, call);
      for (const symbol of file.symbols) readSymbol(file, symbol);
      readRegistrations(file);
    }
  },
};

const ENGINE = "jinja";
const GLOBALS = globalsOf(ENGINE);
const LOAD = /\{%\s*load\s([\w\s.]+)%\}/g;
const DECLARATION = /\{%-?\s*(?:for|with|set)\s+(\w+)/g;
const NOT_RENDERING = /^assert|path$|^(?:open|join|route|get|Path)$/;
const RENDERS = /render|template/i;
/** What each decorator or method of a library, an application or a blueprint registers. */
const REGISTERS =
  /^(?:(filter|(?:add_)?(?:app_)?template_filter)|(tag|simple_tag|simple_block_tag|inclusion_tag)|(?:add_)?(?:app_)?template_global)$/;
const STORE = /^(.*?)\[\s*["'](\w+)["']\s*\]$/s;

function isTemplateName(name: string): boolean {
  return /\.(?:html?|j2|jinja2?|djhtml|njk)$/.test(name);
}

function libraryNamed(name: string): string {
  return `${ENGINE} library ${name}`;
}

function ownContexts(file: FileView): string[] {
  return contextsOf(ENGINE, namesByPath(file.path).filter(isTemplateName));
}

function renderNamed(file: FileView, range: TextRange | undefined, passed: () => Passed[], from?: number): void {
  for (const item of itemsOf(file, range)) {
    const name = literalOf(file, item);
    // A template that extends its own name overrides a library's.
    if (name && isTemplateName(name) && !file.path.endsWith(`/${name}`))
      render(file, { engine: ENGINE, names: namesToTry(name), passed: passed() }, item.start, from);
  }
}

/** `{% include "row.html" with book=item only %}` */
function readInclude(file: FileView, call: CallView): void {
  const isClosed = /\s(?:only|without context)$/.test(file.text(call));
  const inherited = isClosed ? [] : [everyMemberOf(file.supplied(...ownContexts(file)))];
  renderNamed(file, call.args[0], () => [
    ...labelledIn(file, call),
    ...inherited,
    ...(isClosed ? [] : variablesAt(file, call, DECLARATION)),
  ]);
}

/** `render(request, "a.html", context)`, `render_template("a.html", book=book)`, `as_view(template_name="a.html")` */
function readCall(file: FileView, call: CallView): void {
  if (call.name === "inclusion_tag" || !/\.(?:html?|j2|jinja2?|djhtml)["']|TEMPLATE|template/.test(file.text(call)))
    return;
  const args = argumentsOf(file, call.args);
  const named = args.entries.find(({ key }) => /template/.test(key) || (key === "name" && RENDERS.test(call.name)));
  const at = RENDERS.test(call.name)
    ? args.positional.findIndex((each) => isTemplateName(literalOf(file, each) ?? ""))
    : -1;
  const keywords = /^(?:render|stream)_template$/.test(call.name) ? passedEntries(file, args) : [];
  const context = args.get("context", "extra_context") ?? (at < 0 ? undefined : args.positional[at + 1]);
  renderNamed(file, named?.value ?? args.positional[at], () => [...keywords, ...contextAt(file, context)]);
  // Any other function may hand the name on, as in `edit(request, "books/new.html")`.
  for (const name of at < 0 ? args.positional.flatMap((each) => literalOf(file, each) ?? []) : []) {
    if (isTemplateName(name) && !NOT_RENDERING.test(call.name))
      render(file, { engine: ENGINE, names: [name], isGuess: true }, call.namePosition);
  }
}

const storesIn = perFile((file) =>
  file.nodesOf("assignment").flatMap((assignment) => {
    const parts = childRanges(assignment);
    const [, object, key] = (parts[0] && STORE.exec(file.text(parts[0]))) ?? [];
    return object && key ? [{ object, key, value: parts.at(-1) as TextRange }] : [];
  }),
);

/** The entries of a dictionary, with those that its function stores by `context["book"] = book`. */
function contextAt(file: FileView, range: TextRange | undefined): Passed[] {
  if (!range) return [];
  const around = file.symbolAround(range.start);
  const entries = storesIn(file).filter(({ object, value }) => object === file.text(range) && isInside(value, around));
  return [...passedRecord(file, range), ...passedEntries(file, { entries })];
}

function resultsOf(file: FileView, symbol: SymbolView | undefined): Passed[] {
  return symbol?.function?.results.flatMap((result) => contextAt(file, result)) ?? [];
}

function readSymbol(file: FileView, symbol: SymbolView): void {
  const { kind, name, parent, index } = symbol;
  if (kind === "field" && parent && /template/.test(name))
    renderNamed(file, symbol.value, () => classContext(file, parent), parent.index);
  if (kind !== "function" || symbol.start === symbol.nodeStart) return;
  for (const { name: decorator, head, args } of decoratorsOf(file, symbol)) {
    const isInclusion = decorator === "inclusion_tag";
    const given = literalOf(file, args.get("name") ?? (isInclusion ? undefined : args.positional[0]));
    if (file.text(head).includes(".")) register(file, decorator, given ?? name, { symbol: index });
    if (isInclusion) renderNamed(file, args.positional[0], () => resultsOf(file, symbol), index);
    if (/context_processor$/.test(decorator)) supply(file, GLOBALS, resultsOf(file, symbol));
  }
}

/** A generic view passes its model's object, and what `get_context_data` adds. */
function classContext(file: FileView, type: SymbolView): Passed[] {
  const member = (name: string): SymbolView | undefined =>
    file.symbols.find((each) => each.parent === type && each.name === name);
  const model = member("model")?.value;
  const isSingle = type.supertypes.some((each) => /(?:Detail|Update|Delete)View$/.test(file.text(each)));
  const own = literalOf(file, member("context_object_name")?.value) ?? (model && file.text(model).toLowerCase());
  const objects = model && own && isSingle ? ["object", own] : [];
  return [
    { name: "view", value: { of: file.instance(file.symbol(type.index)) } },
    ...objects.map((name) => ({ name, value: { of: file.instance(file.expressionAt(model as TextRange)) } })),
    ...resultsOf(file, member("get_context_data")),
  ];
}

/** Django's need a `{% load %}` of their module, and Flask's are in every template. */
function register(file: FileView, how: string, name: string, value: Passed["value"]): void {
  const found = REGISTERS.exec(how);
  const isOfDjango = !how.includes("template_");
  if (!found || (isOfDjango && !file.path.includes("templatetags/"))) return;
  const sigil = found[1] ? Sigil.Filter : found[2] ? Sigil.Tag : "";
  const channel = isOfDjango ? libraryNamed(fileNameOf(file.path).replace(/\.py$/, "")) : GLOBALS;
  supply(file, channel, [{ name: sigil + name, value }]);
}

/** `register.filter("money", money)`, `env.filters["money"] = money`, and the `builtins` of Django's settings. */
function readRegistrations(file: FileView): void {
  for (const { name, args, receiver } of file.calls) {
    if (!receiver || !REGISTERS.test(name) || args.length > 2) continue;
    const { positional, get } = argumentsOf(file, args);
    const target = positional.find((each) => /^[\w.]+$/.test(file.text(each)));
    const given = literalOf(file, get("name") ?? positional.find((each) => each !== target));
    if (target) register(file, name, given ?? file.text(target).replace(/.*\./, ""), { of: file.expressionAt(target) });
  }
  const text = file.text(file.symbols[0] as SymbolView);
  for (const { object, key, value } of /\.(?:filters|globals)\[/.test(text) ? storesIn(file) : []) {
    const sigil = object.endsWith(".filters") ? Sigil.Filter : object.endsWith(".globals") ? "" : undefined;
    if (sigil !== undefined) supply(file, GLOBALS, [{ name: sigil + key, value: { of: file.expressionAt(value) } }]);
  }
  const builtins = /["']builtins["']\s*:\s*\[([^\]]*)/.exec(text)?.[1] ?? "";
  for (const [, library = ""] of builtins.matchAll(/templatetags\.(\w+)/g))
    supply(file, GLOBALS, [everyMemberOf(file.supplied(libraryNamed(library)))]);
}
