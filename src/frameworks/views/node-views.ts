// The views of Express, Fastify, Koa and Nest, the partials of EJS and Handlebars, and the helpers that are registered.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { Sigil } from "../../model/templates.ts";
import { decoratedBy } from "../shared/decorators.ts";
import { isRecord, literalOf, recordOf } from "../shared/literals.ts";
import { SCRIPT_LANGUAGES } from "../shared/scripts.ts";
import { targetOf } from "../shared/targets.ts";
import {
  answerTo,
  besideFile,
  contextsOf,
  everyMemberOf,
  globalsOf,
  labelledIn,
  namesByPath,
  namesToTry,
  type Passed,
  passedRecord,
  render,
  supply,
  templateOf,
} from "./rendering.ts";

export const nodeViews: Framework = {
  id: "node-views",
  languages: [...SCRIPT_LANGUAGES, "ejs", "handlebars"],
  mayApply: (path, text) =>
    !/\.[cm]?[jt]sx?$/.test(path) || /\.(?:render|view)\(\s*["'`]|@Render\(|registerHelper\(/.test(text),
  bind(file) {
    const template = templateOf(file);
    if (template && !SCRIPT_LANGUAGES.includes(file.language))
      file.setReceiver(template, file.supplied(HELPERS, ...ownContexts(file)));
  },
  read(file) {
    const template = SCRIPT_LANGUAGES.includes(file.language) ? undefined : templateOf(file);
    const partial = /(?<=(?:^|\/)partials\/).+(?=\.\w+$)/.exec(file.path) ?? [];
    if (template) answerTo(file, ENGINE, [...namesByPath(file.path), ...partial], template.index);
    for (const call of file.calls) {
      if (template) readPartial(file, call);
      else if (call.name === "registerHelper") readHelper(file, call);
      else readRender(file, call);
    }
  },
};

const ENGINE = "node";
const HELPERS = globalsOf(ENGINE);
const RESPONSE = /^(?:res|response|reply|ctx|context|h|app|nunjucks|env)$/;

function ownContexts(file: FileView): string[] {
  return contextsOf(ENGINE, [
    ...namesByPath(file.path),
    ...(/(?<=(?:^|\/)partials\/).+(?=\.\w+$)/.exec(file.path) ?? []),
  ]);
}

function dataAt(file: FileView, range: TextRange | undefined): Passed[] {
  if (!range) return [];
  return isRecord(file, range) ? passedRecord(file, range) : [everyMemberOf(file.expressionAt(range))];
}

function readRender(file: FileView, call: CallView): void {
  const decorated = call.name === "Render" ? decoratedBy(file, call)?.symbol : undefined;
  const isOfResponse =
    /^(?:render|view)$/.test(call.name) && call.receiver && RESPONSE.test(file.text(call.receiver).split(".")[0] ?? "");
  const name = (isOfResponse || decorated !== undefined) && literalOf(file, call.args[0]);
  if (!name) return;
  const data = decorated === undefined ? [call.args[1]] : (file.symbols[decorated]?.function?.results ?? []);
  const passed = data.flatMap((each) => dataAt(file, each));
  // Nunjucks has Jinja's syntax.
  const engine = /\.(?:njk|html)$/.test(name) ? "jinja" : ENGINE;
  render(file, { engine, names: namesToTry(name), passed }, call.namePosition, decorated);
}

/** `include("../parts/row", { book })` in EJS, and `{{> row book }}` in Handlebars. */
function readPartial(file: FileView, call: CallView): void {
  const [first, second] = call.args;
  if (!first || call.receiver || (call.name !== ">" && call.name !== "include")) return;
  const name = literalOf(file, first) ?? (call.name === ">" ? /^[\w/.-]+$/.exec(file.text(first))?.[0] : undefined);
  if (!name) return;
  const labelled = labelledIn(file, call);
  const own = labelled.length > 0 ? labelled : dataAt(file, second);
  const passed = call.name === ">" && second ? own : [...own, everyMemberOf(file.supplied(...ownContexts(file)))];
  const names = call.name === ">" ? namesToTry(name) : [besideFile(file, name), ...namesToTry(name)];
  render(file, { engine: ENGINE, names, passed }, call.namePosition);
}

/** A helper without arguments is written like a value. */
function readHelper(file: FileView, { args: [first, second] }: CallView): void {
  const name = literalOf(file, first);
  for (const { key, value: range } of name && second ? [{ key: name, value: second }] : recordOf(file, first).entries) {
    const value = targetOf(file, range, key);
    if (value)
      supply(
        file,
        HELPERS,
        [key, Sigil.Filter + key].map((each) => ({ name: each, value: "of" in value ? { of: value.of } : value })),
      );
  }
}
