// Go's templates: who executes one and with what data, the templates that one defines and uses, and function maps.

import type { CallView, FileView, Framework, SymbolView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { fileNameOf } from "../../text/paths.ts";
import { givenValue, literalOf, recordOf } from "../shared/literals.ts";
import {
  answerTo,
  contextOf,
  contextsOf,
  everyMemberOf,
  globalsOf,
  isInside,
  namesByPath,
  namesToTry,
  type Passed,
  passedEntries,
  passedRecord,
  render,
  supply,
  templateOf,
} from "./rendering.ts";

export const goViews: Framework = {
  id: "go-views",
  languages: ["go", "gotemplate", "html"],
  mayApply: (path, text) =>
    !path.endsWith(".go") || /FuncMap|ExecuteTemplate|[rR]ender\w*\(|\.HTML\(|\.Parse(?:Files|FS)\(/.test(text),
  bind(file) {
    const template = file.language === "gotemplate" && templateOf(file);
    if (!template) return;
    const own = contextsOf(ENGINE, namesOf(file));
    const used = new Set(file.calls.filter(isUse).map(({ args }) => literalOf(file, args[0])));
    file.setReceiver(template, file.supplied(FUNCTIONS, ...own));
    // A page's `content` is filled into a layout, which passes the page's data on.
    for (const block of blocksOf(file)) {
      const named = contextOf(ENGINE, block.name);
      file.setReceiver(block, file.supplied(FUNCTIONS, ...(used.has(block.name) ? [named] : [...own, named])));
    }
  },
  read(file) {
    const template = templateOf(file);
    if (template) readTemplate(file, template);
    if (file.language !== "go") return;
    for (const call of file.calls) readExecution(file, call);
    readFunctionMaps(file);
  },
};

const ENGINE = "go";
const FUNCTIONS = globalsOf(ENGINE);
const EXECUTES = /^(?:ExecuteTemplate|HTML|[rR]ender(?:[A-Z]\w*)?)$/;

/** A parsed file goes by its base name, too. */
function namesOf({ path, language }: FileView): string[] {
  return [...namesByPath(path), ...(language === "gotemplate" ? [fileNameOf(path)] : [])];
}

function blocksOf(file: FileView): SymbolView[] {
  return file.symbols.filter(({ kind }) => kind === "block");
}

function isUse({ name, receiver }: CallView): boolean {
  return !receiver && (name === "template" || name === "block");
}

function readTemplate(file: FileView, template: SymbolView): void {
  const blocks = blocksOf(file);
  const defined = new Set(blocks.map(({ name }) => name));
  answerTo(
    file,
    ENGINE,
    namesOf(file).filter((name) => !defined.has(name)),
    template.index,
  );
  for (const { name, index, start } of blocks) {
    answerTo(file, ENGINE, [name, `${file.path}#${name}`], index);
    render(file, { engine: ENGINE, names: [`${file.path}#${name}`] }, start, template.index);
  }
  for (const call of file.calls) {
    const name = isUse(call) && literalOf(file, call.args[0]);
    if (!name) continue;
    const names = [`${file.path}#${name}`, name];
    render(
      file,
      { engine: ENGINE, names, passed: passedOn(file, call.args.slice(1)), passedTo: name },
      call.namePosition,
    );
  }
}

/** One value, or the pairs of the usual helper in `{{ template "row" dict "book" .Book }}`. */
function passedOn(file: FileView, args: readonly TextRange[]): Passed[] {
  const [first] = args;
  if (!first) return [];
  const call = file.callAt(file.unwrap(first));
  if (call?.name !== "dict") return [everyMemberOf(file.expressionAt(first))];
  const pairs = call.args.length > 0 ? call.args : args.slice(1);
  const entries = pairs.flatMap((value, at) => {
    const key = at % 2 === 1 && literalOf(file, pairs[at - 1]);
    return key ? [{ key, value }] : [];
  });
  return passedEntries(file, { entries });
}

/** The name is the first literal among the arguments, and the data comes after it. */
function readExecution(file: FileView, call: CallView): void {
  if (/^Parse(?:Files|FS)$/.test(call.name)) {
    for (const name of call.args.flatMap((each) => literalOf(file, each) ?? []))
      render(
        file,
        { engine: ENGINE, names: [...namesToTry(name), ...namesByPath(name).slice(0, 1)] },
        call.namePosition,
      );
  }
  // `template.HTML("…")` and Echo's `HTML(200, "…")` take markup, which is no template's name.
  const at = EXECUTES.test(call.name)
    ? call.args.findIndex((each) => /^[\w./-]+$/.test(literalOf(file, each) ?? ""))
    : -1;
  const name = literalOf(file, call.args[at]);
  if (!name) return;
  const passed = [...dataAt(file, call.args[at + 1]), ...setBefore(file, call)];
  render(file, { engine: ENGINE, names: namesToTry(name), passed }, call.namePosition);
}

function dataAt(file: FileView, range: TextRange | undefined): Passed[] {
  if (!range) return [];
  const isMap = /^(?:map\[|\w+\.(?:H|Map)\{)/.test(file.text(givenValue(file, range)));
  return isMap ? passedRecord(file, range) : [everyMemberOf(file.expressionAt(range))];
}

/** `page.Set("feeds", feeds)` before `page.Render("feeds")`. */
function setBefore(file: FileView, { receiver, start }: CallView): Passed[] {
  if (!receiver) return [];
  const around = file.symbolAround(start);
  const entries = file.calls.flatMap((call) => {
    const isOnSame = call.name === "Set" && call.receiver && file.text(call.receiver) === file.text(receiver);
    const key = isOnSame && call.start < start && isInside(call, around) && literalOf(file, call.args[0]);
    return key && call.args[1] ? [{ key, value: call.args[1] }] : [];
  });
  return passedEntries(file, { entries });
}

function readFunctionMaps(file: FileView): void {
  if (!file.text(file.symbols[0] as SymbolView).includes("FuncMap{")) return;
  for (const literal of file.nodesOf("composite_literal")) {
    if (!/^\w+\.FuncMap\{/.test(file.text({ start: literal.start, end: literal.start + 40 }))) continue;
    const functions = recordOf(file, literal).entries.map(({ key, value }) => ({
      name: Sigil.Filter + key,
      value: file.functionAt(value) ? { symbol: file.define(value, key) } : { of: file.expressionAt(value) },
    }));
    supply(file, FUNCTIONS, functions);
  }
}
