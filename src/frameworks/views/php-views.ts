// Views in PHP: Laravel's `view()`, Blade's directives and components, Livewire, and `render()` of Twig or plain PHP.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import type { MarkupElement } from "../../model/templates.ts";
import { argumentsOf, isRecord, itemsOf, literalOf } from "../shared/literals.ts";
import {
  answerTo,
  contextsOf,
  everyMemberOf,
  isInside,
  LOOSE,
  namesByPath,
  type Passed,
  passedEntries,
  passedRecord,
  render,
  templateOf,
  variablesAt,
} from "./rendering.ts";

export const phpViews: Framework = {
  id: "php-views",
  languages: ["php", "blade", "twig"],
  mayApply: (path, text) =>
    IN_VIEWS.test(path) || COMPONENT.test(path) || /\b(?:view|markdown|render\w*)\b|View::|layout->/.test(text),
  bind(file) {
    const template = templateOf(file);
    if (template) file.setReceiver(template, file.supplied(...ownContexts(file)));
  },
  read(file) {
    const template = templateOf(file);
    const isPlain = IN_VIEWS.test(file.path) && !file.symbols.some(({ kind }) => kind === "class");
    if (template || isPlain) answerTo(file, ENGINE, ownNames(file), template?.index ?? 0);
    if (file.language === "twig") return;
    for (const call of file.calls) readCall(file, call);
    for (const element of file.elements) readElement(file, element);
    if (!template) readComponent(file);
  },
};

const ENGINE = "php";
const LIVEWIRE = "livewire";
const LOOP_VARIABLE = /(?:\bas|=>)\s*(\$\w+)\s*\)/g;
const IN_VIEWS = /(?:^|\/)(?:views|templates?)\//i;
const COMPONENT = /(?:^|\/)app\/(?:(View\/Components)|(?:Http\/)?Livewire)\/(.+)\.php$/;
/** Where the view's name stands among the arguments. */
const DIRECTIVES: Readonly<Record<string, number>> = {
  "@extends": 0,
  "@include": 0,
  "@includeIf": 0,
  "@includeFirst": 0,
  "@includeWhen": 1,
  "@includeUnless": 1,
  "@component": 0,
  "@each": 0,
};

function ownNames({ path }: FileView): string[] {
  return namesByPath(path).filter((name) => !name.startsWith(LOOSE));
}

function ownContexts(file: FileView): string[] {
  return contextsOf(ENGINE, ownNames(file));
}

/** Laravel writes `books.show` for `books/show`. */
function nameOfView(written: string): string {
  return /\.(?:twig|php)$/.test(written) ? written : written.replaceAll(".", "/");
}

function readCall(file: FileView, call: CallView): void {
  const { name, receiver } = call;
  const object = receiver ? file.text(receiver) : "";
  if (name === "@livewire") renderComponent(file, `${LIVEWIRE} ${literalOf(file, call.args[0])}`, call.start);
  const isDirective = Object.hasOwn(DIRECTIVES, name);
  const renders =
    /^(?:view|markdown|loadView|render(?:View)?)$/.test(name) || (name === "make" && /\bView$|^view\(\)$/.test(object));
  // A project's own wrapper, as in `$this->layout->page('task/show', […])`.
  const mayRender = /layout$/i.test(object) && call.args[1] !== undefined && isRecord(file, call.args[1]);
  if (!isDirective && !renders && !mayRender && name !== "Content") return;
  if (object.endsWith("Inertia")) return;
  const args = argumentsOf(file, call.args);
  const at = DIRECTIVES[name] ?? (object.endsWith("Route") ? 1 : 0);
  const names = itemsOf(file, args.get("view", "markdown") ?? args.positional[at]).flatMap(
    (each) => literalOf(file, each) ?? [],
  );
  if (names.length === 0) return;
  const passed = [...dataAt(file, args.get("with") ?? args.positional[at + 1]), ...passedWith(file, call)];
  if (isDirective && name !== "@component" && name !== "@each")
    passed.push(everyMemberOf(file.supplied(...ownContexts(file))), ...variablesAt(file, call, LOOP_VARIABLE));
  const type = file.symbolAround(call.start).parent;
  if (type?.kind === "class" && showsMembers(file, type)) passed.push(...membersOf(file, type));
  render(
    file,
    { engine: ENGINE, names: names.map(nameOfView), passed, isGuess: mayRender && !renders },
    call.namePosition,
  );
  if (type && COMPONENT.test(file.path)) receiveActions(file, type, nameOfView(names[0] as string));
}

/** An array, or `compact('book')`. */
function dataAt(file: FileView, range: TextRange | undefined): Passed[] {
  const call = range && file.callAt(range);
  if (call?.name !== "compact") return passedRecord(file, range, "$");
  return call.args
    .flatMap((each) => literalOf(file, each) ?? [])
    .map((name) => ({ name: `$${name}`, value: { of: file.named(`$${name}`, call.start) } }));
}

/** `->with('book', $book)` and `->with([…])` after the call. */
function passedWith(file: FileView, call: CallView): Passed[] {
  return file.calls.flatMap(({ name, start, end, args }) => {
    if (name !== "with" || start !== call.start || end <= call.end) return [];
    const { positional } = argumentsOf(file, args);
    const [key, value] = [literalOf(file, positional[0]), positional[1]];
    return key && value ? passedEntries(file, { entries: [{ key, value }] }, "$") : dataAt(file, positional[0]);
  });
}

/** A component's or a mail's view sees its public properties. */
function showsMembers(file: FileView, { supertypes }: SymbolView): boolean {
  return supertypes.some((each) => /(?:Component|Mailable)$/.test(file.text(each)));
}

function membersOf(file: FileView, type: SymbolView): Passed[] {
  return file.symbols
    .filter((each) => each.kind === "field" && isInside(each, type) && /^public\b/.test(file.text(each)))
    .map(({ name, index }) => ({ name: `$${name.replace("$", "")}`, value: { symbol: index } }));
}

/** `wire:click="save"` in the view calls the component's method. */
function receiveActions(file: FileView, type: SymbolView, view: string): void {
  for (const { kind, name, parent, index } of file.symbols) {
    if (kind !== "method" || parent !== type || !file.path.includes("Livewire/")) continue;
    const key = { text: `${view}#${name}` };
    file.mark({ type: "receive", kind: "handler", channel: LIVEWIRE, key, handler: { symbol: index } });
  }
}

/** `app/View/Components/Forms/DatePicker.php` is `<x-forms.date-picker>`. */
function readComponent(file: FileView): void {
  const [, isBlade, inner] = COMPONENT.exec(file.path) ?? [];
  const type = file.symbols.find(({ kind }) => kind === "class");
  if (!inner || !type) return;
  const tag = inner
    .replace(/(?<=[a-z\d])[A-Z]/g, "-$&")
    .replaceAll("/", ".")
    .toLowerCase();
  const method = file.symbols.find(({ name, parent }) => name === "render" && parent === type);
  answerTo(file, ENGINE, [`${isBlade ? "component" : LIVEWIRE} ${tag}`], (method ?? type).index);
  if (method || isBlade) return;
  const view = `${LIVEWIRE}/${nameOfView(tag)}`;
  render(file, { engine: ENGINE, names: [view], passed: membersOf(file, type) }, type.nameStart, type.index);
  receiveActions(file, type, view);
}

function renderComponent(file: FileView, name: string, position: number): void {
  render(file, { engine: ENGINE, names: [name] }, position);
}

function readElement(file: FileView, { name, start, attributes }: MarkupElement): void {
  if (name.startsWith("livewire:")) renderComponent(file, name.replace(":", " "), start);
  else if (name.startsWith("x-")) {
    const view = `components/${nameOfView(name.slice(2))}`;
    const entries = attributes.flatMap(({ name: own, value }) => {
      const key = own.slice(1).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
      return own.startsWith(":") && value ? [{ key, value }] : [];
    });
    const names = [`component ${name.slice(2)}`, view, `${view}/index`];
    render(file, { engine: ENGINE, names, passed: passedEntries(file, { entries }, "$"), passedTo: view }, start);
  }
  for (const { name: own, text, start: position } of attributes) {
    const method = /^wire:(?!model|key|target|loading|ignore)/.test(own) && /^\w+(?=\(|$)/.exec(text)?.[0];
    const keys = method ? ownNames(file).map((view) => ({ text: `${view}#${method}` })) : [];
    if (method) file.send({ kind: "handler", channel: LIVEWIRE, keys, isForOne: true }, position);
  }
}
